local thud = require "thud"
local support = require "support"
local near = support.near

local function cost(grid, ...)
  local path, length = grid:findPath(...)
  return path and length
end

describe("a path", function()
  it("lists every cell, with both ends", function()
    local _, map = support.tilemap { ".#.", "..." }
    local path, length = map:newGrid {}:findPath(1, 1, 3, 1)
    assert.same({ 1, 1, 1, 2, 2, 2, 3, 2, 3, 1 }, path)
    near({ 4 }, length)
  end)

  it("cuts no corner", function()
    local _, map = support.tilemap { ".#", ".." }
    near({ 2 }, cost(map:newGrid { diagonal = true }, 1, 1, 2, 2))
    map:set(1, 2, "#")
    assert.same({ nil, "unreachable" }, { map:newGrid { diagonal = true }:findPath(1, 1, 2, 2) })
  end)

  it("goes round water only when that is cheaper", function()
    local _, map = support.tilemap { ".~.", "..." }
    near({ 3 }, cost(map:newGrid { costs = { water = 2 } }, 1, 1, 3, 1))
    near({ 4 }, cost(map:newGrid { costs = { water = 9 } }, 1, 1, 3, 1))
  end)

  it("ends as near as it can get", function()
    local _, map = support.tilemap { "...#." }
    assert.same({ 1, 1, 2, 1, 3, 1 }, (map:newGrid {}:findPath(1, 1, 5, 1, { nearest = true })))
  end)

  it("respects one-way tiles", function()
    local _, map = support.tilemap { ".", "-", "." }
    local grid = map:newGrid {}
    near({ 2 }, cost(grid, 1, 3, 1, 1))
    assert.is_nil(cost(grid, 1, 1, 1, 3))
  end)

  it("jumps down a ledge and goes round on the way back", function()
    local _, map = support.tilemap { "..", "v.", ".." }
    near({ 2 }, cost(map:newGrid {}, 1, 1, 1, 3))
    near({ 4 }, cost(map:newGrid {}, 1, 3, 1, 1))
  end)

  it("keeps a wide agent out of a narrow door", function()
    local _, map = support.tilemap { ".......", ".......", ".......", "#.#...#", ".......", ".......", "......." }
    near({ 4 }, cost(map:newGrid {}, 2, 2, 2, 6))
    near({ 10 }, cost(map:newGrid { agent = thud.rect(28, 28) }, 2, 2, 2, 6))
  end)

  it("sees tile edits and bodies at once", function()
    local world, map = support.tilemap { "...", "..." }
    local grid = map:newGrid { mask = { "wall", "door" } }
    near({ 2 }, cost(grid, 1, 1, 3, 1))
    map:set(2, 1, "#")
    near({ 4 }, cost(grid, 1, 1, 3, 1))
    local door = world:add(thud.rect(2, 16), 23, 16, { layer = "door" })
    assert.is_nil(cost(grid, 1, 1, 3, 1))
    door:remove()
    near({ 4 }, cost(grid, 1, 1, 3, 1))
  end)

  it("agrees with a flow field", function()
    local _, map = support.tilemap { ".#.", "..." }
    local field = map:newGrid {}:newFlowField(3, 1)
    near({ 4 }, field:cost(1, 1))
    near({ 1, 2 }, field:next(1, 1))
  end)
end)

describe("a walker", function()
  local function walkerAt(world, grid, col, row, options)
    local body = world:add(thud.rect(16, 16), (col - 1) * 16, (row - 1) * 16, options)
    return grid:newWalker(body, { duration = 0.2 }), body
  end

  it("steps one cell and is drawn on the way", function()
    local world, map = support.tilemap { "..." }
    local walker = walkerAt(world, map:newGrid {}, 1, 1)
    assert.equal("moved", (walker:step("right")))
    assert.equal("busy", (walker:step("right")))
    walker:update(0.1)
    near({ 8, 0 }, walker:getDrawPosition())
    walker:update(0.11)
    near({ 2, 1 }, walker:getCell())
    assert.is_false(walker:isBusy())
  end)

  it("overshoots into a wall and springs back", function()
    local world, map = support.tilemap { ".#" }
    local walker, body = walkerAt(world, map:newGrid {}, 1, 1)
    local result, hit = walker:step("right")
    assert.same({ "bumped", "right", 2 }, { result, hit.side, hit.col })
    walker:update(0.1)
    local x = walker:getDrawPosition()
    assert.is_true(x > 0 and x <= 8)
    near({ 0, 0 }, body:getPosition())
    walker:update(0.11)
    near({ 0, 0 }, walker:getDrawPosition())
  end)

  it("plays Sokoban", function()
    local world, map = support.tilemap { "...#" }
    local crate = world:add(thud.rect(16, 16), 16, 0, { layer = "crate" })
    local walker = walkerAt(world, map:newGrid {}, 1, 1, { responses = { crate = "push" } })
    assert.equal("pushed", (walker:step("right")))
    walker:update(1)
    assert.equal("bumped", (walker:step("right")))
    near({ 32, 0 }, crate:getPosition())
  end)

  it("jumps down a ledge but cannot climb it", function()
    local world, map = support.tilemap { ".", "v", "." }
    local walker = walkerAt(world, map:newGrid {}, 1, 1)
    assert.equal("jumped", (walker:step("down")))
    walker:update(1)
    near({ 1, 3 }, walker:getCell())
    assert.equal("bumped", (walker:step("up")))
  end)

  it("shares no cell with another, mid-step either", function()
    local world, map = support.tilemap { "....", "...." }
    local grid = map:newGrid {}
    assert.equal("moved", (walkerAt(world, grid, 1, 1):step("right")))
    assert.equal("bumped", (walkerAt(world, grid, 3, 1):step("left")))
    assert.equal("bumped", (walkerAt(world, grid, 1, 2):step("up")))
  end)
end)
