local thud = require "thud"
local support = require "support"
local near, raises = support.near, support.raises
local rect, circle, polygon = thud.rect, thud.circle, thud.polygon
local NAN, INFINITY = 0 / 0, math.huge

local function ring(count, radius)
  local points = {}
  for i = 1, count do
    local angle = 2 * math.pi * i / count
    points[2 * i - 1], points[2 * i] = radius(i) * math.cos(angle), radius(i) * math.sin(angle)
  end
  return points
end

describe("a shape", function()
  it("knows its type and bounds", function()
    for _, case in ipairs {
      { "rect", rect(4, 6), { 0, 0, 4, 6 } },
      { "rect", rect(-1, 2, 4, 6), { -1, 2, 4, 6 } },
      { "circle", circle(3), { -3, -3, 6, 6 } },
      { "circle", circle(10, 20, 3), { 7, 17, 6, 6 } },
      { "capsule", thud.capsule(0, 10, 4, 0, 2), { -2, -2, 8, 14 } },
      { "segment", thud.segment(5, 1, -5, 1), { -5, 1, 10, 0 } },
      { "polygon", polygon { 0, 0, 8, 2, 3, 9 }, { 0, 0, 8, 9 } },
      { "chain", thud.chain { 0, 0, 8, 2, 3, 9 }, { 0, 0, 8, 9 } },
      { "compound", thud.compound { rect(2, 2), circle(10, 10, 1) }, { 0, 0, 11, 11 } },
    } do
      assert.equal(case[1], case[2]:getType())
      near(case[3], case[2]:getBounds())
    end
  end)

  it("holds no point of its outline", function()
    for _, shape in pairs(support.movers) do
      assert.is_true(shape:contains(6, 6))
      assert.is_true(shape:contains(6, 0.001))
      assert.is_false(shape:contains(6, 0))
      assert.is_false(shape:contains(12, 6))
      assert.is_false(shape:contains(13, 6))
    end
  end)

  it("does not change with the table it was made from", function()
    local points, members = { 0, 0, 8, 0, 0, 8 }, { rect(1, 1) }
    local triangle, line, group = polygon(points), thud.chain(points), thud.compound(members)
    assert.same({ 0, 0, 8, 0, 0, 8 }, points)
    points[3], members[1] = 100, rect(50, 50)
    collectgarbage()
    near({ 0, 0, 8, 8 }, triangle:getBounds())
    near({ 0, 0, 8, 8 }, line:getBounds())
    near({ 0, 0, 1, 1 }, group:getBounds())
  end)

  it("can be shared by bodies and worlds", function()
    local shape = rect(4, 4)
    local a, b = thud.newWorld():add(shape, 0, 0), thud.newWorld():add(shape, 10, 0)
    a:setAngle(1)
    a:remove()
    near({ 10, 0, 4, 4 }, b:getBounds())
    near({ 0, 0, 4, 4 }, shape:getBounds())
  end)
end)

