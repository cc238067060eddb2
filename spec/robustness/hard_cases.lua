-- Extremes, each under a cap on memory. With the core built to count its steps (.ci/steps/growth), each also runs at
-- a tenth of its size, to show that steps and memory grow no faster than the job.
local meter = require "meter"

local diamonds = require "diamonds"
local expect = require "expect"
local thud = require "thud"
local trials = require "robustness.trials"

local MB = 2 ^ 20
local BOX = thud.rect(8, 8)

local function count(_, n) return n end

local function equal(what, want, got) expect.that(want == got, "%s is %s, not %s", what, tostring(got), want) end

local function scatter(world, bodies)
  local side = math.ceil(math.sqrt(bodies))
  for i = 0, bodies - 1 do
    world:add(BOX, i % side * 16, math.floor(i / side) * 16)
  end
  return side
end

local function pile(world, bodies, options)
  for _ = 1, bodies do
    world:add(BOX, 0, 0, options)
  end
end

local function smallMap(world)
  return world:addTilemap { tileSize = 16, rows = { "#.", ".#" }, tiles = { ["#"] = true } }
end

local function gear(points)
  local list = {}
  for i = 1, points do
    local radius, angle = 1000 + i % 2 * 100, 2 * math.pi * i / points
    list[2 * i - 1], list[2 * i] = radius * math.cos(angle), radius * math.sin(angle)
  end
  return thud.polygon(list)
end

--- `size` is the full one, `cap` is in MB, and the job grows as the size to the `power`. A `slow` one takes
--- seconds, so without counting only a fifth of it is run.
local CASES = {}

CASES["a body 1e7 wide"] = {
  size = 1e7,
  cap = 1,
  power = 0,
  function(width)
    local world = thud.newWorld()
    scatter(world, 400)
    smallMap(world)
    local slab = world:add(thud.rect(width, 8), -width / 2, -100)
    equal("y", -8, select(2, slab:move(0, 500)))
    equal("the hits", 21, count(slab:getHits()))
    equal("the rider's y", -16, select(2, world:add(BOX, width / 4, -50):move(0, 100)))
    slab:setAngle(0.1)
    slab:move(0, -5)
  end,
}

CASES["moves and rays of 1e8"] = {
  size = 1e8,
  cap = 1,
  power = 0,
  function(length)
    local world = thud.newWorld()
    scatter(world, 400)
    smallMap(world)
    for _, shape in ipairs { BOX, thud.circle(4, 4, 4) } do
      local body = world:add(shape, -length, 0)
      expect.close("x", -8, body:move(2 * length, 0))
      body:setPosition(-length, 1000 - length)
      expect.close("x after passing by", length - 1000, body:move(2 * length - 1000, 2 * length - 1000))
      body:remove()
    end
    expect.close("the ray's x", 0, world:raycast(-length, 4, length, 4).x)
    equal("the hits on the diagonal", 22, count(world:raycastAll(-length, -length, length, length)))
  end,
}

CASES["a bounce of 1e8 in a small room"] = {
  size = 1e8,
  cap = 1,
  power = 0,
  function(length)
    local world = thud.newWorld()
    world:addBounds(0, 0, 100, 100)
    equal("the hits", 256, select(3, world:add(BOX, 40, 40, { response = "bounce" }):move(length, 0)))
  end,
}

CASES["one move among 2,000 bodies on one spot"] = {
  size = 2000,
  cap = 4,
  power = 1,
  function(bodies)
    local world = thud.newWorld()
    pile(world, bodies)
    equal("the bodies there", bodies, count(world:queryPoint(4, 4)))
    equal("the hits from outside", bodies, select(3, world:add(BOX, -20, 0):move(40, 0)))
    equal("the hits of a circle", bodies, select(3, world:add(thud.circle(4), 4, -20):walk(0, 40)))
    local x, y = world:add(BOX, 0, 0):move(0, 0)
    equal("the way out", 8, math.abs(x) + math.abs(y))
  end,
}

CASES["the pairs of 2,000 bodies on one spot"] = {
  size = 2000,
  cap = 450,
  power = 2,
  function(bodies)
    local world = thud.newWorld()
    pile(world, bodies)
    equal("the pairs", bodies * (bodies - 1) / 2, count(world:overlappingPairs()))
  end,
}

CASES["2,000 bodies on one spot, all moving"] = {
  slow = true,
  size = 2000,
  cap = 450,
  power = 2,
  function(bodies)
    local world = thud.newWorld()
    pile(world, bodies)
    for _, body in ipairs((world:getBodies())) do
      local x, y = body:move(1, 1)
      expect.that(math.abs(x) <= 9 and math.abs(y) <= 9, "a body is thrown to %g, %g", x, y)
    end
  end,
}

CASES["2,000 bodies on one spot, separated"] = {
  size = 2000,
  cap = 450,
  power = 2,
  function(bodies)
    local world = thud.newWorld()
    pile(world, bodies)
    expect.that(world:separate() >= bodies / 2, "too few pairs are separated")
  end,
}

