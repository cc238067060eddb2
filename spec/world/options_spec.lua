local core = require "thud.native"
local support = require "support"
local thud = require "thud"

local BOX = thud.rect(8, 8)

local DEFAULTS = {
  layer = "default",
  mask = {},
  angle = 0,
  sensor = false,
  fixed = false,
  sides = { "left", "right", "top", "bottom" },
  ledge = false,
  response = "slide",
  responses = {},
  bounciness = 1,
  cost = 1,
  nudge = 0,
  stepHeight = 0,
  snap = 0,
  up = { 0, -1 },
  pace = 1,
  weight = 1,
}

local CHANGED = {
  data = "mine",
  layer = "hero",
  mask = { "apple", "mango", "zebra" },
  angle = 0.5,
  sensor = true,
  fixed = true,
  sides = { "left", "top" },
  ledge = "down",
  response = "bounce",
  responses = { coin = "cross", crate = "push" },
  bounciness = 0.25,
  cost = 3,
  nudge = 2,
  maxSlope = math.pi / 2,
  stepHeight = 4,
  snap = 5,
  up = { 1, 0 },
  pace = 2,
  weight = 9,
}

describe("getOption", function()
  it("gives the defaults", function()
    local body = thud.newWorld():add(BOX, 0, 0)
    for name, value in pairs(DEFAULTS) do
      assert.same(value, body:getOption(name), name)
    end
    assert.is_nil(body:getOption("data"))
    support.near({ math.rad(50) }, body:getOption("maxSlope"))
  end)

  it("gives what was set, and configure takes it back", function()
    local world = thud.newWorld()
    local body, copy = world:add(BOX, 0, 0, CHANGED), world:add(BOX, 0, 0)
    for name, value in pairs(CHANGED) do
      assert.same(value, body:getOption(name), name)
      copy:configure { [name] = body:getOption(name) }
      assert.same(value, copy:getOption(name), name)
    end
  end)

  it("gives every form of mask", function()
    local world = thud.newWorld()
    local body, friend = world:add(BOX, 0, 0), world:add(BOX, 20, 0)
    local function after(mask)
      body:configure { mask = mask }
      return body:getOption("mask")
    end
    assert.same({ "wall" }, after("wall"))
    assert.same({ "a", "b", "c" }, after { "c", "a", "b" })
    assert.same({ except = { "a" } }, after { except = "a" })
    assert.same({ "b", except = { "a" } }, after { "a", "b", except = "a" })
    assert.same({ "a", except = { "a" } }, after { "a", except = "a" })
    assert.equal(friend, after({ "a", ignore = friend }).ignore)
    friend:remove()
    assert.same({ "a" }, body:getOption("mask"))
  end)

  it("names an option that it does not know", function()
    local body = thud.newWorld():add(BOX, 0, 0)
    assert.error_matches(function() body:getOption("speed") end, "unknown option 'speed'")
  end)
end)

describe("up", function()
  it("is scaled to length 1, from any length but 0", function()
    local body = thud.newWorld():add(BOX, 0, 0, { up = { 3, 4 } })
    support.near({ 0.6, 0.8 }, body:getUp())
    for _, length in ipairs { 1e-300, 1, 1e7 } do
      body:setUp(-4 * length, 3 * length)
      support.near({ -0.8, 0.6 }, body:getUp())
    end
    assert.error_matches(function() body:setUp(0, 0) end, "up must be a direction")
    assert.error_matches(function() body:configure { up = { 1 } } end, "the y of up")
    support.near({ -0.8, 0.6 }, body:getUp())
  end)

  it("is what setUp or configure gave last, for that body alone", function()
    local world = thud.newWorld()
    local body, twin = world:add(BOX, 0, 0), world:add(BOX, 0, 0)
    body:setUp(1, 0)
    body:configure { snap = 2 }
    assert.same({ { 1, 0 }, { 0, -1 } }, { body:getOption("up"), twin:getOption("up") })
    body:configure { up = { 0, -1 } }
    assert.same({ 0, -1 }, { body:getUp() })
  end)

  it("can be set every frame with no garbage and no native memory", function()
    local world, angle = thud.newWorld(), 0
    local body = world:add(BOX, 0, 0)
    body:setUp(1, 0)
    local before = core.nativeBytes(world)
    support.makesNoGarbage(function()
      angle = angle + 0.1
      body:setUp(math.sin(angle), math.cos(angle))
    end)
    assert.equal(before, core.nativeBytes(world))
  end)
end)

describe("options that alternate from body to body", function()
  local function bytesFor(options)
    local world = thud.newWorld()
    for i = 1, 200 do
      world:add(BOX, i * 10, 0, i % 2 == 0 and options or nil)
    end
    return core.nativeBytes(world)
  end

  it("are shared all the same", function()
    local plain = bytesFor {}
    for name, value in pairs(CHANGED) do
      if name ~= "angle" and name ~= "data" then assert.is_true(bytesFor { [name] = value } < plain + 1000, name) end
    end
  end)
end)
