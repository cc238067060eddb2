local support = require "support"
local thud = require "thud"
local near = support.near

--- The data of what each hit of an update names.
local function met(shots, dt)
  local list = {}
  for i = 1, shots:update(dt) do
    list[i] = select(3, shots:getHit(i))
  end
  return list
end

for level, build in pairs(support.builders) do
  describe("a point among " .. level, function()
    local world
    before_each(function() world = build { "...#", "...#", "####" } end)

    it("does not slip into a seam", function()
      local shots = world:newShots()
      shots:add(16, 0, 0, 100)
      assert.equal(2, shots:update(1))
      near({ 16, 32, 0, -1 }, select(4, shots:getHit(1)))
    end)

    it("bounces off a seam as off a flat floor, and back out of a corner", function()
      local shots = world:newShots { response = "bounce" }
      shots:add(6, 22, 20, 20)
      shots:add(26, 22, -20, 20)
      shots:add(38, 22, 20, 20)
      shots:update(1)
      near({ 26, 22, 20, -20 }, shots:get(1))
      near({ 6, 22, -20, -20 }, shots:get(2))
      near({ 38, 22, -20, -20 }, shots:get(3))
    end)

    it("flies along a floor, and away from a wall that it starts on", function()
      local shots = world:newShots()
      shots:add(2, 32, 40, 0)
      shots:add(48, 16, -40, 0)
      assert.equal(0, shots:update(1))
      shots:update(1)
      near({ 48, 32, -1, 0 }, select(4, shots:getHit(1)))
    end)

    it("hits at once when it lies in a seam, even at rest", function()
      local shots = world:newShots()
      shots:add(16, 40, 0, 0)
      assert.equal(2, shots:update(1))
      assert.equal(0, shots:getCount())
    end)
  end)
end

