local thud = require "thud"
local support = require "support"
local near, holds, lists, raises = support.near, support.holds, support.lists, support.raises
local rect = thud.rect
local box = rect(10, 10)

local function blockedSides(body)
  local sides = {}
  for _, side in ipairs { "left", "right", "top", "bottom" } do
    if body:isBlocked(side) then sides[#sides + 1] = side end
  end
  return table.concat(sides, " ")
end

describe("in a corner", function()
  local world, floor, wall
  before_each(function()
    world = thud.newWorld()
    wall = world:add(rect(10, 400), 40, -200, { layer = "wall", data = "wall" })
    floor = world:add(rect(400, 10), -200, 20, { layer = "floor" })
  end)

  it("a slide lists each turn, with t over the whole move", function()
    local body = world:add(box, 0, 0)
    near({ 30, 10, 2 }, body:move(40, 40))
    local hits, n = body:getHits()
    assert.equal(2, n)
    lists({
      {
        other = floor,
        t = 0.25,
        x = 10,
        y = 10,
        py = 20,
        side = "bottom",
        otherSide = "top",
        overlap = 30,
        response = "slide",
      },
      { other = wall, t = 0.75, x = 30, y = 10, px = 40, side = "right", nx = -1, ny = 0, overlap = 10, data = "wall" },
    }, hits)
    assert.is_nil(hits[1].overlapX or hits[1].overlapY or hits[1].col or hits[1].tile)
    assert.equal("right bottom", blockedSides(body))
    near({ 0, 0 }, body:velocityAfter(40, 40))
  end)

  it("getHit gives the same with no table, and nothing past the end", function()
    local body = world:add(box, 0, 0)
    body:move(40, 40)
    holds({ wall, "right", 10, -1, 0, "wall" }, { body:getHit(2) })
    assert.is_nil((body:getHit(3)))
  end)

  it("the next move forgets the last", function()
    local body = world:add(box, 0, 0)
    body:move(40, 40)
    near({ 30, 10, 0 }, body:move(0, 0))
    lists({}, (body:getHits()))
    assert.equal("", blockedSides(body))
    near({ 5, 5 }, body:velocityAfter(5, 5))
  end)

  it("ending flush is no hit, and pressing on is one", function()
    local body = world:add(box, 0, 0)
    near({ 30, 10, 0 }, body:move(30, 10))
    near({ 30, 10, 2 }, body:move(1, 1))
    lists({ { other = wall, t = 0, overlap = 1 }, { other = floor, t = 0, overlap = 1 } }, (body:getHits()))
    assert.equal("right bottom", blockedSides(body))
    near({ 25, 10, 0 }, body:move(-5, 0))
  end)

  it("pushes too small to count never add up to an overlap", function()
    local body = world:add(box, 0, 10)
    for _ = 1, 100 do
      body:move(0.01, 4e-7)
    end
    near({ 1, 10 }, body:getPosition())
  end)

  it("a slide cuts only the velocity that runs into the surface", function()
    local body = world:add(box, 0, 0)
    body:move(4, 40)
    near({ 7, 0 }, body:velocityAfter(7, 300))
    near({ 7, -300 }, body:velocityAfter(7, -300))
  end)

  it("a stop ends at the contact, with no velocity", function()
    local body = world:add(box, 0, 0, { response = "stop" })
    near({ 10, 10, 1 }, body:move(40, 40))
    holds({ response = "stop" }, body:getHits()[1])
    assert.equal("bottom", blockedSides(body))
    near({ 0, 0 }, body:velocityAfter(40, 40))
  end)

  it("a stop wins over a slide met at the same instant", function()
    world:add(box, 15, 20, { layer = "glue" })
    near({ 10, 10, 2 }, world:add(box, 0, 0, { responses = { glue = "stop" } }):move(20, 20))
  end)

  it("a bounce reflects off both walls, also when it meets them together", function()
    for _, case in ipairs { { 0, 20, -20 }, { 20, 0, -20 } } do
      local ball = world:add(box, case[1], 0, { response = "bounce" })
      near({ case[2], case[3], 2 }, ball:move(40, 40))
      holds({ response = "bounce" }, ball:getHits()[2])
      near({ -3, -4 }, ball:velocityAfter(3, 4))
      ball:remove()
    end
  end)

  it("bounciness is the share of the normal speed that is kept", function()
    for bounciness, y in pairs { [0] = 10, [0.5] = -5, [1] = -20 } do
      local ball = world:add(box, 0, 0, { response = "bounce", bounciness = bounciness })
      near({ 8, y }, ball:move(8, 40))
      near({ 8, -40 * bounciness }, ball:velocityAfter(8, 40))
      ball:remove()
    end
  end)

  it("a crossing lists what it passes, and is not blocked", function()
    local ghost = world:add(box, 0, 0, { response = "cross" })
    near({ 40, 40, 2 }, ghost:move(40, 40))
    lists({ { other = floor, t = 0.25, response = "cross" }, { other = wall, t = 0.75 } }, (ghost:getHits()))
    assert.equal("", blockedSides(ghost))
    near({ 3, 4 }, ghost:velocityAfter(3, 4))
    near({ 41, 40, 1 }, ghost:move(1, 0))
    lists({ { other = wall, t = 0, response = "cross" } }, (ghost:getHits()))
  end)

  it("a sensor is never blocked or pushed out, whatever its response", function()
    local sensor = world:add(box, 0, 12, { sensor = true, response = "stop" })
    near({ 60, 12, 2 }, sensor:move(60, 0, function() return "slide" end))
    lists({ { other = floor, t = 0, response = "cross" }, { other = wall, response = "cross" } }, (sensor:getHits()))
  end)

  it("sensors are met along the path that is taken, once each", function()
    local onPath = world:add(rect(30, 2), 5, 17, { sensor = true })
    world:add(rect(2, 2), 35, 35, { sensor = true })
    local late = world:add(rect(2, 2), 35, 12, { sensor = true })
    local body = world:add(box, 0, 0, { responses = { default = "stop" } })
    near({ 30, 10, 4 }, body:move(40, 40))
    lists(
      { { other = onPath, t = 0.175 }, { other = floor }, { other = late, t = 0.625 }, { other = wall } },
      (body:getHits())
    )
  end)

  it("a sensor level with the wall is met with it, and one behind it is not", function()
    local level = world:add(box, 40, 0, { sensor = true })
    world:add(box, 40.01, 0, { sensor = true })
    local body = world:add(box, 0, 0)
    body:move(100, 0)
    lists({ { other = wall }, { other = level } }, (body:getHits()))
  end)

  it("responses choose by the other's layer, and response covers the rest", function()
    local body = world:add(box, 0, 0, { response = "slide", responses = { wall = "bounce" } })
    near({ 20, 10 }, body:move(40, 40))
    lists({ { response = "slide" }, { response = "bounce" } }, (body:getHits()))
    near({ -40, 0 }, body:velocityAfter(40, 40))
  end)

  it("check leaves the position, the hits and isBlocked as they were", function()
    local body = world:add(box, 0, 0)
    body:move(0, 40)
    local x, y, n, hits = body:check(100, 0)
    near({ 30, 10, 1 }, x, y, n)
    lists({ { other = wall, response = "slide" } }, hits)
    near({ 0, 10 }, body:getPosition())
    lists({ { other = floor } }, (body:getHits()))
    assert.equal("bottom", blockedSides(body))
  end)

  describe("a filter", function()
    it("gets the mover, the other and its data", function()
      local body, seen = world:add(box, 0, 0), nil
      body:move(100, 0, function(...)
        if select(2, ...) == wall then seen = { ... } end
        return true
      end)
      assert.same({ body, wall, "wall" }, seen)
    end)

    it("names a response, keeps the body's own, or ignores the other", function()
      local body = world:add(box, 0, 0, { responses = { wall = "bounce" } })
      near({ 30, 0, 1 }, body:check(40, 0, function() return "stop" end))
      near({ 20, 0, 1 }, body:check(40, 0, function() return true end))
      near({ 40, 0, 1 }, body:check(40, 0, function() return "cross" end))
      near({ 40, 0, 0 }, body:check(40, 0, function() return false end))
      near({ 40, 0, 0 }, body:check(40, 0, function() end))
    end)

    it(
      "is not asked about what the mask leaves out",
      function() near({ 100, 0, 0 }, world:add(box, 0, 0, { mask = "coin" }):move(100, 0, error)) end
    )

    it("gets a tile's own data, tile by tile", function()
      local tiles = { { data = { open = true } }, { data = { open = false } } }
      world:addTilemap { y = -50, tileSize = 10, rows = { { 0, 1, 2 } }, tiles = tiles }
      near({ 10, -50, 1 }, world:add(box, 0, -50):move(25, 0, function(_, _, data) return not data.open end))
    end)

    it("may ask the world anything, and try other moves", function()
      local body, scout = world:add(box, 0, 0), world:add(box, -100, 0)
      local function nosy()
        near({ 0, 0 }, body:getPosition())
        assert.equal(4, #world:queryRect(-500, -500, 1000, 1000))
        holds({ other = floor }, world:raycast(-50, 0, -50, 100))
        near({ -100, 10, 1 }, scout:check(0, 100, function() return true end))
        assert.is_true(body:fits(0, -50))
        lists({}, (scout:getOverlaps()))
        collectgarbage()
        return true
      end
      near({ 30, 10, 2 }, body:move(40, 40, nosy))
      lists({ { other = floor }, { other = wall } }, (body:getHits()))
    end)

    it("may not change the world in any way", function()
      local body = world:add(box, 0, 0)
      local level = { x = 500, tileSize = 8, rows = { "#" }, tiles = { ["#"] = true } }
      local map = world:addTilemap(level)
      for _, change in ipairs {
        function() world:add(box, 0, 0) end,
        function() world:addBounds(0, 0, 5, 5) end,
        function() world:addTilemap(level) end,
        function() world:clear() end,
        function() world:separate() end,
        function() world:removeHit(world:raycast(20, 0, 100, 0)) end,
        function() map:set(1, 1, nil) end,
        function() wall:setPosition(0, 0) end,
        function() wall:setAngle(1) end,
        function() wall:setShape(box) end,
        function() wall:configure { sensor = true } end,
        function() wall:move(1, 0) end,
        function() wall:walk(1, 0) end,
        function() wall:carry(1, 0) end,
        function() wall:separate() end,
        function() body:dropThrough() end,
        function() body:remove() end,
      } do
        raises("filter", body.move, body, 100, 0, change)
        raises("filter", body.check, body, 100, 0, change)
      end
      support.finds({ wall, floor, body, map }, world:getBodies())
      near({ 30, 0 }, body:move(100, 0))
    end)

    it("may change another world", function()
      local elsewhere = thud.newWorld():add(box, 0, 0)
      near({ 30, 0 }, world:add(box, 0, 0):move(100, 0, function() return elsewhere:move(1, 0) > 0 end))
    end)

    it("passes on its own error, with the last move's hits kept", function()
      local body, failure = world:add(box, 0, 0), {}
      body:move(0, 40)
      assert.equal(failure, select(2, pcall(body.move, body, 100, 0, function() error(failure) end)))
      raises("response", body.move, body, 100, 0, function() return "touch" end)
      raises("response|filter", body.move, body, 100, 0, function() return 5 end)
      near({ 0, 10 }, body:getPosition())
      lists({ { other = floor } }, (body:getHits()))
      wall:remove()
    end)

    it("makes no garbage", function()
      local body = world:add(box, 0, 0)
      local function filter() return "slide" end
      support.makesNoGarbage(function()
        body:move(1, 1, filter)
        body:getHit(1)
        body:velocityAfter(1, 1)
        body:getTouching("bottom")
        body:fits(0, 0)
      end)
    end)
  end)
end)

describe("bouncing", function()
  it("lists every bounce, and ends after 256", function()
    local world = thud.newWorld()
    world:addBounds(0, 0, 20, 20)
    local ball = world:add(box, 5, 5, { response = "bounce" })
    near({ 5, 5, 10 }, ball:move(100, 0))
    for i, hit in ipairs((ball:getHits())) do
      holds({ t = (i - 0.5) / 10, side = i % 2 == 1 and "right" or "left" }, hit)
    end
    assert.equal(256, select(3, ball:move(1e6, 0)))
  end)

  it("keeps a ball's speed for good among round and slanted things", function()
    local world = thud.newWorld()
    world:addBounds(0, 0, 100, 100)
    world:add(thud.circle(15), 50, 50)
    world:add(rect(30, 30), 0, 70, { angle = 0.4 })
    local ball, vx, vy = world:add(thud.circle(3), 10, 10, { response = "bounce" }), 12, 5
    for _ = 1, 2000 do
      ball:move(vx, vy)
      vx, vy = ball:velocityAfter(vx, vy)
    end
    near({ 13 }, math.sqrt(vx * vx + vy * vy))
  end)

  it("runs along a gap of its own size", function()
    local ball = support.tilemap { "#.#", "#.#", "#.#" }:add(rect(16, 16), 16, 0, { response = "bounce" })
    near({ 16, 20 }, ball:move(0, 20))
    near({ 16 }, ball:move(3, 5))
  end)
end)

describe("gliding", function()
  local function glide(degrees)
    local world = thud.newWorld()
    world:add(rect(-500, 0, 1000, 10), 0, 0)
    local body = world:add(thud.circle(5), 0, -5, { response = "glide" })
    return body, 10 * math.cos(math.rad(degrees)), 10 * math.sin(math.rad(degrees))
  end

  it("keeps full speed up to a turn of 60 degrees, and slides past that", function()
    local slid = 10 * math.cos(math.rad(60.1))
    for degrees, x in pairs { [10] = 10, [59.9] = 10, [120.1] = -10, [60.1] = slid, [90] = 0 } do
      local body, dx, dy = glide(degrees)
      near({ x, -5, 1 }, body:move(dx, dy))
      holds({ response = "glide", side = "bottom" }, body:getHits()[1])
      assert.is_true(body:isBlocked("bottom"))
    end
  end)

  it("spends only the rest of the move at full speed", function()
    local body = glide(0)
    body:setPosition(0, -8)
    near({ 9, -5 }, body:move(8, 6))
  end)

  it("comes to rest in a funnel", function()
    local world = thud.newWorld()
    world:add(thud.chain { 0, -30, 40, 0, 0, 30 }, 0, 0)
    local body = world:add(thud.circle(6), 0, -10, { response = "glide" })
    body:move(100, 0)
    for _ = 1, 20 do
      near({ 30, 0 }, body:move(7, 0))
    end
  end)
end)
