local thud = require "thud"
local support = require "support"
local near, holds = support.near, support.holds
local rect = thud.rect

describe("reactions", function()
  local function recorder(options)
    local log = {}
    options = options or {}
    for _, event in ipairs { "enter", "stay", "exit" } do
      options[event] = function() log[#log + 1] = event end
    end
    return options, function() return table.concat(log, " ") end
  end

  it("enter, stay and exit", function()
    local world = thud.newWorld()
    world:add(rect(10, 10), 20, 0, { sensor = true, layer = "zone" })
    local body = world:add(rect(4, 4), 0, 0, { layer = "player" })
    local handlers, log = recorder()
    world:on("player", "zone", handlers)
    for _, x in ipairs { 0, 22, 24, 50, 60 } do
      body:setPosition(x, 0)
      world:dispatch()
    end
    assert.equal("enter stay exit", log())
  end)

  it("fire for a trigger crossed within one frame", function()
    local world = thud.newWorld()
    world:add(rect(1, 10), 20, 0, { sensor = true, layer = "zone" })
    local handlers, log = recorder()
    world:on("player", "zone", handlers)
    world:add(rect(4, 4), 0, 0, { layer = "player" }):move(500, 0)
    world:dispatch()
    world:dispatch()
    assert.equal("enter exit", log())
  end)

  it("match by property and by side", function()
    local world = thud.newWorld()
    world:add(rect(16, 16), 0, 0, { data = { class = "sign", text = "north" } })
    local body, read = world:add(rect(8, 8), 30, 4, { layer = "player" }), {}
    world:on(body, { class = "sign" }, { side = "top", enter = function(_, hit) read[#read + 1] = hit.data.text end })
    body:move(-20, 0)
    world:dispatch()
    assert.same({}, read)
    body:setPosition(4, 30)
    body:move(0, -20)
    world:dispatch()
    assert.same({ "north" }, read)
  end)

  it("wait for the centre to be over a pit", function()
    local world = support.tilemap { ".~" }
    local body = world:add(rect(8, 8), 0, 4, { layer = "player" })
    local handlers, log = recorder { when = "center" }
    world:on("player", "water", handlers)
    body:move(11, 0)
    world:dispatch()
    assert.equal("", log())
    body:move(2, 0)
    world:dispatch()
    assert.equal("enter", log())
  end)

  it("treat a lake as one area, and coins one by one", function()
    local world, map = support.tilemap { ".~~~.oo." }
    local body, score, splashes = world:add(rect(8, 8), 0, 4, { layer = "player" }), 0, 0
    world:on("player", "water", { group = true, enter = function() splashes = splashes + 1 end })
    world:on("player", "coin", {
      enter = function(_, hit)
        holds({ other = map, row = 1 }, hit)
        score = score + hit.data.value
        world:removeHit(hit)
      end,
    })
    for _ = 1, 60 do
      body:move(2, 0)
      world:dispatch()
    end
    assert.same({ 1, 10 }, { splashes, score })
  end)

  it("let one bullet kill only one of two enemies", function()
    local world, kills = thud.newWorld(), 0
    for i = 1, 2 do
      world:add(rect(8, 8), 20 * i, 0, { layer = "enemy" })
    end
    world:on("bullet", "enemy", {
      enter = function(bullet, hit)
        near({ 20, 0 }, hit.other:getPosition())
        bullet:remove()
        hit.other:remove()
        kills = kills + 1
      end,
    })
    world:add(rect(2, 2), 0, 3, { layer = "bullet", sensor = true }):move(100, 0)
    world:dispatch()
    assert.equal(1, kills)
  end)
end)
