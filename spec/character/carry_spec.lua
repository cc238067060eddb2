local thud = require "thud"
local random = require "random"
local support = require "support"
local near, lists = support.near, support.lists
local rect = thud.rect

for kind, shape in pairs(support.characters) do
  for name, sides in pairs { solid = { "top", "bottom", "left", "right" }, ["one-way"] = { "top" } } do
    describe(("a %s on a %s platform"):format(kind, name), function()
      local world, platform, rider
      before_each(function()
        world = thud.newWorld()
        platform = world:add(rect(40, 8), 0, 8, { sides = sides })
        rider = world:add(shape, 10, 0, { layer = "rider" })
      end)

      it("keeps its place round a circle, walking or not", function()
        for frame = 1, 200 do
          local x, y, crushed = platform:carry(3 * math.cos(frame / 10), 3 * math.sin(frame / 10), "rider")
          assert.is_nil(crushed)
          if frame % 2 == 0 then rider:walk(0, 0.5) end
          near({ x + 10, y - 8 }, rider:getPosition())
        end
      end)

      it("is carried at any speed", function()
        for _, move in ipairs { { 5000, 0 }, { 0, -5000 }, { -300, 9000 } } do
          local x, y = platform:carry(move[1], move[2])
          near({ x + 10, y - 8 }, rider:getPosition())
        end
      end)

      it("is held back by a wall, which the platform goes through", function()
        world:add(rect(10, 100), 25, -50, { fixed = true })
        local x, y, crushed = platform:carry(15, 0, "rider")
        near({ 15, 8 }, x, y)
        assert.is_nil(crushed)
        near({ 17, 0 }, rider:getPosition())
      end)

      it("is left on the floor that the platform sinks through", function()
        world:add(rect(100, 10), -20, 12, { fixed = true })
        assert.is_nil((select(3, platform:carry(0, 30, "rider"))))
        near({ 10, 4 }, rider:getPosition())
      end)

      it("is picked up on the way", function()
        rider:setPosition(10, -20)
        platform:carry(0, -50, "rider")
        near({ 10, -50 }, rider:getPosition())
      end)

      it("is left behind when it is in the air, of another layer, or fixed", function()
        platform:carry(1, 0, "others")
        rider:configure { fixed = true }
        platform:carry(1, 0, "rider")
        near({ 10, 0 }, rider:getPosition())
        rider:configure { fixed = false }
        rider:setPosition(10, -0.01)
        platform:carry(1, 0, "rider")
        near({ 10, -0.01 }, rider:getPosition())
      end)

      it("keeps its own hits", function()
        world:add(rect(10, 100), 25, -95, { fixed = true })
        rider:walk(0, 1)
        platform:carry(15, 0, "rider")
        lists({ { other = platform } }, (rider:getHits()))
        assert.is_true(rider:isBlocked("bottom"))
        assert.is_false(rider:isBlocked("right"))
      end)

      it("stays out of the ceiling", function()
        world:add(rect(100, 10), -20, -30, { fixed = true })
        local _, y, crushed = platform:carry(0, -26, "rider")
        near({ -18, -20 }, y, (select(2, rider:getBounds())))
        if name == "solid" then support.finds({ rider }, crushed, #crushed) end
      end)

      it("makes no garbage", function()
        support.makesNoGarbage(function() platform:carry(1, -1, "rider") end)
      end)
    end)
  end

  describe("a " .. kind .. " beside a platform", function()
    local world, body
    before_each(function()
      world = thud.newWorld()
      body = world:add(shape, 20, 0, { layer = "rider" })
    end)

    it("is shoved, however fast and thin the platform is", function()
      world:add(thud.segment(0, -20, 0, 20), 0, 0):carry(1000, 0, "rider")
      near({ 1000, 0 }, body:getPosition())
    end)

    it("is not dragged by a side or an underside that it only touches", function()
      world:add(rect(10, 40), 10, -20):carry(-5, 3, "rider")
      world:add(rect(40, 10), 0, select(2, body:getBounds()) - 10):carry(5, 0, "rider")
      near({ 20, 0 }, body:getPosition())
    end)

    it("is not shoved by a face that does not block", function()
      world:add(rect(10, 40), 0, -20, { sides = { "top" } }):carry(40, 0, "rider")
      near({ 20, 0 }, body:getPosition())
    end)

    it("is not crushed while it just fits", function()
      world:add(rect(10, 40), 38, -20, { fixed = true })
      local piston = world:add(rect(10, 40), 0, -20)
      assert.is_nil((select(3, piston:carry(20, 0, "rider"))))
      local crushed = select(3, piston:carry(0.01, 0, "rider"))
      support.finds({ body }, crushed, #crushed)
      near({ 30, 0 }, body:getPosition())
    end)
  end)
end

describe("a platform", function()
  local world, platform
  before_each(function()
    world = thud.newWorld()
    platform = world:add(rect(40, 8), 0, 8)
  end)

  it("carries riders that stand side by side, either way", function()
    local riders = {}
    for i = 1, 3 do
      riders[i] = world:add(rect(8, 8), 8 * i, 0)
    end
    for _, dx in ipairs { 5, -12 } do
      local x = platform:carry(dx, 0)
      for i, rider in ipairs(riders) do
        near({ x + 8 * i, 0 }, rider:getPosition())
      end
    end
  end)

  it("lifts a stack without crushing it", function()
    local lower, upper = world:add(rect(8, 8), 8, 0), world:add(rect(8, 8), 8, -8)
    assert.is_nil((select(3, platform:carry(0, -5))))
    near({ 8, -5 }, lower:getPosition())
    near({ 8, -13 }, upper:getPosition())
  end)

  it("carries a heap of round riders without stirring it", function()
    local riders, places = {}, {}
    for i, x in ipairs { 12, 21, 16, 17 } do
      riders[i] = world:add(thud.circle(4), x, -40)
      places[i] = { riders[i]:walk(0, 100) }
    end
    for _, move in ipairs { { 7, 0 }, { -9, -5 }, { 0, -6 }, { 3, 11 } } do
      local x, y = platform:carry(move[1], move[2])
      for i, rider in ipairs(riders) do
        near({ places[i][1] + x, places[i][2] + y - 8 }, rider:getPosition())
      end
    end
  end)

  it("ploughs through a crowd in the open without crushing anyone", function()
    random.rounds(150, function(rng)
      local field = thud.newWorld()
      local plough = field:add(thud.segment(0, 0, 60, -30), 0, 0)
      for _ = 1, 16 do
        local body = field:add(thud.circle(4), rng:number(0, 60), rng:number(-25, 40))
        if not body:fits(body:getPosition()) then body:remove() end
      end
      for _ = 1, 12 do
        assert.is_nil((select(3, plough:carry(0, 5))))
      end
    end)
  end)

  it("carries a rider on its slope", function()
    platform:setShape(thud.polygon { 0, 0, 40, 0, 40, -20 })
    local rider = world:add(rect(8, 8), 12, -10)
    platform:carry(-7, 3)
    near({ 5, -7 }, rider:getPosition())
  end)

  it("lists the crushed in the order they were added", function()
    world:add(rect(100, 10), -20, 30, { fixed = true })
    local first, second = world:add(rect(8, 8), 30, 22), world:add(rect(8, 12), 0, 18)
    local crushed = select(3, platform:carry(0, 10))
    support.finds({ first, second }, crushed, #crushed)
  end)
end)

it("a body that a rider pushes into the platform's way is shoved out of it", function()
  local world = thud.newWorld()
  local platform = world:add(rect(12, 12), 0, 0)
  world:add(thud.circle(6), 6, -6, { layer = "loose" })
  local pushed = world:add(thud.circle(4), 20, -6, { layer = "loose" })
  world:add(thud.circle(4), 38, -8, { fixed = true })
  assert.is_nil((select(3, platform:carry(30, 0, "loose"))))
  assert.is_false(thud.overlaps(platform:getShape(), 30, 0, pushed:getShape(), pushed:getPosition()))
end)

it("a platform that creeps by less than the tolerance still shoves", function()
  local world = thud.newWorld()
  local platform, box = world:add(rect(12, 12), 0, 0), world:add(rect(8, 8), 12, 2)
  for _ = 1, 10 do
    assert.is_nil((select(3, platform:carry(9e-7, 0))))
    assert.is_true(box:fits(box:getPosition()))
  end
end)
