-- Objects, with what they take from their templates and tiles.
local fault = require "thud.tiled.fault"
local gid = require "thud.tiled.gid"
local properties = require "thud.tiled.read.properties"

local objects = {}

---@alias thud.tiled.ObjectShape "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"text"|"tile"

---@class thud.tiled.Object
---@field id integer 0 in maps from before Tiled 0.11
---@field name string
---@field class string
---@field shape thud.tiled.ObjectShape
---@field x number as stored: without layer offsets, and not projected
---@field y number
---@field width number
---@field height number
---@field rotation number degrees, clockwise
---@field visible boolean
---@field properties table<string, any> with those of its template and tile
---@field points number[]? x1, y1, x2, y2, ... from its position
---@field gid integer? with flip bits; from a template, it counts from the template's own tileset
---@field tileset thud.tiled.Tileset?
---@field tileId integer?

---@alias thud.tiled.TilesetReader fun(node: thud.tiled.Node, documents: thud.tiled.Documents): thud.tiled.Tileset

local SHAPES = { "rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text" }
local BLANK =
  { name = "", class = "", shape = "rectangle", width = 0, height = 0, rotation = 0, visible = true, properties = {} }

---@param node thud.tiled.Node
---@return string? shape nil if the object names none
local function ownShape(node)
  if node:has("gid") then return "tile" end
  if node:has("shape") then return node:choice("shape", SHAPES) end
  for _, shape in ipairs(SHAPES) do
    if node.raw[shape] then return shape end
  end
end

---@param node thud.tiled.Node
---@param key string
---@return number[]
local function readPoints(node, key)
  local points = {}
  for i, point in ipairs(node:children(key)) do
    point.label = "point " .. i
    points[2 * i - 1], points[2 * i] = point:number("x"), point:number("y")
  end
  return points
end

--- The object over its template, as yet without what its tile gives it.
---@param node thud.tiled.Node
---@param base table
---@param tilesets thud.tiled.Tileset[]
---@param own table<string, any>
---@return thud.tiled.Object
local function readFields(node, base, tilesets, own)
  local shape = ownShape(node)
  local object = {
    id = node:integer("id", 0, 0),
    name = node:text("name", base.name),
    class = node:text("class", node:text("type", base.class)),
    shape = shape or base.shape,
    x = node:number("x", 0),
    y = node:number("y", 0),
    width = node:number("width", 0),
    height = node:number("height", 0),
    rotation = node:number("rotation", base.rotation),
    visible = node:flag("visible", base.visible),
    properties = properties.inherit(own, base.properties),
  }
  if base ~= BLANK and (object.width <= 0 or object.height <= 0) then
    object.width, object.height = base.width, base.height
  end
  if shape == "tile" then
    object.gid = gid.from(node.raw.gid) or node:refuse("gid", "a tile number")
    object.tileset, object.tileId = gid.find(tilesets, object.gid)
  elseif shape == "polygon" or shape == "polyline" then
    object.points = readPoints(node, shape)
  elseif not shape then
    object.points, object.gid, object.tileset, object.tileId = base.points, base.gid, base.tileset, base.tileId
  end
  return object
end

--- The object of the template that `node` names, or a blank one.
---@param node thud.tiled.Node
---@param documents thud.tiled.Documents
---@param readTileset thud.tiled.TilesetReader
---@return table
local function templateOf(node, documents, readTileset)
  if not node:has("template") then return BLANK end
  return documents:follow(node, "template", "template", function(root)
    if not root:has("object") then root:fail("the template has no object") end
    local tilesets = { root:has("tileset") and readTileset(root:child("tileset"), documents) or nil }
    local object = root:child("object")
    return readFields(object, templateOf(object, documents, readTileset), tilesets, properties.read(object))
  end)
end

---@param object thud.tiled.Object
local function inheritFromTile(object)
  local tileset = object.tileset
  if not tileset then return end
  local tile = tileset.tiles[object.tileId]
  if object.width == 0 then object.width = tile and tile.width or tileset.tileWidth end
  if object.height == 0 then object.height = tile and tile.height or tileset.tileHeight end
  if not tile then return end
  if object.class == "" then object.class = tile.class end
  properties.inherit(object.properties, tile.properties)
end

--- What messages call an object.
---@param id any
---@param name any
---@return string
function objects.label(id, name)
  local label = "object " .. fault.quote(tonumber(id or 0) or id)
  return name and name ~= "" and label .. " " .. fault.quote(name) or label
end

--- The objects of a layer or a tile. One with a field that makes no sense is left out, with a warning.
---@param group thud.tiled.Node
---@param tilesets thud.tiled.Tileset[]? the map's; nil for the shapes of a tile
---@param documents thud.tiled.Documents
---@param readTileset thud.tiled.TilesetReader for the tilesets of templates
---@return thud.tiled.Object[]
function objects.read(group, tilesets, documents, readTileset)
  local list = {}
  for _, node in ipairs(group:children("objects")) do
    node.label = objects.label(node.raw.id, node.raw.name)
    local object, warning
    -- Tilesets get passed around without the templates of their shapes, and maps that use them still work in Tiled.
    if not tilesets and node:has("template") and not documents:canFollow(node, "template") then
      warning = ("%s: the template %s cannot be read"):format(node:place(), fault.quote(node.raw.template))
    else
      local base = templateOf(node, documents, readTileset)
      object, warning = fault.catch(readFields, node, base, tilesets or {}, properties.read(node))
    end
    if object then
      inheritFromTile(object)
      list[#list + 1] = object
    else
      table.insert(documents.warnings, warning .. "; the object is left out")
    end
  end
  return list
end

return objects
