local thud = require "thud"
local support = require "support"
local near, holds, lists = support.near, support.holds, support.lists
local rect = thud.rect
local box = rect(10, 10)

describe("a body that starts inside a solid", function()
  local world
  before_each(function() world = thud.newWorld() end)

  it("is pushed out first, with a hit at t = 0, and then makes its move", function()
    local wall, body = world:add(rect(50, 100), 7, -50), world:add(box, 0, 0)
    near({ -3, 20, 1 }, body:move(0, 20))
    lists({ { other = wall, t = 0, side = "right", overlap = 3, nx = -1 } }, (body:getHits()))
  end)

  it("lists that solid once, though it runs into it again", function()
    world:add(rect(50, 100), 7, -50)
    near({ -3, 0, 1 }, world:add(box, 0, 0):move(5, 0))
  end)

  it("goes no farther than its own larger side, and otherwise crosses", function()
    local rock = world:add(rect(100, 100), 0, 0)
    near({ -4, 40 }, world:add(rect(4, 10), 5, 40):move(0, 0))
    local deep = world:add(rect(4, 10), 7, 60)
    near({ 8, 62, 1 }, deep:move(1, 2))
    lists({ { other = rock, t = 0, response = "cross" } }, (deep:getHits()))
  end)

  it("is still blocked by other solids while it is stuck", function()
    world:add(rect(100, 100), 0, 0)
    world:add(rect(10, 100), 60, 0)
    near({ 50, 45, 2 }, world:add(box, 40, 45):move(30, 0))
  end)

  it("is not pushed through a thin wall, or into one", function()
    world:add(rect(100, 100), 0, 0)
    world:add(thud.segment(-50, 0, 150, 0), 0, -0.5)
    near({ 40, 0 }, world:add(rect(10, 1), 40, 0):move(0, 0))
  end)

  it("takes a longer way when the shortest is shut", function()
    world:add(box, 8, 6)
    world:add(rect(10, 100), -10, -50)
    near({ 0, -4 }, world:add(box, 0, 0):move(0, 0))
  end)

  it("is not pushed out of what it crosses or does not notice", function()
    world:add(box, 8, 0, { layer = "water" })
    near({ 0, 0, 1 }, world:add(box, 0, 0, { responses = { water = "cross" } }):check(0, 0))
    world:clear()
    world:add(box, 8, 0, { layer = "water" })
    near({ 0, 0, 0 }, world:add(box, 0, 0):move(0, 0, function() return false end))
  end)

  it("is freed when it has grown or turned into the floor", function()
    world:add(rect(200, 50), -100, 5)
    local body = world:add(rect(-5, -5, 10, 10), 0, 0)
    body:setAngle(math.pi / 4)
    near({ 0, 5 - math.sqrt(50) }, body:move(0, 0))
    body:setShape(thud.circle(9))
    near({ 0, -4 }, body:move(0, 0))
  end)
end)

for name, build in pairs(support.builders) do
  describe("a body sunk in " .. name, function()
    for kind, shape in pairs(support.movers) do
      it("rises straight out of the floor as a " .. kind .. ", wherever the seam is", function()
        local body = build { ".....", "#####", "#####" }:add(shape, 0, 0)
        for x = 16, 32, 0.5 do
          for _, depth in ipairs { 0.001, 3, 9 } do
            body:setPosition(x, 4 + depth)
            near({ x, 4 }, body:move(0, 0))
          end
        end
      end)

      it(
        "leaves a corner by both walls as a " .. kind,
        function() near({ 20, 20 }, build { "..#", "..#", "###" }:add(shape, 22, 23):move(0, 0)) end
      )
    end

    it("is separated from any depth, the shortest way", function()
      local line = ("#"):rep(12)
      near({ 90, -4 }, build { line, line, line, line, line, line, line }:add(rect(4, 4), 90, 40):separate())
    end)
  end)
end

describe("a body asked about where it is", function()
  local world, wall, body
  before_each(function()
    world = thud.newWorld()
    wall, body =
      world:add(rect(10, 100), 20, 0, { data = "wall" }), world:add(box, 0, 0, { mask = { except = "ghost" } })
  end)

  it("lists what it overlaps and notices, sensors too, and not itself", function()
    local zone = world:add(box, 10, 8, { sensor = true })
    world:add(box, 12, 0, { layer = "ghost" })
    body:setPosition(12, 0)
    local hits, n = body:getOverlaps()
    assert.equal(2, n)
    lists(
      { { other = wall, side = "right", overlap = 2, overlapX = 2, x = 12, y = 0 }, { other = zone, side = "bottom" } },
      hits
    )
  end)

  it("names the solid flush on a side", function()
    assert.is_nil((body:getTouching("right")))
    body:setPosition(10, 0)
    assert.same({ wall, "wall" }, { body:getTouching("right") })
    assert.is_nil((body:getTouching("left")))
    assert.is_nil((body:getTouching("bottom")))
  end)

  it("does not touch sensors, what it does not notice, or a corner with its own", function()
    world:add(box, 0, 10, { sensor = true })
    world:add(box, 0, 10, { layer = "ghost" })
    world:add(box, 10, 10)
    assert.is_nil((body:getTouching("bottom")))
    assert.is_nil((body:getTouching("right")))
  end)

  it("does not touch the floor sideways at a seam", function()
    for _, shape in pairs(support.movers) do
      for x = 0, 20 do
        local other = support.tilemap { "...", "###" }:add(shape, x, 4)
        assert.is_not_nil(other:getTouching("bottom"))
        assert.is_nil(other:getTouching("right") or other:getTouching("left"))
      end
    end
  end)

  it("says where it fits, with its own shape or another", function()
    world:add(box, 0, 20, { sensor = true })
    world:add(box, 0, 20, { layer = "ghost" })
    assert.is_true(body:fits(1, 0))
    assert.is_true(body:fits(10, 0))
    assert.is_true(body:fits(0, 20))
    assert.is_false(body:fits(10.01, 0))
    assert.is_false(body:fits(0, 0, rect(21, 1)))
    assert.is_true(body:fits(15, 0, rect(5, 5)))
    near({ 0, 0, 10, 10 }, body:getBounds())
  end)

  it("fits by its present angle", function()
    body:setAngle(math.pi)
    assert.is_true(body:fits(20, 50))
    assert.is_false(body:fits(35, 50))
  end)

  it("separates itself and keeps its hits", function()
    body:move(40, 0)
    near({ 10, 0, 0 }, body:separate())
    body:setPosition(27, 50)
    near({ 30, 50, 1 }, body:separate())
    holds({ side = "right", t = 0.25 }, body:getHits()[1])
    assert.is_true(body:isBlocked("right"))
    assert.is_false(body:isBlocked("left"))
  end)
end)
