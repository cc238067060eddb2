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
