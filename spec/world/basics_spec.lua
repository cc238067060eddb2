local thud = require "thud"
local support = require "support"
local near, holds = support.near, support.holds
local rect, circle = thud.rect, thud.circle

describe("the world", function()
  local world, a, b, c
  before_each(function()
    world = thud.newWorld()
    a = world:add(rect(10, 10), 100, 0, { layer = "enemy" })
    b = world:add(circle(5), 50, 5, { layer = "enemy" })
    c = world:add(rect(10, 10), 0, 0, { layer = "player" })
  end)

  it("answers queries in the order bodies were added", function()
    local found, n = world:queryRect(-10, -10, 200, 30)
    assert.is_true(n == 3 and found[1] == a and found[2] == b and found[3] == c)
    assert.equal(found, (world:queryRect(-10, -10, 200, 30, "player", found)))
    assert.is_true(#found == 1 and found[1] == c)
    assert.equal(0, #world:queryPoint(46, 1))
    assert.equal(b, world:queryPoint(50, 5)[1])
  end)

  it("casts rays", function()
    holds({ other = b, x = 45, y = 5, nx = -1, t = 0.2 }, world:raycast(5, 5, 205, 5))
    local hits, n = world:raycastAll(5, 5, 205, 5)
    assert.is_true(n == 3 and hits[1].other == c and hits[2].other == b and hits[3].other == a)
    assert.is_true(world:lineOfSight(20, 20, 200, 20))
    assert.is_false(world:lineOfSight(20, 5, 200, 5))
    assert.is_true(world:lineOfSight(5, 5, 50, 5))
    holds({ other = a }, world:raycast(20, 5, 205, 5, { ignore = b }))
    assert.is_nil(world:raycast(20, 5, 205, 5, { except = "enemy" }))
  end)

  it("lists each overlapping pair once", function()
    c:setPosition(95, 0)
    local list, n = world:overlappingPairs("player", "enemy")
    assert.is_true(n == 1 and list[1] == c and list[2] == a)
    assert.equal(1, select(2, world:overlappingPairs()))
  end)

  it("pushes overlapping circles apart", function()
    local d = world:add(circle(5), 56, 5, { layer = "enemy" })
    assert.equal(1, world:separate("enemy"))
    near({ 48, 5 }, b:getPosition())
    near({ 58, 5 }, d:getPosition())
    d:setPosition(54, 5)
    near({ 58, 5 }, d:separate())
  end)

  it("refuses bad input and stays whole", function()
    for _, call in ipairs {
      function() c:move(0 / 0, 0) end,
      function() c:setPosition(math.huge, 0) end,
      function() c:move(1e12, 0) end,
      function() rect(0, 5) end,
      function() circle(-1) end,
      function() thud.polygon { 0, 0, 10, 10, 10, 0, 0, 10 } end,
      function() world:add(rect(1, 1), 0, 0, { sides = { "up" } }) end,
      function() world:add(rect(1, 1), 0, 0, { senser = true }) end,
      function() world.add(c, rect(1, 1), 0, 0) end,
    } do
      assert.has_error(call)
    end
    near({ 0, 0 }, c:getPosition())
    assert.equal(3, #world:getBodies())
  end)

  it("lets a body be removed twice, but not used", function()
    a:remove()
    a:remove()
    local heir = world:add(rect(1, 1), 7, 70)
    assert.error_matches(function() a:move(1, 0) end, "removed")
    near({ 7, 70 }, heir:getPosition())
  end)
end)
