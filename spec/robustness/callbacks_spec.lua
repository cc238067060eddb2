-- Filters and handlers that raise, yield, recurse or collect garbage.
local bump = require "thud.bump"
local support = require "support"
local thud = require "thud"

local BOX = thud.rect(10, 10)

local function corridor()
  local world = thud.newWorld()
  local body = world:add(BOX, 0, 0, { layer = "player" })
  return world, body, world:add(BOX, 20, 0, { layer = "crate" }), world:add(BOX, 50, 0, { fixed = true })
end

local function assertUnmovedAndSound(body, crate)
  support.near({ 0, 0 }, body:getPosition())
  support.near({ 20, 0 }, crate:getPosition())
  support.near({ 10, 0, 1 }, body:move(100, 0))
end

for _, method in ipairs { "move", "walk", "check" } do
  describe("a filter of " .. method, function()
    it("may raise any value after a push, and nothing has moved", function()
      for _, value in ipairs { "text", {}, false } do
        local world, body, crate = corridor()
        world:add(BOX, 35, 8, { sensor = true })
        local function filter(_, other) return other == crate and "push" or error(value, 0) end
        local ok, raised = pcall(body[method], body, 100, 0, filter)
        assert.is_false(ok)
        assert.equal(value, raised)
        assertUnmovedAndSound(body, crate)
      end
    end)

    it("cannot yield", function()
      local _, body, crate = corridor()
      local function move() body[method](body, 100, 0, coroutine.yield) end
      support.raises("yield", coroutine.wrap(move))
      assertUnmovedAndSound(body, crate)
    end)

    it("may run a coroutine that asks the world and is left suspended", function()
      local world, body, crate = corridor()
      local function ask() coroutine.yield(crate:check(100, 0) == 40 and #world:queryRect(0, 0, 99, 9) == 3) end
      support.near({ 10, 0, 1 }, body[method](body, 100, 0, function() return coroutine.wrap(ask)() end))
    end)

    it("is stopped when it recurses without end", function()
      local _, body, crate = corridor()
      local function filter() return body:check(100, 0, filter) end
      support.raises("nested", body[method], body, 100, 0, filter)
      assertUnmovedAndSound(body, crate)
    end)

    it("is stopped when it recurses through ever new worlds", function()
      local function filter()
        local _, body = corridor()
        return body[method](body, 100, 0, filter)
      end
      support.raises("nested", filter)
    end)

    it("may collect garbage while nothing else holds the world", function()
      local function filter()
        collectgarbage()
        return "push"
      end
      local body = select(2, corridor())
      support.near({ 30, 0 }, body[method](body, 100, 0, filter))
    end)

    it("is asked once about each body of a heap that the mover starts in", function()
      local world, asked = thud.newWorld(), 0
      for _ = 1, 300 do
        world:add(BOX, 0, 0)
      end
      local body = world:add(BOX, 1, 2)
      body[method](body, 0, 0, function()
        asked = asked + 1
        return true
      end)
      assert.equal(300, asked)
    end)

    it("cannot change the world in any way", function()
      local world, body, crate = corridor()
      local map = world:addTilemap { y = 99, tileSize = 8, rows = { "#" } }
      local walker = world:newGrid({ cellSize = 10, columns = 9, rows = 9 }):newWalker(crate)
      for _, change in ipairs {
        function() world:add(BOX, 0, 0) end,
        function() world:addBounds(0, 0, 9, 9) end,
        function() world:addTilemap { tileSize = 8, rows = { "#" } } end,
        function() world:clear() end,
        function() world:dispatch() end,
        function() world:separate() end,
        function() world:removeHit { other = crate } end,
        function() crate:remove() end,
        function() crate:move(1, 1) end,
        function() crate:walk(1, 1) end,
        function() crate:carry(1, 1) end,
        function() crate:separate() end,
        function() crate:dropThrough() end,
        function() crate:setPosition(1, 1) end,
        function() crate:setAngle(1) end,
        function() crate:setShape(BOX) end,
        function() crate:configure {} end,
        function() map:set(1, 1, nil) end,
        function() walker:step("down") end,
      } do
        support.raises("filter", body[method], body, 100, 0, change)
      end
      assertUnmovedAndSound(body, crate)
    end)
  end)
end

describe("a handler", function()
  local function coins(enter)
    local world, entered = thud.newWorld(), {}
    world:add(BOX, 0, 0, { layer = "player" })
    for i = 1, 3 do
      world:add(BOX, i, 0, { layer = "coin", sensor = true, data = i })
    end
    world:on("player", "coin", {
      enter = function(_, hit)
        entered[#entered + 1] = hit.data
        if hit.data == 2 then enter(world) end
      end,
    })
    return world, entered
  end

  it("that raises loses no other event, and repeats none", function()
    local world, entered = coins(function() error("broken") end)
    support.raises("broken", world.dispatch, world)
    world:dispatch()
    assert.same({ 1, 2, 3 }, entered)
  end)

  it("that yields for good leaves a world that dispatches", function()
    local world, entered = coins(function() coroutine.yield() end)
    coroutine.resume(coroutine.create(function() world:dispatch() end))
    world:dispatch()
    assert.same({ 1, 2, 3 }, entered)
  end)

  it("that dispatches loses no event, and repeats none", function()
    local world, entered = coins(function(world) pcall(world.dispatch, world) end)
    world:dispatch()
    world:dispatch()
    assert.same({ 1, 2, 3 }, entered)
  end)

  it("that clears the world and collects garbage is the last", function()
    local world, entered = coins(function(world)
      world:clear()
      collectgarbage()
    end)
    world:dispatch()
    world:dispatch()
    assert.same({ 1, 2 }, entered)
  end)
end)

describe("a filter of thud.bump", function()
  local function pair()
    local world = bump.newWorld()
    world:add("a", 0, 0, 10, 10)
    world:add("b", 20, 0, 10, 10)
    return world
  end

  it("may raise, and nothing has moved", function()
    local world = pair()
    support.raises("broken", world.move, world, "a", 50, 0, function() error("broken") end)
    support.near({ 0, 0 }, world:getRect("a"))
    support.near({ 10, 0 }, world:move("a", 50, 0))
  end)

  it("may ask the world and collect garbage", function()
    local world = pair()
    local function filter()
      collectgarbage()
      return world:check("b", -50, 0) == 10 and #world:queryRect(0, 0, 99, 9) == 2 and "slide"
    end
    support.near({ 10, 0 }, world:move("a", 50, 0, filter))
  end)
end)
