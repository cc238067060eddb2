-- Reads a map into the same tables whatever its format.
local Documents = require "thud.tiled.read.documents"
local fault = require "thud.tiled.fault"
local gid = require "thud.tiled.gid"
local layers = require "thud.tiled.read.layers"
local properties = require "thud.tiled.read.properties"
local tilesets = require "thud.tiled.read.tilesets"

---@class thud.tiled.Map
---@field orientation string "orthogonal", "isometric", "staggered", "hexagonal" or "oblique"
---@field columns integer the cells of an infinite map may lie beyond these
---@field rows integer
---@field tileWidth integer 0 if the map has none
---@field tileHeight integer
---@field infinite boolean
---@field staggerAxis string "x" or "y"
---@field staggerIndex string "odd" or "even"
---@field hexSideLength integer
---@field skewX number
---@field skewY number
---@field class string
---@field properties table<string, any>
---@field tilesets thud.tiled.Tileset[]
---@field layers thud.tiled.Layer[]
---@field warnings string[]

---@param root thud.tiled.Node
---@param documents thud.tiled.Documents
---@return thud.tiled.Tileset[] list in order of firstGid
local function readTilesets(root, documents)
  local list, position = {}, {}
  if root.file.format == "json" and root:hasRecord("tilesets") then
    return { tilesets.standIn(root, "", root:place() .. ": tilesets must be a list", documents) }
  end
  for i, node in ipairs(root:children("tilesets")) do
    list[i] = tilesets.read(node, documents)
    position[list[i]] = i
  end
  table.sort(list, function(a, b)
    if a.firstGid ~= b.firstGid then return a.firstGid < b.firstGid end
    return position[a] < position[b]
  end)
  return list
end

--- The first tileset that cannot be read and that a tile on this layer belongs to.
---@param layer thud.tiled.Layer
---@param list thud.tiled.Tileset[]
---@return thud.tiled.Tileset?
local function missingTilesetOfCells(layer, list)
  local checked = {}
  for _, chunk in ipairs(layer.chunks or {}) do
    for _, value in ipairs(chunk.gids) do
      local tileset = not checked[value] and gid.find(list, value)
      if tileset and tileset.missing then return tileset end
      checked[value] = true
    end
  end
end

--- Warns of each tileset that cannot be read, and marks the layers that use one.
---@param map thud.tiled.Map
---@param warn fun(message: string)
local function markMissingTilesets(map, warn)
  local anyIsMissing = false
  for _, tileset in ipairs(map.tilesets) do
    if tileset.missing then warn(tileset.missing) end
    anyIsMissing = anyIsMissing or tileset.missing ~= nil
  end
  for _, layer in ipairs(map.layers) do
    local tileset = anyIsMissing and missingTilesetOfCells(layer, map.tilesets)
    if tileset then layer.missing = tileset.missing end
    -- The tileset of an object may be its template's, which the map need not list.
    for _, object in ipairs(layer.objects or {}) do
      layer.missing = layer.missing or (object.tileset and object.tileset.missing)
    end
  end
end

--- Sets the map's tile size. Tiled opens a map without one, so that only marks the layers which are placed by it.
---@param root thud.tiled.Node
---@param map thud.tiled.Map
local function readTileSize(root, map)
  local width, widthCause = fault.catch(root.integer, root, "tilewidth", nil, 1)
  local height, heightCause = fault.catch(root.integer, root, "tileheight", nil, 1)
  map.tileWidth, map.tileHeight = width or 0, height or 0
  local cause = widthCause or heightCause
  if not cause then return end
  root.file.warn(cause)
  local isProjected = map.orientation == "isometric" or map.orientation == "oblique"
  for _, layer in ipairs(map.layers) do
    if layer.chunks or (isProjected and layer.objects and #layer.objects > 0) then layer.damage = cause end
  end
end

--- Raises a fault for a file that cannot be used. Where Tiled opens it all the same, the layers that lack something
--- only get `missing` or `damage` set.
---@param root thud.tiled.Node
---@param documents thud.tiled.Documents
---@return thud.tiled.Map
return function(root, documents)
  Documents.checkKind(root, "map")
  if not (root:has("orientation") or root:has("layers")) then root:fail("this is not a Tiled map") end
  local class, values = properties.readWithClass(root, "map")
  local map = {
    orientation = root:choice("orientation", { "orthogonal", "isometric", "staggered", "hexagonal", "oblique" }),
    columns = math.max(0, root:integer("width", 0)),
    rows = math.max(0, root:integer("height", 0)),
    infinite = root:flag("infinite", false) or layers.haveChunks(root, 0),
    staggerAxis = root:choice("staggeraxis", { "y", "x" }, "y"),
    staggerIndex = root:choice("staggerindex", { "odd", "even" }, "odd"),
    hexSideLength = root:integer("hexsidelength", 0),
    skewX = root:integer("skewx", 0),
    skewY = root:integer("skewy", 0),
    class = class,
    properties = values,
    tilesets = readTilesets(root, documents),
    layers = {},
    warnings = documents.warnings,
  }
  layers.read(root, map, documents)
  readTileSize(root, map)
  markMissingTilesets(map, root.file.warn)
  return map
end
