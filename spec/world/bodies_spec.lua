local thud = require "thud"
local support = require "support"
local near, finds = support.near, support.finds
local rect = thud.rect
local box = rect(10, 10)

local function collectAll()
  for _ = 1, 4 do
    collectgarbage()
  end
end

describe("a body", function()
  local world
  before_each(function() world = thud.newWorld() end)

  it("starts with the defaults", function()
    local shape = rect(2, 4, 10, 20)
    local body = world:add(shape, 100, 200)
    near({ 100, 200 }, body:getPosition())
    near({ 107, 214 }, body:getCenter())
    near({ 102, 204, 10, 20 }, body:getBounds())
    assert.equal(0, body:getAngle())
    assert.equal(shape, body:getShape())
    assert.equal("default", body:getLayer())
    assert.is_nil(body:getData())
    assert.is_false(body:isRemoved())
    finds({}, body:getHits())
    assert.is_nil((body:getHit(1)))
    assert.is_false(body:isBlocked("bottom"))
    near({ 3, 4 }, body:velocityAfter(3, 4))
  end)

  it("keeps any value as its data", function()
    for _, data in ipairs { {}, "text", 0, false, true, print } do
      local body = world:add(box, 0, 0, { data = data })
      collectgarbage()
      assert.equal(data, body:getData())
    end
  end)

  it("is teleported by setPosition, and found there at once", function()
    local wall, body = world:add(box, 20, 0), world:add(box, 0, 0)
    body:setPosition(22, 0)
    near({ 22, 0 }, body:getPosition())
    finds({ wall, body }, world:queryPoint(25, 5))
    finds({}, world:queryPoint(5, 5))
    body:setPosition(-1e8, 1e8)
    near({ -1e8, 1e8 }, body:getPosition())
  end)

  it("turns about its position, and keeps its own shape", function()
    local shape = rect(40, 4)
    local body = world:add(shape, 100, 100)
    body:setAngle(math.pi / 2)
    assert.equal(math.pi / 2, body:getAngle())
    assert.same({ 96, 100, 4, 40 }, { body:getBounds() })
    near({ 98, 120 }, body:getCenter())
    assert.equal(shape, body:getShape())
    finds({ body }, world:queryPoint(98, 130))
    finds({}, world:queryPoint(130, 102))
  end)

  it("does not drift when turned many times", function()
    local body = world:add(rect(40, 4), 0, 0)
    for i = 1, 1000 do
      body:setAngle(i * 0.1)
    end
    body:setAngle(0)
    assert.same({ 0, 0, 40, 4 }, { body:getBounds() })
  end)

  it("takes a new shape at its present angle", function()
    local body, long = world:add(box, 0, 0, { angle = math.pi }), rect(500, 2)
    body:setShape(long)
    assert.equal(long, body:getShape())
    near({ -500, -2, 500, 2 }, body:getBounds())
    finds({ body }, world:queryPoint(-499, -1))
  end)

  it("changes only the options that configure names", function()
    local body = world:add(box, 0, 0, { layer = "a", data = "kept", response = "stop" })
    world:add(rect(10, 100), 20, 0)
    body:configure { layer = "b" }
    body:configure {}
    assert.equal("b", body:getLayer())
    assert.equal("kept", body:getData())
    finds({ body }, world:getBodies("b"))
    finds({}, world:getBodies("a"))
    near({ 10, 10 }, body:move(20, 20))
    body:configure { data = "new", angle = math.pi, sensor = true }
    assert.equal("new", body:getData())
    near({ 0, 0, 10, 10 }, body:getBounds())
    near({ 60, 10, 1 }, body:move(50, 0))
  end)

  it("does not follow later changes to its options table", function()
    world:add(box, 20, 0, { layer = "wall" })
    local options = { mask = { "wall" }, responses = { wall = "slide" } }
    local body = world:add(box, 0, 0, options)
    options.mask[1], options.responses.wall = "other", "cross"
    near({ 10, 0 }, body:move(50, 0))
  end)

  it("is always the same value, so it can key a table", function()
    local names = { [world:add(box, 0, 0)] = "crate" }
    collectAll()
    assert.equal("crate", names[world:getBodies()[1]])
    assert.equal("crate", names[world:raycast(-5, 5, 5, 5).other])
  end)

  it("keeps its order when others are removed and added", function()
    local a, b, c = world:add(box, 0, 0), world:add(box, 1, 0), world:add(box, 2, 0)
    a:remove()
    local d = world:add(box, 3, 0)
    b:setPosition(4, 0)
    b:configure { fixed = true }
    finds({ b, c, d }, world:getBodies())
    finds({ b, c, d }, world:queryPoint(5, 5))
  end)
end)

