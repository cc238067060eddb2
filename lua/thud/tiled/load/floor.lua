-- Plans `options.floor`: every cell that has no tile in the floor layer becomes solid, and so does all that is outside.
-- Those solid cells are called the void. The maps of a world share one void, so that there is no wall where they meet.
local blocks = require "thud.tiled.load.blocks"
local contexts = require "thud.tiled.load.context"
local fault = require "thud.tiled.fault"
local tables = require "thud.tiled.tables"
local thud = require "thud"
local tiles = require "thud.tiled.load.tiles"

-- The id of the void's cells. No tile has it, since as a gid it means an empty cell.
local VOID = 0
-- Where each void cell is a body, they reach this far beyond the map: a staggered cell touches the one two rows away.
local BORDER_CELLS = 2

--- The tile layers of a map that have this name.
---@param placed thud.tiled.PlacedMap
---@param name string
---@return thud.tiled.Context[]
local function layersNamed(placed, name)
  local byName = {}
  for _, context in ipairs(placed.contexts) do
    if context.layer.kind == "tiles" then
      byName[context.layer.name] = byName[context.layer.name] or {}
      table.insert(byName[context.layer.name], context)
    end
  end
  return byName[contexts.findName(byName, name)] or {}
end

--- Whether the cells of `other` lie exactly on those of `first`, when moved by this many columns and rows.
---@param first thud.tiled.PlacedMap
---@param other thud.tiled.PlacedMap
---@param columns integer
---@param rows integer
---@return boolean
local function fitsAt(first, other, columns, rows)
  -- Every orientation repeats after two cells, so these three columns and rows stand for all.
  for col = 0, 2 do
    for row = 0, 2 do
      local x, y = first.projection.anchor(col + columns, row + rows)
      local otherX, otherY = other.projection.anchor(col, row)
      if math.abs(first.x + x - other.x - otherX) + math.abs(first.y + y - other.y - otherY) > 1e-6 then
        return false
      end
    end
  end
  return true
end

--- The cell of `first` on which the cell 0, 0 of `other` lies, or nil if the two maps are not on one grid.
---@param first thud.tiled.PlacedMap
---@param other thud.tiled.PlacedMap
---@return integer? column
---@return integer? row
local function cellShift(first, other)
  if other == first then return 0, 0 end
  local anchor = first.projection.anchor
  local x, y = anchor(0, 0)
  local otherX, otherY = other.projection.anchor(0, 0)
  local dx, dy = other.x + otherX - first.x - x, other.y + otherY - first.y - y
  -- Solves for the steps of two columns and of two rows that make up dx, dy. A staggered map is not linear over one.
  local acrossX, acrossY = anchor(2, 0)
  local downX, downY = anchor(0, 2)
  acrossX, acrossY, downX, downY = acrossX - x, acrossY - y, downX - x, downY - y
  local area = (acrossX * downY - acrossY * downX) / 2
  if area == 0 then return nil end
  local column, row = math.floor((dx * downY - dy * downX) / area), math.floor((acrossX * dy - acrossY * dx) / area)
  -- That is only an estimate, so the cells round it are tried, and rounding in it cannot change the result.
  for columns = column - 1, column + 1 do
    for rows = row - 1, row + 1 do
      if fitsAt(first, other, columns, rows) then return columns, rows end
    end
  end
end

--- The floor of all maps, in the cells of the first map that has one.
---@class thud.tiled.Floor
---@field context thud.tiled.Context of the first floor layer
---@field chunks thud.tiled.Chunk[]
---@field extents thud.tiled.Block[] the cells of each map
---@field gids integer[] those that occur on it

---@param floor thud.tiled.Floor
---@param layers thud.tiled.Context[] the floor layers of one map
local function addMap(floor, layers)
  local first, placed = floor.context.placed, layers[1].placed
  for _, context in ipairs(layers) do
    if context.layer.damage then fault.raise("%s", context.layer.damage) end
  end
  local columns, rows = cellShift(first, placed)
  if not columns then
    fault.raise("%s: options.floor needs all maps on one grid, but this is off the grid of %s", placed.path, first.path)
  end
  local function shifted(block) return tables.inherit({ x = block.x + columns, y = block.y + rows }, block) end
  table.insert(floor.extents, shifted(blocks.ofMap(placed.map)))
  for _, context in ipairs(layers) do
    for _, value in ipairs((tiles.countGids(context.layer))) do
      table.insert(floor.gids, value)
    end
    for _, chunk in ipairs(blocks.chunksOf(context.layer)) do
      table.insert(floor.chunks, shifted(chunk))
      table.insert(floor.extents, shifted(chunk))
    end
  end
end

---@param plan thud.tiled.Plan
---@param name string
---@return thud.tiled.Floor
local function gatherFloor(plan, name)
  local floor, without = nil, {}
  for _, placed in ipairs(plan.maps) do
    local layers = layersNamed(placed, name)
    if #layers == 0 then
      without[#without + 1] = placed
    else
      floor = floor or { context = layers[1], chunks = {}, extents = {}, gids = {} }
      addMap(floor, layers)
    end
  end
  local cause = ("options.floor names %s, which is no tile layer"):format(fault.quote(name))
  if not floor then fault.raise("%s: %s; %s", plan.path, cause, plan:listLayers()) end
  for _, placed in ipairs(without) do
    plan:warn(placed, cause .. " of this map, so it has no floor")
  end
  return floor --[[@as thud.tiled.Floor]]
end

---@param plan thud.tiled.Plan
---@param name string of the floor layer
return function(plan, name)
  local floor = gatherFloor(plan, name)
  local context, block = tables.inherit({ spansMaps = true }, floor.context), blocks.around(floor.extents)
  local options = { layer = context.bodyLayer, fixed = true, data = { name = context.layer.name, class = "void" } }
  table.insert(context.summary, { reason = "options.floor", options = options })
  -- A cell with a floor tile is left empty.
  local ids = {}
  for _, value in ipairs(floor.gids) do
    ids[value] = false
  end
  if context.map.orientation == "orthogonal" then
    local palette = { ids = ids, tiles = { [VOID] = { data = options.data } }, blank = VOID, outside = true }
    return tiles.addTilemap(plan, context, tables.inherit({ chunks = floor.chunks }, block), palette)
  end
  local void = {
    x = block.x - BORDER_CELLS,
    y = block.y - BORDER_CELLS,
    columns = block.columns + 2 * BORDER_CELLS,
    rows = block.rows + 2 * BORDER_CELLS,
  }
  plan:reserve(context, "bodies", blocks.area(void))
  local ok, shape = pcall(thud.polygon, context.projection.cell)
  if not ok then context.fail("its cells have no area") end
  void.gids = blocks.cells(void, floor.chunks, ids, VOID)
  local collider = { shape = shape, options = options, reason = "options.floor" }
  tiles.addBodies(plan, context, { void }, { [VOID] = { collider } })
end
