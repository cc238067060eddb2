local newJournal = require "reactions.journal"
local support = require "support"
local thud = require "thud"
local rect = thud.rect

for level, build in pairs(support.levels) do
  for name, shape in pairs(support.movers) do
    describe(("a %s over %s"):format(name, level), function()
      -- The body is placed by its centre.
      local function scene(rows, x, y, options, target)
        local world = build(rows)
        local journal = newJournal(world)
        world:on("player", target or "water", journal:handlers(options))
        return world:add(shape, x - 6, y - 6, { layer = "player" }), journal, world
      end

      it("has its centre in a pit only past the edge", function()
        local body, journal = scene({ ".~." }, 8, 8, { when = "center" })
        for _, step in ipairs { { 8, "" }, { 1, "enter" }, { 14, "stay" }, { 1, "exit" }, { 1, "" } } do
          body:move(step[1], 0)
          assert.equal(step[2], journal:dispatch())
        end
      end)

      it("dashes across a pit with its centre, but not along its edge", function()
        local body, journal = scene({ ".~." }, 0, 8, { when = "center" })
        body:move(100, 0)
        assert.equal("enter", journal:dispatch())
        assert.equal("exit", journal:dispatch())
        body:move(0, 8)
        body:move(-100, 0)
        assert.equal("", journal:dispatch())
      end)

      it("falls once into a pit along a joint, dashing or standing", function()
        local body, journal = scene({ ".~.", ".~." }, 0, 16, { when = "center" })
        body:move(100, 0)
        assert.equal("enter", journal:dispatch())
        assert.equal("exit", journal:dispatch())
        body:move(-76, 0)
        assert.equal("enter", journal:dispatch())
        assert.equal("stay", journal:dispatch())
      end)

      it("keeps its tile on a joint", function()
        local body, journal = scene({ "~~" }, 20, 8, { when = "center" })
        assert.equal("enter", journal:dispatch())
        body:move(-4, 0)
        assert.equal("stay", journal:dispatch())
        body:move(-4, 0)
        assert.equal("exit, enter", journal:dispatch())
      end)

      it("is on an edge where only one side of the joint matches", function()
        local body, journal, world = scene({ ".~.", ".o." }, 0, 16, { when = "center" }, { value = 5 })
        world:on("player", "water", journal:handlers { when = "center" })
        body:move(100, 0)
        body:move(-76, 0)
        assert.equal("", journal:dispatch())
      end)

      it("is inside one tile, flush with its edge too", function()
        local body, journal = scene({ "~~" }, 5, 8, { when = "inside" })
        for _, step in ipairs { { 0, "" }, { 1, "enter" }, { 4, "stay" }, { 1, "exit" }, { 11, "enter" } } do
          body:move(step[1], 0)
          assert.equal(step[2], journal:dispatch())
        end
      end)

      it("is inside a lake across its joints, and not on its island", function()
        local body, journal = scene({ "~~~~", "~~.~", "~~~~" }, 16, 16, { when = "inside", group = true })
        for _, step in ipairs { { 0, 0, "enter" }, { 10, 8, "stay" }, { 1, 0, "exit" }, { 5, -16, "enter" } } do
          body:move(step[1], step[2])
          assert.equal(step[3], journal:dispatch())
        end
      end)
    end)
  end
end

describe("areas", function()
  local world, journal
  before_each(function()
    world = thud.newWorld()
    journal = newJournal(world)
  end)
  local function zone(shape, x, y) return world:add(shape, x or 0, y or 0, { layer = "zone", sensor = true }) end

  local function isInside(shape, x, y)
    local body, inside = world:add(shape, x, y), false
    world:on(body, "zone", { when = "inside", group = true, enter = function() inside = true end })
    world:dispatch()
    body:remove()
    return inside
  end

  it("hold a body exactly within one circle", function()
    zone(thud.circle(10))
    assert.same({ true, false }, { isInside(thud.circle(5), 3, 4), isInside(thud.circle(5), 3, 4.001) })
    assert.same({ true, false }, { isInside(rect(6, 8), 0, 0), isInside(rect(6, 8.001), 0, 0) })
  end)

  it("hold a body between round shapes, short of their waist", function()
    zone(thud.circle(10), -8, 0)
    zone(thud.circle(10), -8, 0)
    zone(thud.capsule(0, 0, 20, 0, 10), 8, 0)
    assert.same({ true, false }, { isInside(thud.circle(5.9), 0, 0), isInside(thud.circle(6.1), 0, 0) })
    assert.same({ true, false }, { isInside(rect(45, 2), -10, -1), isInside(rect(49, 2), -10, -1) })
  end)

  it("hold a body across the parts of a concave shape, but not across its notch or round a hole", function()
    zone(thud.polygon { 0, 0, 30, 0, 30, 30, 20, 30, 20, 10, 10, 10, 10, 30, 0, 30 })
    assert.same({ true, false }, { isInside(rect(30, 10), 0, 0), isInside(rect(28, 10), 1, 1) })
    zone(rect(10, 19), 10, 11)
    assert.is_false(isInside(rect(28, 28), 1, 1))
    zone(rect(10, 1), 10, 10)
    assert.is_true(isInside(rect(28, 28), 1, 1))
  end)

  it("pass under a centre that rests", function()
    world:on("player", "zone", journal:handlers({ when = "center" }, nil, function(_, hit) return hit.side end))
    world:add(rect(8, 8), 0, 0, { layer = "player" })
    zone(rect(2, 2), -20, 0):move(50, 0)
    assert.equal("", journal:dispatch())
    zone(rect(2, 2), -20, 3):move(50, 0)
    assert.equal("enter left", journal:dispatch())
  end)

  it("hold the centre of a body that has none of itself there", function()
    world:on("ring", "zone", journal:handlers { when = "center" })
    world:add(thud.chain({ -9, -9, 9, -9, 9, 9, -9, 9 }, true), 0, 0, { layer = "ring" })
    zone(thud.circle(2))
    assert.equal("enter", journal:dispatch())
  end)

  it("are entered as a group by the first member that is left", function()
    local first, second = zone(rect(2, 8), 20, 0), zone(rect(2, 8), 30, 0)
    world:on("player", "zone", { enter = function() first:remove() end })
    world:on(
      "player",
      "zone",
      journal:handlers {
        group = true,
        enter = function(_, hit) assert.equal(second, hit.other) end,
      }
    )
    world:add(rect(8, 8), 0, 0, { layer = "player" }):move(50, 0)
    assert.equal("enter", journal:dispatch())
    assert.equal("exit", journal:dispatch())
  end)
end)
