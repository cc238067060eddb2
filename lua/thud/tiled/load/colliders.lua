-- Works out the colliders of one tile or object: their shapes, their options for `world:add`, and their data.
local Affine = require "thud.tiled.load.affine"
local conventions = require "thud.tiled.load.conventions"
local fault = require "thud.tiled.fault"
local gid = require "thud.tiled.gid"
local objects = require "thud.tiled.read.objects"
local outline = require "thud.tiled.load.outline"
local placement = require "thud.tiled.load.placement"
local projection = require "thud.tiled.load.projection"
local tables = require "thud.tiled.tables"
local thud = require "thud"

local colliders = {}

---@class thud.tiled.Collider
---@field shape thud.Shape
---@field options table for `world:add`
---@field reason string why it collides

--- The cell or object whose colliders are being worked out.
---@class thud.tiled.Item
---@field objectSettings thud.tiled.Settings empty for a cell
---@field tileSettings thud.tiled.Settings empty until its tile has been looked at
---@field tileProperties table<string, any> those of its tile that apply to it
---@field data table<string, any> all its properties
---@field identity table<string, any> its name, class and id
---@field warn fun(cause: string)

--- Outlines that have the same settings and properties, and so become one collider.
---@class thud.tiled.OutlineGroup
---@field settings thud.tiled.Settings
---@field properties table<string, any>
---@field reason string? set if it collides unless something says otherwise
---@field outlines { object: table, affine: thud.tiled.Affine, warn: fun(cause: string) }[]

local NOTHING = {}
local NO_TILE = { class = "", properties = {}, shapes = {} }

--- The data of a collider. Where two sources have a name, the earlier in this function wins.
---@param context thud.tiled.Context
---@param values table<string, any> the properties of the tile or object
---@param ofShape table<string, any> the properties of the tile's shape
---@param identity table<string, any>
---@return table<string, any>
local function dataOf(context, values, ofShape, identity)
  local inherit = tables.inherit
  local data = inherit(inherit(inherit({}, context.options.data or NOTHING), values), ofShape)
  return inherit(inherit(data, context.data), identity)
end

