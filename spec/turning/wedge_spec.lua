local diamonds = require "diamonds"
local random = require "random"
local support = require "support"
local thud = require "thud"
local near, lists = support.near, support.lists
local rect = thud.rect

local CAR, DIAMOND = rect(-20, -9, 40, 18), diamonds.shape()

local function blob()
  local circles = { thud.circle(10) }
  for i = 1, 10 do
    circles[i + 1] = thud.circle(12 * math.cos(i * 0.63), 10 * math.sin(i * 0.63), 5)
  end
  return thud.compound(circles)
end

local function halfHeight(body) return select(4, body:getBounds()) / 2 end

describe("a body that setAngle has wedged in a street", function()
  local world, top, bottom, car
  local function wedgeAt(x, y)
    car:setAngle(0)
    car:setPosition(x, y)
    car:setAngle(0.5)
  end

  before_each(function()
    world = thud.newWorld()
    top, bottom = world:add(rect(400, 4), -200, -20), world:add(rect(400, 4), -200, 16)
    car = world:add(CAR, 0, 0)
    car:setAngle(0.5)
  end)

  it("is blocked by both sides, and goes along them", function()
    near({ 7, 0, 2 }, car:move(7, 50))
    local depth = halfHeight(car) - 16
    lists({
      { other = top, t = 0, side = "top", response = "slide", overlap = depth },
      { other = bottom, t = 0, side = "bottom", response = "slide" },
    }, (car:getHits()))
    near({ 3, 0 }, car:velocityAfter(3, 4))
    near({ -3, 0 }, car:move(-10, -50))
  end)

  it("eases to where it is as deep in each", function()
    wedgeAt(0, 1)
    for _ = 1, 3 do
      car:move(0, 0)
    end
    near({ 0, 0 }, car:getPosition())
  end)

  it("stays where it is between fixed sides", function()
    top:configure { fixed = true }
    bottom:configure { fixed = true }
    wedgeAt(0, 1)
    near({ 0, 1, 2 }, car:move(0, 0))
  end)

  it("is not eased into another solid", function()
    wedgeAt(0, 1)
    world:add(rect(2, 2), 10, -15, { response = "stop" }):move(0, 20)
    near({ 2 }, select(3, car:move(0, 0)))
    assert.equal(2, select(2, car:getOverlaps()))
  end)

  it("is still blocked by other solids, and lists what it crosses", function()
    local _, _, width = car:getBounds()
    world:add(rect(4, 32), 60, -16)
    local zone = world:add(rect(4, 32), 40, -16, { sensor = true })
    near({ 60 - width / 2, 0, 4 }, car:move(100, 0))
    assert.equal(zone, car:getHits()[3].other)
  end)

  it("does not go deeper when something else turns it aside", function()
    world:add(thud.polygon { 30, -16, 90, -16, 90, 16 }, 0, 0)
    near({ 0 }, select(2, car:move(100, 0)))
  end)

  it("neither pushes the sides nor bounces through them", function()
    for _, response in ipairs { "push", "bounce", "stop", "glide" } do
      car:configure { response = response }
      near({ 0 }, select(2, car:move(3, 30)))
      near({ -200, 16 }, bottom:getPosition())
    end
  end)

  it("gives the same from check, and passes a side that its filter ignores", function()
    near({ 7, 0, 2 }, car:check(7, 50))
    assert.is_true(select(2, car:move(0, 50, function(_, other) return other ~= bottom end)) >= 50)
  end)

  it("is free again once it is turned back", function()
    car:move(0, 5)
    car:setAngle(0)
    near({ 0, 7, 1 }, car:move(0, 50))
  end)

  it("is not stopped by the line of a side past its end", function()
    world:add(thud.polygon { 240, -60, 400, -60, 400, 100 }, 0, 0)
    wedgeAt(190, 0)
    assert.is_true(select(2, car:move(150, 0)) > 10)
  end)

  it("crosses what it is deep in", function()
    car:setAngle(1.2)
    top:setShape(rect(400, 100))
    top:setPosition(-200, -110)
    bottom:setShape(rect(400, 100))
    bottom:setPosition(-200, 10)
    near({ 0, 5 }, car:move(0, 5))
  end)

  it("crosses the sides if no angle was set", function()
    world:clear()
    world:add(rect(400, 100), -200, -116)
    world:add(rect(400, 100), -200, 16)
    near({ 0, 50 }, world:add(CAR, 0, 0, { angle = 0.5 }):move(0, 50))
  end)
end)

describe("a body that starts buried in one whose angle was set", function()
  it("flies straight out, as a bullet from the middle of a tank", function()
    for _, way in ipairs { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } } do
      local world = thud.newWorld()
      world:add(rect(-20, -15, 40, 30), 0, 0):setAngle(0.3)
      local bullet = world:add(thud.circle(2), 0, 0, { response = "stop" })
      bullet:setAngle(1)
      near({ 5 * way[1], 5 * way[2] }, bullet:move(5 * way[1], 5 * way[2]))
    end
  end)

  it("is not held by others that start on the same spot", function()
    local world, fan = thud.newWorld(), {}
    world:add(rect(-20, -15, 40, 30), 0, 0):setAngle(0.3)
    for i = 1, 12 do
      fan[i] = world:add(rect(-4, -1, 8, 2), 0, 0, { response = "stop" })
      fan[i]:setAngle(i * math.pi / 6)
    end
    for _, bullet in ipairs(fan) do
      local dx, dy = 5 * math.cos(bullet:getAngle()), 5 * math.sin(bullet:getAngle())
      near({ dx, dy }, bullet:move(dx, dy))
    end
  end)
