-- Runs the busted that Debian installs for Lua 5.4 on Lua 5.5, for which it has none. Give it files, not folders.
local FOLDER = "/usr/share/lua/5.4"

-- busted asks for three C libraries, and needs little of them.
package.loaded.system = { gettime = os.clock, monotime = os.clock, sleep = function() end }
package.loaded.term = { isatty = function() return false end }
package.loaded["term.colors"] = setmetatable({}, { __index = function() return tostring end })
package.loaded.lfs = {
  currentdir = function() return os.getenv("PWD") end,
  chdir = function(path) return path == "." or path == "./" end,
  attributes = function(path, field)
    local file = io.open(path)
    return file and file:close() and (field == "mode" and "file" or { mode = "file" })
  end,
}

-- Lua 5.5 forbids assigning to a loop's variable, which a few of its files do. They are given a copy to assign to.
table.insert(package.searchers, function(name)
  local path = package.searchpath(name, ("%s/?.lua;%s/?/init.lua"):format(FOLDER, FOLDER))
  if not path then return nil end
  local file = assert(io.open(path))
  local source = file:read("a")
  file:close()
  return load(source, "@" .. path)
    or assert(load((source:gsub("for (%a+)([%w, ]- in [^\n]- do)%f[%s]", "for %1_%2 local %1 = %1_")), "@" .. path))
end)

require "busted.runner" { standalone = false }
