-- Works out the palette of each tile map of an orthogonal layer: which gids it holds, and what each stands for.
local colliders = require "thud.tiled.load.colliders"
local gid = require "thud.tiled.gid"
local tables = require "thud.tiled.tables"

---@class thud.tiled.Palette
---@field ids table<integer, any> the id in the tile map of each gid that it holds
---@field tiles table<any, table|false> the `tiles` of `world:addTilemap`
---@field default table? what any other id stands for
---@field count integer how many ids it has
---@field blank any the id of the cells whose gid it does not hold
---@field outside boolean?

-- A tile map holds 65,535 ids. This leaves the rest for the game to set.
local IDS_IN_TILEMAP = 60000

--- A collider as the definition of a tile.
---@param context thud.tiled.Context
---@param collider thud.tiled.Collider
---@return table
local function definitionOf(context, collider)
  local shape, options = collider.shape, collider.options
  local x, y, width, height = shape:getBounds()
  local fillsCell = shape:getType() == "rect"
    and (x == 0 and y == 0 and width == context.map.tileWidth and height == context.map.tileHeight)
  return {
    shape = not fillsCell and shape or nil,
    data = options.data,
    sensor = options.sensor,
    sides = options.sides,
    ledge = options.ledge,
    cost = options.cost,
  }
end

--- Defines the tiles that are not on the layer yet, so that `map:set` can place them later. Each tile with shapes or
--- properties gets its own definition. All others share the default, which is a plain cell of this layer.
---@param context thud.tiled.Context
---@param used integer[]
---@param palette thud.tiled.Palette
local function defineSpareTiles(context, used, palette)
  local isUsed, spare = {}, {}
  for _, value in ipairs(used) do
    isUsed[gid.find(context.map.tilesets, value) or false] = true
  end
  for _, tileset in ipairs(context.map.tilesets) do
    for id, tile in pairs((isUsed[tileset] or #used == 0) and tileset.tiles or {}) do
      local value = tileset.firstGid + id
      if not palette.ids[value] and (#tile.shapes > 0 or next(tile.properties)) then spare[#spare + 1] = value end
    end
  end
  table.sort(spare)
  -- A tile that the map does not use is no cause for a warning.
  local function ignore() end
  local quiet = tables.inherit({ warn = ignore, warnOfTileset = ignore }, context)
  local function define(value)
    local collider = colliders.ofCell(quiet, value)[1]
    return collider and definitionOf(context, collider) or false
  end
  for _, value in ipairs(spare) do
    if palette.count < IDS_IN_TILEMAP then
      palette.tiles[value], palette.count = define(value), palette.count + 1
    end
  end
  palette.default, palette.tiles[0] = define(0) or nil, false
end

--- The palettes of a layer. A cell of a tile map holds one collider, so the second collider of a tile, such as a sensor
--- beside a wall, goes into a second palette. A palette that is full is followed by another too.
---@param context thud.tiled.Context
---@param used integer[] the gids on the layer, in order
---@param byGid table<integer, thud.tiled.Collider[]>
---@return thud.tiled.Palette[]
return function(context, used, byGid)
  -- `open[n]` is the palette that takes the nth collider of a tile.
  local list, open = {}, {}
  local function paletteAt(n)
    if not open[n] or open[n].count == IDS_IN_TILEMAP then
      open[n] = { ids = {}, tiles = {}, count = 0, blank = false }
      list[#list + 1] = open[n]
    end
    return open[n]
  end
  paletteAt(1)
  for _, value in ipairs(used) do
    for n, collider in ipairs(byGid[value]) do
      local palette = paletteAt(n)
      palette.ids[value], palette.tiles[value], palette.count =
        value, definitionOf(context, collider), palette.count + 1
    end
  end
  -- The first also keeps the tiles that do not collide, for `map:get`.
  local first = list[1]
  for _, value in ipairs(used) do
    if not first.ids[value] and first.count < IDS_IN_TILEMAP then
      first.ids[value], first.tiles[value], first.count = value, false, first.count + 1
    end
  end
  defineSpareTiles(context, used, first)
  return list
end