end)

describe("a body of many parts", function()
  it("that is turned deep into a wall is pushed out, though it is in a crowd", function()
    local links = {}
    for i = 1, 10 do
      links[i] = rect(i * 6 - 36, -6, 6, 12)
    end
    local world, bar = thud.newWorld(), thud.compound(links)
    world:add(rect(400, 40), -200, 7, { fixed = true })
    local body = world:add(bar, 0, 0)
    body:setAngle(0.3)
    -- These two lie a little way into its lower face, at the end that is raised.
    local x, y = body:getPosition()
    for _, along in ipairs { -56, -59 } do
      world:add(
        bar,
        x + along * math.cos(0.3) - 11.9 * math.sin(0.3),
        y + along * math.sin(0.3) + 11.9 * math.cos(0.3),
        { angle = 0.3 }
      )
    end
    body:move(0, 20)
    assert.equal(0, select(2, body:getOverlaps()))
  end)

  it("that is turned a little into another takes the same way out as if it had been put there", function()
    local pushed = 0
    for i = 1, 60 do
      local world, angle = thud.newWorld(), i * 0.37
      world:add(DIAMOND, 0, 0, { angle = i })
      local body = world:add(DIAMOND, 60, i % 7 * 3, { angle = angle, response = "stop" })
      local x, y = body:move(-60, 0)
      body:setAngle(angle + 0.03)
      local toX, toY, hits = body:move(0, 0)
      assert.is_true(body:fits(toX, toY))
      body:remove()
      near({ toX, toY, hits }, world:add(DIAMOND, x, y, { angle = angle + 0.03 }):move(0, 0))
      pushed = pushed + hits
    end
    assert.is_true(pushed >= 15)
  end)

  it("is pushed out at once from deep in others, and from a corner of walls", function()
    local world = thud.newWorld()
    world:add(DIAMOND, 0, 0)
    world:add(DIAMOND, 0, 36)
    local body = world:add(DIAMOND, 6, 4)
    body:setAngle(0.3)
    body:move(0, 0)
    assert.equal(0, select(2, body:getOverlaps()))

    world:add(rect(100, 100), 200, 0)
    world:add(rect(100, 100), 100, 100)
    body:setPosition(187, 87)
    body:setAngle(0.1)
    body:move(0, 0)
    assert.equal(0, select(2, body:getOverlaps()))
  end)
end)

describe("a crowd whose angles are set", function()
  for _, case in ipairs {
    { "diamonds", DIAMOND, least = 22 },
    { "blobs", blob(), least = 24 },
    { "squares", rect(-13, -13, 26, 26), least = 22 },
    { "cars", rect(-18, -9, 36, 18), least = 12 },
  } do
    it("does not sink into a pile of " .. case[1], function()
      for _, spin in ipairs { 0.03, 0.1 } do
        local least = diamonds.crowd(case[2], 5, spin, 60)
        assert(least > case.least, ("two come within %.1f at a spin of %g"):format(least, spin))
      end
    end)
  end

  it("of any shapes and responses never moves into a solid that it was not in", function()
    local shapes =
      { DIAMOND, DIAMOND, blob(), CAR, thud.capsule(-9, 0, 9, 0, 9), thud.polygon { 0, -15, 15, 15, 0, 5, -15, 15 } }
    local function overlapped(body)
      local set = {}
      for _, hit in ipairs((body:getOverlaps())) do
        if hit.overlap > 2e-6 and hit.other:getData() ~= "one-way" then set[hit.other] = true end
      end
      return set
    end
    random.rounds(3, function(rng)
      local world, crowd, middle = thud.newWorld(), {}, rng:pick { 0, 3e7 }
      world:add(thud.segment(-200, 0, 200, 0), middle, 25, { fixed = true })
      world:add(rect(30, 2), middle - 40, -20, { sides = { "top" }, fixed = true, data = "one-way" })
      for i = 0, 11 do
        local options =
          { response = rng:pick { "slide", "slide", "bounce", "stop", "glide" }, nudge = rng:pick { 0, 0, 2 } }
        crowd[i + 1] = world:add(rng:pick(shapes), middle + i % 4 * 46 - 70, math.floor(i / 4) * -46 - 5, options)
      end
      for _ = 1, 50 do
        for _, body in ipairs(crowd) do
          body:setAngle(body:getAngle() + rng:number(0, 0.06))
          local before, x = overlapped(body), body:getPosition()
          local dx, dy = x < middle and 2 or -2, rng:number(0, 3)
          assert.equal((body:check(dx, dy)), (body:move(dx, dy)))
          for other in pairs(overlapped(body)) do
            assert.is_true(before[other])
          end
        end
      end
    end)
  end)
end)
