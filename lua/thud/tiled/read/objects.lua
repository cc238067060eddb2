-- Reads objects, with what they take from their templates, tiles and classes.
local Documents = require "thud.tiled.read.documents"
local fault = require "thud.tiled.fault"
local gid = require "thud.tiled.gid"
local properties = require "thud.tiled.read.properties"
local tables = require "thud.tiled.tables"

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
---@field properties table<string, any> with those of its template, tile and class
---@field points number[]? x1, y1, x2, y2, ... from its position
---@field gid integer? with flip bits; from a template, it counts from the template's own tileset
---@field tileset thud.tiled.Tileset?
---@field tileId integer?

---@alias thud.tiled.TilesetReader fun(node: thud.tiled.Node, documents: thud.tiled.Documents): thud.tiled.Tileset

-- Where an object has several shapes, Tiled takes the last in this order.
local SHAPES = { "rectangle", "polygon", "polyline", "ellipse", "capsule", "point", "text" }
-- JSON sets these to true. The others hold points or text.
local IS_FLAG = { ellipse = true, capsule = true, point = true }
local NO_TEMPLATE =
  { name = "", class = "", shape = "rectangle", width = 0, height = 0, rotation = 0, visible = true, properties = {} }

---@param node thud.tiled.Node
---@return string? shape nil if the object names none
local function ownShape(node)
  local isLua = node.file.format == "lua"
  -- To Tiled a gid of 0 means no tile. In a Lua export it means a tile that was lost, which is worth a warning later.
  if node:has("gid") and (isLua or gid.from(node.raw.gid) ~= 0) then return "tile" end
  if isLua and node:has("shape") then return node:choice("shape", SHAPES) end
  for i = #SHAPES, 2, -1 do
    local value = node.raw[SHAPES[i]]
    if value and (type(value) == "table" or (IS_FLAG[SHAPES[i]] and node:flag(SHAPES[i], false))) then
      return SHAPES[i]
    end
  end
end

---@param node thud.tiled.Node
---@param key string
---@return number[]
local function readPoints(node, key)
  -- Tiled needs both numbers of a point in XML, and neither in JSON.
  local points, default = {}, node.file.format == "json" and 0 or nil
  for i, point in ipairs(node:children(key)) do
    point.label = "point " .. i
    points[2 * i - 1], points[2 * i] = point:number("x", default), point:number("y", default)
  end
  return points
end

--- The object's own fields, and its template's where it has none.
---@param node thud.tiled.Node
---@param template table
---@param tilesets thud.tiled.Tileset[]
---@param own table<string, any> its own properties
---@return thud.tiled.Object
local function readFields(node, template, tilesets, own)
  local shape = ownShape(node)
  local object = {
    id = node:integer("id", 0),
    name = node:text("name", template.name),
    class = node:text("class", node:text("type", template.class)),
    shape = shape or template.shape,
    x = node:number("x", 0),
    y = node:number("y", 0),
    width = node:number("width", 0),
    height = node:number("height", 0),
    rotation = node:number("rotation", template.rotation),
    visible = node:flag("visible", template.visible),
    properties = tables.inherit(own, template.properties),
  }
  if template ~= NO_TEMPLATE and (object.width <= 0 or object.height <= 0) then
    object.width, object.height = template.width, template.height
  end
  if shape == "tile" then
    object.gid = gid.from(node.raw.gid) or node:refuse("gid", "a tile number")
    object.tileset, object.tileId = gid.find(tilesets, object.gid)
  elseif shape == "polygon" or shape == "polyline" then
    object.points = readPoints(node, shape)
  elseif not shape then
    object.points, object.gid, object.tileset, object.tileId =
      template.points, template.gid, template.tileset, template.tileId
  end
  return object
end

--- The object in the template that `node` names. If the template cannot be read: a blank object, and the cause.
---@param node thud.tiled.Node
---@param documents thud.tiled.Documents
---@param readTileset thud.tiled.TilesetReader
---@return table template
---@return string? cause
local function templateOf(node, documents, readTileset)
  if not node:has("template") then return NO_TEMPLATE end
  local template, cause = documents:follow(node, "template", "template", function(root)
    if not root:has("object") then root:fail("the template has no object") end
    local tilesets = { root:has("tileset") and readTileset(root:child("tileset"), documents) or nil }
    local object = root:child("object")
    local inner, innerCause = templateOf(object, documents, readTileset)
    if innerCause then object:fail("its own template cannot be read: %s", innerCause) end
    return readFields(object, inner, tilesets, properties.read(object))
  end)
  return template or NO_TEMPLATE, cause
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
  -- The object may have another class than its tile, and then the defaults of the tile's class do not apply.
  tables.inherit(object.properties, tile.ownProperties)
end

--- What messages call an object.
---@param id any
---@param name any
---@return string
function objects.label(id, name)
  local label = "object " .. fault.quote(tonumber(id or 0) or id)
  return name and name ~= "" and label .. " " .. fault.quote(name) or label
end

--- The objects of a layer or a tile. One that is past a limit or has unusable points is left out, with a warning.
---@param group thud.tiled.Node
---@param tilesets thud.tiled.Tileset[]? the map's; nil for the shapes of a tile
---@param documents thud.tiled.Documents
---@param readTileset thud.tiled.TilesetReader for the tilesets of templates
---@return thud.tiled.Object[] list
---@return string? missing a message about the first template that cannot be read
function objects.read(group, tilesets, documents, readTileset)
  local list, missing = {}, nil
  for _, node in ipairs(group:members("objects")) do
    node.label = objects.label(node.raw.id, node.raw.name)
    local template, cause = templateOf(node, documents, readTileset)
    local object, warning
    if cause and not tilesets then
      -- Tilesets get passed around without the templates of their shapes, so this spoils only the one shape.
      warning = ("%s: the template %s cannot be read: %s"):format(node:place(), fault.quote(node.raw.template), cause)
    else
      object, warning = fault.catch(readFields, node, template, tilesets or {}, properties.read(node))
    end
    if cause and not missing then
      missing = ("%s: the template %s cannot be read: %s"):format(
        node:place(),
        Documents.pathIn(node, "template"),
        cause
      )
    end
    if object then
      inheritFromTile(object)
      node.file.project:addDefaults(object.properties, object.class, "object")
      list[#list + 1] = object
    else
      node.file.warn(warning .. "; the object is left out")
    end
  end
  return list, missing
end

return objects
