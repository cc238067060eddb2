local thud = require "thud"
local support = require "support"
local near = support.near
local rect = thud.rect

local function slope(degrees)
  local world = thud.newWorld()
  world:add(rect(-500, 0, 1000, 10), 0, 0)
  world:add(rect(500, 10), 50, 0, { angle = -math.rad(degrees) })
  return world
end

local function walkFor(body, frames, dx, dy)
  for _ = 1, frames do
    body:walk(dx, dy)
  end
  return body:getPosition()
end

local function step(height, shape, options)
  local world = thud.newWorld()
  world:add(rect(-100, 0, 300, 10), 0, 8)
  world:add(rect(80, height), 20, 8 - height)
  local body = world:add(shape, 0, 0, options)
  body:walk(0, 1)
  return body, world
end

for kind, shape in pairs(support.characters) do
  describe("a walking " .. kind, function()
    it("climbs ground up to maxSlope at full speed, and calls it bottom", function()
      for degrees, options in pairs { [30] = {}, [49.9] = {}, [70] = { maxSlope = math.rad(70) } } do
        local body = slope(degrees):add(shape, 0, -8, options)
        near({ 80 }, walkFor(body, 40, 2, 0.5))
        support.lists({ { side = "bottom", otherSide = "top" } }, (body:getHits()))
        assert.is_false(body:isBlocked("right"))
        near({ body:getPosition() }, walkFor(body, 20, 0, 5))
        near({ 0, -8 }, walkFor(body, 40, -2, 0.5))
      end
    end)

    it("meets steeper ground as a wall, and does not creep up it", function()
      for degrees, options in pairs { [50.1] = {}, [80] = {}, [30] = { maxSlope = math.rad(20) } } do
        local body = slope(degrees):add(shape, 0, -8, options)
        local x, y = walkFor(body, 40, 2, 0.5)
        near({ -8 }, y)
        for _ = 1, 10 do
          near({ x, -8 }, body:walk(2, 0.5))
          assert.is_true(body:isBlocked("right") and body:isBlocked("bottom"))
          near({ 0, 0 }, body:velocityAfter(120, 30))
        end
      end
    end)

    it("does not climb a steep slope by steps", function()
      local body = slope(70):add(shape, 0, -8, { stepHeight = 4 })
      assert.is_true(select(2, walkFor(body, 100, 1, 0.5)) >= -12)
    end)

    it("slides down steeper ground", function()
      local body = slope(65):add(shape, 70, -120)
      for _ = 1, 200 do
        local _, y = body:walk(0, 2)
        assert.equal(y > -8 - 1e-6, body:isBlocked("bottom") or body:getTouching("bottom") ~= nil)
      end
      near({ -8 }, select(2, body:getPosition()))
    end)

    it(
      "lands on a slope with all of its dx, however fast it falls",
      function() near({ 103 }, slope(40):add(shape, 100, -300):walk(3, 1000)) end
    )

    it("keeps an upward velocity, and jumps off a slope", function()
      local body = slope(30):add(shape, 100, -100, { snap = 10 })
      local x, y = body:walk(0, 200)
      near({ 5, -9 }, body:velocityAfter(5, -9))
      near({ x - 1, y - 4, 0 }, body:walk(-1, -4))
      near({ x - 2, y - 3.5, 0 }, body:walk(-1, 0.5))
    end)

    it("follows the ground with no gravity at all", function()
      local body = slope(30):add(shape, 100, -100)
      body:walk(0, 200)
      near({ 0, -8 }, walkFor(body, 50, -2, 0))
    end)

    it("meets no wall at the foot of a slope, however hard gravity pulls", function()
      for _, build in pairs(support.levels) do
        for _, gravity in ipairs { 0.1, 6, 30 } do
          local body = build { "../", "###" }:add(shape, 18, 8)
          for _ = 1, 4 do
            body:walk(4, gravity)
            assert.is_false(body:isBlocked("right"))
            near({ 4, 0 }, body:velocityAfter(4, gravity))
          end
        end
      end
    end)

    it("is not held back at a crest by its nudge", function()
      for x = 6, 16 do
        local body = support.tilemap { "/`" }:add(shape, x, -20, { nudge = 3 })
        body:walk(0, 50)
        near({ x + 8 }, body:walk(8, 4))
      end
    end)

    it("crosses a hill in one long stride", function()
      for _, build in pairs(support.levels) do
        local body = build { "........", "../##`..", "########" }:add(shape, 0, 24)
        body:walk(0, 1)
        near({ 110, 24 }, body:walk(110, 1))
      end
    end)

    it("is stopped where a slope meets the ceiling, and stays still", function()
      local world = slope(30)
      world:add(rect(1000, 10), -500, -50)
      local body = world:add(shape, 0, -8)
      local x, y = walkFor(body, 100, 2, 0.5)
      near({ -40 }, (select(2, body:getBounds())))
      near({ x, y }, walkFor(body, 10, 2, 0.5))
      near({ x - 2 }, body:walk(-2, 0.5))
    end)

    it("bumps its head, and keeps its dx", function()
      local world = slope(0)
      world:add(rect(1000, 10), -500, -30)
      local body = world:add(shape, 0, -8)
      near({ 3 }, body:walk(3, -40))
      assert.is_true(body:isBlocked("top"))
      near({ 3, 0 }, body:velocityAfter(3, -40))
    end)

    it("climbs a ledge up to stepHeight at any speed, and none higher", function()
      for _, speed in ipairs { 0.25, 1, 8 } do
        near({ 40, -3 }, walkFor(step(3, shape, { stepHeight = 3 }), 40 / speed, speed, 0.5))
        near({ 40, -6 }, walkFor(step(6, shape, { stepHeight = 6 }), 40 / speed, speed, 0.5))
        near({ 12, 0 }, walkFor(step(6.1, shape, { stepHeight = 6 }), 40 / speed, speed, 0.5))
        near({ 12, 0 }, walkFor(step(4, shape), 40 / speed, speed, 0.5))
      end
    end)

    it("does not step in the air, or where there is no headroom", function()
      local body = step(20, shape, { stepHeight = 6 })
      body:setPosition(12, -15)
      body:walk(0, -0.1)
      near({ 12, -15 }, body:walk(2, 0.1))
      local cramped, world = step(5, shape, { stepHeight = 6 })
      world:add(rect(80, 10), 20, -14)
      assert.is_true(walkFor(cramped, 30, 2, 0.5) < 16)
    end)

    it("steps under a ceiling that leaves just enough room", function()
      local body, world = step(2, shape, { stepHeight = 6 })
      world:add(rect(300, 10), -100, select(2, shape:getBounds()) - 12)
      near({ 40, -2 }, walkFor(body, 20, 2, 0.5))
    end)

    it("drops onto ground up to snap below, and falls off anything higher", function()
      for snap, lands in pairs { [0] = false, [5.9] = false, [6] = true } do
        local body = step(6, shape, { snap = snap })
        body:setPosition(90, -6)
        body:walk(0, 1)
        local x, y = body:walk(30, 0)
        near({ 120 }, x)
        assert.equal(lands, math.abs(y) < 1e-6)
        assert.equal(lands, body:isBlocked("bottom"))
      end
    end)

    it("is not snapped down after a teleport into the air", function()
      local body = step(1, shape, { snap = 8 })
      body:setPosition(-50, -5)
      near({ -50, -4.5 }, body:walk(0, 0.5))
    end)

    it("collects what lies on its way up a step and down a slope", function()
      local body, world = step(4, shape, { stepHeight = 4 })
      local coin = world:add(rect(2, 2), 30, -2, { sensor = true })
      world:add(rect(2, 2), 40, 5, { sensor = true })
      near({ 50, -4 }, body:walk(50, 1))
      local crossed = {}
      for _, hit in ipairs((body:getHits())) do
        if hit.response == "cross" then crossed[#crossed + 1] = hit.other end
      end
      support.finds({ coin }, crossed, #crossed)
    end)

    it("keeps its speed down a low tunnel, and never meets the ceiling", function()
      for _, dx in ipairs { 3, 8, 20 } do
        local world = thud.newWorld()
        local line = thud.segment(-50, -50, 400, 400)
        world:add(line, 0, 0)
        local body = world:add(shape, 0, -30)
        local x, y = body:walk(0, 50)
        world:add(line, 0, thud.sweep(line, 0, -60, 0, 100, shape, x, y).y - 1)
        for frame = 1, 10 do
          near({ x + frame * dx, y + frame * dx }, body:walk(dx, 0.25))
          near({ dx, 0 }, body:velocityAfter(dx, 0.25))
          assert.is_false(body:isBlocked("top"))
        end
      end
    end)

    it("does not bump its head over a crest that leaves it room", function()
      local world = thud.newWorld()
      world:add(thud.polygon { -50, 58, 0, 8, 100, 8, 100, 58 }, 0, 0)
      world:add(rect(100, 8), -20, select(2, shape:getBounds()) - 8.5)
      local body = world:add(shape, -30, 20)
      body:walk(0, 50)
      for _ = 1, 12 do
        body:walk(4, 0.25)
        assert.is_false(body:isBlocked("top"))
      end
      near({ 18, 0 }, body:getPosition())
    end)

    it("meets a ledge just above stepHeight as a wall", function()
      for _, height in ipairs { 1.1, 1.5, 2, 2.4 } do
        local body = step(height, shape, { stepHeight = 1, maxSlope = math.rad(40) })
        walkFor(body, 30, 1, 0.25)
        assert.is_true(body:isBlocked("right"))
        assert.is_true(body:isBlocked("bottom"))
        near({ 0, 0 }, body:velocityAfter(1, 0.25))
      end
    end)

    it("does not stand on a corner that it jumps past", function()
      local world = thud.newWorld()
      world:add(rect(40, 40), 20, 6)
      local body = world:add(shape, 11, 0, { stepHeight = 4 })
      body:walk(3, -0.1)
      assert.is_true(body:isBlocked("right"))
      assert.is_false(body:isBlocked("bottom"))
    end)

    it("keeps its footing on a slope when it bounces off a wall", function()
      local world = thud.newWorld()
      world:add(thud.segment(-200, 100, 200, -100), 0, 0)
      world:add(rect(8, 200), 21, -150, { layer = "post" })
      local body, vx = world:add(shape, 0, -30, { responses = { post = "bounce" } }), 3
      body:walk(0, 50)
      for _ = 1, 12 do
        body:walk(vx, 0.25)
        assert.is_true(body:isBlocked("bottom"))
        assert.is_truthy(body:getTouching("bottom"))
        vx = body:velocityAfter(vx, 0.25)
      end
      near({ -10, -3 }, body:getPosition(), vx)
    end)

    it("has no speed left when it is wedged between the ground and a ceiling", function()
      for _, line in ipairs { thud.segment(0, -40, 48, 8), thud.segment(10, 8, 58, -40) } do
        local world = thud.newWorld()
        world:add(rect(200, 8), -50, 8)
        world:add(rect(200, 8), -50, -38)
        world:add(line, 0, 0)
        local body = world:add(shape, 0, 0)
        walkFor(body, 30, 2, 0.25)
        near({ 0, 0 }, body:velocityAfter(2, 0.25))
      end
    end)

    it("obeys a filter", function()
      near({ 0, 92, 0 }, slope(30):add(shape, 0, -8):walk(0, 100, function() return false end))
    end)

    it("makes no garbage", function()
      local body, frame = slope(30):add(shape, 0, -8, { stepHeight = 2, snap = 2 }), 0
      support.makesNoGarbage(function()
        frame = frame + 1
        body:walk(frame % 100 < 50 and 2 or -2, 1)
      end)
    end)
  end)

  for name, build in pairs(support.levels) do
    describe(("a %s dropping through %s"):format(kind, name), function()
      it("passes both platforms under it, and is held by them again later", function()
        local body = build { "...", "---", "...", "###" }:add(shape, 12, 8, { snap = 4, stepHeight = 4 })
        body:walk(0, 1)
        body:dropThrough()
        near({ 12, 40 }, walkFor(body, 200, 0, 0.25))
        body:walk(0, -40)
        near({ 12, 8 }, body:walk(0, 40))
      end)

      it("falls while it runs", function()
        local body = build { "......", "------", "......", "######" }:add(shape, 7, 8, { snap = 4, stepHeight = 4 })
        body:walk(0, 1)
        body:dropThrough()
        near({ 77, 40 }, walkFor(body, 35, 2, 1))
      end)

      it("lands on a platform right below", function()
        local body = build { ".", "-", "-" }:add(shape, 4, 8)
        body:dropThrough()
        near({ 4, 24 }, body:walk(0, 100))
      end)

      it("stays on solid ground", function()
        local body = build { "..", "#-" }:add(shape, 4, 8)
        body:dropThrough()
        near({ 24, 8 }, walkFor(body, 10, 2, 1))
      end)

      it("does nothing in the air", function()
        local body = build { ".", "-" }:add(shape, 4, 7)
        body:dropThrough()
        near({ 4, 8 }, walkFor(body, 10, 0, 1))
      end)
    end)
  end
end

describe("a low block on a slope", function()
  for kind, shape in pairs { box = rect(8, 8), circle = thud.circle(4, 4, 4) } do
    it("stops a " .. kind .. " that walks down to it at any speed", function()
      for dx = 1, 64 do
        local world = thud.newWorld()
        world:add(thud.polygon { 0, 0, 400, 200, 0, 200 }, 0, 0)
        world:add(rect(4, 20), 150, 67)
        local body = world:add(shape, 10, -20)
        body:walk(0, 50)
        near({ 142 }, (walkFor(body, 150, dx, 0.4)))
      end
    end)
  end
end)

describe("a large round walker", function()
  it("gets off a corner that holds it by its very side", function()
    local world = thud.newWorld()
    world:add(rect(80, 40), 0, 0)
    local body = world:add(thud.circle(8), -8, -0.01, { stepHeight = 10 })
    body:move(1e-5, 0)
    assert.is_true(walkFor(body, 20, 1, 0.25) > 10)
  end)

  it("climbs no more than stepHeight, though it meets the corner below its middle", function()
    for height, climbs in pairs { [4] = true, [4.25] = false, [6.5] = false } do
      local body = step(height, thud.circle(0, 0, 8), { stepHeight = 4 })
      assert.equal(climbs, walkFor(body, 40, 1, 0.25) > 20)
    end
  end)
end)
