local scenes = require "walking.scenes"
local support = require "support"
local thud = require "thud"
local near, rect = support.near, thud.rect

local FIXED = { fixed = true }

local function walkFor(body, frames, dx, dy)
  for _ = 1, frames do
    body:walk(dx, dy)
  end
  return body:getPosition()
end

describe("getGround", function()
  it("is nil in the air, against a wall and on what is too steep", function()
    local world = thud.newWorld()
    world:add(thud.polygon { 0, 0, 20, -60, 20, 0 }, 0, 0)
    local body = world:add(rect(8, 8), -20, -38)
    assert.is_nil((body:getGround()))
    body:move(50, 0, function() return "stop" end)
    assert.is_nil((body:getGround()))
  end)

  for kind, shape in pairs(scenes.SHAPES) do
    it("gives the tile under the middle of a " .. kind, function()
      local world = thud.newWorld()
      local tiles = { i = { data = "ice" }, m = { data = "mud" } }
      local map = world:addTilemap { tileSize = 16, rows = { "imi" }, tiles = tiles }
      for x, data in pairs { [14] = "ice", [17] = "mud", [31] = "mud", [33] = "ice" } do
        assert.same({ map, data, 0, -1 }, { world:add(shape, x, 0, { mask = "default", layer = "actor" }):getGround() })
      end
    end)
  end

  it("gives the narrow piece under the middle, and the floor at the foot of a ramp", function()
    local world = thud.newWorld()
    world:add(rect(-20, 0, 19.5, 8), 0, 0)
    local narrow, floor = world:add(rect(-0.5, 0, 4, 8), 0, 0), world:add(rect(3.5, 0, 90, 8), 0, 0)
    world:add(thud.polygon { 40, 0, 80, -20, 80, 0 }, 0, 0)
    assert.equal(narrow, (world:add(scenes.SHAPES.box, 0, 0):getGround()))
    assert.equal(floor, (world:add(scenes.SHAPES.box, 35, 0):getGround()))
  end)

  it("makes no garbage", function()
    local world = thud.newWorld()
    world:add(rect(40, 8), 0, 8)
    local body, out = world:add(rect(8, 8), 0, 0), {}
    support.makesNoGarbage(function()
      body:getGround()
      body:checkWalk(2, 0, 3, 1, nil, out)
    end)
  end)
end)

describe("checkWalk", function()
  it("takes a filter, pushes nothing, and leaves the last move's hits", function()
    local world = thud.newWorld()
    local floor, crate = world:add(rect(200, 8), 0, 8, FIXED), world:add(rect(8, 8), 60, 0)
    local body = world:add(rect(8, 8), 0, 0, { response = "push" })
    body:walk(0, 1)
    near({ 70, 0, 2 }, body:checkWalk(40, 0, 30, 1))
    near({ 70, 0, 1 }, body:checkWalk(40, 0, 30, 1, function(_, other) return other == floor end))
    near({ 60, 0 }, crate:getPosition())
    support.lists({ { other = floor, x = 0 } }, (body:getHits()))
  end)
end)

for kind, shape in pairs(scenes.SHAPES) do
  describe("a walking " .. kind, function()
    it("is off the ground in the very walk that leaves it, though that lists it", function()
      local world = thud.newWorld()
      local ledge, body = world:add(rect(-50, 0, 50, 50), 0, 0), world:add(shape, -2, -3)
      body:walk(20, 60)
      assert.is_false(body:isBlocked("bottom"))
      support.lists({ { other = ledge, side = "bottom" } }, (body:getHits()))
      near({ 20, 0 }, body:velocityAfter(20, 60))
    end)

    it("has no ground when a jump ends level with a one-way platform, until it comes down or is put there", function()
      local world = thud.newWorld()
      local lift, body = world:add(rect(-50, 0, 100, 2), 0, 0, { sides = { "top" } }), world:add(shape, 0, 0)
      for _, settle in ipairs {
        function() body:walk(0, 0) end,
        function() body:setPosition(0, 0) end,
        function() lift:carry(0, -1, "default") end,
      } do
        body:setPosition(0, 4)
        body:walk(0, -4)
        assert.is_false(body:isBlocked("bottom"))
        assert.is_nil(body:getTouching("bottom") or body:getGround())
        lift:carry(1, 0, "default")
        near({ 0, 0 }, body:getPosition())
        settle()
        assert.equal(lift, (body:getGround()))
      end
    end)

    it("keeps its footing down a seam that is lower than it would fall, with no snap", function()
      local world = thud.newWorld()
      world:add(rect(-50, 0, 50, 9), 0, 0)
      world:add(rect(0, 0.1, 50, 9), 0, 0)
      scenes.hero(world, { shape = kind }, -20, 0):cruise(60, 0.7)
    end)

    it("lists every tile that it crosses in one walk", function()
      local body = support.tilemap({ "########" }):add(shape, 8, 0)
      near({ 104, 0, 7 }, body:walk(96, 1))
    end)

    it("walks a million pixels at once", function()
      local world = thud.newWorld()
      world:add(thud.polygon { -10, -5, 2e6, 1e6, -10, 1e6 }, 0, 0)
      local body = world:add(shape, 0, -20)
      local _, y = body:walk(0, 50)
      near({ 1e6, y + 5e5 }, body:walk(1e6, 0))
    end)

    it("neither stands on a bend in a wall nor climbs a boulder, whatever its stepHeight", function()
      local walls = { thud.chain { 20, 0, 22, -20, 40, -60 }, thud.polygon { 20, 0, 22, -20, 40, -60, 40, 0 } }
      for _, wall in ipairs(walls) do
        local world = thud.newWorld()
        world:add(rect(-200, 0, 400, 8), 0, 0)
        world:add(wall, 0, 0)
        world:add(thud.circle(-60, -10, 30), 0, 0)
        local body = world:add(shape, 28, -60, { stepHeight = 8 })
        near({ 0 }, select(2, walkFor(body, 300, 0, 0.5)))
        near({ 0 }, select(2, walkFor(body, 100, -1, 0.5)))
        assert.is_true(body:isBlocked("left"))
      end
    end)

    it("lists a sensor that lies flush in its floor", function()
      local world = thud.newWorld()
      local floor, belt =
        world:add(rect(-50, 0, 100, 8), 0, 0), world:add(rect(-50, 0, 100, 2), 0, 0, { sensor = true })
      local body = world:add(shape, 0, 0)
      near({ 2, 0 }, body:walk(2, 0.25))
      support.lists({ { other = floor }, { other = belt, response = "cross" } }, (body:getHits()))
    end)

    it("is pushed down a slope on the ground", function()
      local world = thud.newWorld()
      world:add(thud.segment(-100, -50, 200, 100), 0, 0, FIXED)
      local crate = world:add(shape, 0, -20, { layer = "crate" })
      crate:walk(0, 50)
      world:add(rect(-30, -100, 20, 200), 0, 0, { response = "push", mask = "crate" }):move(60, 0)
      assert.is_not_nil(crate:getGround())
    end)
  end)
