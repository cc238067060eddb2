local outlines = require "sight.outlines"
local support = require "support"
local thud = require "thud"

local area, corners = outlines.area, outlines.corners
local ROOM = { "#######", "#.....#", "#...#.#", "#.....#", "#######" }
local PLAIN_ROOM = { "#####", "#...#", "#...#", "#####" }

describe("visibility", function()
  for name, build in pairs(support.builders) do
    it("is the room less the pillar and its shadow, on " .. name, function()
      -- From (32, 40), the pillar's face at x = 64 is 16 high, and its shadow 32 high on the wall at x = 96.
      local points, count = build(ROOM):visibility(32, 40, 500)
      assert.near(80 * 48 - (16 + 32) / 2 * 32, area(points), 1e-6)
      assert.equal(8, count)
    end)

    it("has exactly the corners of a plain room, at any radius past them, on " .. name, function()
      for _, radius in ipairs { 60, 1e3, 2e8 } do
        assert.equal("16,16 16,48 64,16 64,48", corners((build(PLAIN_ROOM):visibility(32.1, 27.3, radius))))
      end
    end)
  end

  it("is a disc in the open, with a rim within 0.5%", function()
    local points = thud.newWorld():visibility(0, 0, 100)
    assert.near(math.pi * 1e4, area(points), math.pi * 100)
    assert.near(100, select(2, outlines.locate(points, 0, 0)), 0.5)
  end)

  it("is the rect of bounds, and ends at the solid outside of a map", function()
    local world = thud.newWorld()
    local bounds = world:addBounds(0.1, 0.5, 80, 60)
    assert.near(4800, area((world:visibility(3, 59, 500))), 1e-9)
    assert.equal(4, select(2, world:visibility(3, 59, 500)))
    bounds:remove()
    world:addTilemap { tileSize = 16, rows = { "..", ".." }, tiles = {}, outside = true }
    assert.equal("0,0 0,32 32,0 32,32", corners((world:visibility(5, 7, 500))))
  end)

  it("gives a circle the shadow of its tangents, however small it is", function()
    local world = thud.newWorld()
    world:add(thud.circle(0.3), 0.5, 0)
    world:addBounds(-100, -100, 200, 200)
    local points = world:visibility(0, 0, 1e4)
    assert.is_false((outlines.locate(points, 99.999, 74.99)))
    assert.is_true((outlines.locate(points, 99.999, 75.01)))
  end)

  it("follows the curve of a planet with few points", function()
    local world = thud.newWorld()
    world:add(thud.circle(1e7), 0, 1e7 + 30)
    local points, count = world:visibility(0, 0, 100)
    assert.near(30, select(2, outlines.locate(points, 0, 0)), 0.5)
    assert.is_true(count < 70)
  end)

  it("passes sensors, what the mask leaves out, and one-way faces from behind", function()
    local world = support.tilemap { "o.#", "...", "---", "..." }
    local function sees(fromY, x, y, mask) return (outlines.locate(world:visibility(24, fromY, 99, mask), x, y)) end
    assert.same({ true, false, true }, { sees(8, -5, 8), sees(8, 55, 8), sees(8, 55, 8, { except = "wall" }) })
    assert.same({ false, true }, { sees(8, 24, 56), sees(56, 24, 8) })
  end)

  describe("from an eye", function()
    it("on a wall or in a corner is the whole room", function()
      local world = support.tilemap(PLAIN_ROOM)
      for _, eye in ipairs { { 16, 30 }, { 32, 48 }, { 16, 16 }, { 64, 48 } } do
        assert.equal("16,16 16,48 64,16 64,48", corners((world:visibility(eye[1], eye[2], 500))))
      end
    end)

    it("on the corner of a tile is three quarters of a disc", function()
      local disc = area((thud.newWorld():visibility(0, 0, 100)))
      assert.near(0.75 * disc, area((support.tilemap({ "#" }):visibility(16, 16, 100))), 1e-6)
    end)

    it("in a tile, in a seam or outside bounds is empty", function()
      local world = support.tilemap { "##" }
      world:addBounds(-50, -50, 100, 100)
      for _, x in ipairs { 8, 16, 70 } do
        assert.same({ {}, 0 }, { world:visibility(x, 8, 100, nil, { 1, 2 }) })
        assert.same({ {}, 0 }, { world:visibilityCone(x, 8, 100, 0, 1) })
      end
    end)

    it("in a body or on its edge passes that body, as a ray does", function()
      local world = support.tilemap(PLAIN_ROOM)
      world:add(thud.compound { thud.rect(8, 8), thud.circle(14, 4, 3) }, 30, 30)
      assert.near(48 * 32, area((world:visibility(34, 34, 500))), 1e-9)
      assert.near(48 * 32, area((world:visibility(30, 34, 500))), 1e-9)
    end)
  end)

  it("refills `out`, and then makes no garbage", function()
    local world, out, x = support.tilemap(ROOM), {}, 17
    assert.equal(out, (world:visibility(0, -500, 100, nil, out)))
    assert.equal(2 * select(2, world:visibility(32, 40, 500, nil, out)), #out)
    support.makesNoGarbage(function()
      x = x % 60 + 17
      world:visibility(x, 20, 50, "wall", out)
      world:visibilityCone(x, 20, 50, x, 1, "wall", out)
    end)
  end)

  it("works from a filter and from a handler", function()
    local world, areas = support.tilemap(PLAIN_ROOM), {}
    local function look() areas[#areas + 1] = area((world:visibility(20, 20, 500, "wall"))) end
    local body = world:add(thud.rect(4, 4), 30, 20, { layer = "player" })
    world:on("player", "wall", { enter = look })
    assert.same({ 60, 20, 1 }, { body:move(99, 0, function() return look() or "slide" end) })
    world:dispatch()
    assert.same({ 48 * 32, 48 * 32 }, { areas[1], areas[#areas] })
  end)
end)

describe("a cone", function()
  it("is its share of a disc, and begins at the eye", function()
    local cone = thud.newWorld():visibilityCone(7, 9, 100, 1, math.pi / 2)
    assert.same({ 7, 9 }, { cone[1], cone[2] })
    assert.near(math.pi * 2500, area(cone), math.pi * 25)
    support.near({ 7 + 100 * math.cos(1 - math.pi / 4), 9 + 100 * math.sin(1 - math.pi / 4) }, cone[3], cone[4])
    support.near(
      { 7 + 100 * math.cos(1 + math.pi / 4), 9 + 100 * math.sin(1 + math.pi / 4) },
      cone[#cone - 1],
      cone[#cone]
    )
  end)

  it("may be as thin as a beam, or a whole turn", function()
    local world = support.tilemap(PLAIN_ROOM)
    assert.near(32 * 32 * 1e-5 / 2, area((world:visibilityCone(32, 24, 500, 0, 1e-5))), 1e-9)
    assert.near(48 * 32, area((world:visibilityCone(32, 24, 500, 2, 2 * math.pi))), 1e-6)
    assert.same({ {}, 0 }, { world:visibilityCone(32, 24, 500, 2, 0) })
  end)

  it("leaks nothing where its edge runs along a seam", function()
    local world = support.bodies(PLAIN_ROOM)
    assert.equal("32,32 32,48 64,32 64,48", corners((world:visibilityCone(32, 32, 500, math.pi / 4, math.pi / 2))))
  end)

  it(
    "is empty when it faces into the wall that the eye is on",
    function() assert.same({ {}, 0 }, { support.tilemap(PLAIN_ROOM):visibilityCone(16, 30, 500, math.pi, 1) }) end
  )

  it("refuses degrees, and a radius of 0", function()
    local world = thud.newWorld()
    support.raises("radians", world.visibilityCone, world, 0, 0, 100, 0, 90)
    support.raises("radius", world.visibilityCone, world, 0, 0, 0, 0, 1)
    support.raises("out", world.visibility, world, 0, 0, 9, nil, 5)
  end)
end)
