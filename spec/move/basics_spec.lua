local thud = require "thud"
local support = require "support"
local near, holds = support.near, support.holds
local rect, circle = thud.rect, thud.circle

describe("a move", function()
  local world
  before_each(function() world = thud.newWorld() end)

  it("never tunnels", function()
    world:add(thud.segment(0, -50, 0, 50), 500, 0)
    near({ 499, 0 }, world:add(rect(1, 1), 0, 0, { response = "stop" }):move(1e6, 0))
    near({ 499.5, 20 }, world:add(circle(0.5), 0, 20, { response = "stop" }):move(1e6, 0))
  end)

  it("gives a lone corner to the X axis", function()
    world:add(rect(16, 16), 32, 32)
    local body = world:add(rect(16, 16), 0, 0)
    near({ 16, 32 }, body:move(32, 32))
    holds({ side = "right" }, body:getHits()[1])
  end)

  it("bounces as often as it takes", function()
    world:addBounds(0, 0, 10, 10)
    local ball = world:add(rect(2, 2), 4, 4, { response = "bounce" })
    near({ 3, 4, 3 }, ball:move(25, 0))
    near({ -25, 0 }, ball:velocityAfter(25, 0))
  end)

  it("slides right and up along a 45 degree wall", function()
    world:add(thud.polygon { 0, 100, 100, 100, 100, 0 }, 0, 0)
    near({ 45, 35 }, world:add(rect(10, 10), 40, 40):move(10, 0))
  end)

  it("meets a body turned about its position", function()
    world:add(rect(40, 4), 50, 0, { angle = math.pi / 2 })
    near({ 36, 20 }, world:add(rect(10, 10), 0, 20):move(100, 0))
  end)

  it("comes to rest in a wedge", function()
    world:add(thud.chain { 0, 0, 30, 40, 60, 0 }, 0, 0)
    local ball = world:add(circle(6), 25, 0)
    for _ = 1, 30 do
      ball:move(0, 5)
    end
    for _ = 1, 100 do
      near({ 30, 30 }, ball:move(0.1, 5))
    end
  end)

  it("lists the sensors it crosses, in order", function()
    world:add(rect(4, 4), 60, 0, { sensor = true, data = "far" })
    world:add(rect(4, 4), 30, 0, { sensor = true, data = "near" })
    local body = world:add(rect(10, 10), 0, 0)
    near({ 100, 0, 2 }, body:move(100, 0))
    local hits = body:getHits()
    holds({ data = "near", t = 0.2, response = "cross", side = "right" }, hits[1])
    holds({ data = "far", t = 0.5 }, hits[2])
  end)

  it("follows masks, responses by layer and filters", function()
    world:add(rect(10, 10), 20, 0, { layer = "ghost" })
    world:add(rect(10, 10), 40, 0, { layer = "coin" })
    world:add(rect(10, 10), 60, 0, { layer = "door", data = { open = true } })
    world:add(rect(10, 10), 80, 0, { layer = "wall" })
    local body = world:add(rect(10, 10), 0, 0, { mask = { "coin", "door", "wall" }, responses = { coin = "cross" } })
    near({ 50, 0 }, body:check(100, 0))
    near({ 0, 0 }, body:getPosition())
    near({ 70, 0, 2 }, body:move(100, 0, function(_, _, data) return not (data and data.open) end))
  end)

  it("changes nothing when its filter raises or changes the world", function()
    local wall, body = world:add(rect(10, 10), 20, 0), world:add(rect(10, 10), 0, 0)
    assert.has_error(function()
      body:move(50, 0, function() error("boom") end)
    end)
    assert.has_error(function()
      body:move(50, 0, function() wall:remove() end)
    end)
    near({ 0, 0 }, body:getPosition())
    near({ 10, 0 }, body:move(50, 0))
  end)

  it("makes no garbage", function()
    local body, out = support.tilemap { ("#"):rep(300) }:add(rect(12, 12), 0, -12), {}
    local function frames()
      for _ = 1, 2000 do
        body:move(1, 1)
        body:getHits(out)
      end
    end
    frames()
    collectgarbage("stop")
    local before = collectgarbage("count")
    frames()
    local grown = collectgarbage("count") - before
    collectgarbage("restart")
    assert.is_true(grown < 8, grown .. " KiB")
  end)
end)

it("a body that runs head-on into a circle stays where it stopped", function()
  local world = thud.newWorld()
  world:add(thud.circle(8), 24, 52)
  local body = world:add(thud.rect(8, 8), 62.4, 80.8)
  for _ = 1, 50 do
    near({ 30.4, 56.8 }, body:move(-32, -24))
  end
end)
