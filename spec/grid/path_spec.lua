local thud = require "thud"
local support = require "support"
local near = support.near
local rect = thud.rect
local ROOT2 = math.sqrt(2)

local function cost(grid, ...)
  local path, length = grid:findPath(...)
  return path and length
end

local function emptyGrid(columns, rows, options)
  local world = thud.newWorld()
  options = options or {}
  options.cellSize, options.columns, options.rows = 16, columns, rows
  return world, world:newGrid(options)
end

describe("a grid", function()
  it("places its cells", function()
    local world = thud.newWorld()
    local grid = world:newGrid { x = -10, y = 100, cellWidth = 20, cellHeight = 8, columns = 3, rows = 2 }
    near({ 3, 2 }, grid:getSize())
    near({ 20, 112 }, grid:getCellCenter(2, 2))
    near({ 10, 108, 20, 8 }, grid:getCellBounds(2, 2))
    near({ 2, 1 }, grid:cellAt(10, 107.9))
    assert.equal(world, grid:getWorld())
    assert.matches("^thud.Grid: .*thud.FlowField: ", tostring(grid) .. tostring(grid:newFlowField(1, 1)))
  end)

  it("takes its place and size from a tile map, unless told otherwise", function()
    local map = thud.newWorld():addTilemap {
      x = 5,
      y = 7,
      tileWidth = 8,
      tileHeight = 4,
      rows = { "..#", "..." },
      tiles = support.tiles,
    }
    local grid = map:newGrid()
    near({ 3, 2 }, grid:getSize())
    near({ 21, 7, 8, 4 }, grid:getCellBounds(3, 1))
    assert.same({ true, false }, { grid:isOpen(2, 1), grid:isOpen(3, 1) })
    near({ 6, 2 }, map:newGrid({ cellSize = 4 }):getSize())
  end)

  it("sees only tiles and fixed bodies, unless it has a mask", function()
    local world, grid = emptyGrid(3, 1)
    local masked = world:newGrid { cellSize = 16, columns = 3, rows = 1, mask = "crate" }
    local crate = world:add(rect(16, 16), 16, 0, { layer = "crate" })
    assert.same({ true, false }, { grid:isOpen(2, 1), masked:isOpen(2, 1) })
    crate:configure { fixed = true, layer = "statue" }
    assert.same({ false, true }, { grid:isOpen(2, 1), masked:isOpen(2, 1) })
    crate:configure { fixed = false, layer = "crate" }
    assert.same({ true, false }, { grid:isOpen(2, 1), masked:isOpen(2, 1) })
  end)

  it("follows a body that moves, turns, changes shape or is cleared away", function()
    local world, grid = emptyGrid(40, 3)
    local beam = world:add(rect(0, -2, 30, 4), 8, 8, { fixed = true })
    assert.is_false(grid:isOpen(2, 1))
    assert.is_true(grid:isOpen(34, 1))
    beam:move(512, 0)
    assert.same({ true, false }, { grid:isOpen(2, 1), grid:isOpen(34, 1) })
    beam:setAngle(math.pi / 2)
    assert.same({ true, false }, { grid:isOpen(34, 1), grid:isOpen(33, 2) })
    beam:setShape(thud.circle(2))
    assert.same({ false, true }, { grid:isOpen(33, 1), grid:isOpen(33, 2) })
    world:clear()
    assert.is_true(grid:isOpen(33, 1))
  end)

  it("keeps a wide agent clear of an edit several cells away", function()
    local world, grid = emptyGrid(64, 1, { agent = rect(640, 8) })
    assert.is_true(grid:isOpen(15, 1))
    world:add(rect(16, 16), 33 * 16, 0, { fixed = true })
    assert.same({ true, false }, { grid:isOpen(13, 1), grid:isOpen(15, 1) })
  end)

  it("keeps inside bounds, and inside a map whose outside is solid", function()
    local world, grid = emptyGrid(4, 4)
    world:addBounds(0, 0, 40, 64)
    assert.same({ true, false, false }, { grid:isOpen(2, 4), grid:isOpen(3, 1), grid:isOpen(4, 1) })
    local map = thud.newWorld():addTilemap { tileSize = 16, rows = { "...", "...", "..." }, tiles = {}, outside = true }
    grid = map:newGrid { agent = thud.circle(10) }
    assert.same({ false, true }, { grid:isOpen(1, 2), grid:isOpen(2, 2) })
  end)

  it("keeps the layers that it names, when no body has them", function()
    local world, grid = emptyGrid(3, 1, { mask = "door", costs = { mud = 4 } })
    for i = 1, 200 do
      local body = world:add(rect(16, 16), 16, 0, { layer = "layer" .. i })
      near({ 2 }, cost(grid, 1, 1, 3, 1))
      body:remove()
    end
    world:add(rect(16, 16), 16, 0, { layer = "mud", sensor = true })
    near({ 5 }, cost(grid, 1, 1, 3, 1))
    world:add(rect(16, 16), 16, 0, { layer = "door" })
    assert.is_nil(cost(grid, 1, 1, 3, 1))
  end)
end)

