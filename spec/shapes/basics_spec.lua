local thud = require "thud"
local support = require "support"
local near, holds = support.near, support.holds
local rect, circle = thud.rect, thud.circle
local R = math.sqrt(0.5)

describe("two shapes", function()
  local box = rect(10, 10)

  it("name the side with the smaller overlap", function()
    holds(
      { side = "right", otherSide = "left", nx = -1, ny = 0, overlap = 2, overlapX = 2, overlapY = 8 },
      thud.collide(box, 0, 0, box, 8, 2)
    )
    holds({ side = "left", nx = 1, overlap = 2 }, thud.collide(box, 8, 2, box, 0, 0))
    holds({ side = "top", ny = 1, overlap = 2 }, thud.collide(box, 2, 8, box, 0, 0))
    holds({ side = "bottom", ny = -1, overlap = 2 }, thud.collide(box, 0, 0, box, 2, 8))
  end)

  it("give a tie to the X axis", function()
    holds({ side = "right", overlap = 4 }, thud.collide(box, 0, 0, box, 6, 6))
    holds({ side = "right", overlap = 10 }, thud.collide(box, 0, 0, box, 0, 0))
  end)

  it("measure the way out when one holds the other", function()
    local hit = thud.collide(rect(4, 4), 3, 14, rect(20, 20), 0, 0)
    holds({ side = "top", overlap = 6, overlapX = 7 }, hit)
  end)

  it("touch without overlapping when flush", function()
    assert.is_false(thud.overlaps(box, 0, 0, box, 10, 0))
    assert.is_true(thud.touches(box, 0, 0, box, 10, 0))
    assert.is_false(thud.touches(box, 0, 0, box, 10.01, 0))
  end)

  it("push circles apart along the line between their centres", function()
    holds({ nx = 0.6, ny = 0.8, overlap = 2, side = "top" }, thud.collide(circle(4), 3, 4, circle(3), 0, 0))
    holds({ overlap = 7 }, thud.collide(circle(4), 0, 0, circle(3), 0, 0))
  end)

  it("treat a circle as round at a corner", function()
    assert.is_false(thud.overlaps(circle(5), -4, -4, box, 0, 0))
    holds({ nx = -0.6, ny = -0.8, overlap = 1 }, thud.collide(circle(6), -3, -4, box, 0, 0))
  end)

  it("find a separating axis that is not X or Y", function()
    local diamond = thud.polygon { 0, -10, 10, 0, 0, 10, -10, 0 }
    assert.is_nil(thud.collide(diamond, 0, 0, box, 6, 6))
    holds({ nx = -R, ny = -R, overlap = 2 * R }, thud.collide(diamond, 0, 0, box, 4, 4))
  end)

  it("leave the notch of a concave polygon empty", function()
    local cup = thud.polygon { 0, 0, 10, 0, 10, 20, 30, 20, 30, 0, 40, 0, 40, 30, 0, 30 }
    assert.is_false(thud.overlaps(box, 15, 5, cup, 0, 0))
    holds({ side = "bottom", overlap = 1 }, thud.collide(box, 15, 11, cup, 0, 0))
  end)

  it("can be turned, flipped and joined", function()
    holds(
      { side = "bottom", overlap = 1 },
      thud.collide(box, -5, 1 - 10 - 10 * R, rect(-5, -5, 10, 10):rotated(math.pi / 4), 0, 0)
    )
    near({ -10, 0, 10, 20 }, box:scaled(-1, 2):getBounds())
    local dumbbell = thud.compound { circle(0, 0, 4), circle(20, 0, 4) }
    assert.is_nil(thud.sweep(box, 5, -30, 0, 60, dumbbell, 0, 0))
    holds({ t = 16 / 60, ny = -1 }, thud.sweep(box, 15, -30, 0, 60, dumbbell, 0, 0))
  end)

  it("hold a point only strictly inside", function()
    assert.is_true(box:contains(5, 5))
    assert.is_false(box:contains(10, 5))
  end)

  it(
    "give their distance and nearest points",
    function() near({ 3, 11.8, 12.4, 10, 10 }, thud.distance(circle(2), 13, 14, box, 0, 0)) end
  )
end)
