-- Plans the colliders of tile layers: tile maps on an orthogonal map, and a body for each tile on any other.
local blocks = require "thud.tiled.load.blocks"
local colliders = require "thud.tiled.load.colliders"
local gid = require "thud.tiled.gid"
local properties = require "thud.tiled.read.properties"
local thud = require "thud"

local tiles = {}

-- A tile map holds 65,535 ids; the rest are left for the game to set.
local IDS_IN_TILEMAP = 60000
-- An infinite layer of up to this many cells across its chunks is one tile map, however little of it is used.
local FREE_AREA = 2048 * 2048
local VOID = 0

--- The gids on a layer in order, and how often each occurs.
---@param layer thud.tiled.Layer
---@return integer[] gids
---@return table<integer, integer> counts
local function census(layer)
  local counts, used = {}, {}
  for _, chunk in ipairs(layer.chunks) do
    local gids = chunk.gids
    for i = 1, #gids do
      local value = gids[i]
      counts[value] = (counts[value] or 0) + 1
    end
  end
  for value in pairs(counts) do
    if gid.withoutFlips(value) ~= 0 then used[#used + 1] = value end
  end
  table.sort(used)
  return used, counts
end

--- Gives a gid's colliders. Most tiles of most layers have nothing to say, and are passed over at once.
---@param scope thud.tiled.Scope
---@return fun(value: integer): thud.tiled.Collider[]
local function colliderFinder(scope)
  local settings, none = scope.settings, {}
  local speaks = scope.override.collides or settings.collides or settings.cost
  return function(value)
    local tileset, id = gid.find(scope.map.tilesets, value)
    if scope.override.collides == false or not (speaks or (tileset and tileset.tiles[id])) then return none end
    return colliders.ofCell(scope, value)
  end
end

---@param scope thud.tiled.Scope
---@param used integer[]
---@param counts table<integer, integer>
local function warnOfUnknownGids(scope, used, counts)
  local unknown, cells = {}, 0
  for _, value in ipairs(used) do
    if not gid.find(scope.map.tilesets, value) then
      cells = cells + counts[value]
      if #unknown <= 5 then unknown[#unknown + 1] = #unknown < 5 and gid.withoutFlips(value) or "..." end
    end
  end
  if cells == 0 then return end
  scope.warn(("no tileset has the gid in %d of its cells: %s"):format(cells, table.concat(unknown, ", ")))
end

--- A collider as the definition of a tile.
---@param scope thud.tiled.Scope
---@param collider thud.tiled.Collider
---@return table
local function definitionOf(scope, collider)
  local shape, options = collider.shape, collider.options
  local x, y, width, height = shape:getBounds()
  local fillsCell = shape:getType() == "rect"
    and (x == 0 and y == 0 and width == scope.map.tileWidth and height == scope.map.tileHeight)
  return {
    shape = not fillsCell and shape or nil,
    data = options.data,
    sensor = options.sensor,
    sides = options.sides,
    ledge = options.ledge,
    cost = options.cost,
  }
end

--- What one tile map of a layer holds.
---@class thud.tiled.Sheet
---@field ids table<integer, any> the id in the tile map of each gid that it holds
---@field tiles table<any, table|false>
---@field default table? what any other id stands for
---@field count integer
---@field blank any the id of the other cells
---@field outside boolean?

---@param plan thud.tiled.Plan
---@param scope thud.tiled.Scope
---@param cluster thud.tiled.Cluster
---@param sheet thud.tiled.Sheet
local function addTilemap(plan, scope, cluster, sheet)
  local layer, map = scope.layer, scope.map
  local x, y = plan.projection.anchor(cluster.x, cluster.y)
  plan:reserve(scope, "cells", blocks.area(cluster))
  plan:addStep(scope, function(world, keep)
    local data = properties.inherit(properties.inherit({}, scope.options.data or {}), scope.data)
    local tilemap = world:addTilemap {
      x = x + layer.offsetX,
      y = y + layer.offsetY,
      tileWidth = map.tileWidth,
      tileHeight = map.tileHeight,
      columns = cluster.columns,
      cells = blocks.cells(cluster, cluster.chunks, sheet.ids, sheet.blank),
      tiles = sheet.tiles,
      default = sheet.default,
      outside = sheet.outside,
      layer = scope.bodyLayer,
      data = properties.inherit(data, { name = layer.name, class = layer.class, id = layer.id }),
    }
    keep(tilemap, true)
  end)
end

--- A cell holds one collider, so a tile that has, say, a wall and a sensor goes into two tile maps.
---@param scope thud.tiled.Scope
---@param used integer[]
---@param byGid table<integer, thud.tiled.Collider[]>
---@return thud.tiled.Sheet[]
local function sheetsFor(scope, used, byGid)
  local sheets, open = {}, {}
  local function sheetAt(rank)
    if not open[rank] or open[rank].count == IDS_IN_TILEMAP then
      open[rank] = { ids = {}, tiles = {}, count = 0, blank = false }
      sheets[#sheets + 1] = open[rank]
    end
    return open[rank]
  end
  sheetAt(1)
  for _, value in ipairs(used) do
    for rank, collider in ipairs(byGid[value]) do
      local sheet = sheetAt(rank)
      sheet.ids[value], sheet.tiles[value], sheet.count = value, definitionOf(scope, collider), sheet.count + 1
    end
  end
  -- The first also keeps the tiles that do not collide, for `map:get`.
  local first = sheets[1]
  for _, value in ipairs(used) do
    if not first.ids[value] and first.count < IDS_IN_TILEMAP then
      first.ids[value], first.tiles[value], first.count = value, false, first.count + 1
    end
  end
  return sheets
end

--- Defines the tiles that are not on the layer yet, so that `map:set` can place them: each that has shapes or
--- properties, and the rest as a bare cell of this layer.
---@param scope thud.tiled.Scope
---@param used integer[]
---@param sheet thud.tiled.Sheet
local function defineSpareTiles(scope, used, sheet)
  local isUsed, spare = {}, {}
  for _, value in ipairs(used) do
    isUsed[gid.find(scope.map.tilesets, value) or false] = true
  end
  for _, tileset in ipairs(scope.map.tilesets) do
    for id, tile in pairs((isUsed[tileset] or #used == 0) and tileset.tiles or {}) do
      if #tile.shapes > 0 or next(tile.properties) then spare[#spare + 1] = tileset.firstGid + id end
    end
  end
  table.sort(spare)
  local function ignore() end
  local quiet = properties.inherit({ warn = ignore, warnOfMap = ignore }, scope)
  local function define(value)
    local collider = colliders.ofCell(quiet, value)[1]
    return collider and definitionOf(scope, collider) or false
  end
  for _, value in ipairs(spare) do
    if not sheet.ids[value] and sheet.count < IDS_IN_TILEMAP then
      sheet.tiles[value], sheet.count = define(value), sheet.count + 1
    end
  end
  sheet.default, sheet.tiles[0] = define(0) or nil, false
end

--- The bodies of one gid share their data, as the cells of a tile map do.
---@param plan thud.tiled.Plan
---@param scope thud.tiled.Scope
---@param chunks thud.tiled.Chunk[]
---@param byGid table<any, thud.tiled.Collider[]>
local function addBodies(plan, scope, chunks, byGid)
  local anchor, layer = plan.projection.anchor, scope.layer
  plan:addStep(scope, function(world, keep)
    for _, chunk in ipairs(chunks) do
      for i, value in ipairs(chunk.gids) do
        for rank = 1, byGid[value] and #byGid[value] or 0 do
          local collider = byGid[value][rank]
          local x, y = anchor(chunk.x + (i - 1) % chunk.columns, chunk.y + math.floor((i - 1) / chunk.columns))
          keep(world:add(collider.shape, x + layer.offsetX, y + layer.offsetY, collider.options))
        end
      end
    end
  end)
end

---@param layer thud.tiled.Layer
---@return thud.tiled.Chunk[]
local function chunksWithCells(layer)
  local list = {}
  for _, chunk in ipairs(layer.chunks) do
    if #chunk.gids > 0 then list[#list + 1] = chunk end
  end
  return list
end

---@param plan thud.tiled.Plan
---@param scope thud.tiled.Scope
function tiles.plan(plan, scope)
  local used, counts = census(scope.layer)
  local find, byGid, found = colliderFinder(scope), {}, 0
  for _, value in ipairs(used) do
    byGid[value], scope.total = find(value), scope.total + counts[value]
    for _, collider in ipairs(byGid[value]) do
      table.insert(scope.tally, { reason = collider.reason, options = collider.options, count = counts[value] })
      found = found + counts[value]
    end
  end
  if scope.override.collides == false then return end
  warnOfUnknownGids(scope, used, counts)
  if scope.map.orientation ~= "orthogonal" then
    plan:reserve(scope, "bodies", found)
    if found > 0 then addBodies(plan, scope, scope.layer.chunks, byGid) end
  elseif found > 0 or scope.override.collides or scope.settings.collides then
    local sheets = sheetsFor(scope, used, byGid)
    defineSpareTiles(scope, used, sheets[1])
    local clusters = blocks.cluster(chunksWithCells(scope.layer), plan.cells < 4 * FREE_AREA and FREE_AREA or 0)
    for _, sheet in ipairs(sheets) do
      for _, cluster in ipairs(clusters) do
        addTilemap(plan, scope, cluster, sheet)
      end
    end
  end
end

--- Makes every cell solid that has no tile in any of these layers, and the cells round the map too.
---@param plan thud.tiled.Plan
---@param floors thud.tiled.Scope[] the layers of one name
---@param extent thud.tiled.Block the map's cells
function tiles.planVoid(plan, floors, extent)
  local scope, chunks, isFloor = floors[1], {}, {}
  for _, floor in ipairs(floors) do
    for _, value in ipairs((census(floor.layer))) do
      isFloor[value] = false
    end
    for _, chunk in ipairs(chunksWithCells(floor.layer)) do
      chunks[#chunks + 1] = chunk
    end
  end
  local block = blocks.around { extent, #chunks > 0 and blocks.around(chunks) or nil }
  local options = { layer = scope.bodyLayer, fixed = true, data = { name = scope.layer.name, class = "void" } }
  table.insert(scope.tally, { reason = "options.floor", options = options })
  if scope.map.orientation == "orthogonal" then
    local cluster = properties.inherit({ chunks = chunks }, block)
    local sheet = { ids = isFloor, tiles = { [VOID] = { data = options.data } }, blank = VOID, outside = true }
    return addTilemap(plan, scope, cluster, sheet)
  end
  -- Two cells deep, since a staggered cell touches the one two rows away.
  local ring = { x = block.x - 2, y = block.y - 2, columns = block.columns + 4, rows = block.rows + 4 }
  plan:reserve(scope, "bodies", blocks.area(ring))
  local ok, shape = pcall(thud.polygon, plan.projection.cell)
  if not ok then plan:fail(scope, "its cells have no area") end
  for value in pairs(isFloor) do
    isFloor[value] = value
  end
  ring.gids = blocks.cells(ring, chunks, isFloor, VOID)
  addBodies(plan, scope, { ring }, { [VOID] = { { shape = shape, options = options, reason = "options.floor" } } })
end

return tiles