--- The collider for a group, if it collides and has a usable outline.
---@param context thud.tiled.Context
---@param item thud.tiled.Item
---@param group thud.tiled.OutlineGroup
---@return thud.tiled.Collider?
local function collider(context, item, group)
  local byDefault = { collides = group.reason ~= nil, reason = group.reason }
  local settings = conventions.nearest {
    context.override,
    item.objectSettings,
    group.settings,
    item.tileSettings,
    context.settings,
    byDefault,
  }
  if context.override.collides == false or not (settings.collides or (settings.cost or 1) > 1) then return nil end
  local shapes = {}
  for _, part in ipairs(group.outlines) do
    local shape, cause = outline.toShape(part.object, part.affine)
    shapes[#shapes + 1] = shape
    if cause then part.warn(cause) end
  end
  if #shapes == 0 then return nil end
  local ok, shape = true, shapes[1]
  if #shapes > 1 then
    ok, shape = pcall(thud.compound, shapes)
  end
  if not ok then return item.warn("its shapes are unusable: " .. fault.cause(shape)) end

  local options = {
    layer = context.bodyLayer,
    data = dataOf(context, item.data, group.properties, item.identity),
    -- Something that has a cost but does not collide is there only for paths, and must not block.
    sensor = settings.sensor or not settings.collides,
    fixed = settings.fixed ~= false,
    sides = settings.sides,
    ledge = settings.ledge or nil,
    cost = settings.cost,
  }
  local reason = settings.collides and settings.reason or "cost"
  return { shape = shape, options = tables.inherit(options, context.options), reason = reason }
end

--- Text that is the same for two shapes of a tile if they can be one collider: they have the same settings and the same
--- other properties.
---@param settings thud.tiled.Settings
---@param values table<string, any> the shape's properties
---@return string
local function groupKey(settings, values)
  local others = {}
  for name, value in pairs(values) do
    if not conventions.meaningOf(name) then others[name] = value end
  end
  local isOff = settings.collides == false
  return tables.fingerprint {
    others,
    isOff,
    settings.sides,
    settings.sensor,
    settings.ledge,
    settings.fixed,
    settings.cost,
  }
end

--- The collision shapes of a tile, in groups that each become one collider.
---@param tileset thud.tiled.Tileset
---@param tile thud.tiled.Tile
---@param imageAffine thud.tiled.Affine
---@param turn thud.tiled.Affine
---@param warn fun(cause: string)
---@return thud.tiled.OutlineGroup[]
local function groupShapes(tileset, tile, imageAffine, turn, warn)
  local grid, view = tileset.isometricGrid, Affine.IDENTITY
  if grid and #tile.shapes > 0 then
    view = projection.isometric(grid.width, grid.height, 1):translated(0, tile.height - grid.height)
  end
  local groups, byKey = {}, {}
  for _, object in ipairs(tile.shapes) do
    if not outline.isMarker(object) and object.shape ~= "text" then
      local function warnOfShape(cause) warn(objects.label(object.id, object.name) .. ": " .. cause) end
      local settings = conventions.turned(conventions.fromProperties(object.properties, "shape", warnOfShape), turn)
      local key = groupKey(settings, object.properties)
      if not byKey[key] then
        byKey[key] = { settings = settings, properties = object.properties, reason = "tile shapes", outlines = {} }
        groups[#groups + 1] = byKey[key]
      end
      local affine = view:withoutTranslation():rotated(object.rotation):translated(view:apply(object.x, object.y))
      local part = { object = object, affine = affine:followedBy(imageAffine), warn = warnOfShape }
      table.insert(byKey[key].outlines, part)
    end
  end
  return groups
end

--- The collider, if any, of an item that is one outline.
---@param context thud.tiled.Context
---@param item thud.tiled.Item
---@param object table
---@param affine thud.tiled.Affine
---@return thud.tiled.Collider[]
local function fromOneOutline(context, item, object, affine)
  local outlines = { { object = object, affine = affine, warn = item.warn } }
  return { (collider(context, item, { settings = {}, properties = {}, outlines = outlines })) }
end

--- The colliders of a tile's shapes, or nil if it has none.
---@param context thud.tiled.Context
---@param item thud.tiled.Item its `tileSettings` are set here
---@param tileset thud.tiled.Tileset
---@param id integer
---@param imageAffine thud.tiled.Affine
---@param turn thud.tiled.Affine
---@return thud.tiled.Collider[]?
local function fromTileShapes(context, item, tileset, id, imageAffine, turn)
  local tile = tileset.tiles[id] or NO_TILE
  local function warn(cause)
    local name = fault.quote(tileset.name)
    context.warnOfTileset(("tileset %s, tile %d: %s"):format(name, id, cause))
  end
  item.tileSettings = conventions.turned(conventions.fromProperties(item.tileProperties, "tile", warn), turn)
  local groups, list = groupShapes(tileset, tile, imageAffine, turn, warn), {}
  for _, group in ipairs(groups) do
    list[#list + 1] = collider(context, item, group)
  end
  -- A collider that blocks goes first. That puts it in the layer's first tile map, and makes it an object's `body`.
  for i, found in ipairs(list) do
    if not found.options.sensor then
      table.insert(list, 1, table.remove(list, i))
      break
    end
  end
  return #groups > 0 and list or nil
end

---@param tileset thud.tiled.Tileset
---@param id integer
---@return { shape: string, width: number, height: number }
local function imageOf(tileset, id)
  local tile = tileset.tiles[id] or { width = tileset.tileWidth, height = tileset.tileHeight }
  return { shape = "rectangle", width = tile.width, height = tile.height }
end

---@param context thud.tiled.Context
---@param value integer
---@return thud.tiled.Collider[]
local function workOutCell(context, value)
  local map, tileset, id = context.map, gid.find(context.map.tilesets, value)
  local tile = tileset and tileset.tiles[id] or NO_TILE
  local item = {
    objectSettings = {},
    tileSettings = {},
    tileProperties = tile.properties,
    data = tile.properties,
    identity = { class = tile.class, id = id },
    warn = context.warn,
  }
  local cell, affine = { shape = "polygon", points = context.projection.cell }, Affine.IDENTITY
  if map.orientation == "orthogonal" then
    cell = { shape = "rectangle", width = map.tileWidth, height = map.tileHeight }
  end
  if tileset and id then
    local image = imageOf(tileset, id)
    local imageAffine, turn = placement.inCell(map, tileset, image, value)
    local list = fromTileShapes(context, item, tileset, id, imageAffine, turn)
    if list then return list end
    -- A tile without shapes collides as its image. In other orientations that is a box round the cell, which would
    -- cover parts of its neighbours, so there it collides as the cell.
    if map.orientation == "orthogonal" then
      cell, affine = image, imageAffine
    end
  end
  return fromOneOutline(context, item, cell, affine)
end

--- The colliders of a gid on a tile layer, from the anchor of its cell. A gid that no tileset has is a plain cell.
---@param context thud.tiled.Context
---@param value integer
---@return thud.tiled.Collider[]
function colliders.ofCell(context, value)
  local tileset, id = gid.find(context.map.tilesets, value)
  local tile = tileset and tileset.tiles[id] or NO_TILE
  if not tileset or #tile.shapes > 0 then return workOutCell(context, value) end
  -- Thousands of tiles may differ only in their data. The shape and settings are worked out once for all that have the
  -- same tileset, flips, size and collision properties.
  local facts = {}
  for name, setting in pairs(tile.properties) do
    if conventions.meaningOf(name) then facts[#facts + 1] = name .. "=" .. tables.fingerprint(setting) end
  end
  table.sort(facts)
  local text = ("%.0f %d %d %s"):format(value - id, tile.width or 0, tile.height or 0, table.concat(facts, ","))
  context.plainTiles[text] = context.plainTiles[text] or workOutCell(context, value)
  local model = context.plainTiles[text][1]
  if not model then return NOTHING end
  local options = { data = dataOf(context, tile.properties, NOTHING, { class = tile.class, id = id }) }
  return { { shape = model.shape, options = tables.inherit(options, model.options), reason = model.reason } }
end

--- The colliders of an object, from its position and before its rotation.
---@param context thud.tiled.Context
---@param object thud.tiled.Object
---@param warn fun(cause: string)
---@return thud.tiled.Collider[]
function colliders.ofObject(context, object, warn)
  local map, tileset, id = context.map, object.tileset, object.tileId
  -- The object's properties include its tile's. They are told apart here, since only the tile's follow its flips.
  local ofTile, own, inherited = (tileset and tileset.tiles[id] or NO_TILE).properties, {}, {}
  for name, value in pairs(object.properties) do
    inherited[name] = ofTile[name]
    if value ~= ofTile[name] then own[name] = value end
  end
  local item = {
    objectSettings = conventions.fromProperties(own, "object", warn),
    tileSettings = {},
    tileProperties = inherited,
    data = object.properties,
    identity = { name = object.name, class = object.class, id = object.id },
    warn = warn,
  }
  if tileset and id then
    local image = imageOf(tileset, id)
    local imageAffine, turn = placement.asObject(map, tileset, image, object)
    return fromTileShapes(context, item, tileset, id, imageAffine, turn)
      or fromOneOutline(context, item, image, imageAffine)
  elseif object.shape == "tile" then
    local lost = object.gid == 0 and "; Tiled exports that for a template unless templates are detached" or ""
    warn(("no tileset has its gid, %d%s"):format(gid.withoutFlips(object.gid), lost))
    return {}
  end
  -- Markers and labels lie on collision layers without being meant as walls.
  if (outline.isMarker(object) or object.shape == "text") and not item.objectSettings.collides then return {} end
  local view = object.shape == "text" and Affine.IDENTITY or context.projection.objects:withoutTranslation()
  return fromOneOutline(context, item, object, view)
end

return colliders
