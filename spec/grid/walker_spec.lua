local thud = require "thud"
local support = require "support"
local near, holds = support.near, support.holds

-- A square body centred in a cell, and its walker.
local function walkerAt(grid, col, row, options, size)
  size = size or 16
  local x, y = grid:getCellCenter(col, row)
  local body = grid:getWorld():add(thud.rect(size, size), x - size / 2, y - size / 2, options)
  return grid:newWalker(body), body
end

local function level(rows, options)
  local world, map = support.tilemap(rows)
  return map:newGrid(options), world, map
end

local function step(walker, direction)
  local result, hit = walker:step(direction)
  walker:update(1)
  return result, hit
end

local PUSHER = { layer = "hero", responses = { crate = "push" } }

describe("a walker", function()
  it("faces the way it last tried, and tells how far it has got", function()
    local walker = walkerAt(level { "..", ".#" }, 1, 1)
    assert.same({ "down" }, { walker:getFacing(), (walker:getAction()) })
    walker:step("right")
    walker:update(0.05)
    assert.same({ "right", "moved", 0.25 }, { walker:getFacing(), walker:getAction() })
    assert.equal("busy", walker:step("left"))
    assert.equal("right", walker:getFacing())
    walker:update(1)
    step(walker, "down")
    assert.equal("down", walker:getFacing())
    walker:setFacing("up-left")
    assert.equal("up-left", walker:getFacing())
  end)

  it("ends a step after frames that add up to its duration", function()
    local walker = walkerAt(level { ".." }, 1, 1)
    walker:step("right")
    for _ = 1, 12 do
      assert.is_true(walker:isBusy())
      walker:update(1 / 60)
    end
    assert.is_false(walker:isBusy())
  end)

  it("cuts no corner, however small it is", function()
    for _, rows in ipairs { { ".#", ".." }, { "..", "#." }, { "..", ".#" } } do
      local walker, body = walkerAt(level(rows), 1, 1, nil, 2)
      local result, hit = step(walker, "down-right")
      assert.same({ "bumped", "#" }, { result, hit.tile })
      near({ 7, 7 }, body:getPosition())
    end
    local grid, world = level { "..", ".." }
    local walker = walkerAt(grid, 1, 1, nil, 2)
    local fence = world:add(thud.segment(0, 0, 8, 0), 20, 16)
    assert.equal(fence, select(2, step(walker, "down-right")).other)
    fence:remove()
    assert.equal("moved", step(walker, "down-right"))
    near({ 2, 2 }, walker:getCell())
  end)

  it("bumps into the edge of the grid", function()
    local result, hit = step(walkerAt(level { "." }, 1, 1), "up")
    assert.equal("bumped", result)
    holds({ side = "top", otherSide = "bottom", nx = 0, ny = 1, x = 0, y = 0 }, hit)
    assert.is_nil(hit.other)
  end)

  it("stays in its cell on a bump, whatever its response", function()
    for _, response in ipairs { "slide", "stop", "bounce", "glide", "push" } do
      local walker, body = walkerAt(level { "./", ".." }, 1, 1, { response = response, nudge = 8 }, 10)
      assert.equal("bumped", (step(walker, "right")))
      near({ 3, 3 }, body:getPosition())
    end
  end)

  it("passes sensors, what it crosses, and one-way tiles from behind", function()
    local grid, world = level { ".", "-", "o", ".", "." }
    world:add(thud.rect(16, 16), 0, 48, { layer = "curtain" })
    local walker = walkerAt(grid, 1, 5, { responses = { curtain = "cross" } })
    for _ = 1, 4 do
      assert.equal("moved", step(walker, "up"))
    end
    assert.equal("bumped", (step(walker, "down")))
  end)

  it("steps out of a door that has closed on it", function()
    local grid, _, map = level { "#.." }
    local walker, body = walkerAt(grid, 2, 1)
    map:set(2, 1, "#")
    assert.equal("bumped", (step(walker, "left")))
    near({ 16, 0 }, body:getPosition())
    assert.equal("moved", step(walker, "right"))
    near({ 32, 0 }, body:getPosition())
  end)

  it("goes on from where its body was teleported", function()
    local walker, body = walkerAt(level { "...." }, 1, 1)
    body:setPosition(32, 0)
    step(walker, "right")
    near({ 4, 1 }, walker:getCell())
  end)

  it("does not jump onto a wall, a body or a walker, nor off the grid", function()
    assert.equal("bumped", (step(walkerAt(level { ".", "v", "#", "." }, 1, 1), "down")))
    assert.equal("bumped", (step(walkerAt(level { ".", "v" }, 1, 1), "down")))
    local grid = level { ".", "v", ".", "." }
    local jumper, other = walkerAt(grid, 1, 1), walkerAt(grid, 1, 3, { sensor = true })
    assert.equal("bumped", (step(jumper, "down")))
    step(other, "down")
    local result, hit = jumper:step("down")
    assert.same({ "jumped", "v" }, { result, hit.tile })
    jumper:update(0.1)
    near({ 0, 16 }, jumper:getDrawPosition())
  end)
end)

