local thud = require "thud"
local support = require "support"
local near = support.near
local rect = thud.rect

describe("a moving platform", function()
  it("carries its rider every way", function()
    local world = thud.newWorld()
    local platform = world:add(rect(40, 8), 0, 50, { sides = { "top" } })
    local rider = world:add(rect(8, 8), 10, 42, { layer = "player" })
    for _, move in ipairs { { 5, 0 }, { 0, -20 }, { -3, 30 } } do
      platform:carry(move[1], move[2], "player")
    end
    near({ 12, 52 }, rider:getPosition())
  end)

  it("shoves a body and reports it crushed against a wall", function()
    local world = support.tilemap { "...#" }
    local piston = world:add(rect(16, 16), 0, 0)
    local body = world:add(rect(8, 8), 20, 4, { layer = "player" })
    assert.is_nil((select(3, piston:carry(20, 0, "player"))))
    near({ 36, 4 }, body:getPosition())
    local x, _, crushed = piston:carry(10, 0, "player")
    assert.is_true(x == 30 and #crushed == 1 and crushed[1] == body)
    near({ 40, 4 }, body:getPosition())
  end)
end)
