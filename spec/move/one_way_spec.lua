local thud = require "thud"
local support = require "support"
local near, lists = support.near, support.lists
local rect = thud.rect

for name, build in pairs(support.levels) do
  describe("one-way platforms as " .. name, function()
    for kind, shape in pairs(support.movers) do
      it("hold up a " .. kind .. ", over their seams too", function()
        local body = build { ".....", "-----" }:add(shape, 0, -50)
        near({ 0, 4 }, body:move(0, 1000))
        for frame = 1, 60 do
          near({ frame, 4 }, body:move(1, 2))
          assert.is_true(body:isBlocked("bottom"))
        end
      end)

      it("let a " .. kind .. " through from below and from the side, with no hit", function()
        local world = build { ".....", "-----" }
        near({ 10, -20, 0 }, world:add(shape, 10, 40):move(0, -60))
        near({ 100, 18, 0 }, world:add(shape, -20, 18):move(120, 0))
      end)

      it("neither push out nor hold a " .. kind .. " that is partly through", function()
        local body = build { ".....", "-----" }:add(shape, 10, 5)
        near({ 10, 5, 0 }, body:move(0, 0))
        near({ 10, 55, 0 }, body:move(0, 50))
      end)

      it("do not catch a " .. kind .. " that sinks sideways through a row of them", function()
        local body = build { ".....", "-----" }:add(shape, 0, 5)
        for frame = 1, 50 do
          near({ frame, 5 + frame * 0.05, 0 }, body:move(1, 0.05))
        end
      end)

      it("join solid ground with no seam for a " .. kind, function()
        local body = build { ".....", "#-#-#" }:add(shape, 0, 4)
        for frame = 1, 64 do
          near({ frame, 4 }, body:move(1, 1))
        end
      end)
    end

    it(
      "leave the side of a solid beside them in place",
      function() near({ 20, 18 }, build { "...", "--#" }:add(rect(12, 12), 0, 18):move(50, 0)) end
    )

    it(
      "each hold, when stacked",
      function() near({ 2, 4 }, build { "-", "-", "-" }:add(rect(12, 12), 2, 0):move(0, 50)) end
    )

    it("are touched from above only, and are no obstacle to fitting", function()
      local body = build { ".", "-" }:add(rect(12, 12), 2, 4)
      assert.is_not_nil(body:getTouching("bottom"))
      body:setPosition(2, 32)
      assert.is_nil((body:getTouching("top")))
      assert.is_true(body:fits(2, 18))
    end)
  end)
end

describe("a body with sides", function()
  local world
  before_each(function() world = thud.newWorld() end)

  it("blocks on those faces and no others", function()
    local approaches = { top = { 0, 1 }, bottom = { 0, -1 }, left = { 1, 0 }, right = { -1, 0 } }
    for _, shape in ipairs { rect(-5, -5, 10, 10), thud.circle(5) } do
      for face in pairs(approaches) do
        local gate = world:add(shape, 0, 0, { sides = { face } })
        for from, way in pairs(approaches) do
          local body = world:add(thud.circle(1), -20 * way[1], -20 * way[2])
          body:move(40 * way[1], 40 * way[2])
          lists(from == face and { { other = gate, otherSide = face } } or {}, (body:getHits()))
          body:remove()
        end
        gate:remove()
      end
    end
  end)

  it("blocks nobody with none, and everybody again once configured", function()
    local gate, body = world:add(rect(10, 10), 20, 0, { sides = {} }), world:add(rect(10, 10), 0, 0)
    near({ 50, 0 }, body:check(50, 0))
    gate:configure { sides = { "left", "right", "top", "bottom" } }
    near({ 10, 0 }, body:check(50, 0))
    body:setPosition(12, 0)
    near({ 10, 0 }, body:move(0, 0))
  end)

  it("may be a segment or a slope", function()
    world:add(thud.segment(0, 0, 40, 0), 0, 0, { sides = { "top" } })
    world:add(thud.segment(0, 20, 40, 0), 100, 0, { sides = { "top" } })
    for x, y in pairs { [10] = -4, [116] = 6 } do
      local body = world:add(rect(4, 4), x, 50, { response = "stop" })
      near({ x, -50, 0 }, body:move(0, -100))
      near({ x, y, 1 }, body:move(0, 100))
    end
  end)

  it("holds a box that lands exactly on its corner", function()
    world:add(rect(16, 16), 32, 32, { sides = { "top" } })
    near({ 32, 16 }, world:add(rect(16, 16), 0, 0):move(32, 32))
  end)

  it("holds on the lower part of a compound a body that is inside the upper", function()
    world:add(thud.compound { rect(0, 0, 20, 4), rect(0, 10, 20, 4) }, 0, 0, { sides = { "top" } })
    near({ 4, 2 }, world:add(rect(8, 8), 4, -1):move(0, 30))
  end)

  it("as a sensor, reports only those faces", function()
    world:add(rect(10, 10), 20, 0, { sensor = true, sides = { "left" } })
    local body = world:add(rect(10, 10), 0, 0)
    near({ 50, 0, 1 }, body:move(50, 0))
    near({ 0, 0, 0 }, body:move(-50, 0))
  end)
end)
