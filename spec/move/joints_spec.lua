local thud = require "thud"
local support = require "support"
local near, lists = support.near, support.lists
local rect, circle = thud.rect, thud.circle

for name, build in pairs(support.levels) do
  for kind, shape in pairs(support.movers) do
    describe(("a %s among %s"):format(kind, name), function()
      it("runs round the inside of a room, pressed to each wall in turn", function()
        local body = build { "######", "#....#", "#....#", "#....#", "#....#", "######" }:add(shape, 16, 68)
        local x, y = 16, 68
        for _, way in ipairs { { 1, 0 }, { 0, -1 }, { -1, 0 }, { 0, 1 } } do
          for _ = 1, 26 do
            x, y = x + 2 * way[1], y + 2 * way[2]
            near({ x, y }, body:move(2 * way[1] - 3 * way[2], 2 * way[2] + 3 * way[1]))
          end
        end
      end)

      it(
        "crosses a long floor in one move",
        function() near({ 3000, -12 }, build { ("#"):rep(200) }:add(shape, 0, -12):move(3000, 100)) end
      )

      it("runs down a shaft of its own width, pressed to a wall", function()
        local body = build { "#.#", "#.#", "#.#", "#.#" }:add(shape:scaled(4 / 3, 4 / 3), 16, 0)
        for frame = 1, 24 do
          near({ 16, 2 * frame }, body:move(frame % 2 == 0 and 1 or -1, 2))
        end
      end)

      it("climbs a ramp of several tiles at one speed", function()
        local body = build { ".../", "../#", "./##", "/###" }:add(shape, 4, 0)
        body:move(0, 100, function() return "stop" end)
        local x, y = body:getPosition()
        for frame = 1, 32 do
          near({ x + frame, y - frame }, body:move(3, 1))
        end
      end)

      it("comes to rest in a valley", function()
        local body = build { "`./", "#.#" }:add(shape:scaled(2, 2), 8, -30)
        body:move(0, 200)
        local x, y = body:getPosition()
        near({ 12 }, x)
        for _ = 1, 20 do
          near({ x, y }, body:move(0, 9))
        end
      end)
    end)
  end

  describe("a box among " .. name, function()
    it(
      "does not slip between two corners that touch",
      function() near({ 8, 8 }, build { ".#", "#." }:add(rect(8, 8), 0, 0):move(30, 30)) end
    )

    it("slides down a wall that it meets exactly at a seam, and along a ceiling", function()
      near({ 16, 32 }, build { "..#", "..#", "..#", "..#" }:add(rect(16, 16), 0, 0):move(32, 32))
      near({ 32, 16 }, build { "####" }:add(rect(16, 16), 0, 32):move(32, -32))
    end)

    it("lists only the tiles that it stands on", function()
      local body = build { "....", "####" }:add(rect(16, 16), 16, 0)
      near({ 16, 0, 1 }, body:move(0, 5))
    end)

    it("is blocked on the side of a wall that stands on the floor", function()
      local body = build { "..#", "###" }:add(rect(8, 8), 20, 8)
      near({ 24, 8 }, body:move(10, 1))
      assert.is_true(body:isBlocked("right") and body:isBlocked("bottom"))
    end)

    it("is not blocked from below by the wall that it slides down", function()
      local body = build { ".#", ".#", ".#" }:add(rect(8, 8), 8, 0)
      for frame = 1, 16 do
        near({ 8, 2 * frame }, body:move(1, 2))
        assert.is_false(body:isBlocked("bottom"))
        near({ 0, 2 }, body:velocityAfter(1, 2))
      end
    end)
  end)
end

