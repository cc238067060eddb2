-- The colliders of one tile or object: their shapes, options and data.
local Affine = require "thud.tiled.load.affine"
local conventions = require "thud.tiled.load.conventions"
local fault = require "thud.tiled.fault"
local gid = require "thud.tiled.gid"
local objects = require "thud.tiled.read.objects"
local outline = require "thud.tiled.load.outline"
local projection = require "thud.tiled.load.projection"
local properties = require "thud.tiled.read.properties"
local thud = require "thud"

local colliders = {}

---@class thud.tiled.Collider
---@field shape thud.Shape
---@field options table for `world:add`
---@field reason string

--- A tile or an object on a layer, as far as collision goes.
---@class thud.tiled.Item
---@field own thud.tiled.Settings what the object says
---@field inner thud.tiled.Settings what its tile says
---@field data table<string, any>
---@field identity table<string, any> its name, class and id
---@field warn fun(cause: string)

--- One or more outlines that are alike but for their place.
---@class thud.tiled.Piece
---@field settings thud.tiled.Settings
---@field properties table<string, any>
---@field reason string? set if it collides unless something says otherwise
---@field outlines { object: table, affine: thud.tiled.Affine, warn: fun(cause: string) }[]

local NOTHING = {}
local NO_TILE = { class = "", properties = {}, shapes = {} }
local SWAP_AXES = Affine.new(0, 1, 1, 0)
-- stylua: ignore
local ANCHORS = {
  topleft = { 0, 0 }, top = { 0.5, 0 }, topright = { 1, 0 },
  left = { 0, 0.5 }, center = { 0.5, 0.5 }, right = { 1, 0.5 },
  bottomleft = { 0, 1 }, bottom = { 0.5, 1 }, bottomright = { 1, 1 },
}

---@param scope thud.tiled.Scope
---@param owned table<string, any> the properties of the tile or object
---@param ofShape table<string, any>
---@param identity table<string, any>
---@return table<string, any>
local function dataOf(scope, owned, ofShape, identity)
  local inherit = properties.inherit
  local data = inherit(inherit(inherit({}, scope.options.data or NOTHING), owned), ofShape)
  return inherit(inherit(data, scope.data), identity)
end

--- The collider for a piece, if it collides and has a usable outline.
---@param scope thud.tiled.Scope
---@param item thud.tiled.Item
---@param piece thud.tiled.Piece
---@return thud.tiled.Collider?
local function collider(scope, item, piece)
  local byDefault = { collides = piece.reason ~= nil, reason = piece.reason }
  local settings =
    conventions.nearest { scope.override, item.own, piece.settings, item.inner, scope.settings, byDefault }
  if scope.override.collides == false or not (settings.collides or (settings.cost or 1) > 1) then return nil end
  local shapes = {}
  for _, part in ipairs(piece.outlines) do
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
    layer = scope.bodyLayer,
    data = dataOf(scope, item.data, piece.properties, item.identity),
    -- What only slows a path down must not block it.
    sensor = settings.sensor or not settings.collides,
    fixed = settings.fixed ~= false,
    sides = settings.sides,
    ledge = settings.ledge or nil,
    cost = settings.cost,
  }
  local reason = settings.collides and settings.reason or "cost"
  return { shape = shape, options = properties.inherit(options, scope.options), reason = reason }
end

