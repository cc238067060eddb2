local thud = require "thud"
local support = require "support"
local near = support.near
local rect = thud.rect
local box = rect(12, 12)

for name, build in pairs(support.levels) do
  describe("a nudge among " .. name, function()
    it("shifts a box into a doorway from either side, going any way", function()
      local across, down = { "...", "#.#", "..." }, { ".#.", "...", ".#." }
      for from, to in pairs { [13] = 16, [15.5] = 16, [23] = 20 } do
        near({ to, 32 }, build(across):add(box, from, 2, { nudge = 3 }):move(0, 30))
        near({ to, 4 }, build(across):add(box, from, 34, { nudge = 3 }):move(0, -30))
        near({ 32, to }, build(down):add(box, 2, from, { nudge = 3 }):move(30, 0))
        near({ 4, to }, build(down):add(box, 34, from, { nudge = 3 }):move(-30, 0))
      end
    end)

    it("is off by default, and goes no farther than it is set to", function()
      near({ 15.9, 4 }, build { "...", "#.#" }:add(box, 15.9, 0):move(0, 30))
      near({ 12.9, 4 }, build { "...", "#.#" }:add(box, 12.9, 0, { nudge = 3 }):move(0, 30))
    end)

    it(
      "fits a box into a gap of its own size",
      function() near({ 16, 30 }, build { "...", "#.#" }:add(rect(16, 16), 18, 0, { nudge = 3 }):move(0, 30)) end
    )

    it("does nothing at a seam, or at a gap that is too narrow", function()
      near({ 15, 4 }, build { "...", "###" }:add(box, 15, 0, { nudge = 3 }):move(0, 30))
      near({ 15, 4 }, build { "...", "#.#" }:add(rect(17, 12), 15, 0, { nudge = 3 }):move(0, 30))
    end)

    it("never goes against a diagonal, however that was rounded", function()
      for _, dy in ipairs { -2, -2 - 1e-15, -2 + 1e-15 } do
        near({ 8, 16 }, build { ".#." }:add(box, 6, 16, { nudge = 3 }):move(2, dy))
      end
    end)

    it("keeps a jump that clips a ceiling going", function()
      for _, method in ipairs { "move", "walk" } do
        local body = build { "#.." }:add(box, 14, 20, { nudge = 3 })
        near({ 16, 10 }, body[method](body, 0, -10))
        assert.is_false(body:isBlocked("top"))
        near({ 0, -10 }, body:velocityAfter(0, -10))
      end
    end)

    it("does not tip a walker off the edge that it stands on", function()
      local body = build { "..", "#." }:add(box, 14, 4, { nudge = 3 })
      for _ = 1, 10 do
        near({ 14, 4 }, body:walk(0, 1))
      end
    end)

    it("takes a circle through a doorway, a step at a time", function()
      local body = build { "...", "#.#", "..." }:add(thud.circle(6, 6, 6), 14, 0, { nudge = 3 })
      for _ = 1, 30 do
        body:move(0, 1)
      end
      near({ 16, 30 }, body:getPosition())
    end)

    it(
      "is foreseen by check",
      function() near({ 16, 30 }, build { "...", "#.#" }:add(box, 14, 0, { nudge = 3 }):check(0, 30)) end
    )
  end)
end

describe("a nudge", function()
  it("does not lift a body off a gentle slope", function()
    local world = thud.newWorld()
    world:add(thud.segment(0, 0, 200, -3), 0, 0)
    local body = world:add(box, 0, -12.18, { nudge = 4 })
    body:move(2, 0)
    assert.is_not_nil(body:getTouching("bottom"))
  end)

  it("never shifts a body into another solid", function()
    local world = support.tilemap { "...", "#.." }
    world:add(rect(4, 4), 27, 6)
    near({ 14, 4 }, world:add(box, 14, 4, { nudge = 3 }):move(0, 30))
  end)
end)
