local thud = require "thud"
local support = require "support"
local near, holds, raises = support.near, support.holds, support.raises
local rect, circle, segment = thud.rect, thud.circle, thud.segment
local R = math.sqrt(0.5)
local box = rect(10, 10)

describe("the line between touching and overlapping", function()
  for name, shape in pairs(support.movers) do
    it("is 1e-6 for a " .. name, function()
      for _, case in ipairs {
        { -2e-6, true, true },
        { -5e-7, false, true },
        { 5e-7, false, true },
        { 2e-6, false, false },
      } do
        assert.equal(case[2], thud.overlaps(shape, 0, 0, shape, 12 + case[1], 0))
        assert.equal(case[2], thud.collide(shape, 0, 0, shape, 12 + case[1], 0) ~= nil)
        assert.equal(case[3], thud.touches(shape, 0, 0, shape, 12 + case[1], 0))
      end
    end)
  end

  it("lets corners touch", function()
    assert.is_true(thud.touches(box, 0, 0, box, 10, 10))
    assert.is_false(thud.overlaps(box, 0, 0, box, 10, 10))
  end)
end)

describe("collide", function()
  it("fills the fields of an overlap and no others", function()
    local hit = thud.collide(box, 1, 2, box, 9, 2)
    holds(
      { side = "right", otherSide = "left", nx = -1, ny = 0, overlap = 2, overlapX = 2, overlapY = 10, x = 1, y = 2 },
      hit
    )
    assert.is_true(hit.px >= 9 and hit.px <= 11 and hit.py >= 2 and hit.py <= 12)
    for _, field in ipairs { "other", "data", "layer", "col", "row", "tile", "t", "response" } do
      assert.is_nil(hit[field], field)
    end
    assert.is_nil(getmetatable(hit))
  end)

  it("says right or bottom when the centres are equal", function()
    holds({ side = "right", nx = -1, overlap = 6 }, thud.collide(rect(2, 20), 4, -5, box, 0, 0))
    holds({ side = "bottom", ny = -1, overlap = 6 }, thud.collide(rect(20, 2), -5, 4, box, 0, 0))
  end)

  it("gives the tie to X at each corner", function()
    for _, y in ipairs { -6, 6 } do
      holds({ side = "right", overlap = 4 }, thud.collide(box, 0, 0, box, 6, y))
      holds({ side = "left", overlap = 4 }, thud.collide(box, 0, 0, box, -6, y))
    end
  end)

  it("calls a diagonal top or bottom, and anything flatter left or right", function()
    local ball = circle(5)
    for _, x in ipairs { -3, 3 } do
      holds({ side = "top", otherSide = "bottom" }, thud.collide(ball, x, 3, ball, 0, 0))
      holds({ side = "bottom", otherSide = "top" }, thud.collide(ball, x, -3, ball, 0, 0))
    end
    holds({ side = "top" }, thud.collide(ball, 3 + 1e-10, 3, ball, 0, 0))
    holds({ side = "left" }, thud.collide(ball, 3 + 1e-6, 3, ball, 0, 0))
  end)

  it(
    "measures overlapX and overlapY on the bounding boxes",
    function() holds({ overlap = 2, overlapX = 4, overlapY = 3 }, thud.collide(circle(4), 3, 4, circle(3), 0, 0)) end
  )

  it("frees a shape that a segment runs through by the nearer side", function()
    holds({ side = "bottom", overlap = 3 }, thud.collide(box, 0, -7, segment(-50, 0, 50, 0), 0, 0))
    holds({ side = "top", overlap = 2 }, thud.collide(box, 0, -2, segment(-50, 0, 50, 0), 0, 0))
  end)

  it("frees a circle whose centre is inside", function()
    holds({ side = "left", overlap = 4 }, thud.collide(circle(2), 8, 5, box, 0, 0))
    holds({ side = "left", overlap = 2 }, thud.collide(circle(2), 10, 5, box, 0, 0))
  end)

  it("frees crossed and parallel capsules", function()
    local across, down = thud.capsule(-10, 0, 10, 0, 1), thud.capsule(0, -10, 0, 10, 1)
    holds({ side = "bottom", overlap = 5 }, thud.collide(down, 0, -7, across, 0, 0))
    holds({ nx = 0, overlap = 2 }, thud.collide(across, 3, 0, across, 0, 0))
  end)

  it("reports the deepest part", function()
    local feet = thud.compound { rect(2, 5), rect(6, 0, 2, 7), rect(12, 0, 2, 6) }
    holds({ side = "bottom", overlap = 3 }, thud.collide(feet, 0, -4, rect(100, 100), -50, 0))
  end)

  it("does not push along a joint between parts", function()
    local floor = thud.compound { rect(16, 16), rect(16, 0, 16, 16) }
    holds({ side = "bottom", overlap = 3 }, thud.collide(box, 7, -7, floor, 0, 0))
  end)
end)

describe("distance", function()
  it("is 0 for shapes that touch or overlap", function()
    assert.equal(0, (thud.distance(box, 0, 0, box, 10, 0)))
    assert.equal(0, (thud.distance(box, 0, 0, circle(1), 5, 5)))
  end)

  it("gives the point of a before that of b", function()
    near({ 5, 10, 10, 13, 14 }, thud.distance(box, 0, 0, box, 13, 14))
    near({ 5, 13, 14, 10, 10 }, thud.distance(box, 13, 14, box, 0, 0))
    near({ 4, 3, 0, 3, 4 }, thud.distance(segment(0, 0, 10, 0), 0, 0, segment(0, 0, 5, 5), 3, 4))
  end)
end)