describe("a shot", function()
  local world
  before_each(function() world = thud.newWorld() end)

  it("is stopped by a segment, also when an update would end exactly on it", function()
    world:add(thud.chain { 100, -50, 100, 0, 110, 50 }, 0, 0, { data = "fence" })
    local shots = world:newShots()
    shots:add(90, -10, 10, 0)
    shots:add(0, 0, 1e9, 0)
    assert.same({ "fence", "fence" }, met(shots, 1))
    near({ 100, -10, -1, 0 }, select(4, shots:getHit(1)))
  end)

  it("keeps its speed when it bounces exactly into a slanted corner", function()
    world:add(thud.chain({ 16, 16, 112, 16, 112, 96, 64, 80, 16, 96 }, true), 0, 0)
    local shots = world:newShots { response = "bounce" }
    shots:add(86.4, 83.2, 32, 16)
    shots:update(1)
    local x, _, vx, vy = shots:get(1)
    near({ 32 ^ 2 + 16 ^ 2 }, vx * vx + vy * vy)
    assert.is_true(x < 111)
  end)

  it("passes a one-way platform from below, and lands on it", function()
    world:add(thud.rect(100, 4), -50, -20, { sides = { "top" }, data = "plank" })
    for _, radius in ipairs { 0, 1 } do
      local shots = world:newShots { radius = radius, ay = 100 }
      shots:add(0, 0, 0, -100)
      local frames = 0
      repeat
        frames = frames + 1
      until shots:update(1 / 60) > 0 or frames == 200
      near({ 0, -20 - radius, 0, -1 }, select(4, shots:getHit(1)))
      assert.is_true(frames > 60)
    end
  end)

  it("gains its acceleration before it moves", function()
    local shots = world:newShots { ax = 4, ay = -2 }
    shots:add(0, 0, 10, 0)
    shots:update(0.5)
    assert.same({ 6, -0.5, 12, -1 }, { shots:get(1) })
  end)

  it("has the same range at any frame rate", function()
    world:add(thud.rect(5, 20), 100.5, -10)
    world:add(thud.rect(5, 20), 99.5, 90, { data = "in range" })
    for _, rate in ipairs { 0.5, 7, 60, 144 } do
      local shots, hits, frames = world:newShots(), {}, 0
      shots:add(0, 0, 100, 0, 1)
      shots:add(0, 100, 100, 0, 1)
      while shots:getCount() > 0 do
        frames = frames + 1
        for _, data in ipairs(met(shots, 1 / rate)) do
          hits[#hits + 1] = data
        end
      end
      assert.same({ { "in range" }, math.ceil(rate) }, { hits, frames })
    end
  end)

  it("gives t as the share of dt", function()
    world:add(thud.rect(5, 20), 10, -10)
    local shots = world:newShots()
    shots:add(0, 0, 40, 0, 0.5)
    shots:update(2)
    near({ 0.125 }, shots:getHits()[1].t)
  end)

  it("is dropped past 1e8, after hitting what lies before that", function()
    world:add(thud.rect(5, 20), 9e7, -10, { sensor = true, data = "far" })
    local shots = world:newShots()
    shots:add(0, 0, 1e12, 0)
    shots:add(0, 50, 1e8, 0)
    assert.same({ "far" }, met(shots, 1e9))
    assert.equal(0, shots:getCount())
  end)

  it("meets a body that has moved onto it, and is reflected by a shield that has", function()
    local shield = world:add(thud.rect(10, 100), 50, -50, { data = "shield" })
    for _, radius in ipairs { 0, 2 } do
      shield:setPosition(50, -50)
      local darts, balls = world:newShots { radius = radius }, world:newShots { radius = radius, response = "bounce" }
      darts:add(30, 0, 10, 0)
      balls:add(30, 0, 10, 0)
      assert.same({ {}, {} }, { met(darts, 1), met(balls, 1) })
      shield:setPosition(37, -50)
      assert.same({ { "shield" }, { "shield" } }, { met(darts, 1), met(balls, 1) })
      support.holds({ x = 40, px = 37, nx = -1, overlap = 3 + radius, t = 0 }, darts:getHits()[1])
      local x, _, vx = balls:get(1)
      assert.near(27 - radius, x, 1e-5)
      assert.equal(-10, vx)
    end
  end)

  describe("that pierces", function()
    it("lists a body of several parts once, and again after it has left", function()
      local blocks = thud.compound { thud.rect(0, -5, 10, 10), thud.rect(10, -5, 10, 10), thud.rect(40, -5, 10, 10) }
      world:add(blocks, 10, 0)
      for _, radius in ipairs { 0, 2 } do
        local shots, places = world:newShots { response = "cross", radius = radius }, {}
        shots:add(0, 0, 1, 0)
        for _ = 1, 80 do
          places[#places + 1] = shots:update(1) > 0 and select(4, shots:getHit(1)) + radius or nil
        end
        assert.same({ 10, 50 }, places)
      end
    end)

    it("lists once what it is fired in, and what moves onto it", function()
      local ghost = world:add(thud.circle(5), 0, 0, { sensor = true, data = "ghost" })
      local shots = world:newShots()
      shots:add(1, 0, 0, 0)
      assert.same({ { "ghost" }, {} }, { met(shots, 1), met(shots, 1) })
      ghost:setPosition(50, 0)
      assert.same({}, met(shots, 1))
      ghost:setPosition(2, 0)
      assert.same({ { "ghost" }, {} }, { met(shots, 1), met(shots, 1) })
    end)

    it("remembers its own, whichever others are removed", function()
      for i = 1, 3 do
        world:add(thud.rect(50, 5), 0, 10 * i, { sensor = true, data = i })
      end
      local shots = world:newShots()
      for i = 1, 3 do
        shots:add(1, 10 * i + 1, 1, 0)
      end
      assert.same({ 1, 2, 3 }, met(shots, 1))
      shots:remove(1)
      shots:set(1, 5, 31, 1, 0)
      assert.same({ 3 }, met(shots, 1))
    end)

    it("lists each tile once, along a seam too", function()
      local shots, count = support.tilemap({ "~~~", "~~~" }):newShots(), 0
      shots:add(-8, 16, 4, 0)
      for _ = 1, 20 do
        count = count + shots:update(1)
      end
      assert.equal(6, count)
    end)
  end)
end)
