-- Bodies far away, and where a body has been, change how the broad phase files it. That must not show.
local expect = require "expect"
local random = require "random"
local thud = require "thud"

local SHAPES = { thud.circle(3), thud.circle(5), thud.rect(8, 8), thud.polygon { 0, 0, 8, 0, 8, 8, 4, 3, 0, 8 } }

local function watch(world, events)
  local function note(_, hit) events[#events + 1] = { hit.other, hit.side, hit.overlap, hit.px, hit.py } end
  world:on("mover", "default", { enter = note })
end

describe("a heap gives the same bits however it is filed", function()
  it("for hits, ways out and events", function()
    random.rounds(40, function(rng)
      local plain, other, twins, events, otherEvents = thud.newWorld(), thud.newWorld(), {}, {}, {}
      for i = 1, 20 do
        other:add(SHAPES[3], 5000 + 10 * i, 5000)
      end
      watch(plain, events)
      watch(other, otherEvents)
      local function add(shape, options)
        local x, y = rng:integer(0, 120), rng:integer(0, 120)
        local body, twin = plain:add(shape, x, y, options), other:add(shape, 120 - y, -x, options)
        twin:setPosition(x, y)
        twins[body] = twin
        return body
      end
      local function compare(subject, twin, method, ...)
        expect.identical(method, { subject[method](subject, ...) }, { twin[method](twin, ...) }, twins)
      end
      for _ = 1, 120 do
        add(rng:pick(SHAPES))
      end
      compare(plain, other, "collide", thud.rect(100, 100), 0, 0)
      for _ = 1, 6 do
        local shape = rng:pick { thud.circle(8), thud.circle(20), thud.rect(30, 30) }
        local body = add(shape, { layer = "mover", mask = rng:pick { "default", "none" } })
        compare(body, twins[body], rng:pick { "move", "separate" }, rng:integer(-60, 60), rng:integer(-60, 60))
        compare(body, twins[body], "getHits")
        compare(plain, other, "dispatch")
        expect.identical("the events", events, otherEvents, twins)
      end
    end)
  end)
end)

describe("a search along a way, which takes near bodies first and ends at a hit", function()
  it("finds what a search of each body alone finds", function()
    local hits = 0
    random.rounds(8, function(rng)
      local world, bodies, origin = thud.newWorld(), {}, rng:pick { 0, -300, 9e7 }
      local function place() return origin + (rng:chance(0.5) and 8 * rng:integer(0, 75) or rng:number(0, 600)) end
      for i = 1, 150 do
        local shape, x, y, alone =
          rng:chance(0.05) and thud.rect(90, 2) or rng:pick(SHAPES), place(), place(), thud.newWorld()
        bodies[i] = { body = world:add(shape, x, y), alone = alone }
        alone:add(shape, x, y)
      end
      for _ = 1, 25 do
        local x, y, shape = place(), place(), rng:pick(SHAPES)
        local dx, dy = rng:chance(0.2) and 0 or 3 * (place() - x), rng:chance(0.2) and 0 or 3 * (place() - y)
        local first = math.huge
        for _, each in ipairs(bodies) do
          local hit = each.alone:sweep(shape, x, y, dx, dy)
          first = math.min(first, hit and hit.t or math.huge)
        end
        local hit = world:sweep(shape, x, y, dx, dy)
        expect.close("the first hit", math.min(first, 2), hit and hit.t or 2)
        hits = hits + (hit and hit.t > 0 and 1 or 0)
      end
    end)
    assert.is_true(hits > 0)
  end)
end)

describe("a query's bodies come in the order they were added", function()
  it("on both sides of the count up to which they get a rank sort", function()
    local rng, world, added = random.new(5), thud.newWorld(), {}
    for count = 1, 70 do
      added[count] = world:add(SHAPES[3], rng:number(0, 500), rng:number(0, 500))
      expect.identical("the bodies", added, (world:queryRect(0, 0, 600, 600)))
    end
  end)
end)
