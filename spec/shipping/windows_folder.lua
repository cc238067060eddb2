-- Runs a level under wine as LÖVE on Windows would from a game folder, whose path it gives in UTF-8. The path is read
-- from the file that the argument names, since the command line is in the system's code page.
local folder = assert(io.open(arg[1], "rb")):read("*a")

love = {
  _os = "Windows",
  filesystem = {
    getInfo = function(path) return path:find("^thud/") and {} end,
    getRequirePath = function() return "?.lua" end,
    getRealDirectory = function() return folder end,
    getSourceBaseDirectory = function() return folder .. "/.." end,
    read = function() return nil, "a game folder needs no copy" end,
  },
}
dofile("examples/level.lua")