describe("a joint", function()
  local world
  before_each(function() world = thud.newWorld() end)

  it("is a real edge when the mover does not notice one side of it", function()
    world:add(rect(16, 16), 0, 0, { layer = "ghost" })
    local wall = world:add(rect(16, 16), 16, 0)
    local body = world:add(rect(4, 4), 0, 4, { mask = "default" })
    near({ 12, 4 }, body:move(30, 0))
    lists({ { other = wall, side = "right" } }, (body:getHits()))
  end)

  it("is smooth when its sides differ by less than the tolerance", function()
    for i = 0, 9 do
      world:add(rect(16, 16), 16 * i, i % 2 * -5e-7)
    end
    for _, shape in pairs(support.movers) do
      local body = world:add(shape, 0, -12)
      for _ = 1, 70 do
        body:move(2, 1)
      end
      assert.near(140, body:getPosition(), 1e-5)
      body:remove()
    end
  end)

  it("lets no thin mover slip in", function()
    world = support.bodies { "##" }
    near({ 16, -8 }, world:add(thud.segment(0, 0, 0, 8), 16, -20):move(0, 100))
  end)

  it("is no wall to a mover whose tip is on it", function()
    local spike = support.bodies { "##" }:add(thud.polygon { 8, 0, 0, 8, 8, 8 }, 8, 16)
    near({ 18, 16 }, spike:move(10, -4))
    near({ 10, 0 }, spike:velocityAfter(10, -4))
  end)

  it("of two thin walls lets no thin mover out", function()
    world:add(thud.chain({ 0, 0, 100, 0, 100, 100, 0, 100 }, true), 0, 0)
    near({ 100, 0 }, world:add(thud.segment(0, 0, -12, 4), 30, 40):move(300, -90))
    near({ 0, 4 }, world:add(thud.segment(0, 0, 0, -4), 10, 50):move(-40, -100))
  end)

  it("inside a concave mover lets no thin wall in", function()
    world:add(thud.segment(0, 0, 24, 24), 28, 28)
    local arch = thud.polygon { 0, 0, 16, 0, 16, 12, 12, 12, 12, 4, 4, 4, 4, 12, 0, 12 }
    near({ 24, 24, 1 }, world:add(arch, 16, 16):move(50, 50))
  end)

  it("inside a compound mover does not catch on a corner", function()
    world:add(thud.polygon { 0, 0, 10, 20, -10, 20 }, 40, 10)
    local cart = world:add(thud.compound { rect(16, 10), rect(16, 0, 16, 10), rect(32, 0, 16, 10) }, 0, 0)
    for frame = 1, 19 do
      near({ 2 * frame, 0 }, cart:move(2, 1))
    end
  end)
end)

describe("a round mover", function()
  it("follows the inside of a bowl of many segments to its bottom, and rests", function()
    local world, points = thud.newWorld(), {}
    for i = 0, 32 do
      points[2 * i + 1], points[2 * i + 2] = 100 * math.cos(math.pi * i / 32), 100 * math.sin(math.pi * i / 32)
    end
    world:add(thud.chain(points), 0, 0)
    local ball = world:add(circle(5), 80, 0)
    for _ = 1, 300 do
      ball:move(0, 10)
    end
    near({ 0, 100 - 5 / math.cos(math.pi / 64) }, ball:move(0, 10))
  end)

  it("rolls off a corner and off another circle", function()
    for _, shape in ipairs { rect(-20, 0, 20, 20), circle(0, 10, 10) } do
      local world = thud.newWorld()
      world:add(shape, 0, 0)
      local ball = world:add(circle(5), 1, -10)
      for _ = 1, 100 do
        ball:move(0, 2)
      end
      assert.is_true(select(2, ball:getPosition()) > 30)
    end
  end)

  it("rests between two circles, and in a needle-sharp wedge", function()
    local world = thud.newWorld()
    world:add(thud.compound { circle(-6, 0, 5), circle(6, 0, 5) }, 0, 0)
    world:add(thud.chain { -10, 0, 0, 1000, 10, 0 }, 100, 0)
    for x, rest in pairs { [1] = { 0, -8 }, [103] = { 100, 1000 - 5 * math.sqrt(10001) } } do
      local ball = world:add(circle(5), x, -20)
      for _ = 1, 60 do
        ball:move(0, 20)
      end
      for _ = 1, 20 do
        near(rest, ball:move(0, 20))
      end
    end
  end)
end)

describe("a pointed mover with one upright edge", function()
  it("bounces off the floor, not off its own edge, when its tip lands on a seam", function()
    local world = thud.newWorld()
    world:add(thud.rect(50, 8), -50, 0)
    world:add(thud.rect(50, 8), 0, 0)
    local body = world:add(thud.polygon { 0, 0, 8, -8, 0, -8 }, 0, -12, { response = "bounce" })
    support.near({ 0, -12 }, body:move(0, 24))
  end)
end)