describe("a walker that pushes", function()
  it("moves a small crate a whole cell", function()
    local grid, world = level { "...#" }
    local crate = world:add(thud.circle(4), 24, 9, { layer = "crate" })
    local walker, body = walkerAt(grid, 1, 1, PUSHER, 10)
    local result, hit = step(walker, "right")
    assert.same({ "pushed", "push" }, { result, hit.response })
    assert.equal(crate, hit.other)
    near({ 19, 3 }, body:getPosition())
    near({ 40, 9 }, crate:getPosition())
    assert.equal("bumped", (step(walker, "right")))
    near({ 40, 9 }, crate:getPosition())
  end)

  it("moves a row of crates only where crates push crates, and not off the grid", function()
    for response, result in pairs { slide = "bumped", push = "pushed" } do
      local grid, world = level { "...." }
      local options = { layer = "crate", responses = { crate = response } }
      local first, second = world:add(thud.rect(16, 16), 16, 0, options), world:add(thud.rect(16, 16), 32, 0, options)
      local walker = walkerAt(grid, 1, 1, PUSHER)
      assert.equal(result, (step(walker, "right")))
      assert.equal("bumped", (step(walker, "right")))
      near(result == "pushed" and { 32, 48 } or { 16, 32 }, first:getPosition(), second:getPosition())
    end
  end)

  it("moves nothing that is fixed, and nothing diagonally", function()
    local grid, world = level { "...", "...", "..." }
    world:add(thud.rect(16, 16), 16, 0, { layer = "crate", fixed = true })
    local walker = walkerAt(grid, 1, 1, PUSHER)
    assert.equal("bumped", (step(walker, "right")))
    world:add(thud.rect(16, 16), 16, 16, { layer = "crate" })
    assert.equal("bumped", (step(walkerAt(grid, 1, 3, PUSHER), "up-right")))
  end)

  it("shoves no crate into a cell that a walker is leaving", function()
    local grid, world = level { "...." }
    world:add(thud.rect(16, 16), 16, 0, { layer = "crate" })
    local walker, leaver = walkerAt(grid, 1, 1, PUSHER), walkerAt(grid, 3, 1)
    leaver:step("right")
    assert.equal("bumped", (step(walker, "right")))
    leaver:update(1)
    assert.equal("pushed", (step(walker, "right")))
  end)

  it("makes a crate with a walker glide", function()
    local grid = level { "...." }
    local walker, crate = walkerAt(grid, 1, 1, PUSHER), walkerAt(grid, 2, 1, { layer = "crate" })
    assert.equal("pushed", (walker:step("right")))
    crate:update(0.1)
    assert.equal("shoved", (crate:getAction()))
    near({ 24, 0 }, crate:getDrawPosition())
  end)
end)

describe("two walkers", function()
  it("keep apart on different grids, and when their bodies would pass", function()
    local grid, _, map = level { "..." }
    local first, ghost = walkerAt(grid, 1, 1, { mask = "wall", data = "ghost" }, 2)
    local second = walkerAt(map:newGrid(), 2, 1, { mask = "wall" }, 2)
    local result, hit = step(second, "left")
    assert.equal("bumped", result)
    holds({ other = ghost, data = "ghost", side = "left", nx = 1, ny = 0 }, hit)
    first:remove()
    assert.equal("moved", step(second, "left"))
  end)

  it("hold every cell that a large body covers or is leaving", function()
    local grid, world = level { "......", "......", "......" }
    local giant = grid:newWalker(world:add(thud.rect(32, 32), 16, 0, { mask = "wall" }))
    local follower, ahead = walkerAt(grid, 1, 1), walkerAt(grid, 5, 1)
    assert.equal("moved", (giant:step("right")))
    assert.equal("bumped", (step(follower, "right")))
    giant:update(1)
    assert.equal("moved", (step(follower, "right")))
    assert.equal("bumped", (step(giant, "right")))
    ahead:remove()
    assert.equal("moved", (step(giant, "right")))
  end)

  it("hold no cell that they only reach into", function()
    local grid = level { "..." }
    walkerAt(grid, 1, 1, { mask = "wall" }, 32)
    assert.equal("moved", (step(walkerAt(grid, 3, 1, { mask = "wall" }, 30), "left")))
  end)

  it("free a cell when the step ends or the body is removed", function()
    local grid = level { "...", "..." }
    local leaver, body = walkerAt(grid, 1, 1)
    local follower = walkerAt(grid, 1, 2)
    leaver:step("right")
    assert.equal("bumped", (step(follower, "up")))
    leaver:update(0.2)
    assert.equal("moved", step(follower, "up"))
    leaver:step("right")
    body:remove()
    assert.equal("moved", step(follower, "right"))
  end)

  it("do not keep a dropped world alive", function()
    local alive = setmetatable({}, { __mode = "v" })
    local function play()
      local grid, world = level { "..." }
      local entity = {}
      entity.walker = walkerAt(grid, 1, 1, { data = entity })
      entity.walker:step("right")
      alive.world = world
    end
    play()
    for _ = 1, 4 do
      collectgarbage()
    end
    assert.is_nil(alive.world)
  end)
end)

