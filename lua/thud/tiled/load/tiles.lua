-- Plans the colliders of a tile layer: tile maps if the map is orthogonal, and otherwise a body for each tile.
local blocks = require "thud.tiled.load.blocks"
local colliders = require "thud.tiled.load.colliders"
local conventions = require "thud.tiled.load.conventions"
local gid = require "thud.tiled.gid"
local makePalettes = require "thud.tiled.load.palettes"
local tables = require "thud.tiled.tables"

local tiles = {}

-- An infinite layer whose chunks fit in a block of this many cells is one tile map, however few of them it uses.
local FREE_AREA = 2048 * 2048
-- Once a plan has this many cells, no more are spent on gaps between chunks.
local FREE_AREA_BUDGET = 4 * FREE_AREA
local GIDS_IN_WARNING = 5

--- The gids on a layer in order, and how often each occurs.
---@param layer thud.tiled.Layer
---@return integer[] gids
---@return table<integer, integer> counts
function tiles.countGids(layer)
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

---@param context thud.tiled.Context
---@return boolean|number|nil
local function mayMakeTilesCollide(context)
  return context.override.collides or context.settings.collides or context.settings.cost
end

--- Whether any tile of the map's could collide on this layer. It may err toward true.
---@param context thud.tiled.Context
---@return boolean
function tiles.mayCollide(context)
  if mayMakeTilesCollide(context) then return true end
  for _, tileset in ipairs(context.map.tilesets) do
    if tileset.missing then return true end
    for _, tile in pairs(tileset.tiles) do
      local settings = conventions.fromProperties(tile.properties, "tile", function() end)
      if #tile.shapes > 0 or settings.collides or settings.cost then return true end
    end
  end
  return false
end

--- A function from a gid to its colliders. Most tiles have no shapes or properties and lie on a layer that does not
--- collide, so it returns at once for those.
---@param context thud.tiled.Context
---@return fun(value: integer): thud.tiled.Collider[]
local function colliderFinder(context)
  local layerHasSettings, none = mayMakeTilesCollide(context), {}
  return function(value)
    local tileset, id = gid.find(context.map.tilesets, value)
    if context.override.collides == false or not (layerHasSettings or (tileset and tileset.tiles[id])) then
      return none
    end
    return colliders.ofCell(context, value)
  end
end

---@param context thud.tiled.Context
---@param used integer[]
---@param counts table<integer, integer>
local function warnOfUnknownGids(context, used, counts)
  local unknown, cells = {}, 0
  for _, value in ipairs(used) do
    if not gid.find(context.map.tilesets, value) then
      cells = cells + counts[value]
      if #unknown <= GIDS_IN_WARNING then
        unknown[#unknown + 1] = #unknown < GIDS_IN_WARNING and gid.withoutFlips(value) or "..."
      end
    end
  end
  if cells == 0 then return end
  context.warn(("no tileset has the gid in %d of its cells: %s"):format(cells, table.concat(unknown, ", ")))
end

--- Plans one tile map.
---@param plan thud.tiled.Plan
---@param context thud.tiled.Context
---@param cluster thud.tiled.Cluster
---@param palette thud.tiled.Palette
function tiles.addTilemap(plan, context, cluster, palette)
  local layer, map = context.layer, context.map
  local x, y = context.projection.anchor(cluster.x, cluster.y)
  plan:reserve(context, "cells", blocks.area(cluster))
  plan:addStep(context, function(world, keep)
    local data = tables.inherit(tables.inherit({}, context.options.data or {}), context.data)
    local tilemap = world:addTilemap {
      x = x + context.x,
      y = y + context.y,
      tileWidth = map.tileWidth,
      tileHeight = map.tileHeight,
      columns = cluster.columns,
      cells = blocks.cells(cluster, cluster.chunks, palette.ids, palette.blank),
      tiles = palette.tiles,
      default = palette.default,
      outside = palette.outside,
      layer = context.bodyLayer,
      data = tables.inherit(data, { name = layer.name, class = layer.class, id = layer.id }),
    }
    keep(tilemap, true)
  end)
end

--- Plans a body for each collider of each cell. The bodies of one gid share their data, as the cells of a tile map do.
---@param plan thud.tiled.Plan
---@param context thud.tiled.Context
---@param chunks thud.tiled.Chunk[]
---@param byGid table<any, thud.tiled.Collider[]>
function tiles.addBodies(plan, context, chunks, byGid)
  local anchor = context.projection.anchor
  plan:addStep(context, function(world, keep)
    for _, chunk in ipairs(chunks) do
      for i, value in ipairs(chunk.gids) do
        for n = 1, byGid[value] and #byGid[value] or 0 do
          local collider = byGid[value][n]
          local x, y = anchor(chunk.x + (i - 1) % chunk.columns, chunk.y + math.floor((i - 1) / chunk.columns))
          keep(world:add(collider.shape, x + context.x, y + context.y, collider.options))
        end
      end
    end
  end)
end

---@param plan thud.tiled.Plan
---@param context thud.tiled.Context
function tiles.plan(plan, context)
  local used, counts = tiles.countGids(context.layer)
  local find, byGid, found = colliderFinder(context), {}, 0
  for _, value in ipairs(used) do
    byGid[value], context.total = find(value), context.total + counts[value]
    for _, collider in ipairs(byGid[value]) do
      table.insert(context.summary, { reason = collider.reason, options = collider.options, count = counts[value] })
      found = found + counts[value]
    end
  end
  if context.override.collides == false then return end
  warnOfUnknownGids(context, used, counts)
  if context.map.orientation ~= "orthogonal" then
    plan:reserve(context, "bodies", found)
    if found > 0 then tiles.addBodies(plan, context, context.layer.chunks, byGid) end
  elseif found > 0 or context.override.collides or context.settings.collides then
    local palettes = makePalettes(context, used, byGid)
    local clusters = blocks.cluster(blocks.chunksOf(context.layer), plan.cells < FREE_AREA_BUDGET and FREE_AREA or 0)
    for _, palette in ipairs(palettes) do
      for _, cluster in ipairs(clusters) do
        tiles.addTilemap(plan, context, cluster, palette)
      end
    end
  end
end

return tiles
