local thud = require "thud"
local support = require "support"
local near = support.near
local rect = thud.rect
local R = math.sqrt(0.5)

describe("top-down movement", function()
  it("glides along a 45 degree wall at full speed, but not along one met nearly head-on", function()
    local world = thud.newWorld()
    world:add(thud.polygon { 0, 100, 100, 100, 100, 0 }, 0, 0)
    world:add(rect(10, 100), 210, 0)
    near({ 40 + 10 * R, 40 - 10 * R }, world:add(rect(10, 10), 40, 40, { response = "glide" }):move(10, 0))
    near({ 200, 41 }, world:add(rect(10, 10), 200, 40, { response = "glide" }):move(10, 1))
  end)

  it("is nudged into a doorway that it nearly fits", function()
    local door = { "....", "#.##", "...." }
    near({ 16, 24 }, support.tilemap(door):add(rect(12, 12), 14, 4, { nudge = 3 }):move(0, 20))
    near({ 12, 4 }, support.tilemap(door):add(rect(12, 12), 12, 4, { nudge = 3 }):move(0, 20))
  end)

  it("pushes a crate as far as the wall", function()
    local world = support.tilemap { "....#" }
    local crate = world:add(rect(16, 16), 20, 0, { layer = "crate" })
    local player = world:add(rect(16, 16), 0, 0, { responses = { crate = "push" } })
    near({ 10, 0 }, player:move(10, 0))
    near({ 26, 0 }, crate:getPosition())
    near({ 32, 0 }, player:move(100, 0))
    near({ 48, 0 }, crate:getPosition())
  end)

  it("pushes a row of crates only where crates push crates", function()
    for response, x in pairs { slide = 0, push = 10 } do
      local world = thud.newWorld()
      for i = 1, 2 do
        world:add(rect(16, 16), 16 * i, 0, { layer = "crate", responses = { crate = response } })
      end
      near({ x, 0 }, world:add(rect(16, 16), 0, 0, { responses = { crate = "push" } }):move(10, 0))
    end
  end)

  it("finds where a jump down a ledge lands", function()
    local body = support.tilemap { ".", "v", ".", "." }:add(rect(12, 12), 2, 4)
    near({ 2, 32 }, body:findLanding(0, 48))
    assert.is_nil(body:findLanding(0, 20))
    assert.is_nil(support.tilemap { ".", "#", ".", "." }:add(rect(12, 12), 2, 4):findLanding(0, 48))
  end)
end)
