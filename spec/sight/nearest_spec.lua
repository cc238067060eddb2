local support = require "support"
local thud = require "thud"

describe("nearest", function()
  local world
  before_each(function() world = thud.newWorld() end)

  it("measures to the shape, within the range and the mask", function()
    local rat = world:add(thud.circle(2), 30, 0, { layer = "enemy" })
    local snake = world:add(thud.rect(500, 4), -520, -2, { layer = "enemy" })
    world:add(thud.circle(2), 5, 0, { layer = "coin" })
    assert.equal(snake, (world:nearest(0, 0, nil, "enemy")))
    support.near({ 20, -20, 0 }, select(2, world:nearest(0, 0, nil, "enemy")))
    assert.equal(rat, (world:nearest(0, 0, 100, { "enemy", ignore = snake })))
    assert.is_nil(world:nearest(0, 0, 19, "enemy"))
    assert.equal(snake, (world:nearest(0, 0, 20, "enemy")))
  end)

  it("finds nothing in an empty world, or on a layer that nothing has", function()
    assert.is_nil(world:nearest(0, 0))
    world:add(thud.circle(2), 5, 0)
    assert.is_nil(world:nearest(0, 0, nil, "ghost"))
  end)

  it("gives 0 and the point itself from inside, and the older of two that hold it", function()
    local older = world:add(thud.capsule(0, 0, 9, 0, 2), 0, 1)
    world:add(thud.rect(-50, -50, 100, 100), 0, 0)
    assert.same({ older, 0, 3, 0 }, { world:nearest(3, 0, 0) })
  end)

  it("gives the older of bodies that are as near, wherever they are filed", function()
    local bodies = {}
    for i = 1, 400 do
      bodies[i] = world:add(thud.rect(4, 4), (400 - i) % 20 * 10, math.floor((400 - i) / 20) * 10)
    end
    for i = 1, 19 do
      assert.equal(bodies[400 - 21 * i], (world:nearest(10 * i - 3, 10 * i - 3)))
    end
  end)

  it("finds sensors, and follows bodies that were placed or removed", function()
    local coin, far = world:add(thud.circle(1), 9, 0, { sensor = true }), world:add(thud.circle(1), 1e8, -1e8)
    assert.equal(coin, (world:nearest(0, 0)))
    far:setPosition(0, 4)
    assert.same({ far, 3, 0, 3 }, { world:nearest(0, 0) })
    far:remove()
    assert.equal(coin, (world:nearest(-1e8, 1e8)))
  end)

  it("measures to the tiles of a map that the mask holds", function()
    local level, map = support.tilemap { "#......o", "........", "/......." }
    assert.same({ map, 5, 16, 16 }, { level:nearest(19, 20) })
    assert.same({ map, 93, 112, 8 }, { level:nearest(19, 8, nil, "coin") })
    support.near({ math.sqrt(32), 8, 40 }, select(2, level:nearest(4, 36)))
    assert.same({ map, 1e6, 0, 8 }, { level:nearest(-1e6, 8) })
    assert.is_nil(level:nearest(19, 8, nil, "water"))
    assert.is_nil(level:nearest(19, 8, 92, "coin"))
  end)

  it("measures to the walls of bounds, and to the solid outside of a map", function()
    local bounds = world:addBounds(0, 0, 100, 50)
    assert.same({ bounds, 10, 100, 20 }, { world:nearest(90, 20) })
    assert.same({ bounds, 0, 190, 20 }, { world:nearest(190, 20) })
    bounds:remove()
    local map = world:addTilemap { tileSize = 160, rows = { "...", "...", "..." }, tiles = {}, outside = true }
    assert.same({ map, 200, 240, 0 }, { world:nearest(240, 200) })
  end)

  it("names a wrong argument", function()
    support.raises("range", world.nearest, world, 0, 0, -1)
    support.raises("range", world.nearest, world, 0, 0, "enemy")
    support.raises("y", world.nearest, world, 0)
  end)

  it("makes no garbage", function()
    local level = support.tilemap { "#..", "..#" }
    level:add(thud.circle(3), 24, 8)
    support.makesNoGarbage(function() level:nearest(20, 20) end)
  end)
end)
