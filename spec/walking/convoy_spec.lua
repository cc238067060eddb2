-- Platforms that move alike, each in a carry of its own, must do to their riders what one platform would.
local course = require "walking.course"
local expect = require "expect"
local random = require "random"
local support = require "support"
local thud = require "thud"
local near, rect = support.near, thud.rect

local STEPPER = { stepHeight = course.STEP, snap = course.STEP }
local FRAMES = 20

--- The motion of each frame. A steady one is the harder, since no frame can be told from the last by it.
local function anyMotion(rng)
  local rate, sway = rng:pick(course.RATES), course.sway(rng)
  if rng:chance(0.4) then
    return function(frame) return sway(frame / rate, 1 / rate) end
  end
  local dx, dy = rng:pick { 0, 2, rng:number(-10, 10), rng:number(-1, 1) }, rng:pick { 0, -1, 1, rng:number(-10, 10) }
  return function() return dx, dy end
end

--- Gives `advance(frame, midway)`, which carries all the level's bodies in a random order, and calls `midway` after
--- each. It returns how far they have gone in all, or nil if one crushes a rider. That is bound to happen where there
--- is no room between one that has moved and one that has not. With `reshuffles`, each frame has another order.
local function convoy(rng, note, level, reshuffles)
  local motion, lifts, x, y = anyMotion(rng), level.bodies, 0, 0
  return function(frame, midway)
    for i = 2, (frame == 1 or reshuffles) and #lifts or 0 do
      local j = rng:integer(1, i)
      lifts[i], lifts[j] = lifts[j], lifts[i]
    end
    local dx, dy = motion(frame)
    local worldX, worldY = level:toWorld(dx, dy)
    note("frame %d by %.17g, %.17g", frame, dx, dy)
    for i, lift in ipairs(lifts) do
      if select(3, lift:carry(worldX, worldY, "actor")) then return nil end
      if midway then midway(i, dy) end
    end
    x, y = x + dx, y + dy
    return x, y
  end
end

local function anyLevel(rng) return course.new(rng:integer(0, 3) * math.pi / 2) end

local function addRow(level, width, count, options)
  for i = -count / 2, count / 2 - 1 do
    level:add(rect(i * width, 0, width, 8), options or {})
  end
end

local function expectAt(rider, x, y)
  expect.close("x", x, (rider:locate()))
  expect.close("y", y, rider.y)
end

