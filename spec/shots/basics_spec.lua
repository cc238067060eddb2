local thud = require "thud"
local near = require("support").near

describe("shots", function()
  local function range()
    local world = thud.newWorld()
    local wall = world:add(thud.rect(1, 200), 100, -100, { layer = "wall", data = "wall" })
    local bat = world:add(thud.circle(5), 50, 0, { layer = "enemy", sensor = true, data = "bat" })
    return world, wall, bat
  end

  it("stop at a thin wall at any speed, and pass a sensor on the way", function()
    local world, wall, bat = range()
    local shots = world:newShots { radius = 2 }
    shots:add(0, 0, 6e5, 0, nil, "arrow")
    assert.equal(2, shots:update(1 / 60))
    assert.same(
      { "arrow", bat, "bat" },
      { (shots:getHit(1)), (select(2, shots:getHit(1))), (select(3, shots:getHit(1))) }
    )
    assert.equal(wall, (select(2, shots:getHit(2))))
    near({ 98, 0, -1, 0 }, select(4, shots:getHit(2)))
    assert.equal(0, shots:getCount())
  end)

  it("stop at a sensor whose layer is named, also when fired from inside it", function()
    local shots = range():newShots { responses = { enemy = "stop" } }
    shots:add(0, 0, 600, 0)
    shots:add(51, 0, 600, 0)
    assert.equal(2, shots:update(1))
    near({ 45, 0 }, select(4, shots:getHit(1)))
    near({ 51, 0 }, select(4, shots:getHit(2)))
  end)

  it("list what they pierce once", function()
    local shots, hits = range():newShots { mask = "enemy" }, 0
    shots:add(0, 0, 60, 0)
    for _ = 1, 120 do
      hits = hits + shots:update(1 / 60)
    end
    assert.equal(1, hits)
  end)

  it("bounce, and expire", function()
    local shots = range():newShots { radius = 2, mask = "wall", response = "bounce" }
    shots:add(90, 0, 20, 5, 1.5)
    assert.equal(1, shots:update(1))
    near({ 86, 5, -20, 5 }, shots:get(1))
    shots:update(1)
    assert.equal(0, shots:getCount())
  end)

  it("are cleared by a bomb, and listed for drawing", function()
    local shots = thud.newWorld():newShots {}
    for x = 10, 50, 10 do
      shots:add(x, 0, 0, 0)
    end
    assert.equal(3, shots:removeIn(thud.circle(15), 30, 0))
    assert.same({ { 10, 0, 50, 0 }, 2 }, { shots:getPositions() })
  end)
end)