CASES["a push into 2,000 pushers on one spot"] = {
  size = 2000,
  cap = 4,
  power = 2,
  function(bodies)
    local world = thud.newWorld()
    pile(world, bodies, { response = "push" })
    equal("the hits", bodies, select(3, world:add(BOX, -20, 0, { response = "push" }):move(100, 0)))
  end,
}

CASES["2,000 riders on one spot, carried"] = {
  size = 2000,
  cap = 4,
  power = 2,
  function(bodies)
    local world = thud.newWorld()
    local platform = world:add(thud.rect(40, 8), -16, 8, { fixed = true })
    pile(world, bodies)
    platform:carry(30, -20)
    equal("the riders", bodies, count(world:queryPoint(34, -16)))
  end,
}

CASES["a filter, asked from within 2,000 bodies on one spot"] = {
  size = 2000,
  cap = 4,
  power = 1,
  function(bodies)
    local world, asked = thud.newWorld(), 0
    pile(world, bodies)
    world:add(BOX, 1, 2):move(1, 1, function() asked = asked + 1 end)
    equal("the questions", bodies, asked)
  end,
}

CASES["a million bodies"] = {
  size = 1e6,
  cap = 400,
  power = 1,
  function(bodies)
    local world = thud.newWorld()
    local side = scatter(world, bodies)
    for i = 0, bodies / 100 - 1 do
      local x, y = i % side * 16, math.floor(i / side) * 16
      equal("the bodies at a point", 1, count(world:queryPoint(x + 4, y + 4)))
    end
    equal("the hits along a row", side, count(world:raycastAll(-1, 4, side * 16, 4)))
    equal("the pairs", 0, count(world:overlappingPairs()))
  end,
}

CASES["bodies spread from one spot, under one large body"] = {
  size = 20000,
  cap = 12,
  power = 1,
  function(bodies)
    local world, side = thud.newWorld(), math.ceil(math.sqrt(bodies))
    world:add(thud.rect(4200, 4200), -100, -100, { sensor = true })
    for i = 0, 99 do
      world:add(BOX, i % 10 * 400, math.floor(i / 10) * 400, { layer = "far" })
    end
    for i = 0, bodies - 1 do
      local x, y = i % side * 3900 / side, math.floor(i / side) * 3900 / side
      world:add(BOX, -100, -100):setPosition(x, y)
      equal("the bodies there", 2, count(world:queryPoint(x + 4, y + 4, "default")))
    end
  end,
}

CASES["millions added and removed"] = {
  slow = true,
  size = 2e6,
  cap = 4,
  power = 1,
  function(bodies)
    local world, alive = thud.newWorld(), {}
    for i = 1, bodies do
      local slot = i % 500 + 1
      if alive[slot] then alive[slot]:remove() end
      alive[slot] = world:add(BOX, i * 7 % 9e7, i % 1000 * 9)
    end
    equal("the bodies left", 500, count(world:getBodies()))
  end,
}

CASES["a concave polygon of 4096 points"] = {
  size = 4096,
  cap = 4,
  power = 2,
  function(points)
    points = points - points % 4
    local world, shape = thud.newWorld(), gear(points)
    local body = world:add(shape, 0, 0)
    expect.that(shape:contains(0, 0) and shape:contains(999, 0), "its inside is not inside")
    local x = world:add(thud.rect(8, 300), -1500, -150):move(1000, 0)
    expect.close("x at its teeth", -8 - 1100 * math.cos(2 * math.pi / points), x)
    expect.close("x at its twin", 2200, world:add(shape, 2500, 0, { response = "stop" }):move(-1000, 0), 100)
    local twin = world:add(shape, 30, 3)
    expect.that(math.abs(twin:move(0, 0)) <= 2230, "a twin inside it is thrown too far")
    twin:remove()
    body:setAngle(1)
    body:move(0, 50)
  end,
}

CASES["a small body on a tile map of 4 million cells"] = {
  size = 2000,
  cap = 12,
  power = 2,
  function(side)
    local world, rows, row = thud.newWorld(), {}, ("."):rep(side - 1) .. "#"
    for i = 1, side do
      rows[i] = row
    end
    world:addTilemap { tileSize = 16, rows = rows, tiles = { ["#"] = true }, outside = true }
    expect.close("x", side * 16 - 24, world:add(BOX, 0, 0):move(1e8, 1e8))
  end,
}

--- Jams, each beside an ordinary twin. The first may take `most` times the steps of the second.
local CLIFFS = {}