for _, kind in ipairs { "box", "circle", "capsule" } do
  describe("a " .. kind .. " on platforms that move alike", function()
    it("is carried once by a row of them, however narrow, in any order", function()
      random.rounds(60, function(rng, note)
        local level, shape, half = anyLevel(rng), course.character(rng, kind)
        local sides = level.angle == 0 and rng:pick { { "top" }, false } or nil
        addRow(level, rng:pick { 32, half * 0.7, rng:number(1, half) }, 10, { sides = sides })
        local start = rng:pick { 0, rng:number(-half, half) / 2 }
        local rider = level:addRunner(shape, start, 0, rng:pick { {}, STEPPER })
        local own, turn = rng:pick { "walks", "walks", "walks midway", "moves", "walked", "rests" }, rng:integer(1, 10)
        note("it %s, from x %.17g", own, start)
        if own ~= "rests" and own ~= "moves" then rider:land() end
        local advance = convoy(rng, note, level, rng:chance(0.5))
        for frame = 1, FRAMES do
          local x, y = advance(frame, function(i, dy)
            -- Part way through a frame, a row that rises or sinks is uneven. A round rider slides down its corners,
            -- and a box that the first to rise has shoved aside may have nothing beneath it.
            local holds = dy == 0 or (kind == "box" and dy > 0)
            if own == "walks midway" and i == turn and holds then rider:walk(0, 12) end
          end)
          expect.that(x, "it is crushed")
          expectAt(rider, start + x, y)
          if own == "walks" then expect.that(rider:walk(0, 12) and rider.grounded, "it has fallen off") end
          if own == "moves" then rider.body:move(level:toWorld(0, 12)) end
        end
      end)
    end)

    it("runs over a course of them as over still ground", function()
      random.rounds(20, function(rng, note)
        local points, shape = course.layOut(rng, rng:pick { "hills", "steps" }, "polygons"), course.character(rng, kind)
        local level, start = anyLevel(rng):build(points, "polygons", {}), rng:number(120, 200)
        local still = course.new():build(points, "polygons"):addRunner(shape, start, 0, STEPPER):land()
        local rider = level:addRunner(shape, start, 0, STEPPER):land()
        local advance = convoy(rng, note, level, rng:chance(0.5))
        local run = rng:pick { 0, 2, rng:number(-5, 5), rng:number(-5, 5) }
        for frame = 1, FRAMES do
          local x, y = advance(frame)
          if not x then return end
          expectAt(rider, still.x + x, still.y + y)
          still:walk(run, 1)
          rider:walk(run, 1)
        end
      end)
    end)

    it("keeps its place by their walls, beside other riders and under a crate", function()
      random.rounds(40, function(rng, note)
        local level, shape, half = anyLevel(rng), course.character(rng, kind)
        local count, gap, riders = rng:integer(1, 3), rng:pick { 0, 0, rng:number(0, 3) }, {}
        local reach = count * (half + gap / 2)
        addRow(level, rng:pick { 32, 16, 7 }, 10)
        local walls = rng:pick { {}, { -reach - 4 }, { reach } }
        for _, x in ipairs(walls) do
          level:add(rect(x, -60, 4, 60), {})
        end
        for i = 1, count do
          riders[i] = level:addRunner(shape, (2 * i - 1) * (half + gap / 2) - reach, 0):land()
        end
        if rng:chance(0.5) then riders[count + 1] = level:addRunner(rect(-2, -4, 4, 4), riders[1].x, -40):land() end
        note("%d riders, %.17g apart, and %d crates", count, gap, #riders - count)
        local reshuffles, starts = rng:chance(0.5), {}
        local advance = convoy(rng, note, level, reshuffles)
        for i, rider in ipairs(riders) do
          starts[i] = { rider.x, rider.y }
        end
        for frame = 1, FRAMES do
          local x, y = advance(frame)
          if not x then return end
          for i, rider in ipairs(riders) do
            expectAt(rider, starts[i][1] + x, starts[i][2] + y)
            if reshuffles then rider:walk(0, 1e-3) end
          end
        end
      end)
    end)
  end)
end

describe("two platforms side by side", function()
  local world, left, right
  before_each(function()
    world = thud.newWorld()
    left, right = world:add(rect(-32, 0, 32, 8), 0, 0), world:add(rect(0, 0, 32, 8), 0, 0)
  end)
  local function addRider(shape, x) return world:add(shape, x, 0, { layer = "actor" }) end

  it("move alike though their motions differ by rounding", function()
    local ball = addRider(thud.circle(0, -6, 6), 1)
    left:carry(0.1 + 0.2, -3, "actor")
    right:carry(0.3, -3, "actor")
    near({ 1.3, -3 }, ball:getPosition())
  end)

  it("go on with a ride that a snapshot caught half way", function()
    local ball = addRider(thud.circle(0, -6, 6), 1)
    left:carry(2, -3, "actor")
    local snapshot = world:save()
    right:carry(2, -3, "actor")
    local checksum = world:checksum()
    left:carry(2, -3, "actor")
    left:remove()
    world:restore(snapshot)
    right:carry(2, -3, "actor")
    near({ 3, -3 }, ball:getPosition())
    assert.equal(checksum, world:checksum())
  end)

  it("do not take a rider back to where it was before it was placed", function()
    local ball = addRider(thud.circle(0, -6, 6), 1)
    left:carry(2, -3, "actor")
    ball:setPosition(20, 0)
    right:carry(2, -3, "actor")
    near({ 22, -3 }, ball:getPosition())
  end)

  it("take a rider sideways once when the faster sets it down on the slower", function()
    local box = addRider(rect(-4, -8, 4, 8), 0)
    right:setPosition(0, 1)
    left:carry(2, 3, "actor")
    right:carry(2, 1, "actor")
    near({ 2, 2 }, box:getPosition())
  end)

  it("carry in full a rider that was left on the second long before", function()
    local box = addRider(rect(-4, -8, 4, 8), 0)
    right:setPosition(0, 1)
    left:carry(2, 3, "actor")
    left:carry(2, 3, "actor")
    right:carry(2, 3, "actor")
    near({ 4, 4 }, box:getPosition())
  end)

  it("report a rider crushed that has no room until the second has moved", function()
    local box = addRider(rect(-4, -8, 8, 8), 0)
    left:setPosition(-4, -8)
    right:setPosition(4, -8)
    assert.same({ box }, (select(3, left:carry(2, 0, "actor"))))
  end)
end)

describe("a row of narrow platforms that rise", function()
  it("does not pinch a ball between those that go first", function()
    local world, row = thud.newWorld(), {}
    local ball = world:add(thud.circle(0, -4, 4), 0, 0, { layer = "actor" })
    for i, place in ipairs { 2, -4, -3, -2, -1, 0, 1 } do
      row[i] = world:add(rect(1.94, 8), place * 1.94, 0)
    end
    ball:walk(0, 1)
    for _, lift in ipairs(row) do
      assert.is_nil((select(3, lift:carry(2, -4.4, "actor"))))
    end
    near({ 2, -4.4 }, ball:getPosition())
  end)
end)

describe("a cart that rides on a ship, and makes the same motion of its own", function()
  for _, cartsFirst in ipairs { false, true } do
    it("takes its rider both ways, if it is called " .. (cartsFirst and "first" or "last"), function()
      for _, way in ipairs { { 1, 0 }, { 0, 1 }, { 1, 1 }, { -1, -1 } } do
        local world = thud.newWorld()
        local ship = world:add(rect(400, 10), 0, 100, { fixed = true })
        local cart = world:add(rect(40, 10), 50, 90, { layer = "cart" })
        local crate = world:add(rect(8, 8), 70, 82, { layer = "actor" })
        local dx, dy = way[1], way[2]
        ship:carry(dx, dy)
        for _ = 1, 10 do
          if cartsFirst then cart:carry(dx, dy, "actor") end
          ship:carry(dx, dy)
          if not cartsFirst then cart:carry(dx, dy, "actor") end
        end
        local x, y = cart:getPosition()
        near({ x + 20, y - 8 }, crate:getPosition())
      end
    end)
  end
end)
