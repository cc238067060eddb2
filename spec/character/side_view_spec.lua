local thud = require "thud"
local support = require "support"
local near = support.near
local rect = thud.rect

describe("walking", function()
  local hill = { "........", "...##...", "../##`..", "########" }
  local ramp = { "........", "../##`..", "########" }

  it("stands still on a slope", function()
    local body = support.tilemap(ramp):add(rect(8, 8), 32, 16)
    for _ = 1, 100 do
      near({ 32, 16 }, body:walk(0, 3))
    end
    assert.is_true(body:isBlocked("bottom"))
  end)

  it("keeps its speed and its footing up, over and down a ramp", function()
    local body = support.tilemap(ramp):add(rect(8, 8), 0, 24)
    for frame = 1, 55 do
      local x = frame * 2
      local height = math.max(0, math.min(x + 8 - 32, 16, 96 - x))
      near({ x, 24 - height }, body:walk(2, 0.25))
      assert.is_true(body:isBlocked("bottom"), "airborne at x = " .. x)
      assert.is_false(body:isBlocked("right"))
      near({ 120, 0 }, body:velocityAfter(120, 15))
    end
  end)

  for kind, shape in pairs { circle = thud.circle(4, 4, 4), capsule = thud.capsule(4, -2, 4, 4, 4) } do
    it("takes a " .. kind .. " over that ramp at full speed, on the ground", function()
      local body = support.tilemap(ramp):add(shape, 0, 24)
      for frame = 1, 55 do
        near({ frame * 2 }, body:walk(2, 0.25))
        assert.is_true(body:isBlocked("bottom"), "airborne in frame " .. frame)
      end
      near({ 110, 24 }, body:getPosition())
    end)
  end

  it("stops at the wall above a ramp", function()
    local body = support.tilemap(hill):add(rect(8, 8), 0, 40)
    for _ = 1, 40 do
      body:walk(2, 0.25)
    end
    near({ 40, 24 }, body:getPosition())
    assert.is_true(body:isBlocked("right"))
  end)

  it("leaves the ground when it jumps", function()
    local body = support.tilemap(ramp):add(rect(8, 8), 0, 24, { snap = 8 })
    body:walk(0, 1)
    near({ 1, 21 }, body:walk(1, -3))
  end)

  it("climbs a low step and not a high one", function()
    for step, position in pairs { [4] = { 20, -11 }, [2] = { 12, -8 } } do
      local world = thud.newWorld()
      world:add(rect(100, 10), 0, 0)
      world:add(rect(50, 3), 20, -3)
      near(position, world:add(rect(8, 8), 10, -8, { stepHeight = step }):walk(10, 1))
    end
  end)

  it("drops through one platform and lands on the next", function()
    local body = support.tilemap { ".", "-", ".", "-" }:add(rect(8, 8), 4, 8)
    body:walk(0, 1)
    body:dropThrough()
    for _ = 1, 60 do
      body:walk(0, 1)
    end
    near({ 4, 40 }, body:getPosition())
  end)
end)