describe("a path", function()
  it("from a cell to itself is that cell", function()
    local _, map = support.tilemap { ".#" }
    assert.same({ { 1, 1 }, 0 }, { map:newGrid():findPath(1, 1, 1, 1) })
    assert.same({ nil, "unreachable" }, { map:newGrid():findPath(2, 1, 2, 1) })
    assert.same({ nil, "unreachable" }, { map:newGrid():findPath(2, 1, 1, 1, { nearest = true }) })
  end)

  it("pays the highest cost in each cell that it enters", function()
    local world, map = support.tilemap { "~~.." }
    local grid = map:newGrid { costs = { water = 3 } }
    near({ 5 }, cost(grid, 1, 1, 4, 1))
    near({ 7 }, cost(grid, 4, 1, 1, 1))
    local mud = world:add(rect(20, 4), 28, 0, { sensor = true, cost = 2 })
    near({ 6 }, cost(grid, 1, 1, 4, 1))
    mud:configure { cost = 10 }
    near({ 21 }, cost(grid, 1, 1, 4, 1))
    near({ 5 }, cost(grid, 1, 1, 4, 1, { ignore = { mud } }))
    near({ 3 }, cost(map:newGrid { mask = "wall" }, 1, 1, 4, 1))
  end)

  it("is stopped by a wall thinner than the gap between cells", function()
    local world, grid = emptyGrid(2, 2, { diagonal = true, agent = thud.circle(2) })
    near({ ROOT2 }, cost(grid, 1, 1, 2, 2))
    world:add(thud.segment(0, 0, 0, 12), 16, 0, { fixed = true })
    near({ 3 }, cost(grid, 1, 1, 2, 1))
    near({ 2 }, cost(grid, 1, 1, 2, 2))
  end)

  it("does not go diagonally through a post", function()
    local world, grid = emptyGrid(2, 2, { diagonal = true, agent = thud.circle(2) })
    world:add(thud.circle(2), 16, 16, { fixed = true })
    near({ 2 }, cost(grid, 1, 1, 2, 2))
  end)

  it("leaves out the ledge that it jumps, and jumps only one", function()
    local _, map = support.tilemap { ".", "v", ".", "v", "v", "." }
    local grid = map:newGrid { diagonal = true }
    assert.same({ { 1, 1, 1, 3 }, 2 }, { grid:findPath(1, 1, 1, 3) })
    assert.is_nil(cost(grid, 1, 3, 1, 6))
    near({ 1, 3 }, grid:newFlowField(1, 3):next(1, 1))
  end)

  it("jumps a ledge of any thickness up to seven cells, but not through a wall", function()
    for thickness, length in pairs { [0.1] = 2, [1] = 2, [3] = 4, [7] = 8, [8] = false } do
      local world, grid = emptyGrid(24, 1, { agent = thud.circle(4) })
      world:add(rect(16 * thickness, 16), 16 * 14, 0, { fixed = true, ledge = "right" })
      local goal = 15 + math.floor(thickness)
      assert.equal(length, cost(grid, 14, 1, goal, 1) or false)
      assert.is_nil(cost(grid, goal, 1, 14, 1))
      world:add(thud.segment(0, 0, 0, 16), 16 * (goal - 1), 0, { fixed = true })
      assert.is_nil(cost(grid, 14, 1, goal, 1))
    end
  end)

  it("tells too far from unreachable", function()
    local _, map = support.tilemap { "....#." }
    local grid = map:newGrid()
    assert.same({ nil, "too far" }, { grid:findPath(1, 1, 4, 1, { maxCost = 2 }) })
    assert.same({ nil, "unreachable" }, { grid:findPath(1, 1, 6, 1, { maxCost = 50 }) })
    assert.same({ { 1, 1, 2, 1 }, 1 }, { grid:findPath(1, 1, 4, 1, { maxCost = 1.5, nearest = true }) })
  end)

  it("ignores bodies for one search only", function()
    local world, grid = emptyGrid(3, 1, { mask = "actor" })
    local hunter = world:add(rect(16, 16), 0, 0, { layer = "actor" })
    local prey = world:add(rect(16, 16), 32, 0, { layer = "actor" })
    assert.is_nil(cost(grid, 1, 1, 3, 1, { ignore = { hunter } }))
    near({ 2 }, cost(grid, 1, 1, 3, 1, { ignore = { hunter, prey } }))
    assert.is_false(grid:isOpen(1, 1))
    assert.is_nil(cost(grid, 1, 1, 3, 1))
  end)

  it("refills a list, and then makes no garbage", function()
    local _, grid = emptyGrid(30, 30, { diagonal = true })
    if jit then jit.off(true) end -- compiling the loop would allocate
    local out = {}
    assert.equal(out, (grid:findPath(1, 1, 30, 20, nil, out)))
    assert.same({ 1, 1, 2, 2 }, (grid:findPath(1, 1, 2, 2, nil, out)))
    collectgarbage("stop")
    local before = collectgarbage("count")
    for _ = 1, 20 do
      grid:findPath(1, 1, 30, 20, nil, out)
    end
    local grown = collectgarbage("count") - before
    collectgarbage("restart")
    assert.is_true(grown < 1)
  end)

  it("crosses a grid of the longest size", function()
    local _, grid = emptyGrid(50000, 1, { diagonal = true })
    local path, length = grid:findPath(1, 1, 50000, 1)
    near({ 100000, 49999 }, #path, length)
  end)
end)

describe("a route", function()
  it("is one line where nothing is in the way", function()
    local _, grid = emptyGrid(20, 20)
    assert.same({ { 10, 11, 300, 170 }, 28 }, { grid:findRoute(10, 11, 300, 170) })
    assert.same({ { 10, 11, 12, 13 }, 0 }, { grid:findRoute(10, 11, 12, 13) })
  end)

  it("turns only at corners", function()
    local _, map = support.tilemap { ".....", "####.", "....." }
    assert.same({ 8, 8, 72, 8, 72, 40, 8, 40 }, (map:newGrid():findRoute(8, 8, 8, 40)))
  end)

  it("passes close by what it goes round, where its path swings wide", function()
    local world, grid = emptyGrid(60, 60, { agent = thud.circle(4) })
    world:add(thud.circle(20), 480, 480, { fixed = true })
    local route, length = grid:findRoute(8, 8, 952, 952), 0
    for i = 3, #route, 2 do
      length = length + math.sqrt((route[i] - route[i - 2]) ^ 2 + (route[i + 1] - route[i - 1]) ^ 2)
    end
    assert.is_true(length > 944 * ROOT2 and length < 1.02 * 944 * ROOT2)
  end)

  it("does not cut across the water that its path went round", function()
    local _, map = support.tilemap { ".~~~.", "....." }
    assert.same({ 8, 8, 72, 8 }, (map:newGrid():findRoute(8, 8, 72, 8)))
    local route = map:newGrid({ costs = { water = 9 } }):findRoute(8, 8, 72, 8)
    assert.is_true(#route > 4)
    for i = 4, #route - 2, 2 do
      near({ 24 }, route[i])
    end
  end)

  it("starts and ends at a cell's centre where the agent does not fit at the point", function()
    local _, map = support.tilemap { "#...#" }
    assert.same({ 24, 8, 56, 8 }, (map:newGrid():findRoute(17, 8, 63, 8)))
  end)

  it("starts and ends in cells at whose centre the agent does not fit", function()
    local world, grid = emptyGrid(5, 1, { agent = thud.circle(2) })
    world:add(rect(10, 16), 0, 0, { fixed = true })
    world:add(rect(10, 16), 70, 0, { fixed = true })
    assert.same({ 13, 8, 67, 8 }, (grid:findRoute(13, 8, 67, 8)))
  end)

  it("does not end on the wrong side of a thin wall", function()
    local world, grid = emptyGrid(2, 1, { agent = thud.circle(1) })
    world:add(thud.segment(0, -50, 0, 50), 28, 0, { fixed = true })
    assert.same({ nil, "unreachable" }, { grid:findRoute(8, 8, 31, 8) })
    assert.same({ nil, "unreachable" }, { grid:findRoute(31, 8, 8, 8) })
    assert.same({ 8, 8, 24, 8 }, (grid:findRoute(8, 8, 31, 8, { nearest = true })))
  end)

  it("keeps both ends of a jump", function()
    local _, map = support.tilemap { ".", ".", "v", ".", "." }
    assert.same({ 8, 8, 8, 24, 8, 56, 8, 72 }, (map:newGrid():findRoute(8, 8, 8, 72)))
  end)

  it("takes the options of a path", function()
    local _, map = support.tilemap { "...#." }
    local grid = map:newGrid()
    assert.same({ nil, "unreachable" }, { grid:findRoute(8, 8, 72, 8) })
    assert.same({ nil, "too far" }, { grid:findRoute(8, 8, 40, 8, { maxCost = 1 }) })
    assert.same({ 8, 8, 40, 8 }, (grid:findRoute(8, 8, 72, 8, { nearest = true })))
    assert.same({ 8, 8, 72, 8 }, (grid:findRoute(8, 8, 72, 8, { ignore = { map } })))
  end)
end)

describe("a flow field", function()
  it("has no next cell at its goal, and no cost where that cannot be reached", function()
    local _, map = support.tilemap { "..#." }
    local field = map:newGrid():newFlowField(1, 1)
    assert.is_nil(field:next(1, 1))
    near({ 0 }, field:cost(1, 1))
    assert.is_nil(field:next(4, 1))
    assert.is_nil(field:cost(3, 1))
  end)

  it("is recomputed after an edit or a new goal", function()
    local _, map = support.tilemap { "...", "..." }
    local field = map:newGrid():newFlowField(3, 1)
    near({ 2 }, field:cost(1, 1))
    map:set(2, 1, "#")
    near({ 4 }, field:cost(1, 1))
    field:setGoal(3, 2)
    near({ 3, 2 }, field:getGoal())
    near({ 3 }, field:cost(1, 1))
    map:set(3, 2, "#")
    assert.is_nil(field:cost(1, 1))
  end)

  it("keeps its grid and world alive", function()
    local field = select(2, support.tilemap { ".#.", "..." }):newGrid():newFlowField(3, 1)
    collectgarbage()
    collectgarbage()
    near({ 4 }, field:cost(1, 1))
  end)
end)
