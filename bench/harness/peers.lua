-- Loads the libraries that thud is measured against.
local peers = {}

---@param path string
---@return boolean
local function exists(path)
  local file = io.open(path)
  if file then file:close() end
  return file ~= nil
end

---@type table<string, { file: string, load: fun(folder: string): table }>
local CLONES = {
  ["bump.lua"] = {
    file = "bump.lua/bump.lua",
    load = function(folder) return dofile(folder .. "/bump.lua/bump.lua") end,
  },
  HC = {
    file = "HC/init.lua",
    load = function(folder)
      rawset(_G, "unpack", rawget(_G, "unpack") or rawget(table, "unpack"))
      package.path = ("%s;%s/?.lua;%s/?/init.lua"):format(package.path, folder, folder)
      return (require "HC")
    end,
  },
  Jumper = {
    file = "Jumper/jumper/grid.lua",
    load = function(folder)
      package.path = ("%s;%s/Jumper/?.lua"):format(package.path, folder)
      return { Grid = require "jumper.grid", Pathfinder = require "jumper.pathfinder" }
    end,
  },
}

---@param name string
---@param folder? string where the clones are
---@return table? library
---@return string? reason why it is missing
function peers.load(name, folder)
  if name == "love.physics" then
    if love then return love.physics end
    return nil, jit and "love is not installed" or "it runs on LuaJIT only"
  end
  if not folder then return nil, "PEERS is not set" end
  local clone = CLONES[name]
  if not exists(folder .. "/" .. clone.file) then return nil, ("no %s in %s"):format(clone.file, folder) end
  return clone.load(folder)
end

return peers
