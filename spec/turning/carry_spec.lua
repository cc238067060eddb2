local support = require "support"
local thud = require "thud"
local near, raises = support.near, support.raises

local PI, PLANK, ACTOR = math.pi, thud.rect(-60, 0, 120, 8), { layer = "actor" }
local BOX = thud.rect(-4, -8, 8, 8)

--- How far along a plank through the origin a point is.
local function along(plank, x, y) return x * math.cos(plank:getAngle()) + y * math.sin(plank:getAngle()) end

describe("a platform that turns", function()
  local feet = { box = BOX, circle = thud.circle(0, -4, 4), capsule = thud.capsule(0, -20, 0, -4, 4) }
  for name, shape in pairs(feet) do
    for _, rate in ipairs { 8, 60, 240 } do
      it(("keeps the feet of a %s on one spot, at %d frames a second"):format(name, rate), function()
        local world = thud.newWorld()
        local plank, rider = world:add(PLANK, 0, 0), world:add(shape, -45, 0, ACTOR)
        for frame = 1, 3 * rate do
          rider:walk(0, 15 / rate)
          assert.is_nil((select(3, plank:carry(0, 0, "actor", 0.6 * math.sin(frame / rate * 4) - plank:getAngle()))))
          assert.equal(plank, (rider:getGround()))
          assert.near(-45, along(plank, rider:getPosition()), 1e-4)
        end
      end)

      it(("keeps a %s on a round surface, at %d frames a second"):format(name, rate), function()
        local world = thud.newWorld()
        local log, rider = world:add(thud.circle(100), 0, 0), world:add(shape, 0, -100, ACTOR)
        for _ = 1, rate do
          assert.is_nil((select(3, log:carry(20 / rate, 0, "actor", 0.5 / rate))))
          assert.equal(log, (rider:getGround()))
        end
        assert.near(20 + 100 * math.sin(0.5), rider:getPosition(), 4)
      end)

      it(("keeps a %s that overhangs its end, at %d frames a second"):format(name, rate), function()
        for _, angle in ipairs { -0.3, 0.3 } do
          local world = thud.newWorld()
          local plank, rider = world:add(PLANK, 0, 0), world:add(shape, 59.5, 0, ACTOR)
          for _ = 1, rate do
            assert.is_nil((select(3, plank:carry(0, 0, "actor", angle / rate))))
            assert.equal(plank, (rider:getGround()))
          end
        end
      end)
    end
  end

  local planks = {
    ["overhangs its end"] = { PLANK, 58, 61, -57 },
    ["stands on a seam"] = { thud.chain { -60, 0, 30, 0, 60, 0 }, 28, 31 },
    ["stands on a joint"] = { thud.compound { thud.rect(-60, 0, 90, 8), thud.rect(30, 0, 30, 8) }, 28, 31 },
  }
  for place, case in pairs(planks) do
    it(("brings a box that %s back to the same place, however it has rocked"):format(place), function()
      for i = 2, #case do
        for _, rate in ipairs { 4, 20, 240 } do
          local world = thud.newWorld()
          local plank, rider = world:add(case[1], 0, 0), world:add(BOX, case[i], 0, ACTOR)
          for frame = 1, rate == 20 and 800 or 3 * rate do
            if rate == 20 then rider:walk(0, 1) end
            plank:carry(0, 0, "actor", 0.5 * math.sin(frame / rate * 6) - plank:getAngle())
            assert.equal(plank, (rider:getGround()))
          end
          plank:carry(0, 0, "actor", -plank:getAngle())
          assert.near(case[i], (rider:getPosition()), 1e-5)
        end
      end
    end)
  end

  it("takes a walker whose up follows the ground right round a planet", function()
    local world = thud.newWorld()
    local planet, walker = world:add(thud.circle(100), 0, 0), world:add(thud.circle(5), 0, -105, ACTOR)
    for _ = 1, 60 do
      planet:carry(0, 0, "actor", PI / 40)
      walker:setUp(select(3, walker:getGround()))
      walker:walk(0, 0)
    end
    near({ -105, 0 }, walker:getPosition())
  end)

  it("does not take up again a rider that has dropped off, when its ground comes full circle", function()
    local function placeAfter(angle)
      local world = thud.newWorld()
      local log, rider = world:add(thud.circle(30), 0, 0), world:add(feet.circle, 0, -30, ACTOR)
      log:carry(0, 0, "actor", angle)
      return rider:getPosition()
    end
    near({ placeAfter(PI) }, placeAfter(2 * PI))
  end)

  it("takes a stack round as one, while it travels", function()
    local world = thud.newWorld()
    local plank = world:add(PLANK, 0, 0)
    local low, high = world:add(BOX, 40, 0, ACTOR), world:add(BOX, 42, -8, ACTOR)
    near({ 100, -30 }, plank:carry(100, -30, "actor", 0.5))
    local x, y = low:getPosition()
    near({ 40 }, along(plank, x - 100, y + 30))
    near({ x + 2, y - 8 }, high:getPosition())
    assert.equal(plank, (low:getGround()))
  end)

  it("does not bring riders that stand side by side into each other", function()
    local world, riders = thud.newWorld(), {}
    local plank = world:add(PLANK, 0, 0)
    for i = 1, 5 do
      riders[i] = world:add(BOX, 8 * i - 20, 0, ACTOR)
    end
    for _ = 1, 20 do
      assert.is_nil((select(3, plank:carry(0, 0, "actor", 0.02))))
      for _, rider in ipairs(riders) do
        assert.is_true(rider:fits(rider:getPosition()))
      end
    end
  end)

  it("rolls a rider off a log", function()
    local world = thud.newWorld()
    local log, rider = world:add(thud.circle(30), 0, 0), world:add(BOX, 0, -30, ACTOR)
    log:carry(0, 0, "actor", 0.05)
    assert.near(1.5, (rider:getPosition()), 0.01)
    assert.is_true(rider:fits(rider:getPosition()))
  end)

  it("sweeps what is in its arc ahead of it, however fast", function()
    local world = thud.newWorld()
    local arm, ball = world:add(thud.segment(0, 0, 60, 0), 0, 0), world:add(thud.circle(2), 0, 20, ACTOR)
    assert.is_nil((select(3, arm:carry(0, 0, "actor", PI))))
    local x, y = ball:getPosition()
    assert.is_true(x < -19)
    near({ -2 }, y)
  end)

  it("reports what it crushes on the way, once", function()
    local world = thud.newWorld()
    world:add(thud.rect(200, 10), -100, 40, { fixed = true })
    world:add(thud.rect(10, 100), 14, -50, { fixed = true })
    world:add(thud.rect(10, 100), 32, -50, { fixed = true })
    local arm, victim = world:add(thud.rect(0, -1, 60, 2), 0, 0), world:add(BOX, 28, 40, ACTOR)
    assert.same({ victim }, (select(3, arm:carry(0, 0, "actor", 3))))
    near({ 28, 40 }, victim:getPosition())
    near({ 3 }, arm:getAngle())
  end)

  it("lets a one-way plank swing down through a body, and lifts it on the way up", function()
    local world = thud.newWorld()
    local plank, body = world:add(PLANK, 0, 0, { sides = { "top" } }), world:add(thud.circle(2), 40, 12, ACTOR)
    plank:carry(0, 0, "actor", 0.6)
    near({ 40, 12 }, body:getPosition())
    plank:carry(0, 0, "actor", -0.6)
    near({ -2 }, select(2, body:getPosition()))
  end)

  it("takes riders round on its children", function()
    local world = thud.newWorld()
    local hub, cabin = world:add(thud.circle(2), 0, 0, { sensor = true }), world:add(thud.rect(-10, 0, 20, 4), 0, 0)
    cabin:attach(hub, 50, 0)
    local rider = world:add(BOX, 50, 0, ACTOR)
    hub:carry(0, 0, "actor", -0.3)
    near({ 50 }, along(hub, rider:getPosition()))
    assert.equal(cabin, (rider:getGround()))
  end)

  it("changes nothing if a rider would leave the range", function()
    local world = thud.newWorld()
    local plank = world:add(PLANK, 1e8 - 50, 0)
    world:add(BOX, 1e8 - 10, 0, ACTOR)
    raises("1e8", plank.carry, plank, 40, 0, "actor", 0.3)
    near({ 0, 1e8 - 50, 0 }, plank:getAngle(), plank:getPosition())
  end)
end)