describe("sweep", function()
  it("fills the fields of a sweep and no others", function()
    local hit = thud.sweep(circle(2), 0, 5, 40, 0, box, 12, 0)
    holds(
      { t = 0.25, x = 10, y = 5, px = 12, py = 5, nx = -1, ny = 0, overlap = 30, side = "right", otherSide = "left" },
      hit
    )
    for _, field in ipairs { "other", "data", "layer", "col", "row", "tile", "overlapX", "overlapY", "response" } do
      assert.is_nil(hit[field], field)
    end
  end)

  for name, shape in pairs(support.movers) do
    it("hits when a " .. name .. " moves into a flush solid, not when it ends flush, leaves or runs along", function()
      local wall = rect(0, -100, 10, 200)
      holds({ t = 0, overlap = 1 }, thud.sweep(shape, 0, 0, 1, 50, wall, 12, 0))
      assert.is_nil(thud.sweep(shape, -5, 0, 5, 0, wall, 12, 0))
      assert.is_nil(thud.sweep(shape, 0, 0, -1, 0, wall, 12, 0))
      assert.is_nil(thud.sweep(shape, 0, -200, 0, 400, wall, 12, 0))
      assert.is_nil(thud.sweep(shape, 0, 0, 0, 0, wall, 12, 0))
    end)
  end

  it("gives each exact corner to X", function()
    for _, y in ipairs { -20, 20 } do
      holds({ side = "right", t = 0.5 }, thud.sweep(box, -20, y, 20, -y, box, 0, 0))
      holds({ side = "left", t = 0.5 }, thud.sweep(box, 20, y, -20, -y, box, 0, 0))
    end
  end)

  it("misses a corner that it only brushes", function()
    assert.is_nil(thud.sweep(box, -20, 0, 20, -20, box, 0, 0))
    assert.is_nil(thud.sweep(circle(5), -20, 10, 100, 0, circle(5), 0, 0))
  end)

  it("meets a corner with the round of a circle", function()
    holds({ x = -3, y = -4, nx = -0.6, ny = -0.8, px = 0, py = 0 }, thud.sweep(circle(5), -20, -4, 40, 0, box, 0, 0))
    holds({ nx = -R, ny = -R, side = "bottom" }, thud.sweep(circle(5), -20, -20, 40, 40, box, 0, 0))
  end)

  it(
    "takes a speck past the end of a segment",
    function() assert.is_nil(thud.sweep(circle(1.1e-6), 0, 0, 100, 200, segment(50, 10, 60, 10), 0, 0)) end
  )

  it("finds the thinnest things at the greatest speed", function()
    holds({ x = -0.001 }, thud.sweep(circle(0.001), -4e7, 0, 8e7, 0, segment(0, -1, 0, 1), 0, 0))
    holds({ x = -2, nx = -1 }, thud.sweep(circle(1), -4e7, 0, 8e7, 0, circle(1), 0, 0))
    holds({ t = 0.5, nx = -1 }, thud.sweep(segment(0, 0, 0, 5), -10, 0, 20, 0, segment(0, 0, 0, 5), 0, 1))
  end)
end)

describe("the out table of a pair", function()
  it("is refilled, with nothing left from its last use", function()
    local out = {}
    assert.equal(out, thud.collide(box, 0, 0, box, 8, 0, out))
    assert.equal(out, thud.sweep(box, 0, 0, 0, 20, box, 0, 20, out))
    assert.same(thud.sweep(box, 0, 0, 0, 20, box, 0, 20), out)
    thud.collide(box, 0, 0, box, 8, 0, out)
    assert.same(thud.collide(box, 0, 0, box, 8, 0), out)
    assert.is_nil(thud.collide(box, 0, 0, box, 80, 0, out))
  end)

  it(
    "is fresh when none is given",
    function() assert.not_equal(thud.collide(box, 0, 0, box, 8, 0), thud.collide(box, 0, 0, box, 8, 0)) end
  )

  it("saves all garbage", function()
    local out = {}
    support.makesNoGarbage(function()
      thud.collide(box, 0, 0, box, 8, 0, out)
      thud.sweep(box, 0, 0, 0, 20, box, 0, 20, out)
      thud.distance(box, 0, 0, box, 20, 20)
    end)
  end)
end)

describe("a wrong argument to a pair", function()
  it("is named", function()
    for _, call in ipairs { thud.overlaps, thud.touches, thud.collide, thud.distance } do
      raises("shape", call, {}, 0, 0, box, 0, 0)
      raises("ax", call, box, 0 / 0, 0, box, 0, 0)
      raises("ay", call, box, 0, 2e8, box, 0, 0)
      raises("shape", call, box, 0, 0, nil, 0, 0)
      raises("bx", call, box, 0, 0, box, math.huge, 0)
      raises("by", call, box, 0, 0, box, 0)
    end
    raises("dx", thud.sweep, box, 0, 0, 0 / 0, 0, box, 0, 0)
    raises("dy", thud.sweep, box, 0, 0, 0, math.huge, box, 0, 0)
    raises("out", thud.sweep, box, 0, 0, 0, 0, box, 50, 0, 5)
    raises("out", thud.collide, box, 0, 0, box, 50, 0, "table")
  end)
end)
