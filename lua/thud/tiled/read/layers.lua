-- Reads a map's tree of layers into one flat list.
local cells = require "thud.tiled.read.cells"
local fault = require "thud.tiled.fault"
local limits = require "thud.tiled.limits"
local objects = require "thud.tiled.read.objects"
local properties = require "thud.tiled.read.properties"
local tilesets = require "thud.tiled.read.tilesets"

--- A rectangle of cells.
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
---@field kind "tiles"|"objects"|"image"|"group" groups are reached only through `group`
---@field properties table<string, any> its own and those of its class, without those of its groups
---@field offsetX number with those of its groups, as are the next four
---@field offsetY number
---@field parallaxX number
---@field parallaxY number
---@field visible boolean
---@field group thud.tiled.Layer? the group that it is in
---@field chunks thud.tiled.Chunk[]?
---@field objects thud.tiled.Object[]?
---@field missing string? a message about the first tileset or template that it uses and that cannot be read
---@field damage string? a message, if some of its cells are lost or the map has no tile size to place it by

--- What the functions here share while they read one map.
---@class thud.tiled.Reading
---@field map thud.tiled.Map
---@field documents thud.tiled.Documents
---@field unfilled thud.tiled.Unfilled[]

--- A chunk whose gids are still to be decoded.
---@class thud.tiled.Unfilled
---@field owner thud.tiled.Layer
---@field layer thud.tiled.Node
---@field node thud.tiled.Node the layer, or a chunk of it
---@field chunk thud.tiled.Chunk

local layers = {}

local KINDS = { tilelayer = "tiles", objectgroup = "objects", imagelayer = "image", group = "group" }
local NO_GROUP = { offsetX = 0, offsetY = 0, parallaxX = 1, parallaxY = 1, visible = true }

--- The chunks of a tile layer, still without gids: the cell limit is checked for the whole map before any are decoded.
---@param owner thud.tiled.Layer
---@param layer thud.tiled.Node
---@param reading thud.tiled.Reading
---@return thud.tiled.Chunk[]
local function declareChunks(owner, layer, reading)
  local map, documents, chunks = reading.map, reading.documents, {}
  local isChunked = layer:has("chunks") or (map.infinite and cells.isBlank(layer))
  -- Old versions of Tiled could move a whole layer by cells.
  local layerX, layerY = layer:integer("x", 0), layer:integer("y", 0)
  -- A chunk of a negative size is only a corrupt one, which has no room for its data.
  local least = not isChunked and 0 or nil
  local nodes = { layer } ---@type thud.tiled.Node[]?
  if isChunked then
    nodes, owner.damage = fault.catch(layer.children, layer, "chunks")
  end
  for i, node in ipairs(nodes or {}) do
    local x, y = node:integer(isChunked and "x" or "startx", 0), node:integer(isChunked and "y" or "starty", 0)
    if isChunked then node.label = ("chunk at %d, %d"):format(x, y) end
    local columns, rows = node:integer("width", map.columns, least), node:integer("height", map.rows, least)
    columns, rows = math.max(0, columns), math.max(0, rows)
    documents.cells = documents.cells + 1.0 * columns * rows
    if documents.cells > limits.cells then
      node:fail("%d by %d cells take the map past the limit of %d cells", columns, rows, limits.cells)
    end
    chunks[i] = { x = layerX + x, y = layerY + y, columns = columns, rows = rows, gids = {} }
    table.insert(reading.unfilled, { owner = owner, layer = layer, node = node, chunk = chunks[i] })
  end
  return chunks
end

--- The fields that every kind of layer has.
---@param node thud.tiled.Node
---@param group thud.tiled.Layer?
---@return thud.tiled.Layer
local function readCommonFields(node, group)
  local name, outer = node:text("name", ""), group or NO_GROUP
  node.label = "layer " .. fault.quote(name)
  local kind = KINDS[node:choice("type", { "tilelayer", "objectgroup", "imagelayer", "group" })]
  -- Before Tiled 0.15, an image layer had a position in pixels instead of an offset.
  local x, y = kind == "image" and node:number("x", 0) or 0, kind == "image" and node:number("y", 0) or 0
  local class, values = properties.readWithClass(node, "layer")
  return {
    id = node:integer("id", 0),
    name = name,
    class = class,
    kind = kind,
    properties = values,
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
local function readGroup(parent, group, depth, reading)
  if depth > limits.nesting then parent:fail("groups are nested deeper than the limit of %d", limits.nesting) end
  for _, node in ipairs(parent:members("layers")) do
    local layer = readCommonFields(node, group)
    if layer.kind == "group" then
      readGroup(node, layer, depth + 1, reading)
    else
      table.insert(reading.map.layers, layer)
    end
    if layer.kind == "tiles" then
      layer.chunks = declareChunks(layer, node, reading)
    elseif layer.kind == "objects" then
      layer.objects, layer.missing = objects.read(node, reading.map.tilesets, reading.documents, tilesets.read)
    end
  end
end

--- Whether any layer under `node` is stored in chunks. That is the only sign that a Lua export is of an infinite map.
---@param node thud.tiled.Node
---@param depth integer
---@return boolean
function layers.haveChunks(node, depth)
  -- Past the limit the answer does not matter, since the map is about to be refused.
  if node:has("chunks") or depth > limits.nesting then return true end
  for _, layer in ipairs(node:members("layers")) do
    if layers.haveChunks(layer, depth + 1) then return true end
  end
  return false
end

--- Fills `map.layers`.
---@param root thud.tiled.Node
---@param map thud.tiled.Map
---@param documents thud.tiled.Documents
function layers.read(root, map, documents)
  local reading = { map = map, documents = documents, unfilled = {} }
  readGroup(root, nil, 0, reading)
  for _, item in ipairs(reading.unfilled) do
    local damage = cells.fill(item.layer, item.node, item.chunk)
    item.owner.damage = item.owner.damage or damage
  end
end

return layers
