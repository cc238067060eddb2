local support = require "support"
local thud = require "thud"
local holds, lists, near, raises = support.holds, support.lists, support.near, support.raises

local PI, BLADE, SQUARE = math.pi, thud.rect(0, -1, 40, 2), thud.rect(-10, -10, 20, 20)

describe("turn", function()
  it("makes the whole turn in the open, either way", function()
    local body = thud.newWorld():add(BLADE, 5, 6, { angle = 1 })
    assert.same({ 5, 6, 1 + 2 * PI, 0 }, { body:turn(2 * PI) })
    near({ 5, 6, 0.5 + 2 * PI, 0 }, body:turn(-0.5))
  end)

  it("gives a hit the share of the arc, the point, and the normal of the face that turned", function()
    local world = thud.newWorld()
    local post = world:add(thud.circle(3), 0, 20, { data = "post" })
    local door = world:add(thud.segment(0, 0, 40, 0), 0, 0, { response = "stop" })
    local angle = math.acos(3 / 20)
    near({ 0, 0, angle, 1 }, door:turn(2))
    local nx, ny = math.sin(angle), -math.cos(angle)
    local expected = { other = post, data = "post", response = "stop", side = "left", t = angle / 2, x = 0, y = 0 }
    lists({ expected }, door:getHits())
    holds({ nx = nx, ny = ny, px = 3 * nx, py = 20 + 3 * ny }, door:getHits()[1])
    assert.is_true(door:isBlocked("left"))
    near({ 0, 0, angle, 1 }, door:turn(0.1))
    near({ 0, 0, angle - 0.1, 0 }, door:turn(-0.1))
  end)

  it("lists what it crosses in the order of the arc, and what it starts in at 0", function()
    local world = thud.newWorld()
    for _, place in ipairs { { -20, 0, "left" }, { 0, 20, "below" }, { 20, 0, "start" }, { 0, -20, "above" } } do
      world:add(thud.circle(2), place[1], place[2], { data = place[3] })
    end
    local sword = world:add(BLADE, 0, 0, { response = "cross" })
    near({ 0, 0, 4, 3 }, sword:turn(4))
    lists({ { data = "start", t = 0, overlap = 3 }, { data = "below" }, { data = "left" } }, sword:getHits())
  end)

  it("does not list what lies past the contact that stops it", function()
    local world = thud.newWorld()
    world:add(thud.circle(1), 0, 30, { layer = "wall" })
    world:add(thud.circle(0.1), -2, 39, { sensor = true })
    local _, _, _, count = world:add(thud.segment(0, 0, 40, 0), 0, 0, { response = "stop" }):turn(3)
    assert.equal(1, count)
  end)

  it("stays where a corner lifted it, as it would in tiny turns", function()
    local world = thud.newWorld()
    world:add(thud.rect(200, 10), -100, 10)
    near({ 0, 10 - 10 * math.sqrt(2), 1.3, 1 }, world:add(SQUARE, 0, 0):turn(1.3))
  end)

  for name, build in pairs(support.builders) do
    it("is lifted straight up, with its corner on any seam of " .. name, function()
      for x = 20, 44, 2 do
        for _, da in ipairs { 0.01, -0.01, 0.7, -0.7 } do
          local body = build({ "......", "......", "######" }):add(SQUARE, x, 22)
          near({ x, 32 - 10 * (math.cos(da) + math.abs(math.sin(da))), da }, body:turn(da))
          for _, hit in ipairs((body:getHits())) do
            holds({ side = "bottom", nx = 0, ny = -1 }, hit)
          end
        end
      end
    end)
  end

  it("is shifted out of a corner, and lists both walls", function()
    local world = thud.newWorld()
    world:addBounds(-10, -100, 200, 110)
    local body = world:add(SQUARE, 0, 0)
    local shift = 10 * (math.cos(0.5) + math.sin(0.5)) - 10
    near({ shift, -shift, 0.5 }, body:turn(0.5))
    assert.is_true(body:isBlocked("left") and body:isBlocked("bottom"))
  end)

  it("ends where there is no room, and lists what left none", function()
    local world = thud.newWorld()
    local above, below = world:add(thud.segment(-99, 0, 99, 0), 0, -12), world:add(thud.segment(-99, 0, 99, 0), 0, 12)
    local body = world:add(SQUARE, 0, 1)
    local _, y, angle = body:turn(1)
    assert.near(math.asin(1.2 / math.sqrt(2)) - PI / 4, angle, 1e-5)
    assert.near(0, y, 1e-4)
    lists({ { other = below }, { other = above } }, body:getHits())
  end)

  it("turns a wheel in a gap of its own size, also about a point of its rim", function()
    local world = support.tilemap { "########", "........", "########" }
    near({ 40, 24, 5, 0 }, world:add(thud.circle(8), 40, 24):turn(5))
    local _, y, angle = world:add(thud.circle(4, 0, 8), 96, 24):turn(1)
    near({ 24 - 4 * math.sin(1), 1 }, y, angle)
  end)

  it("stops at a body that it is to stop at, while it is shifted off another", function()
    local world = thud.newWorld()
    world:add(thud.rect(200, 10), -100, 10)
    local vase = world:add(thud.rect(200, 10), -100, -24, { layer = "vase" })
    local body = world:add(SQUARE, 0, 0, { responses = { vase = "stop" } })
    local _, _, angle = body:turn(1)
    assert.near(math.asin(1.2 / math.sqrt(2)) - PI / 4, angle, 1e-5)
    holds({ other = vase, response = "stop" }, body:getHits()[2])
  end)

  it("neither bounces nor pushes", function()
    for _, response in ipairs { "bounce", "push", "glide" } do
      local world = thud.newWorld()
      local crate, body = world:add(thud.rect(200, 10), -100, 10), world:add(SQUARE, 0, 0, { response = response })
      near({ 0, 10 - 10 * math.sqrt(2), PI / 4, 1 }, body:turn(PI / 4))
      near({ -100, 10 }, crate:getPosition())
      lists({ { response = "slide" } }, body:getHits())
    end
  end)

  it("is held by a one-way face only from outside", function()
    local world = thud.newWorld()
    world:add(thud.rect(200, 4), -100, 10, { sides = { "top" } })
    near({ 0, 10 - 10 * math.sqrt(2), PI / 4, 1 }, world:add(SQUARE, 0, 0):turn(PI / 4))
    near({ 40, 24, PI / 4, 0 }, world:add(SQUARE, 40, 24):turn(PI / 4))
    near({ -40, 5, 0.1, 0 }, world:add(SQUARE, -40, 5):turn(0.1))
  end)

  it("cannot close a door of no thickness through a wall of none", function()
    local world = thud.newWorld()
    world:add(thud.segment(-50, 0, 50, 0), 0, 0)
    local door = world:add(thud.segment(0, 0, 0, -40), 0, 0, { response = "stop" })
    for _ = 1, 3 do
      near({ 0, 0, PI / 2, 1 }, door:turn(PI / 2))
    end
    near({ 0, 0, -PI / 2, 1 }, door:turn(-4))
  end)

  it("never slips a rod between two tiles that meet at a corner", function()
    local world = support.tilemap { "..#.", "..#.", "##..", "...." }
    local rod = world:add(thud.segment(-4, -16, 8, -4), 24, 36)
    for _ = 1, 20 do
      rod:turn(0.02)
      local x, y, w, h = rod:getBounds()
      assert.is_true(x + w < 32.001 and y + h < 32.001)
    end
  end)

  it("turns freely away from the ends of two thin walls", function()
    local world = thud.newWorld()
    world:add(thud.chain { 0, -40, 0, 20, 60, 20 }, 0, 0)
    local cup = world:add(thud.polygon { 0, 0, 4, 0, 4, 16, 16, 16, 16, 0, 20, 0, 20, 20, 0, 20 }, 0, 0)
    assert.same({ 0, 0, -0.3, 0 }, { cup:turn(-0.3) })
  end)

  it("swings a door that is hinged on the very corner of a wall", function()
    local world = support.tilemap { "#" }
    local door = world:add(thud.segment(0, 0, 0, -30), 16, 16, { response = "stop" })
    near({ 16, 16, 1.5 * PI, 1 }, door:turn(6))
    near({ 16, 16, 0, 1 }, door:turn(-6))
  end)

  it("first leaves the solids that it starts in", function()
    local world = thud.newWorld()
    world:add(thud.rect(200, 10), -100, 10)
    near({ 0, 10 - 10 * math.sqrt(2), PI / 4, 1 }, world:add(SQUARE, 0, 3):turn(PI / 4))
  end)

  it("asks a filter once about each thing that it meets, and changes nothing if that raises", function()
    local world, asked = thud.newWorld(), {}
    world:add(thud.circle(2), 0, 20, { data = "ghost" })
    world:add(thud.circle(2), -20, 0, { data = "wall" })
    world:add(thud.circle(2), 0, 43, { data = "near" })
    local sword = world:add(BLADE, 0, 0)
    raises("oops", sword.turn, sword, 3, function() error("oops") end)
    raises("filter", sword.turn, sword, 3, function() sword:setAngle(1) end)
    assert.equal(0, sword:getAngle())
    sword:turn(4, function(_, _, data)
      asked[#asked + 1] = data
      return data == "wall" and "stop"
    end)
    assert.same({ "ghost", "wall" }, asked)
    lists({ { data = "wall" } }, sword:getHits())
  end)

  it("leaves a walker one, with its ground beneath it", function()
    local world = thud.newWorld()
    world:add(thud.rect(200, 10), -100, 10)
    local body = world:add(SQUARE, 0, 0)
    body:walk(0, 1)
    body:turn(0.1)
    assert.is_true(body:isBlocked("bottom"))
    near({ 5, 0 }, body:velocityAfter(5, 3))
  end)

  it("still ends clear at an angle too large to count finely", function()
    local world = thud.newWorld()
    world:addBounds(-30, -30, 60, 60)
    local body = world:add(thud.rect(0, -1, 32, 2), 0, 0, { angle = 1e15, response = "stop" })
    local x, y = body:separate()
    body:turn(2)
    assert.is_true(body:fits(x, y))
    assert.is_true(math.abs(body:getAngle()) < 10)
  end)

  it("refuses more than a whole turn, and what cannot turn", function()
    local world, map = support.tilemap { "#" }
    local body = world:add(SQUARE, 50, 50)
    for _, da in ipairs { 6.3, -6.3, 0 / 0, "1" } do
      raises("da", body.turn, body, da)
      raises("da", body.carry, body, 0, 0, nil, da)
    end
    raises("filter", body.turn, body, 1, "stop")
    raises("tile map", map.turn, map, 1)
    assert.equal(0, body:getAngle())
  end)

  it("makes no garbage and takes no memory, also as it rocks through level", function()
    local world = support.tilemap { "....", "....", "####" }
    local body, da = world:add(SQUARE, 32, 22), 0.25
    world:add(thud.circle(2), 0, 0):attach(body, 9, 0)
    local nativeBytes, least, most = require("thud.native").nativeBytes, math.huge, 0
    local function rock()
      local _, _, angle = body:turn(da)
      if math.abs(angle) == 0.25 then da = -da end
      body:move(0, 5)
    end
    support.makesNoGarbage(rock)
    for _ = 1, 8 do
      rock()
      least, most = math.min(least, nativeBytes(world)), math.max(most, nativeBytes(world))
    end
    assert.equal(least, most)
  end)
end)

describe("rules see a turn", function()
  local function swing(options, rule, subject, target)
    local world, seen = thud.newWorld(), {}
    world:add(thud.circle(2), -20, 0, { layer = "enemy", data = "second" })
    world:add(thud.circle(2), 0, 20, { layer = "enemy", data = "first" })
    options.layer, options.data = "sword", "sword"
    local sword = world:add(BLADE, 0, 0, options)
    function rule.enter(body, hit) seen[#seen + 1] = subject == "sword" and hit.data or body:getData() end
    world:on(subject, target, rule)
    sword:turn(4)
    world:dispatch()
    return seen
  end

  it(
    "past what its mask leaves out, in order",
    function() assert.same({ "first", "second" }, swing({ mask = "wall" }, {}, "sword", "enemy")) end
  )

  it("from the side of what it passes", function()
    assert.equal(2, #swing({ mask = "wall" }, {}, "enemy", "sword"))
    assert.equal(2, #swing({ sensor = true }, {}, "enemy", "sword"))
  end)

  it("by the centre of either", function()
    assert.same({ "first", "second" }, swing({ sensor = true }, { when = "center" }, "sword", "enemy"))
    assert.equal(2, #swing({ sensor = true }, { when = "center" }, "enemy", "sword"))
  end)
end)

describe("push-out after setAngle", function()
  it("goes back to the side that the body came from, although the far side is nearer", function()
    for _, method in ipairs { "move", "separate" } do
      local world = thud.newWorld()
      world:add(thud.segment(-200, 0, 200, 0), 0, 0, { fixed = true })
      local plank = world:add(thud.rect(40, 4), 0, -5)
      plank:setAngle(1)
      plank[method](plank, 0, 0)
      local _, top, _, height = plank:getBounds()
      near({ 0 }, top + height)
    end
  end)

  it("takes the shortest way again once the body has been placed", function()
    local world = thud.newWorld()
    world:add(thud.segment(-200, 0, 200, 0), 0, 0, { fixed = true })
    local plank = world:add(thud.rect(40, 4), 0, -5)
    plank:setAngle(1)
    plank:setPosition(0, -5)
    near({ 0, 0 }, plank:move(0, 0))
  end)
end)