CLIFFS["49 circles that crowd together and push"] = {
  most = 20,
  awkward = "push",
  ordinary = "slide",
  function(response)
    local world, ball, crowd = thud.newWorld(), thud.circle(8), {}
    for i = 0, 48 do
      local x, y = i % 7 * 20 + i % 5 * 0.3 - 70, math.floor(i / 7) * 20 + i % 3 * 0.4 - 70
      crowd[i + 1] = world:add(ball, x, y, { response = response })
    end
    for _ = 1, 60 do
      for _, body in ipairs(crowd) do
        local x, y = body:getPosition()
        local scale = 2 / math.max(math.sqrt(x * x + y * y), 2)
        body:move(-x * scale, -y * scale)
      end
    end
    equal("the overlaps", 0, count(world:overlappingPairs()))
  end,
}

CLIFFS["a wall of bricks that is pushed against a real one"] = {
  most = 5,
  awkward = 0,
  ordinary = 100,
  function(gap)
    local world = thud.newWorld()
    for i = 0, 399 do
      local col = math.floor(i / 20)
      world:add(BOX, 8 + col * 8, i % 20 * 8 + col % 2 * 4, { response = "push" })
    end
    world:add(thud.rect(8, 400), 168 + gap, -100, { fixed = true })
    local pusher = world:add(BOX, 0, 80, { response = "push" })
    for _ = 1, 10 do
      pusher:move(1, 0)
    end
    equal("x", math.min(gap, 10), (pusher:getPosition()))
  end,
}

CLIFFS["a stack of crates that fall and push"] = {
  most = 30,
  awkward = "push",
  ordinary = "slide",
  function(response)
    local world, stack = thud.newWorld(), {}
    world:addBounds(-50, -200, 300, 208)
    for i = 0, 99 do
      stack[i + 1] = world:add(BOX, math.floor(i / 10) * 8 + i % 2 * 4, i % 10 * -8, { response = response })
    end
    for _ = 1, 30 do
      for _, body in ipairs(stack) do
        body:move(0, 2)
      end
    end
    equal("the top", -72, select(2, stack[10]:getPosition()))
  end,
}

CLIFFS["a car that is wedged in a street"] = {
  most = 50,
  awkward = 0.9,
  ordinary = 0.2,
  function(angle)
    local world, block, street = thud.newWorld(), ("#"):rep(40), ("."):rep(40)
    local rows = { block, block, block, street, street, block, block, block }
    world:addTilemap { tileSize = 16, rows = rows, tiles = { ["#"] = true } }
    local car = world:add(thud.rect(-20, -9, 40, 18), 100, 64, { angle = angle })
    for _ = 1, 200 do
      car:move(1.3, 0.5)
    end
  end,
}

CLIFFS["100 bodies of 41 rects that crowd together and have their angles set"] = {
  most = 10,
  awkward = 0.03,
  ordinary = 0,
  function(spin)
    local least = diamonds.crowd(diamonds.shape(), 10, spin, 60)
    expect.that(least > 20, "two of them sink to %.1f apart", least)
  end,
}

CLIFFS["a body that moves in a zone which holds 500"] = {
  most = 3,
  awkward = 2000,
  ordinary = 24,
  function(size)
    local world, entered = thud.newWorld(), 0
    scatter(world, 500)
    world:add(thud.rect(size, size), -10, -10, { sensor = true, layer = "zone" })
    world:on("zone", "default", { enter = function() entered = entered + 1 end })
    local body = world:queryPoint(4, 4, "default")[1]
    for i = 1, 2000 do
      body:move(i % 2 * 2 - 1, 0)
      world:dispatch()
    end
    equal("the enters", size > 24 and 500 or 1, entered)
  end,
}

-- Sorting and the depth of the tree add a logarithm.
local LEEWAY = 1.6

local COUNTING = os.getenv("THUD_COUNT_STEPS")

-- In generational mode, a case would inherit the collector's allowance from the large heap of the one before.
if _VERSION >= "Lua 5.4" then collectgarbage("incremental") end

local function measure(case, size)
  trials.collect()
  return meter.within(case.cap * MB, case[1], size)
end

for name, case in pairs(CASES) do
  trials.try(name, function()
    if case.slow and not COUNTING then return measure(case, case.size / 5) end
    local bytes, steps = measure(case, case.size)
    if not COUNTING then return end
    local fewBytes, fewSteps = measure(case, math.floor(case.size / 10))
    local most = LEEWAY * 10 ^ case.power
    expect.that(fewSteps > 0, "the core was not built to count its steps")
    expect.that(steps <= most * fewSteps, "ten times the size takes %.1f times the steps", steps / fewSteps)
    expect.that(bytes <= most * fewBytes, "ten times the size takes %.1f times the memory", bytes / fewBytes)
  end)
end

for name, cliff in pairs(CLIFFS) do
  trials.try(name, function()
    local _, steps = meter.within(MB, cliff[1], cliff.awkward)
    if not COUNTING then return end
    local _, fewSteps = meter.within(MB, cliff[1], cliff.ordinary)
    expect.that(steps <= cliff.most * fewSteps, "it takes %.1f times the steps of its twin", steps / fewSteps)
  end)
end

trials.finish()
