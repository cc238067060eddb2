local thud = require "thud"
local support = require "support"
local near, holds = support.near, support.holds
local rect, circle = thud.rect, thud.circle

for name, build in pairs(support.builders) do
  describe("moving among " .. name, function()
    local floor = { ("."):rep(60), ("."):rep(60), ("#"):rep(60) }

    it("lands flush and lists both tiles", function()
      local body = build(floor):add(rect(12, 12), 20, 0)
      near({ 23, 20, 2 }, body:move(3, 40))
      for _, hit in ipairs((body:getHits())) do
        holds({ side = "bottom", ny = -1, overlap = 20, t = 0.5, layer = "wall", response = "slide" }, hit)
      end
      assert.same({ "bottom", 20 }, { select(2, body:getHit(1)), (select(3, body:getHit(1))) })
      assert.is_true(body:isBlocked("bottom"))
      assert.is_false(body:isBlocked("right"))
      near({ 3, 0 }, body:velocityAfter(3, 40))
    end)

    for kind, shape in pairs { box = rect(12, 12), circle = circle(6, 6, 6), capsule = thud.capsule(4, 4, 4, 8, 4) } do
      it("carries a " .. kind .. " over seams with no catch or hop", function()
        local body = build(floor):add(shape, 0, 20)
        for frame = 1, 600 do
          near({ frame * 1.3, 20 }, body:move(1.3, 0.5))
          assert.is_false(body:isBlocked("right"))
        end
      end)
    end

    it(
      "does not catch when it lands exactly on a seam",
      function() near({ 32, 16 }, build(floor):add(rect(16, 16), 0, 0):move(32, 32)) end
    )

    it(
      "passes through a gap of its own size",
      function() near({ 16, 100, 0 }, build { "...", "#.#", "#.#" }:add(rect(16, 16), 16, 0):move(0, 100)) end
    )

    it("is lifted out of the floor, not shoved along it", function()
      near({ 102, 20 }, build(floor):add(rect(12, 12), 100, 21):move(2, 0))
      near({ 4.5, 20 }, build(floor):add(rect(12, 12), 4.5, 21):move(0, 0))
    end)

    it(
      "is not teleported out of a place too small for it",
      function()
        near(
          { 15.5, 48 },
          build { "#.#", "#.#", "#.#", "#.#", "#.#", "#.#", "#.#" }:add(rect(17, 12), 15.5, 48):move(0, 0)
        )
      end
    )

    it(
      "ends a bounce in a gap of its own size",
      function() near({ 16, 0 }, build { "#.#" }:add(rect(16, 16), 16, 0, { response = "bounce" }):move(1, 0)) end
    )

    it("bounces once off two bricks met together", function()
      local ball = build { "##" }:add(circle(4), 6, 30, { response = "bounce" })
      near({ 26, 30 }, ball:move(20, -20))
      near({ 20, 20 }, ball:velocityAfter(20, -20))
    end)

    it("stops a ray that runs along a seam, but not one along the surface", function()
      holds({ x = 32, y = 32, nx = 0, ny = -1 }, build(floor):raycast(32, 0, 32, 100))
      assert.is_nil(build(floor):raycast(-10, 32, 200, 32))
    end)

    it("knows the floor is there with no gravity", function()
      local body = build(floor):add(rect(12, 12), 20, 20)
      assert.is_not_nil(body:getTouching("bottom"))
      assert.is_nil(body:getTouching("left"))
    end)
  end)
end
