local newHash = require "determinism.hash"

local function digest(...)
  local hash = newHash()
  hash:add(...)
  return hash:digest()
end

describe("the hash", function()
  it("sees the last bit, the sign, the exponent and the order", function()
    assert.are_not.equal(digest(1), digest(1 + 2 ^ -52))
    assert.are_not.equal(digest(0.1), digest(-0.1))
    assert.are_not.equal(digest(3e-200), digest(6e-200))
    assert.are_not.equal(digest(1, 2), digest(2, 1))
    assert.are_not.equal(digest("ab", "c"), digest("a", "bc"))
  end)

  it("takes an integer as the equal float", function() assert.equal(digest(7), digest(7.0)) end)
end)

describe("a long mixed scene", function()
  it("ends on the golden hash", function()
    local file = assert(io.open("spec/determinism/golden.txt"))
    local golden = file:read("*l")
    file:close()
    assert.equal(golden, require "determinism.scene"(), "if results were meant to change, run `make golden`")
  end)
end)
