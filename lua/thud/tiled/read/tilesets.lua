-- Tilesets, embedded or in files of their own.
local fault = require "thud.tiled.fault"
local objects = require "thud.tiled.read.objects"
local properties = require "thud.tiled.read.properties"

local tilesets = {}

---@class thud.tiled.Tile
---@field id integer
---@field class string
---@field width number of its image
---@field height number
---@field properties table<string, any>
---@field shapes thud.tiled.Object[]

---@class thud.tiled.Tileset
---@field name string
---@field firstGid integer
---@field tileWidth integer
---@field tileHeight integer
---@field tileCount integer? nil where the file does not tell
---@field isCollection boolean whether each tile has an image of its own
---@field offsetX number
---@field offsetY number
---@field objectAlignment string
---@field tileRenderSize string "tile" or "grid"
---@field fillMode string "stretch" or "preserve-aspect-fit"
---@field isometricGrid { width: integer, height: integer }? where the tiles' shapes are drawn in isometric coordinates
---@field properties table<string, any>
---@field tiles table<integer, thud.tiled.Tile> by id; only those that the file says something about

-- stylua: ignore
local ALIGNMENTS = {
  "unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright",
}

--- A node for each tile. JSON from before Tiled 1.2 keys them by id, and keeps their properties apart.
---@param node thud.tiled.Node
---@return thud.tiled.Node[]
local function tileNodes(node)
  local listed, apart = node:child("tiles"), node:child("tileproperties")
  if listed.raw[1] ~= nil then return node:children("tiles") end
  local nodes = {}
  for id in pairs(properties.inherit(properties.inherit({}, listed.raw), apart.raw)) do
    local tile = { id = id, properties = apart.raw[id] }
    nodes[#nodes + 1] = node:wrap(properties.inherit(tile, node:wrap(listed.raw[id] or {}, "a tile").raw), "a tile")
  end
  table.sort(nodes, function(a, b) return a:integer("id", 0) < b:integer("id", 0) end)
  return nodes
end

---@param node thud.tiled.Node
---@param key "width"|"height"
---@param default integer
---@return integer
local function imageSize(node, key, default)
  local size = node:integer(key, 0, 0)
  if size == 0 then size = node:integer("image" .. key, 0, 0) end
  return size > 0 and size or default
end

---@param node thud.tiled.Node
---@param tileset thud.tiled.Tileset
---@param documents thud.tiled.Documents
---@return thud.tiled.Tile
local function readTile(node, tileset, documents)
  local id = node:integer("id", 0)
  node.label = ("tile %d"):format(id)
  local group = node:child(node:has("objectGroup") and "objectGroup" or "objectgroup")
  return {
    id = id,
    class = node:text("class", node:text("type", "")),
    width = imageSize(node, "width", tileset.tileWidth),
    height = imageSize(node, "height", tileset.tileHeight),
    properties = properties.read(node),
    shapes = objects.read(group, nil, documents, tilesets.read),
  }
end

--- The stated count goes stale when the image grows, and old files have none, so the image's size counts too.
---@param node thud.tiled.Node
---@param tileset thud.tiled.Tileset
---@return integer?
local function countTiles(node, tileset)
  local margin, spacing = node:integer("margin", 0, 0), node:integer("spacing", 0, 0)
  local function across(key, size)
    return math.max(0, math.floor((node:integer(key, 0, 0) - margin + spacing) / (size + spacing)))
  end
  local inImage = across("imagewidth", tileset.tileWidth) * across("imageheight", tileset.tileHeight)
  local count = math.max(inImage, node:integer("tilecount", 0, 0))
  return count > 0 and count or nil
end

---@param node thud.tiled.Node
---@param documents thud.tiled.Documents
---@return thud.tiled.Tileset
local function readEmbedded(node, documents)
  node.label = "tileset " .. fault.quote(node:text("name", ""))
  local offset, grid = node:child("tileoffset"), node:child("grid")
  local tileset = {
    name = node:text("name", ""),
    -- An empty collection may have a size of zero.
    tileWidth = math.max(1, node:integer("tilewidth", 0)),
    tileHeight = math.max(1, node:integer("tileheight", 0)),
    isCollection = false,
    offsetX = offset:number("x", 0),
    offsetY = offset:number("y", 0),
    objectAlignment = node:choice("objectalignment", ALIGNMENTS),
    tileRenderSize = node:choice("tilerendersize", { "tile", "grid" }),
    fillMode = node:choice("fillmode", { "stretch", "preserve-aspect-fit" }),
    properties = properties.read(node),
    tiles = {},
  }
  if grid:text("orientation", "") == "isometric" then
    tileset.isometricGrid = { width = grid:integer("width", 1), height = grid:integer("height", 1) }
  end
  for _, tileNode in ipairs(tileNodes(node)) do
    local tile = readTile(tileNode, tileset, documents)
    tileset.tiles[tile.id] = tile
    if tileNode:has("image") and not node:has("image") then tileset.isCollection = true end
  end
  tileset.tileCount = countTiles(node, tileset)
  return tileset
end

--- The field that names the tileset's file, or nil if it is embedded.
---@param node thud.tiled.Node
---@param documents thud.tiled.Documents
---@return string?
local function referenceKey(node, documents)
  if node:has("source") then return "source" end
  if node:has("tilewidth") or not node:has("filename") then return nil end
  -- A game that ships a Lua export of the tileset needs no library to read it.
  local isLua = node:text("exportfilename", ""):lower():find("%.lua$")
  return isLua and documents:canFollow(node, "exportfilename") and "exportfilename" or "filename"
end

--- A tileset as a map or a template lists it.
---@type thud.tiled.TilesetReader
function tilesets.read(node, documents)
  local key = referenceKey(node, documents)
  local tileset = key and documents:follow(node, key, "tileset", tilesets.read) or readEmbedded(node, documents)
  return properties.inherit({ firstGid = node:integer("firstgid", 1, 1) }, tileset)
end

return tilesets
