local thud = require "thud"
local support = require "support"
local near = support.near
local rect = thud.rect
local box = rect(12, 12)

describe("a ledge", function()
  local WAYS = { down = { 0, 1 }, up = { 0, -1 }, left = { -1, 0 }, right = { 1, 0 } }

  for ledge in pairs(WAYS) do
    it(("set to %s blocks every move, and is jumped only that way"):format(ledge), function()
      for direction, way in pairs(WAYS) do
        local world = thud.newWorld()
        world:add(rect(-8, -8, 16, 16), 0, 0, { ledge = ledge })
        local body = world:add(thud.circle(4), -20 * way[1], -20 * way[2])
        near({ -12 * way[1], -12 * way[2], 1 }, body:check(50 * way[1], 50 * way[2]))
        if direction == ledge then
          near({ 12 * way[1], 12 * way[2] }, body:findLanding(50 * way[1], 50 * way[2]))
        else
          assert.is_nil((body:findLanding(50 * way[1], 50 * way[2])))
        end
        near({ -20 * way[1], -20 * way[2] }, body:getPosition())
      end
    end)
  end
end)

for name, build in pairs(support.levels) do
  describe("a landing among " .. name, function()
    it(
      "lies past a ledge several tiles deep and wide",
      function() near({ 10, 48 }, build { "..", "vv", "vv", ".." }:add(box, 10, 4):findLanding(0, 100)) end
    )

    it("is the first place with room, before a second ledge", function()
      near({ 2, 32 }, build { ".", "v", ".", "v", "." }:add(box, 2, 4):findLanding(0, 100))
      near({ 2, 64 }, build { ".", "v", ".", "v", "." }:add(rect(12, 20), 2, -4):findLanding(0, 100))
    end)

    it("may be at the very end of the line, and may be a tight fit", function()
      near({ 2, 32 }, build { ".", "v", "." }:add(box, 2, 4):findLanding(0, 28))
      near({ 0, 32 }, build { ".", "v", ".", "#" }:add(rect(16, 16), 0, 0):findLanding(0, 100))
    end)

    it(
      "follows a slanted line",
      function() near({ 9, 32 }, build { "...", "vvv", "..." }:add(box, 2, 4):findLanding(10, 40)) end
    )

    it("is not found with a wall before, beside or right after the ledge, or with no ledge", function()
      local levels = { { "..", "##", "vv", ".." }, { "..", "v#", ".." }, { "..", "vv", "##", ".." }, { ".." } }
      for _, rows in ipairs(levels) do
        assert.is_nil((build(rows):add(box, 10, 4):findLanding(0, 100)))
      end
    end)

    it("may be in water, but not on another body", function()
      local world = build { ".", "v", "~" }
      local body = world:add(box, 2, 4)
      near({ 2, 32 }, body:findLanding(0, 100))
      world:add(box, 2, 34)
      assert.is_nil((body:findLanding(0, 100)))
    end)
  end)
end
