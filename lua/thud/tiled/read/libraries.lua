-- The libraries that some maps need. Each is loaded by the first map that needs it.
local libraries = {}

local EXPORT = 'export the map from Tiled as Lua, with "Embed tilesets" on'
local RECODE = 'set the map\'s "Tile Layer Format" to CSV in Tiled'

local NEEDS = {
  lxp = { "XML", "LuaExpat", "luaexpat", EXPORT },
  dkjson = { "JSON", "dkjson", "dkjson", EXPORT },
  zlib = { "zlib or gzip data", "lua-zlib", "lua-zlib", RECODE },
  ["thud.zstd"] = { "zstd data", "thud's binding to libzstd", "thud-tiled", RECODE },
}

--- The library, or nil and what to do about it.
---@param name "lxp"|"dkjson"|"zlib"|"thud.zstd"
---@return table? library
---@return string? advice
function libraries.find(name)
  local ok, library = pcall(require, name)
  if ok then return library end
  local format, title, rock, otherwise = NEEDS[name][1], NEEDS[name][2], NEEDS[name][3], NEEDS[name][4]
  local state = "is not installed"
  if not tostring(library):find("not found", 1, true) then
    state = ("failed to load (%s)"):format((tostring(library):gsub("%s+", " ")))
  end
  local install = "`luarocks install " .. rock .. "`"
  if rock ~= "thud-tiled" then install = install .. " (the rock thud-tiled brings all that maps need)" end
  return nil, ("reading %s needs %s, which %s: run %s, or %s"):format(format, title, state, install, otherwise)
end

return libraries
