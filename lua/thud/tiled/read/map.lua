-- Reads a map into the same tables whatever its format.
local Documents = require "thud.tiled.read.documents"
local fault = require "thud.tiled.fault"
local fillChunk = require "thud.tiled.read.cells"
local limits = require "thud.tiled.limits"
local objects = require "thud.tiled.read.objects"
local properties = require "thud.tiled.read.properties"
local tilesets = require "thud.tiled.read.tilesets"

---@class thud.tiled.Block
---@field x integer in cells, from 0
---@field y integer
---@field columns integer
---@field rows integer

---@class thud.tiled.Chunk: thud.tiled.Block
---@field gids integer[] by row, with flip bits; 0 is empty

---@class thud.tiled.Layer
---@field id integer 0 in maps from before Tiled 1.2
---@field name string
---@field class string
---@field kind "tiles"|"objects"|"image"|"group" only what `group` leads to is a group
---@field properties table<string, any> its own
---@field offsetX number with those of its groups, as are the next four
---@field offsetY number
---@field parallaxX number
---@field parallaxY number
---@field visible boolean
---@field group thud.tiled.Layer? the group that it is in
---@field chunks thud.tiled.Chunk[]?
---@field objects thud.tiled.Object[]?

---@class thud.tiled.Map
---@field orientation string "orthogonal", "isometric", "staggered", "hexagonal" or "oblique"
---@field columns integer no bound on an infinite map
---@field rows integer
---@field tileWidth integer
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

---@class thud.tiled.Reading
---@field map thud.tiled.Map
---@field documents thud.tiled.Documents
---@field cells number how many the layers so far declare
---@field unfilled { layer: thud.tiled.Node, node: thud.tiled.Node, chunk: thud.tiled.Chunk }[]

local KINDS = { tilelayer = "tiles", objectgroup = "objects", imagelayer = "image", group = "group" }
local TOP = { offsetX = 0, offsetY = 0, parallaxX = 1, parallaxY = 1, visible = true }

--- The chunks of a tile layer, still without gids: the cell limit is checked for the whole map before any are decoded.
---@param layer thud.tiled.Node
---@param reading thud.tiled.Reading
---@return thud.tiled.Chunk[]
local function declareChunks(layer, reading)
  local map, data = reading.map, layer.raw.data
  local isBlank = data == nil or (type(data) == "string" and not data:find("%S"))
  local isChunked = layer:has("chunks") or (map.infinite and isBlank)
  local chunks = {}
  for i, node in ipairs(isChunked and layer:children("chunks") or { layer }) do
    local x, y = node:integer("x", -math.huge, 0), node:integer("y", -math.huge, 0)
    if isChunked then node.label = ("chunk at %d, %d"):format(x, y) end
    local columns, rows = node:integer("width", 0, map.columns), node:integer("height", 0, map.rows)
    reading.cells = reading.cells + 1.0 * columns * rows
    if reading.cells > limits.cells then
      node:fail("%d by %d cells take the map past the limit of %d cells", columns, rows, limits.cells)
    end
    chunks[i] = { x = x, y = y, columns = columns, rows = rows, gids = {} }
    table.insert(reading.unfilled, { layer = layer, node = node, chunk = chunks[i] })
  end
  return chunks
end

---@param node thud.tiled.Node
---@param group thud.tiled.Layer?
---@return thud.tiled.Layer
local function readLayerHead(node, group)
  local name, outer = node:text("name", ""), group or TOP
  node.label = "layer " .. fault.quote(name)
  local kind = KINDS[node:choice("type", { "tilelayer", "objectgroup", "imagelayer", "group" })]
  -- Before Tiled 0.15, an image layer had a position in pixels instead of an offset.
  local x, y = kind == "image" and node:number("x", 0) or 0, kind == "image" and node:number("y", 0) or 0
  return {
    id = node:integer("id", 0, 0),
    name = name,
    class = node:text("class", ""),
    kind = kind,
    properties = properties.read(node),
    offsetX = outer.offsetX + node:number("offsetx", x),
    offsetY = outer.offsetY + node:number("offsety", y),
    parallaxX = outer.parallaxX * node:number("parallaxx", 1),
    parallaxY = outer.parallaxY * node:number("parallaxy", 1),
    visible = outer.visible and node:flag("visible", true),
    group = group,
  }
end

---@param parent thud.tiled.Node
---@param group thud.tiled.Layer?
---@param depth integer
---@param reading thud.tiled.Reading
local function readLayers(parent, group, depth, reading)
  if depth > limits.nesting then parent:fail("groups are nested deeper than the limit of %d", limits.nesting) end
  for _, node in ipairs(parent:children("layers")) do
    local layer = readLayerHead(node, group)
    if layer.kind == "group" then
      readLayers(node, layer, depth + 1, reading)
    else
      table.insert(reading.map.layers, layer)
    end
    if layer.kind == "tiles" then
      layer.chunks = declareChunks(node, reading)
    elseif layer.kind == "objects" then
      layer.objects = objects.read(node, reading.map.tilesets, reading.documents, tilesets.read)
    end
  end
end

--- A Lua export has no flag for it.
---@param node thud.tiled.Node
---@param depth integer
---@return boolean
local function hasChunks(node, depth)
  if node:has("chunks") then return true end
  for _, layer in ipairs(depth <= limits.nesting and node:children("layers") or {}) do
    if hasChunks(layer, depth + 1) then return true end
  end
  return depth > limits.nesting
end

---@param root thud.tiled.Node
---@param documents thud.tiled.Documents
---@return thud.tiled.Tileset[] list in order of firstGid
local function readTilesets(root, documents)
  local list, position = {}, {}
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

--- Raises a fault for a file that cannot be used.
---@param source string|table
---@param directory string?
---@return thud.tiled.Map
return function(source, directory)
  local documents = Documents.new()
  local root = documents:openMap(source, directory)
  if not (root:has("orientation") or root:has("layers")) then root:fail("this is not a Tiled map") end
  local map = {
    orientation = root:choice("orientation", { "orthogonal", "isometric", "staggered", "hexagonal", "oblique" }),
    columns = root:integer("width", 0),
    rows = root:integer("height", 0),
    tileWidth = root:integer("tilewidth", 1),
    tileHeight = root:integer("tileheight", 1),
    infinite = root:flag("infinite", false) or hasChunks(root, 0),
    staggerAxis = root:choice("staggeraxis", { "y", "x" }),
    staggerIndex = root:choice("staggerindex", { "odd", "even" }),
    hexSideLength = root:integer("hexsidelength", -math.huge, 0),
    skewX = root:number("skewx", 0),
    skewY = root:number("skewy", 0),
    class = root:text("class", ""),
    properties = properties.read(root),
    tilesets = readTilesets(root, documents),
    layers = {},
    warnings = documents.warnings,
  }
  local reading = { map = map, documents = documents, cells = 0, unfilled = {} }
  readLayers(root, nil, 0, reading)
  for _, item in ipairs(reading.unfilled) do
    fillChunk(item.layer, item.node, item.chunk)
  end
  return map
end