describe("a removed body", function()
  local world, body, data
  before_each(function()
    world, data = thud.newWorld(), {}
    body = world:add(box, 1, 2, { layer = "gone", data = data, angle = math.pi })
    body:remove()
  end)

  it("is in no result and blocks nobody", function()
    assert.is_true(body:isRemoved())
    finds({}, world:getBodies())
    finds({}, world:queryPoint(-4, -3))
    near({ 50, -5, 0 }, world:add(box, -50, -5):move(100, 0))
  end)

  it("keeps its last values, whatever takes its place", function()
    for i = 1, 70 do
      world:add(thud.circle(1), i, i, { layer = "layer" .. i, data = i }):remove()
    end
    local heir = world:add(thud.circle(1), 9, 9)
    body:remove()
    collectAll()
    near({ 1, 2 }, body:getPosition())
    near({ -4, -3 }, body:getCenter())
    near({ -9, -8, 10, 10 }, body:getBounds())
    assert.equal(math.pi, body:getAngle())
    assert.equal(box, body:getShape())
    assert.equal(data, body:getData())
    assert.equal("gone", body:getLayer())
    assert.is_false(heir:isRemoved())
    assert.not_equal(body, heir)
  end)

  it("refuses everything else", function()
    for method, arguments in pairs {
      setPosition = { 0, 0 },
      setAngle = { 0 },
      setShape = { box },
      configure = { {} },
      move = { 0, 0 },
      check = { 0, 0 },
      walk = { 0, 0 },
      carry = { 0, 0 },
      fits = { 0, 0 },
      findLanding = { 1, 0 },
      separate = {},
      dropThrough = {},
      getOverlaps = {},
      getTouching = { "top" },
    } do
      support.raises("removed", body[method], body, arguments[1], arguments[2])
    end
  end)

  it("is still the other of the hits that it was in", function()
    local coin, player = world:add(box, 20, 0, { sensor = true, layer = "coin", data = 5 }), world:add(box, 0, 0)
    player:move(50, 0)
    coin:remove()
    world:add(box, 99, 99, { layer = "heir", data = 6 })
    collectAll()
    support.lists({ { other = coin, data = 5, layer = "coin" } }, (player:getHits()))
    assert.equal(coin, (player:getHit(1)))
  end)
end)