--- Text that is the same for two shapes of a tile when they can be one collider.
---@param settings thud.tiled.Settings
---@param owned table<string, any>
---@return string
local function likeness(settings, owned)
  local facts = { tostring(settings.collides == false), table.concat(settings.sides or {}, " ") }
  for name, value in pairs(owned) do
    if not conventions.isSetting(name) then facts[#facts + 1] = name .. "=" .. tostring(value) end
  end
  for _, name in ipairs { "sensor", "ledge", "fixed", "cost" } do
    facts[#facts + 1] = name .. ":" .. tostring(settings[name])
  end
  table.sort(facts)
  return table.concat(facts, "\n")
end

--- From a tile's image to a box with its top left at 0, 0.
---@param map thud.tiled.Map
---@param tileset thud.tiled.Tileset
---@param image { width: number, height: number }
---@param flips thud.tiled.Flips
---@param width number of the box
---@param height number
---@return thud.tiled.Affine placement
---@return thud.tiled.Affine turn only its flips and turns
local function place(map, tileset, image, flips, width, height)
  local scaleX, scaleY = width / image.width, height / image.height
  if tileset.fillMode == "preserve-aspect-fit" then
    scaleX = math.min(scaleX, scaleY)
    scaleY = scaleX
  end
  local turn = Affine.IDENTITY:scaled(flips.horizontal and -1 or 1, flips.vertical and -1 or 1)
  local shift = 0
  if map.orientation == "hexagonal" then
    turn = turn:rotated((flips.diagonal and 60 or 0) + (flips.turned and 120 or 0))
  elseif flips.diagonal then
    -- The image keeps its bottom left corner as its sides change places.
    turn, shift = SWAP_AXES:followedBy(turn), (height - width) / 2
  end
  local centred = Affine.IDENTITY:translated(-image.width / 2, -image.height / 2):scaled(scaleX, scaleY)
  local x, y = width / 2 + shift + tileset.offsetX * scaleX, height / 2 + shift + tileset.offsetY * scaleY
  return centred:followedBy(turn):translated(x, y), turn
end

--- The collision shapes of a tile, with those that are alike put together.
---@param tileset thud.tiled.Tileset
---@param tile thud.tiled.Tile
---@param placement thud.tiled.Affine
---@param turn thud.tiled.Affine
---@param warn fun(cause: string)
---@return thud.tiled.Piece[]
local function tilePieces(tileset, tile, placement, turn, warn)
  local grid, view = tileset.isometricGrid, Affine.IDENTITY
  if grid and #tile.shapes > 0 then
    view = projection.isometric(grid.width, grid.height, 1):translated(0, tile.height - grid.height)
  end
  local pieces, byLikeness = {}, {}
  for _, object in ipairs(tile.shapes) do
    if not outline.isMarker(object) and object.shape ~= "text" then
      local function warnOfShape(cause) warn(objects.label(object.id, object.name) .. ": " .. cause) end
      local settings = conventions.turned(conventions.fromProperties(object.properties, "shape", warnOfShape), turn)
      local key = likeness(settings, object.properties)
      if not byLikeness[key] then
        byLikeness[key] = { settings = settings, properties = object.properties, reason = "tile shapes", outlines = {} }
        pieces[#pieces + 1] = byLikeness[key]
      end
      local affine = view:withoutTranslation():rotated(object.rotation):translated(view:apply(object.x, object.y))
      local part = { object = object, affine = affine:followedBy(placement), warn = warnOfShape }
      table.insert(byLikeness[key].outlines, part)
    end
  end
  return pieces
end

--- The collider, if any, of an item that is one outline.
---@param scope thud.tiled.Scope
---@param item thud.tiled.Item
---@param object table
---@param affine thud.tiled.Affine
---@return thud.tiled.Collider[]
local function whole(scope, item, object, affine)
  local outlines = { { object = object, affine = affine, warn = item.warn } }
  return { (collider(scope, item, { settings = {}, properties = {}, outlines = outlines })) }
end

--- The colliders of a tile's shapes, or nil if it has none.
---@param scope thud.tiled.Scope
---@param item thud.tiled.Item completed here with what the tile says
---@param tileset thud.tiled.Tileset
---@param id integer
---@param placement thud.tiled.Affine
---@param turn thud.tiled.Affine
---@return thud.tiled.Collider[]?
local function fromTileShapes(scope, item, tileset, id, placement, turn)
  local tile = tileset.tiles[id] or NO_TILE
  local function warn(cause)
    local name = fault.quote(tileset.name)
    scope.warnOfMap(("tileset %s, tile %d: %s"):format(name, id, cause))
  end
  item.inner = conventions.turned(conventions.fromProperties(tile.properties, "tile", warn), turn)
  local pieces, list = tilePieces(tileset, tile, placement, turn, warn), {}
  for _, piece in ipairs(pieces) do
    list[#list + 1] = collider(scope, item, piece)
  end
  -- What blocks comes first, and so is in the first tile map of its layer and is an object's `body`.
  for i, found in ipairs(list) do
    if not found.options.sensor then
      table.insert(list, 1, table.remove(list, i))
      break
    end
  end
  return #pieces > 0 and list or nil
end

---@param tileset thud.tiled.Tileset
---@param id integer
---@return { shape: string, width: number, height: number }
local function imageOf(tileset, id)
  local tile = tileset.tiles[id] or { width = tileset.tileWidth, height = tileset.tileHeight }
  return { shape = "rectangle", width = tile.width, height = tile.height }
end

---@param scope thud.tiled.Scope
---@param value integer
---@return thud.tiled.Collider[]
local function buildCell(scope, value)
  local map, tileset, id = scope.map, gid.find(scope.map.tilesets, value)
  local tile = tileset and tileset.tiles[id] or NO_TILE
  local item =
    { own = {}, inner = {}, data = tile.properties, identity = { class = tile.class, id = id }, warn = scope.warn }
  local cell, affine = { shape = "polygon", points = scope.projection.cell }, Affine.IDENTITY
  if map.orientation == "orthogonal" then
    cell = { shape = "rectangle", width = map.tileWidth, height = map.tileHeight }
  end
  if tileset and id then
    local image = imageOf(tileset, id)
    local width, height = image.width, image.height
    if tileset.tileRenderSize == "grid" then
      width, height = map.tileWidth, map.tileHeight
    end
    local placement, turn = place(map, tileset, image, gid.flips(value), width, height)
    placement = placement:translated(0, map.tileHeight - height)
    local list = fromTileShapes(scope, item, tileset, id, placement, turn)
    if list then return list end
    -- In other orientations an image is a box round the cell, and would cover parts of its neighbours.
    if map.orientation == "orthogonal" then
      cell, affine = image, placement
    end
  end
  return whole(scope, item, cell, affine)
end

--- The colliders of a gid on a tile layer, from the anchor of its cell. A gid that no tileset has is a bare cell.
---@param scope thud.tiled.Scope
---@param value integer
---@return thud.tiled.Collider[]
function colliders.ofCell(scope, value)
  local tileset, id = gid.find(scope.map.tilesets, value)
  local tile = tileset and tileset.tiles[id] or NO_TILE
  if not tileset or #tile.shapes > 0 then return buildCell(scope, value) end
  -- Thousands of tiles may differ in nothing but their data, and are worked out once.
  local key = {}
  for name, setting in pairs(tile.properties) do
    if conventions.isSetting(name) then key[#key + 1] = name .. "=" .. tostring(setting) end
  end
  table.sort(key)
  local text = ("%.0f %d %d %s"):format(value - id, tile.width or 0, tile.height or 0, table.concat(key, "\n"))
  scope.plainCells[text] = scope.plainCells[text] or buildCell(scope, value)
  local model = scope.plainCells[text][1]
  if not model then return NOTHING end
  local options = { data = dataOf(scope, tile.properties, NOTHING, { class = tile.class, id = id }) }
  return { { shape = model.shape, options = properties.inherit(options, model.options), reason = model.reason } }
end

--- The colliders of an object, from its position and before its rotation.
---@param scope thud.tiled.Scope
---@param object thud.tiled.Object
---@param warn fun(cause: string)
---@return thud.tiled.Collider[]
function colliders.ofObject(scope, object, warn)
  local map, tileset, id = scope.map, object.tileset, object.tileId
  local inherited, own = (tileset and tileset.tiles[id] or NO_TILE).properties, {}
  for name, value in pairs(object.properties) do
    if value ~= inherited[name] then own[name] = value end
  end
  local item = {
    own = conventions.fromProperties(own, "object", warn),
    inner = {},
    data = object.properties,
    identity = { name = object.name, class = object.class, id = object.id },
    warn = warn,
  }
  if tileset and id then
    local image = imageOf(tileset, id)
    local anchor = ANCHORS[tileset.objectAlignment]
      or ANCHORS[map.orientation == "isometric" and "bottom" or "bottomleft"]
    local placement, turn = place(map, tileset, image, gid.flips(object.gid), object.width, object.height)
    placement = placement:translated(-anchor[1] * object.width, -anchor[2] * object.height)
    return fromTileShapes(scope, item, tileset, id, placement, turn:rotated(object.rotation))
      or whole(scope, item, image, placement)
  elseif object.shape == "tile" then
    local lost = object.gid == 0 and "; Tiled exports that when the map lacks the tileset of a template" or ""
    warn(("no tileset has its gid, %d%s"):format(gid.withoutFlips(object.gid), lost))
    return {}
  end
  -- Markers and labels lie on collision layers without being meant as walls.
  if (outline.isMarker(object) or object.shape == "text") and not item.own.collides then return {} end
  local view = object.shape == "text" and Affine.IDENTITY or scope.projection.objects:withoutTranslation()
  return whole(scope, item, object, view)
end

return colliders
