-- Reads what tiled.load or tiled.read is given: one map, or a world of maps.
local Documents = require "thud.tiled.read.documents"
local fault = require "thud.tiled.fault"
local readMap = require "thud.tiled.read.map"
local world = require "thud.tiled.read.world"

--- A map with its place.
---@class thud.tiled.SourceMap
---@field map thud.tiled.Map
---@field path string what messages call it
---@field name string? what its world calls it
---@field x number
---@field y number

---@class thud.tiled.Source
---@field path string
---@field world thud.tiled.WorldFile?
---@field maps thud.tiled.SourceMap[] one, unless it is a world

local source = {}

--- Reads a map, or a world without its maps. Raises a fault for a file that cannot be used.
---@param given string|table
---@param options thud.tiled.ReadOptions
---@return thud.tiled.Source
---@return thud.tiled.Documents
function source.open(given, options)
  local documents = Documents.new(options)
  local root = documents:open(given)
  local path = root.file.name
  if world.isWorld(root) then return { path = path, world = world.read(root, documents), maps = {} }, documents end
  return { path = path, maps = { { map = readMap(root, documents), path = path, x = 0, y = 0 } } }, documents
end

--- Reads a map, or a world and all its maps. Raises a fault for a file that cannot be used.
---@param given string|table
---@param options thud.tiled.ReadOptions
---@return thud.tiled.Source
function source.readAll(given, options)
  local result, documents = source.open(given, options)
  for i, entry in ipairs(result.world and result.world.maps or {}) do
    local root, message = fault.catch(documents.open, documents, entry.path)
    if not root then fault.raise("%s: %s", result.path, message) end
    local map = readMap(root --[[@as thud.tiled.Node]], documents)
    result.maps[i] = { map = map, path = entry.path, name = entry.name, x = entry.x, y = entry.y }
  end
  return result
end

return source