describe("a world", function()
  it("removes the body of a hit, and again harmlessly", function()
    local world = thud.newWorld()
    local body = world:add(box, 0, 0)
    local hit = world:raycast(-5, 5, 5, 5)
    world:removeHit(hit)
    world:removeHit(hit)
    assert.is_true(body:isRemoved())
  end)

  it("is emptied by clear, and can be filled again", function()
    local world, map = support.tilemap { "##" }
    local body, bounds = world:add(box, 3, 4), world:addBounds(0, 0, 50, 50)
    world:clear()
    assert.is_true(map:isRemoved() and body:isRemoved() and bounds:isRemoved())
    near({ 3, 4 }, body:getPosition())
    finds({}, world:getBodies())
    near({ 100, 0, 0 }, world:add(box, 0, 0):move(100, 0))
  end)

  it("shares nothing with another", function()
    local one, other = thud.newWorld(), thud.newWorld()
    one:add(box, 20, 0)
    near({ 50, 0, 0 }, other:add(box, 0, 0):move(50, 0))
    pcall(other.removeHit, other, one:raycast(0, 5, 50, 5))
    assert.equal(1, #other:getBodies())
  end)

  it("keeps its bodies and their shapes alive, and a body its world", function()
    local function build()
      local world = thud.newWorld()
      world:add(thud.polygon { 0, 0, 9, 0, 9, 9, 0, 9 }, 20, 0, { data = { "wall" } })
      return world:add(rect(5, 5), 0, 0)
    end
    local body = build()
    collectAll()
    near({ 15, 0 }, body:move(50, 0))
    assert.same({ "wall" }, body:getHits()[1].data)
  end)

  it("is collected when only its own data refers to it", function()
    local watched = setmetatable({}, { __mode = "v" })
    local function build()
      local data = { world = thud.newWorld() }
      data.body, watched[1] = data.world:add(box, 0, 0, { data = data }), data
    end
    build()
    collectAll()
    assert.is_nil(watched[1])
  end)

  it("lets go of a removed body", function()
    local world, watched = thud.newWorld(), setmetatable({}, { __mode = "v" })
    local function build()
      local data = {}
      watched[1] = data
      world:add(box, 0, 0, { data = data }):remove()
    end
    build()
    collectAll()
    assert.is_nil(watched[1])
    finds({}, world:getBodies())
  end)

  it("takes huge and tiny bodies and a move across all of it", function()
    local world = thud.newWorld()
    local ground, speck = world:add(rect(1e7, 1e7), 4e7, 3.5e7), world:add(rect(0.001, 0.001), 5, 0)
    finds({ ground, speck }, world:queryRect(-5e7, -5e7, 1e8, 1e8))
    near(
      { 4e7 - 10, 4e7 - 10, 1 },
      world:add(box, -5e7, -5e7, { response = "stop", mask = { ignore = speck } }):move(1e8, 1e8)
    )
  end)
end)

describe("bounds", function()
  local world, bounds
  before_each(function()
    world = thud.newWorld()
    bounds = world:addBounds(10, 20, 100, 50, { layer = "edge", data = "window" })
  end)

  for name, shape in pairs(support.movers) do
    it("keep a " .. name .. " in on every side and in every corner", function()
      local body = world:add(shape, 50, 40)
      near({ 98, 40, 1 }, body:move(1e6, 0))
      support.lists({ { other = bounds, side = "right", layer = "edge", data = "window" } }, (body:getHits()))
      near({ 98, 58 }, body:move(1000, 1000))
      assert.is_true(body:isBlocked("right") and body:isBlocked("bottom"))
      near({ 10, 20 }, body:move(-88 * 3, -38 * 3))
      assert.is_true(body:isBlocked("left") and body:isBlocked("top"))
    end)
  end

  it("are solid all the way out, and empty inside", function()
    finds({}, world:queryRect(10, 20, 100, 50))
    finds({}, world:queryPoint(10, 30))
    for _, point in ipairs { { 9, 30 }, { 9, 20 }, { 10, 19 }, { 110, 71 }, { -9e7, 9e7 } } do
      finds({ bounds }, world:queryPoint(point[1], point[2]))
    end
  end)

  it("push in a body that sticks out, and bring a lost one back when it is separated", function()
    near({ 10, 20 }, world:add(box, 7, 18):move(0, 0))
    near({ 100, 40 }, world:add(box, 5000, 40):separate())
  end)

  it("stop rays from inside, and are not skipped from outside", function()
    support.holds({ other = bounds, x = 110, nx = -1 }, world:raycast(50, 40, 500, 40))
    support.holds({ other = bounds, t = 0 }, world:raycast(0, 40, 50, 40))
    assert.is_false(world:lineOfSight(50, 40, 500, 40))
  end)
end)