describe("a polygon", function()
  it("may wind either way", function()
    for _, points in ipairs { { 0, 0, 20, 0, 20, 20, 10, 5, 0, 20 }, { 0, 20, 10, 5, 20, 20, 20, 0, 0, 0 } } do
      assert.is_true(polygon(points):contains(10, 2))
      assert.is_false(polygon(points):contains(10, 10))
      support.holds({ ny = -1, overlap = 1 }, thud.collide(circle(2), 10, -1, polygon(points), 0, 0))
    end
  end)

  it("drops repeated and collinear points", function()
    local square = polygon { 5, 0, 10, 0, 10, 0, 10, 4, 10, 10, 0, 10, 0, 0, 5, 0 }
    near({ 0, 0, 10, 10 }, square:getBounds())
    support.holds({ side = "bottom", overlap = 1 }, thud.collide(rect(2, 2), 4, -1, square, 0, 0))
  end)

  it("holds the points on the joints of its convex parts", function()
    local cross = polygon { 4, 0, 8, 0, 8, 4, 12, 4, 12, 8, 8, 8, 8, 12, 4, 12, 4, 8, 0, 8, 0, 4, 4, 4 }
    for x = 0, 12 do
      for y = 0, 12 do
        local inside = (x > 4 and x < 8 and y > 0 and y < 12) or (y > 4 and y < 8 and x > 0 and x < 12)
        assert.equal(inside, cross:contains(x, y), ("at %d, %d"):format(x, y))
      end
    end
  end)

  it("may have 4096 points, convex or concave, and no more", function()
    local disc = polygon(ring(4096, function() return 1000 end))
    assert.is_true(disc:contains(999, 0))
    near({ 8 }, thud.distance(circle(2), 1010, 0, disc, 0, 0))
    local gear = polygon(ring(4096, function(i) return i % 2 == 0 and 1000 or 990 end))
    assert.is_true(gear:contains(0, 0))
    near({ 8 }, thud.distance(circle(2), 1010, 0, gear, 0, 0))
    raises("4096", polygon, ring(4097, function() return 1000 end))
  end)

  it("is refused when it crosses itself or has no area", function()
    raises("cross|crosses", polygon, { 0, 0, 10, 10, 10, 0, 0, 20 })
    raises("cross|crosses", polygon, { 0, -10, 6, 8, -10, -3, 10, -3, -6, 8 })
    raises("area|points", polygon, { 0, 0, 5, 5, 10, 10 })
    raises("area|points", polygon, { 1, 1, 1, 1, 1, 1 })
  end)
end)

describe("a chain", function()
  local corners = { 0, 0, 20, 0, 20, 20, 0, 20 }

  it("joins its ends only when closed", function()
    assert.is_false(thud.overlaps(circle(2), 0, 10, thud.chain(corners), 0, 0))
    assert.is_false(thud.overlaps(circle(2), 0, 10, thud.chain(corners, false), 0, 0))
    assert.is_true(thud.overlaps(circle(2), 0, 10, thud.chain(corners, true), 0, 0))
  end)

  it("is hollow, as a segment is", function()
    assert.is_false(thud.chain(corners, true):contains(10, 10))
    assert.is_false(thud.overlaps(circle(2), 10, 10, thud.chain(corners, true), 0, 0))
    assert.is_false(thud.segment(0, 0, 10, 0):contains(5, 0))
  end)

  it(
    "may cross itself",
    function() assert.is_true(thud.overlaps(circle(1), 5, 5, thud.chain { 0, 0, 10, 10, 10, 0, 0, 10 }, 0, 0)) end
  )
end)

describe("a compound", function()
  it("holds the points on a joint, but not those where the joint meets its outline", function()
    local pair = thud.compound { rect(10, 10), rect(10, 0, 10, 10) }
    assert.is_true(pair:contains(10, 5))
    assert.is_false(pair:contains(10, 0))
    assert.is_true(thud.overlaps(thud.segment(0, 0, 0, 4), 10, 3, pair, 0, 0))
  end)

  it(
    "does not hold the point where two corners only touch",
    function() assert.is_false(thud.compound { rect(10, 10), rect(10, 10, 10, 10) }:contains(10, 10)) end
  )

  it("may hold compounds", function()
    local nested = thud.compound { thud.compound { circle(1), circle(10, 0, 1) }, circle(20, 0, 1) }
    near({ -1, -1, 22, 2 }, nested:getBounds())
    assert.is_true(nested:contains(10, 0))
    assert.is_false(nested:contains(5, 0))
  end)
end)

