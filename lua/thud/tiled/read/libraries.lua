-- Finds the optional libraries that some maps need, and says what to do when one is missing.
local libraries = {}

local EXPORT = 'export the map from Tiled as Lua, with "Embed tilesets" and "Detach templates" on'
local RECODE = 'set the map\'s "Tile Layer Format" to CSV in Tiled'

-- For each module: what it reads, its title, its rock, and how a map can do without it.
local NEEDS = {
  lfs = { "a folder", "LuaFileSystem", "luafilesystem" },
  lxp = { "XML", "LuaExpat", "luaexpat", EXPORT },
  dkjson = { "JSON", "dkjson", "dkjson", EXPORT },
  zlib = { "zlib or gzip data", "lua-zlib", "lua-zlib", RECODE },
  ["thud.zstd"] = { "zstd data", "thud's binding to libzstd", "thud-tiled", RECODE },
}

--- The library, or nil and what to do about it.
---@param name "lfs"|"lxp"|"dkjson"|"zlib"|"thud.zstd"
---@param alternative string? how to do without it, if not in the way that suits a map
---@return table? library
---@return string? advice
function libraries.find(name, alternative)
  local ok, library = pcall(require, name)
  if ok then return library end
  local format, title, rock = NEEDS[name][1], NEEDS[name][2], NEEDS[name][3]
  alternative = alternative or NEEDS[name][4]
  local state = "is not installed"
  if not tostring(library):find("not found", 1, true) then
    state = ("failed to load (%s)"):format((tostring(library):gsub("%s+", " ")))
  end
  local install = "`luarocks install " .. rock .. "`"
  if rock ~= "thud-tiled" then install = install .. " (the rock thud-tiled brings all that maps need)" end
  return nil, ("reading %s needs %s, which %s: run %s, or %s"):format(format, title, state, install, alternative)
end

return libraries
