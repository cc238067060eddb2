-- Reads tilesets, whether they are embedded in a map or in files of their own.
local Documents = require "thud.tiled.read.documents"
local fault = require "thud.tiled.fault"
local files = require "thud.tiled.read.files"
local objects = require "thud.tiled.read.objects"
local paths = require "thud.tiled.read.paths"
local properties = require "thud.tiled.read.properties"
local tables = require "thud.tiled.tables"

local tilesets = {}

---@class thud.tiled.Tile
---@field id integer
---@field class string
---@field width number of its image
---@field height number
---@field properties table<string, any> with the defaults of its class
---@field ownProperties table<string, any> without them
---@field shapes thud.tiled.Object[]

---@class thud.tiled.Tileset
---@field name string
---@field class string
---@field firstGid integer
---@field missing string? a message, if its file cannot be read and this stands in for it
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

-- Tiled has this tileset built in, for the rule maps of automapping. None of its tiles collides.
local AUTOMAP_PATHS = { [":/automap-tiles.tsx"] = true, ["qrc:/automap-tiles.tsx"] = true }
local AUTOMAP_TILESET =
  { name = "AutoMap Rules", tilewidth = 32, tileheight = 32, tilecount = 5, tilerendersize = "grid" }

--- A node for each tile. JSON from before Tiled 1.2 keys the tiles by id, with their properties in other tables.
---@param node thud.tiled.Node
---@return thud.tiled.Node[]
local function tileNodes(node)
  local tiles = node:child("tiles").raw
  if tiles[1] ~= nil then return node:children("tiles") end
  local values, types = node:child("tileproperties").raw, node:child("tilepropertytypes").raw
  local nodes = {}
  for id in pairs(tables.inherit(tables.inherit({}, tiles), values)) do
    local tile = { id = id, properties = values[id], propertytypes = types[id] }
    nodes[#nodes + 1] = node:wrap(tables.inherit(tile, node:wrap(tiles[id] or {}, "a tile").raw), "a tile")
  end
  -- Any fixed order will do. This one does not tie on keys such as "1" and "01", which name the same tile.
  table.sort(nodes, function(a, b) return tables.fingerprint(a.raw.id) < tables.fingerprint(b.raw.id) end)
  return nodes
end

--- The size in the header of a PNG file, or nothing if the file is missing or of another kind.
---@param path string
---@return integer? width
---@return integer? height
local function pngSize(path)
  local header = (files.read(path) or ""):match("^\137PNG\r\n\26\n....IHDR(........)")
  if not header then return nil end
  local _, a, b, c, _, d, e, f = header:byte(1, 8)
  return (a * 256 + b) * 256 + c, (d * 256 + e) * 256 + f
end

---@param node thud.tiled.Node
---@param partKey string
---@param wholeKey string
---@return integer?
local function statedSize(node, partKey, wholeKey)
  local size = node:integer(partKey, 0)
  if size <= 0 then size = node:integer(wholeKey, 0) end
  return size > 0 and size or nil
end

--- The size of a tile's image: of the part of it that the tile uses, or else of all of it, or else the tileset's.
---@param node thud.tiled.Node
---@param tileset thud.tiled.Tileset
---@return integer width
---@return integer height
local function imageSize(node, tileset)
  local width, height = statedSize(node, "width", "imagewidth"), statedSize(node, "height", "imageheight")
  -- Old files do not state it, since Tiled takes it from the image.
  if not (width or height) and node:has("image") then
    width, height = pngSize(Documents.pathIn(node, "image"))
  end
  return math.max(1, width or tileset.tileWidth), math.max(1, height or tileset.tileHeight)
end

---@param node thud.tiled.Node
---@param tileset thud.tiled.Tileset
---@param documents thud.tiled.Documents
---@return thud.tiled.Tile
local function readTile(node, tileset, documents)
  local id = node:integer("id", 0, 0)
  node.label = ("tile %d"):format(id)
  local class, width, height = node:text("class", node:text("type", "")), imageSize(node, tileset)
  -- A tile that is listed twice, as a merge of two versions can leave it, keeps what only its first entry has.
  local own, earlier = properties.read(node), tileset.tiles[id]
  if earlier then tables.inherit(own, earlier.ownProperties) end
  local shapes, groupKey = earlier and earlier.shapes or {}, node:has("objectGroup") and "objectGroup" or "objectgroup"
  if node:has(groupKey) then
    local group = node:child(groupKey)
    shapes = objects.read(group, nil, documents, tilesets.read)
    -- Before Tiled 1.1, the group of a tile's shapes could have properties. Tiled now gives them to the tile.
    tables.inherit(own, properties.read(group))
  end
  return {
    id = id,
    class = class,
    width = width,
    height = height,
    properties = class == "" and own or node.file.project:addDefaults(tables.inherit({}, own), class, "tile"),
    ownProperties = own,
    shapes = shapes,
  }
end

--- How many tiles a sheet has. The stated count goes stale when the image grows, and old files have none, so the size
--- of the image counts too.
---@param node thud.tiled.Node
---@param tileset thud.tiled.Tileset
---@return integer?
local function countTiles(node, tileset)
  local margin, spacing = node:integer("margin", 0), math.max(0, node:integer("spacing", 0))
  local function across(key, size)
    return math.max(0, math.floor((node:integer(key, 0) - margin + spacing) / (size + spacing)))
  end
  local inImage = node:has("imagewidth")
    and across("imagewidth", tileset.tileWidth) * across("imageheight", tileset.tileHeight)
  local count = math.max(inImage or 0, node:integer("tilecount", 0))
  return count > 0 and count or nil
end

--- A sheet is cut up by its tile size, so it must have one. A collection of images need not.
---@param node thud.tiled.Node
---@param key "tilewidth"|"tileheight"
---@return integer
local function tileSize(node, key) return math.max(1, node:integer(key, not node:has("image") and 0 or nil, 0)) end

---@param node thud.tiled.Node
---@param documents thud.tiled.Documents
---@return thud.tiled.Tileset
local function readEmbedded(node, documents)
  node.label = "tileset " .. fault.quote(node:text("name", ""))
  local offset, grid = node:child("tileoffset"), node:child("grid")
  local tileset = {
    name = node:text("name", ""),
    tileWidth = tileSize(node, "tilewidth"),
    tileHeight = tileSize(node, "tileheight"),
    isCollection = false,
    offsetX = offset:integer("x", 0),
    offsetY = offset:integer("y", 0),
    objectAlignment = node:choice("objectalignment", ALIGNMENTS, "unspecified"),
    tileRenderSize = node:choice("tilerendersize", { "tile", "grid" }, "tile"),
    fillMode = node:choice("fillmode", { "stretch", "preserve-aspect-fit" }, "stretch"),
    tiles = {},
  }
  tileset.class, tileset.properties = properties.readWithClass(node, "tileset")
  if grid:text("orientation", "") == "isometric" then
    local width, height = grid:integer("width", 0), grid:integer("height", 0)
    if width <= 0 or height <= 0 then
      width, height = tileset.tileWidth, tileset.tileHeight
    end
    tileset.isometricGrid = { width = width, height = height }
  end
  for _, tileNode in ipairs(tileNodes(node)) do
    local tile = readTile(tileNode, tileset, documents)
    tileset.tiles[tile.id] = tile
    if tileNode:has("image") and not node:has("image") then tileset.isCollection = true end
  end
  tileset.tileCount = countTiles(node, tileset)
  return tileset
end

--- An empty tileset in the place of one that cannot be read, as Tiled makes it.
---@param node thud.tiled.Node
---@param name string
---@param message string
---@param documents thud.tiled.Documents
---@return thud.tiled.Tileset
function tilesets.standIn(node, name, message, documents)
  return tables.inherit({ missing = message, firstGid = 1 }, readEmbedded(node:wrap({ name = name }, ""), documents))
end

--- The tileset in the file that a field names, or a stand-in for it.
---@param node thud.tiled.Node
---@param key string
---@param documents thud.tiled.Documents
---@return thud.tiled.Tileset
local function readExternal(node, key, documents)
  if AUTOMAP_PATHS[node.raw[key]] then return readEmbedded(node:wrap(AUTOMAP_TILESET, key), documents) end
  local tileset, cause = documents:follow(node, key, "tileset", tilesets.read)
  if tileset then return tileset end
  local path = Documents.pathIn(node, key)
  local message = ("%s: the tileset %s cannot be read: %s"):format(node:place(), path, cause)
  return tilesets.standIn(node, paths.splitExtension(path):match("[^/]*$"), message, documents)
end

--- The field that names the tileset's file, or nil if it is embedded.
---@param node thud.tiled.Node
---@return string?
local function referenceKey(node)
  if node:has("source") then return "source" end
  if node:has("tilewidth") or not node:has("filename") then return nil end
  -- A Lua export of the tileset comes first if the game has it, since that needs no library.
  local isLua = node:text("exportfilename", ""):lower():find("%.lua$")
  return isLua and files.read(Documents.pathIn(node, "exportfilename")) and "exportfilename" or "filename"
end

--- A tileset as a map or a template lists it.
---@type thud.tiled.TilesetReader
function tilesets.read(node, documents)
  local key = referenceKey(node)
  local tileset = key and readExternal(node, key, documents) or readEmbedded(node, documents)
  return tables.inherit({ firstGid = node:integer("firstgid", 1, 0) }, tileset)
end

return tilesets