end

describe("a box that climbs a slanted step onto a slope", function()
  it("goes past its run by no more than the slant", function()
    local world = thud.newWorld()
    world:add(thud.chain { -20, 0, 0, 0, 2, -4, 22, -24 }, 0, 0)
    local x, y = world:add(rect(-8, -8, 8, 8), 0, 0, { stepHeight = 10 }):walk(1, 1)
    assert.near(2, x, 1e-3)
    assert.near(-4, y, 1e-3)
  end)
end)

describe("a body with another up", function()
  local world, ceiling, body
  before_each(function()
    world = thud.newWorld()
    ceiling = world:add(rect(-50, -8, 100, 8), 0, 0, { layer = "ceiling", sides = { "bottom" } })
    body = world:add(rect(8, 8), 0, 4, { layer = "actor", up = { 0, 1 } })
  end)

  it("has its own sides, and leaves the other its world's", function()
    for _, method in ipairs { "move", "walk" } do
      body:setPosition(0, 4)
      body[method](body, 0, -10)
      support.lists({ { side = "bottom", otherSide = "bottom", nx = 0, ny = 1 } }, (body:getHits()))
      assert.equal("bottom", (select(2, body:getHit(1))))
      assert.is_true(body:isBlocked("bottom") and not body:isBlocked("top"))
      assert.equal(ceiling, (body:getTouching("bottom")))
    end
    world:add(rect(8, 8), 6, 0)
    support.lists({ { side = "left", otherSide = "left" } }, (body:getOverlaps()))
  end)

  it("is seen by rules with those sides", function()
    local seen = {}
    local function note(_, hit) seen[#seen + 1] = hit.side .. " " .. hit.otherSide end
    world:on("actor", "ceiling", { side = "bottom", enter = note })
    world:on("ceiling", "actor", { enter = note })
    body:walk(0, -10)
    world:dispatch()
    table.sort(seen)
    assert.same({ "bottom bottom", "bottom top" }, seen)
  end)

  it("rides, and drops through, what is over its head", function()
    body:walk(0, -10)
    ceiling:carry(7, -3, "actor")
    near({ 7, -3 }, body:getPosition())
    body:dropThrough()
    near({ 7, -43 }, walkFor(body, 10, 0, -4))
    near({ 7, -3 }, walkFor(body, 10, 0, 4))
  end)

  it("runs round the inside of a loop", function()
    local points = {}
    for i = 0, 23 do
      points[#points + 1], points[#points + 2] = 200 + 60 * math.sin(i * math.pi / 12), 60 * math.cos(i * math.pi / 12)
    end
    world:add(thud.chain(points, true), 0, 0)
    local ball, top = world:add(thud.circle(5), 200, 50), 0
    ball:walk(0, 20)
    for _ = 1, 150 do
      ball:setUp(select(3, ball:getGround()))
      local upX, upY = ball:getUp()
      top = math.min(top, (select(2, ball:walk(-2 * upY - upX, 2 * upX - upY))))
    end
    assert.is_true(top < -54)
  end)
end)

describe("many riders", function()
  it("go on where one of them is held back by a wall", function()
    local world, riders = thud.newWorld(), {}
    local deck = world:add(rect(1000, 8), 0, 8)
    for i = 1, 50 do
      riders[i] = world:add(rect(8, 8), 10 * i, 0, { layer = "rider" })
    end
    world:add(rect(1, 8), 409, -1, FIXED)
    assert.is_nil((select(3, deck:carry(6, 0, "rider"))))
    for i, rider in ipairs(riders) do
      near({ ({ [38] = 385, [39] = 393, [40] = 401 })[i] or 10 * i + 6, 0 }, rider:getPosition())
    end
  end)
end)