describe("a family that carries", function()
  it("shoves with its solid children, and not with its sensors", function()
    local world = thud.newWorld()
    local engine, ram, lamp = world:add(BOX, 0, 0), world:add(BOX, 0, 0), world:add(BOX, 0, 0, { sensor = true })
    ram:attach(engine, 20, 0)
    lamp:attach(engine, 40, 0)
    local crate = world:add(BOX, 60, 0, ACTOR)
    engine:carry(50, 0)
    near({ 78, 0 }, crate:getPosition())
  end)

  it("carries a rider's children, and who stands on those", function()
    local world = thud.newWorld()
    local lift, waiter, tray = world:add(PLANK, 0, 0), world:add(BOX, 0, 0, ACTOR), world:add(BOX, 0, 0, ACTOR)
    tray:attach(waiter, 20, -20)
    local glass = world:add(BOX, 20, -28, ACTOR)
    assert.is_nil((select(3, lift:carry(10, -50, "actor"))))
    near({ 30, -70 }, tray:getPosition())
    near({ 30, -78 }, glass:getPosition())
  end)
end)

describe("a tile map that carries", function()
  local ROWS = { "#.o.#", "#####" }

  it("shoves with its tiles, crushes, and brings its children", function()
    local world, ship = support.tilemap(ROWS)
    local cannon, swimmer = world:add(BOX, 0, 0), world:add(BOX, 100, 30, ACTOR)
    cannon:attach(ship, 8, 0)
    world:add(thud.rect(10, 100), 150, -50, { fixed = true })
    assert.is_nil((select(3, ship:carry(40, 0, "actor"))))
    near({ 124, 30 }, swimmer:getPosition())
    near({ 48, 0 }, cannon:getPosition())
    assert.same({ swimmer }, (select(3, ship:carry(25, 0, "actor"))))
    raises("da", ship.carry, ship, 0, 0, "actor", 0.1)
  end)

  it("shows rules the tiles that pass a body, and none that travel with it", function()
    local world, ship = support.tilemap(ROWS)
    local seen = {}
    world:add(BOX, 22, 16, { layer = "actor", data = "sailor" })
    world:add(BOX, 150, 12, { layer = "gull", data = "gull" })
    for _, when in ipairs { "touch", "center" } do
      world:on(
        { "actor", "gull" },
        "coin",
        { when = when, enter = function(body) table.insert(seen, body:getData()) end }
      )
    end
    ship:carry(300, 0, "actor")
    world:dispatch()
    assert.same({ "gull", "gull" }, seen)
  end)
end)