describe("a new shape from an old one", function()
  local box = rect(1, 2, 10, 4)

  it("leaves the old one as it was", function()
    near({ 4, -2, 10, 4 }, box:translated(3, -4):getBounds())
    near({ 2, 6, 20, 12 }, box:scaled(2, 3):getBounds())
    near({ -6, 1, 4, 10 }, box:rotated(math.pi / 2):getBounds())
    near({ 1, 2, 10, 4 }, box:getBounds())
  end)

  it("is exact at quarter turns", function()
    local turns = { [0] = { 1, 2, 10, 4 }, { -6, 1, 4, 10 }, { -11, -6, 10, 4 }, { 2, -11, 4, 10 } }
    for quarters = -8, 8 do
      assert.same(turns[quarters % 4], { box:rotated(quarters * math.pi / 2):getBounds() })
    end
  end)

  it("turns as the sine and cosine do", function()
    for angle = -100, 100, 0.37 do
      local x, y = circle(1000, 0, 1):rotated(angle):getBounds()
      assert.near(1000 * math.cos(angle), x + 1, 1e-9)
      assert.near(1000 * math.sin(angle), y + 1, 1e-9)
    end
  end)

  it("is flipped by a negative factor, with its faces still outward", function()
    local ramp = polygon { 0, 16, 16, 16, 16, 0 }:scaled(-1, 1)
    assert.is_true(ramp:contains(-14, 8))
    assert.is_false(ramp:contains(-2, 8))
    support.holds({ nx = math.sqrt(0.5), ny = -math.sqrt(0.5) }, thud.sweep(circle(1), -8, -10, 0, 30, ramp, 0, 0))
  end)

  it("stays round when scaled evenly", function()
    local ball = circle(1, 0, 2):scaled(-3, 3)
    assert.equal("circle", ball:getType())
    near({ -9, -6, 12, 12 }, ball:getBounds())
    assert.equal("capsule", thud.capsule(0, 0, 4, 0, 1):scaled(2, 2):getType())
  end)

  it("becomes a polygon within 0.5% of the larger radius when scaled unevenly", function()
    for _, size in ipairs { { 40, 10 }, { 0.3, 0.2 }, { -5, 900 } } do
      local ellipse, slack = circle(1):scaled(size[1], size[2]), 0.005 * math.max(size[1], size[2])
      assert.equal("polygon", ellipse:getType())
      for angle = 0, 6.28, 0.05 do
        local x, y = size[1] * math.cos(angle), size[2] * math.sin(angle)
        assert.is_true(thud.overlaps(circle(slack), x, y, ellipse, 0, 0))
        assert.is_false(ellipse:contains(x * 1.006, y * 1.006))
      end
    end
    local _, _, w, h = thud.capsule(0, 0, 10, 0, 2):scaled(2, 1):getBounds()
    assert.near(28, w, 0.04)
    assert.near(4, h, 0.04)
  end)
end)

describe("a wrong argument to a shape is named:", function()
  local box = rect(1, 1)

  it("a size", function()
    for _, bad in ipairs { 0, -1, NAN, INFINITY, "wide", {} } do
      raises("w|width", rect, bad, 1)
      raises("h|height", rect, 0, 0, 1, bad)
      raises("r|radius", circle, bad)
      raises("r|radius", circle, 0, 0, bad)
      raises("r|radius", thud.capsule, 0, 0, 1, 1, bad)
    end
  end)

  it("a coordinate", function()
    for _, bad in ipairs { NAN, INFINITY, -INFINITY, 3e8, "here", true } do
      raises("x", rect, bad, 0, 1, 1)
      raises("y", circle, 0, bad, 1)
      raises("x2", thud.capsule, 0, 0, bad, 1, 1)
      raises("y1", thud.segment, 0, bad, 1, 1)
      raises("points?", polygon, { 0, 0, bad, 0, 0, 1 })
      raises("points?", thud.chain, { 0, 0, 1, bad })
      raises("dy", box.translated, box, 0, bad)
    end
    raises("x", box.contains, box, NAN, 0)
  end)

  it("a list", function()
    for _, bad in ipairs { 5, {}, { 0, 0 }, { 0, 0, 9, 0, 9, 9, 0 } } do
      raises("points?", polygon, bad)
      raises("points?", thud.chain, bad)
    end
    for _, bad in ipairs { 5, {}, { box, 5 }, { thud.newWorld() } } do
      raises("shapes?", thud.compound, bad)
    end
  end)

  it("an angle or a factor", function()
    for _, bad in ipairs { NAN, INFINITY, "half" } do
      raises("angle", box.rotated, box, bad)
      raises("sx", box.scaled, box, bad, 1)
    end
    raises("sy", box.scaled, box, 1, 0)
  end)

  it("a missing one", function()
    raises("h|height", rect, 1)
    raises("r|radius", circle)
    raises("y2", thud.segment, 0, 0, 1)
    raises("shape", box.getBounds)
  end)
end)