describe("a walker that follows a path", function()
  it("keeps an even pace across frames, and jumps its ledges", function()
    local grid = level { "...", "##v", "..." }
    local walker = walkerAt(grid, 1, 1)
    walker:follow(grid:findPath(1, 1, 2, 3))
    walker:update(0.15)
    assert.equal("moved", (walker:update(0.15)))
    near({ 24, 0 }, walker:getDrawPosition())
    assert.equal("jumped", (walker:update(0.15)))
    assert.is_true(walker:isBusy() and walker:isFollowing())
    walker:update(0.36)
    near({ 2, 3 }, walker:getCell())
    assert.is_false(walker:isBusy() or walker:isFollowing())
  end)

  it("goes on after a jump when the path lists the ledge too", function()
    local walker = walkerAt(level { ".", "v", ".", "." }, 1, 1)
    walker:follow { 1, 1, 1, 2, 1, 3, 1, 4 }
    assert.equal("moved", (walker:update(1)))
    near({ 1, 4 }, walker:getCell())
  end)

  it("takes a new path in mid-step, or stops", function()
    local grid = level { "...." }
    local walker = walkerAt(grid, 1, 1)
    walker:follow(grid:findPath(1, 1, 4, 1))
    walker:follow(grid:findPath(2, 1, 1, 1))
    walker:update(5)
    near({ 1, 1 }, walker:getCell())
    walker:follow { 2, 1, 3, 1, 4, 1 }
    walker:follow(nil)
    walker:update(5)
    near({ 2, 1 }, walker:getCell())
  end)

  it("gives up at a wall that has appeared", function()
    local grid, _, map = level { "...." }
    local walker = walkerAt(grid, 1, 1)
    walker:follow(grid:findPath(1, 1, 4, 1))
    map:set(3, 1, "#")
    local result, hit = walker:update(5)
    assert.same({ "bumped", 3, false }, { result, hit.col, walker:isBusy() })
    near({ 2, 1 }, walker:getCell())
  end)

  it("gives up when it is moved off the path", function()
    local grid = level { "....", "....", "...." }
    local walker, body = walkerAt(grid, 1, 1)
    walker:follow(grid:findPath(1, 1, 4, 1))
    body:setPosition(0, 32)
    walker:update(5)
    near({ 1, 3 }, walker:getCell())
    assert.is_false(walker:isBusy())
  end)

  it("waits for a walker that is passing through", function()
    local grid = level { "#.#", "...", "#.#" }
    local across, down = walkerAt(grid, 1, 2), walkerAt(grid, 2, 1)
    across:follow(grid:findPath(1, 2, 3, 2))
    down:follow(grid:findPath(2, 1, 2, 3))
    for _ = 1, 30 do
      across:update(0.05)
      down:update(0.05)
    end
    near({ 3, 2 }, across:getCell())
    near({ 2, 3 }, down:getCell())
  end)

  it("does not wait for ever in a corridor", function()
    local grid = level { "....." }
    local left, right = walkerAt(grid, 1, 1), walkerAt(grid, 5, 1)
    left:follow(grid:findPath(1, 1, 5, 1))
    right:follow(grid:findPath(5, 1, 1, 1))
    for _ = 1, 30 do
      left:update(0.05)
      right:update(0.05)
    end
    assert.is_false(left:isBusy() or right:isBusy())
  end)
end)
