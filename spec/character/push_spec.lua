local thud = require "thud"
local support = require "support"
local near, lists = support.near, support.lists
local rect = thud.rect
local box = rect(10, 10)

describe("pushing", function()
  local world, player
  before_each(function()
    world = thud.newWorld()
    player = world:add(box, 0, 0, { response = "push" })
  end)

  it("moves the other along the normal only, while the pusher slides", function()
    local crate = world:add(rect(10, 40), 15, -10)
    near({ 10, 4, 1 }, player:move(10, 4))
    near({ 20, -10 }, crate:getPosition())
    lists({ { other = crate, response = "push", side = "right", t = 0.5, overlap = 5 } }, (player:getHits()))
  end)

  it("moves a ball along the line of the centres", function()
    local cue, ball = world:add(thud.circle(5), 100, 0, { response = "push" }), world:add(thud.circle(5), 108, 6)
    cue:move(1, 0)
    near({ 108 + 0.64, 6 + 0.48 }, ball:getPosition())
  end)

  it("moves two crates met together, and goes only as far as the one that is stopped", function()
    local upper, lower = world:add(box, 10, -5), world:add(box, 10, 5)
    near({ 5, 0, 2 }, player:move(5, 0))
    near({ 15, -5 }, upper:getPosition())
    near({ 15, 5 }, lower:getPosition())
    world:add(rect(10, 2), 28, 12, { fixed = true })
    near({ 8, 0 }, player:move(20, 0))
    near({ 18, 5 }, lower:getPosition())
    assert.is_true(player:isBlocked("right"))
  end)

  it("slides along fixed bodies, bounds and tiles", function()
    local post = world:add(rect(10, 100), 10, 0, { fixed = true })
    near({ 0, 5 }, player:move(5, 5))
    near({ 10, 0 }, post:getPosition())
    world:addBounds(-5, -5, 200, 200)
    near({ -5, 10 }, player:move(-20, 5))
    near({ 6, 3 }, support.tilemap { ".#" }:add(box, 0, 0, { response = "push" }):move(20, 3))
  end)

  it("lets the other use its own mask and responses", function()
    local crate = world:add(box, 10, 0, { mask = { except = "fence" }, responses = { water = "cross" } })
    world:add(box, 25, 0, { layer = "fence", fixed = true })
    world:add(box, 20, 0, { layer = "water", fixed = true })
    near({ 10, 0 }, player:move(10, 0))
    near({ 20, 0 }, crate:getPosition())
  end)

  it("sends a crate up a slope", function()
    local crate = world:add(box, 10, 0)
    world:add(thud.polygon { 0, 0, 100, 0, 100, -100 }, 20, 10, { fixed = true })
    near({ 2, 0 }, player:move(4, 0))
    near({ 12, -2 }, crate:getPosition())
  end)

  it("slides a crate over the seams of a floor", function()
    for _, build in pairs(support.builders) do
      for _, method in ipairs { "move", "walk" } do
        world = build { "........", "########" }
        local crate, body = world:add(box, 10, 6), world:add(box, 0, 6, { response = "push" })
        for frame = 1, 50 do
          near({ 2 * frame, 6 }, body[method](body, 2, 1))
          near({ 10 + 2 * frame, 6 }, crate:getPosition())
        end
      end
    end
  end)

  it("closes the gaps in a row, at any speed", function()
    local crates = {}
    for i = 1, 3 do
      crates[i] = world:add(box, 30 * i, 0, { response = "push" })
    end
    world:add(thud.segment(0, -50, 0, 50), 500, 0, { fixed = true })
    near({ 460, 0 }, player:move(1e6, 0))
    for i, crate in ipairs(crates) do
      near({ 460 + 10 * i, 0 }, crate:getPosition())
    end
  end)

  it("moves a chain of 60, and not one of 70", function()
    for length, x in pairs { [60] = 5, [70] = 0 } do
      world:clear()
      local last
      for i = 1, length do
        last = world:add(box, 10 * i, 0, { response = "push" })
      end
      near({ x, 0 }, world:add(box, 0, 0, { response = "push" }):move(5, 0))
      near({ 10 * length + x, 0 }, last:getPosition())
    end
  end)

  it("moves a crate once when two others push it", function()
    world:add(box, 10, -5, { response = "push" })
    world:add(box, 10, 5, { response = "push" })
    local shared = world:add(box, 20, 0)
    near({ 5, 0 }, player:move(5, 0))
    near({ 25, 0 }, shared:getPosition())
  end)

  it("leaves the other's hits as they were", function()
    local floor, crate = world:add(rect(100, 10), 0, 10, { fixed = true }), world:add(box, 10, 0)
    world:add(box, 25, 0, { fixed = true })
    crate:move(0, 1)
    near({ 5, 0 }, player:move(20, 0))
    lists({ { other = floor } }, (crate:getHits()))
    assert.is_true(crate:isBlocked("bottom"))
    assert.is_false(crate:isBlocked("right"))
  end)

  it("moves nothing in a check, or when the filter raises later in the move", function()
    local crate, floor = world:add(rect(10, 30), 10, -10), world:add(rect(10, 10), 10, 25, { fixed = true })
    near({ 20, 0 }, player:check(20, 0))
    assert.has_error(function()
      player:move(20, 20, function(_, other) return other == floor and error("boom") or true end)
    end)
    near({ 10, -10 }, crate:getPosition())
    support.finds({ crate }, world:queryPoint(15, 5))
  end)

  it("makes no garbage", function()
    world:add(box, 10, 0)
    support.makesNoGarbage(function() player:move(1, 0) end)
  end)
end)

describe("a pusher's filter", function()
  it("is asked about each body once", function()
    local world, asked = thud.newWorld(), {}
    world:add(thud.rect(10, 10), 10, 0, { data = "crate" })
    world:add(thud.rect(10, 10), 15, 10, { data = "post", fixed = true })
    local x = world:add(thud.rect(10, 20), 0, 0):move(20, 0, function(_, _, name)
      asked[name] = (asked[name] or 0) + 1
      return "push"
    end)
    assert.same({ 5, { crate = 1, post = 1 } }, { x, asked })
  end)
end)
