local bump = require "thud.bump"
local random = require "random"
local scenes = require "bump.scenes"

local function always(response)
  return function() return response end
end

describe("a move in thud.bump", function()
  local world
  before_each(function()
    world = bump.newWorld()
    world:add("hero", 0, 0, 10, 10)
    world:add("floor", -100, 20, 200, 10)
  end)

  it("slides by default, and describes the collision", function()
    local x, y, collisions, count = world:move("hero", 8, 40)
    assert.same({ 8, 10, 1 }, { x, y, count })
    assert.same({
      {
        item = "hero",
        other = "floor",
        type = "slide",
        overlaps = false,
        ti = 0.25,
        move = { x = 8, y = 40 },
        normal = { x = 0, y = -1 },
        touch = { x = 2, y = 10 },
        slide = { x = 8, y = 10 },
        itemRect = { x = 0, y = 0, w = 10, h = 10 },
        otherRect = { x = -100, y = 20, w = 200, h = 10 },
      },
    }, collisions)
    assert.same({ 8, 10, 10, 10 }, { world:getRect("hero") })
  end)

  for response, expected in pairs { touch = { 2, 10, 1 }, cross = { 8, 40, 1 }, bounce = { 8, -20, 1 } } do
    it("can " .. response, function()
      local x, y, _, count = world:move("hero", 8, 40, always(response))
      assert.same(expected, { x, y, count })
    end)
  end

  it(
    "ignores what the filter refuses",
    function() assert.same({ 8, 40, {}, 0 }, { world:move("hero", 8, 40, always(nil)) }) end
  )

  it("slides along the floor into a wall", function()
    world:add("wall", 30, -50, 10, 70)
    local x, y, collisions = world:move("hero", 40, 40)
    assert.same({ 20, 10, "floor", "wall" }, { x, y, collisions[1].other, collisions[2].other })
  end)

  it("reports an overlap at rest, which touch leaves by the shortest way", function()
    world:update("hero", 0, 13)
    local x, y, collisions = world:move("hero", 0, 13)
    assert.same({ 0, 13, true, -30 }, { x, y, collisions[1].overlaps, collisions[1].ti })
    x, y = world:move("hero", 0, 13, always("touch"))
    assert.same({ 0, 10 }, { x, y })
  end)

  it("is stopped by less than thud's own tolerance", function()
    local _, y, _, count = world:move("hero", 0, 10 + 1e-8)
    assert.same({ 10, 1 }, { y, count })
  end)

  it("meets the older of two equal items first", function()
    for item = 1, 20 do
      world:add(item, 20, 0, 5, 10)
    end
    local _, _, collisions = world:check("hero", 50, 0, always("cross"))
    local projected = world:project("hero", 0, 0, 10, 10, 50, 0)
    for item = 1, 20 do
      assert.same({ item, item }, { collisions[item].other, projected[item].other })
    end
  end)

  it("changes nothing in a check", function()
    local x, y = world:check("hero", 8, 40)
    assert.same({ 8, 10 }, { x, y })
    assert.same({ 0, 0, 10, 10 }, { world:getRect("hero") })
  end)

  it("runs a custom response, whose filter skips what was met", function()
    world:add("ledge", -100, -30, 200, 5)
    world:addResponse("oneWay", function(self, collision, x, y, w, h, goalX, goalY, filter)
      assert.is_false(filter("hero", collision.other))
      local response = collision.normal.y < 0 and bump.responses.slide or bump.responses.cross
      return response(self, collision, x, y, w, h, goalX, goalY, filter)
    end)
    assert.equal(-60, (select(2, world:move("hero", 0, -60, always("oneWay")))))
    assert.equal(-40, (select(2, world:move("hero", 0, 60, always("oneWay")))))
  end)

  it("lets one world replace a built-in response", function()
    world:addResponse("slide", bump.responses.touch)
    assert.equal(2, (world:move("hero", 8, 40)))
    assert.equal(bump.responses.slide, bump.newWorld().responses.slide)
  end)

  it("lets a filter move, query and remove", function()
    world:add("coin", 0, 12, 5, 5)
    world:add("gem", 5, 14, 5, 5)
    world:add("other", 50, 0, 10, 10)
    local x, y, _, count = world:move("hero", 0, 40, function(_, other)
      assert.equal(10, (select(2, world:move("other", 50, 40))))
      assert.same({ "other" }, (world:queryPoint(55, 15)))
      if world:hasItem("gem") then world:remove("gem") end
      return other == "coin" and "cross" or "slide"
    end)
    assert.same({ 0, 10, 2 }, { x, y, count })
  end)

  it("has moved nothing when the filter raises or names no response", function()
    assert.error_matches(function()
      world:move("hero", 0, 40, function() error("oops") end)
    end, "oops")
    assert.error_matches(function() world:move("hero", 0, 40, always("stick")) end, "unknown response 'stick'")
    assert.same({ 0, 0, 10, 10 }, { world:getRect("hero") })
    assert.equal(10, (select(2, world:move("hero", 0, 40))))
  end)

  it("works beyond thud's range, and on the way back", function()
    world:add("far", 1e12, 20, 100, 10)
    world:update("hero", 1e12, 0)
    assert.equal(10, (select(2, world:move("hero", 1e12, 1e9))))
    world:move("hero", 0, 10)
    assert.same({ "hero" }, (world:queryPoint(5, 15)))
    assert.same({ "far" }, (world:querySegment(1e12 - 5, 15, 1e12 + 5, 26)))
    world:add("endless", -1e20, 50, 2e20, 10)
    assert.same({ "endless" }, (world:queryRect(7, 55, 1, 1)))
  end)

  it("gives the same by the built-in responses as by custom ones that call them", function()
    random.rounds(20, function(rng)
      local wrapped = bump.newWorld()
      for name, response in pairs(bump.responses) do
        wrapped:addResponse(name, function(...) return response(...) end)
      end
      scenes.compare(rng, function() return 4 * rng:integer(-10, 10) end, bump.newWorld(), wrapped)
    end)
  end)
end)
