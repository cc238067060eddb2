local support = require "support"
local thud = require "thud"
local near, raises = support.near, support.raises

local PI, BOX = math.pi, thud.rect(8, 8)

local function counter(world, subject, target, rule)
  local counts = { enter = 0, exit = 0 }
  rule = rule or {}
  function rule.enter() counts.enter = counts.enter + 1 end
  function rule.exit() counts.exit = counts.exit + 1 end
  world:on(subject, target, rule)
  return counts
end

describe("a child", function()
  local world, tank, turret, gun
  before_each(function()
    world = thud.newWorld()
    tank = world:add(thud.rect(-8, -8, 16, 16), 100, 0, { layer = "tank" })
    turret = world:add(thud.circle(4), 0, 0, { layer = "part" })
    gun = world:add(thud.rect(0, -1, 12, 2), 0, 0, { layer = "part", data = "gun" })
    gun:attach(turret, 3, 0)
    turret:attach(tank, 2, 0)
  end)

  it("follows every way of moving its parent, as do its own children", function()
    local pusher = world:add(BOX, 0, 0, { response = "push" })
    for _, change in ipairs {
      function() tank:move(10, 20) end,
      function() tank:walk(-10, -20) end,
      function() tank:carry(5, 0) end,
      function() pusher:move(150, 0) end,
      function() tank:setPosition(-50, 0) end,
      function()
        world:add(BOX, -59, -4, { fixed = true })
        tank:separate()
      end,
      function()
        world:add(BOX, -45, -12)
        world:separate()
      end,
    } do
      local fromX, fromY = tank:getPosition()
      change()
      local x, y = tank:getPosition()
      assert.is_true(x ~= fromX or y ~= fromY)
      near({ x + 5, y }, gun:getPosition())
      assert.equal(gun, world:queryPoint(x + 16, y)[1])
    end
  end)

  it("follows every way of turning its parent", function()
    for quarters, change in ipairs {
      function() tank:turn(PI / 2) end,
      function() tank:setAngle(PI) end,
      function() tank:carry(0, 0, nil, PI / 2) end,
      function() tank:configure { angle = 2 * PI } end,
    } do
      change()
      local angle = quarters * PI / 2
      near({ angle, 100 + 5 * math.cos(angle), 5 * math.sin(angle) }, gun:getAngle(), gun:getPosition())
      assert.equal(gun, world:queryPoint(100 + 16 * math.cos(angle), 16 * math.sin(angle))[1])
    end
  end)

  it("counts its angle from its parent's, and keeps that through other changes", function()
    tank:setAngle(1)
    turret:setAngle(0.5)
    near({ 1.5, 1.5 }, turret:getAngle(), gun:getAngle())
    turret:setShape(BOX)
    turret:configure { layer = "other" }
    turret:attach(tank, 0, 7)
    near({ 1.5, 100 - 7 * math.sin(1), 7 * math.cos(1) }, turret:getAngle(), turret:getPosition())
    turret:configure { angle = turret:getOption("angle") }
    near({ 1.5 }, turret:getAngle())
    local flag = world:add(BOX, 0, 0, { angle = 0.25 })
    flag:attach(tank, 0, 0)
    near({ 1.25 }, flag:getAngle())
  end)

  it("stays where it is when it is detached, with its own children", function()
    tank:setAngle(PI / 2)
    assert.equal(tank, turret:getParent())
    turret:detach()
    turret:detach()
    assert.is_nil(turret:getParent())
    tank:setPosition(0, 0)
    near({ PI / 2, 100, 2 }, turret:getAngle(), turret:getPosition())
    turret:move(1, 0)
    near({ 101, 5 }, gun:getPosition())
    -- The old family is solid to it again.
    near({ 12, 2 }, turret:move(-200, 0))
  end)

  it("cannot go anywhere by itself", function()
    for _, method in ipairs { "move", "walk", "turn", "carry", "setPosition" } do
      raises("parent", gun[method], gun, 1, method ~= "turn" and 1 or nil)
    end
    local grid = world:newGrid { cellSize = 16, columns = 20, rows = 2 }
    raises("parent", function() grid:newWalker(gun):step("right") end)
    near({ 105, 0 }, gun:getPosition())
  end)

  it("blocks others, and is neither pushed nor separated", function()
    near({ 117, -4 }, world:add(BOX, 200, -4, { response = "push" }):move(-200, 0))
    local crate = world:add(BOX, 109, -8)
    gun:separate()
    world:separate()
    near({ 105, 0 }, gun:getPosition())
    assert.is_true(crate:fits(crate:getPosition()))
  end)

  it("does not hold its parent back", function()
    world:add(thud.rect(10, 100), 130, -50, { fixed = true })
    near({ 122, 0 }, tank:move(100, 0))
  end)

  it("is out of the way of a pusher once its parent has been pushed", function()
    turret:attach(tank, 0, -12)
    near({ 142, -10 }, world:add(BOX, 60, -10, { response = "push" }):move(82, 0))
    near({ 158, 0 }, tank:getPosition())
  end)

  it("never meets its family, until it leaves it", function()
    local counts = counter(world, "tank", "part")
    tank:move(3, 0)
    tank:turn(1)
    world:dispatch()
    assert.same({ enter = 0, exit = 0 }, counts)
    assert.equal(0, select(2, gun:getOverlaps()))
    assert.equal(0, select(2, world:overlappingPairs()))
    turret:detach()
    world:dispatch()
    assert.same({ enter = 2, exit = 0 }, counts)
    turret:attach(tank, 2, 0)
    world:dispatch()
    assert.same({ enter = 2, exit = 2 }, counts)
  end)

  it("is removed with its parent, and keeps its last values", function()
    local other = world:add(BOX, 0, 0)
    other:attach(tank, 0, 0)
    turret:remove()
    assert.is_true(gun:isRemoved())
    assert.is_nil(gun:getParent())
    assert.equal("gun", gun:getData())
    near({ 105, 0 }, gun:getPosition())
    tank:move(1, 0)
    near({ 101, 0 }, other:getPosition())
    world:clear()
    assert.is_true(other:isRemoved())
  end)

  it("refuses a cycle, a stranger and a place out of range, and stays as it was", function()
    raises("cycle", tank.attach, tank, gun, 0, 0)
    raises("cycle", turret.attach, turret, turret, 0, 0)
    raises("another world", turret.attach, turret, thud.newWorld():add(BOX, 0, 0), 0, 0)
    raises("1e8", turret.attach, turret, tank, 1e8, 0)
    raises("1e8", turret.attach, turret, tank, -1e8 + 1, 0)
    raises("y", turret.attach, turret, tank, 0)
    local bounds = world:addBounds(0, -50, 500, 100)
    raises("bounds", bounds.attach, bounds, tank, 0, 0)
    raises("filter", tank.move, tank, 900, 0, function() turret:detach() end)
    assert.equal(tank, turret:getParent())
    near({ 105, 0 }, gun:getPosition())
  end)

  it("may hang from a chain of any length", function()
    local last = gun
    for _ = 1, 3000 do
      local link = world:add(BOX, 0, 0, { sensor = true })
      link:attach(last, 1, 0)
      last = link
    end
    tank:turn(PI / 2)
    near({ 100, 3005 }, last:getPosition())
    tank:remove()
    assert.equal(0, select(2, world:getBodies()))
  end)
end)

