local thud = require "thud"

describe("a polygon with a corner that is all but straight", function()
  it("holds a point on the joint that leads to it", function()
    local points = { -0.0011, 0.045, -0.048, 0.06, 0, -0.064, 0.063, -0.048, 0.063, 0, 0, -0.0011, 0, 0, -2e-9, 0 }
    assert.is_true(thud.polygon(points):contains(0, -0.03255))
  end)

  it("holds a point on the joint that leaves it", function()
    local left = thud.polygon { -0.048, -0.0051, 0, -0.0011, 0, -0.0001, -2e-9, 0 }
    local right = thud.polygon { -2e-9, 0, 0, -0.0001, 0.004, 0 }
    assert.is_true(thud.compound({ left, right }):contains(0, -5e-5))
  end)
end)

it("a crack that is nowhere as wide as the tolerance is a joint, and a wider one is not", function()
  local function holdsCrack(width)
    local above, below = thud.polygon { 0, 0, 0.01, 0, 0, -1 }, thud.polygon { 0, 0, 0.01, width, 0, 1 }
    return thud.compound({ above, below }):contains(1e-4, 0)
  end
  assert.same({ true, false }, { holdsCrack(5e-7), holdsCrack(1e-5) })
end)

it("a point just 1e-6 from a slanted joint is inside", function()
  for i = 1, 50 do
    local halves = { thud.polygon { 0, 0, 90, i, 0, 90 }, thud.polygon { 0, 0, 90, i, 90, -90 } }
    local off = 1e-6 / math.sqrt(90 ^ 2 + i ^ 2)
    for j = 1, 20 do
      assert.is_true(thud.compound(halves):contains(90 * j / 21 - i * off, i * j / 21 + 90 * off))
    end
  end
end)