describe("rules see the path of a child", function()
  local function passing(x, y, act, rule)
    local world = thud.newWorld()
    world:add(thud.circle(1), x, y, { layer = "flame", sensor = true })
    local hero = world:add(BOX, 0, 0, { layer = "hero" })
    world:add(thud.circle(2), 0, 0, { layer = "head", sensor = true }):attach(hero, 0, -30)
    local own, others = counter(world, "head", "flame", rule), counter(world, "flame", "head")
    act(hero, world)
    world:dispatch()
    assert.equal(own.enter, others.enter)
    return own.enter
  end

  it("round an arc, and not along its chord", function()
    local function act(hero) hero:turn(PI) end
    assert.equal(1, passing(30, 0, act))
    assert.equal(1, passing(30, 0, act, { when = "center" }))
    assert.equal(0, passing(20, 0, act))
    assert.equal(0, passing(-30, 0, act))
  end)

  it("along each leg of a slide", function()
    local function act(hero, world)
      world:add(thud.rect(500, 8), 0, 58)
      hero:move(200, 200)
    end
    assert.equal(1, passing(25, -5, act))
    assert.equal(1, passing(120, 20, act))
    assert.equal(0, passing(120, 0, act))
  end)

  it("when its parent is pushed, carried or carries", function()
    assert.equal(1, passing(50, -30, function(_, world) world:add(BOX, -8, 0, { response = "push" }):move(99, 0) end))
    assert.equal(1, passing(50, -30, function(_, world) world:add(BOX, 0, 8):carry(99, 0, "hero") end))
    assert.equal(1, passing(50, -30, function(hero) hero:carry(99, 0) end))
    assert.equal(1, passing(80, 0, function(hero) hero:carry(100, 0, nil, PI) end))
  end)

  it("but not across a teleport", function()
    assert.equal(0, passing(50, -30, function(hero) hero:setPosition(99, 0) end))
  end)
end)
