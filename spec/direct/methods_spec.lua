-- On LuaJIT a body's hottest methods go through the FFI. A tile map's table still has the ordinary ones, and a query
-- with no `out` is ordinary too. The rounds are long enough to be compiled.
local core = require "thud.core"
local expect = require "expect"
local random = require "random"
local support = require "support"
local thud = require "thud"

local ordinary = core.methods.Tilemap
local ROOM = { "########", "#..o...#", "#.--..o#", "#....../", "#./#`..#", "########" }

local function build(shape)
  local world, map = support.tilemap(ROOM)
  local crate = world:add(thud.rect(10, 10), 80, 20, { layer = "crate", data = "crate" })
  local post = world:add(thud.circle(3), 24, 56)
  return { world = world, map = map, crate = crate, post = post, body = world:add(shape, 18, 18, { stepHeight = 3 }) }
end

describe("the methods that LuaJIT calls directly", function()
  it(
    "are in use wherever its compiler is",
    function() assert.equal(jit and jit.status() and "Lua" or "C", debug.getinfo(core.methods.Body.move, "S").what) end
  )

  it("keep one body's position apart from another's in a hot loop", function()
    local world = thud.newWorld()
    local a, b = world:add(thud.rect(8, 8), 0, 0), world:add(thud.rect(8, 8), 500, 100)
    local sum = 0
    for _ = 1, 1000 do
      local ax = a:getPosition()
      local bx = b:getPosition()
      sum = sum + (bx - ax)
    end
    assert.equal(500 * 1000, sum)
  end)

  describe("with a list that the game knows by two names", function()
    local world = thud.newWorld()
    for i = 1, 4 do
      world:add(thud.rect(1, 1), i, 0)
    end
    local function query(count, list) return world:queryRect(1, 0, count, 1, nil, list) end

    -- Each loop starts with no traces, so that LuaJIT compiles it whole, with the query's short loops unrolled.
    local function total(round)
      if jit then jit.flush() end
      local function run(list, alias)
        local sum = 0
        for _ = 1, 1000 do
          sum = sum + round(list, alias)
        end
        return sum
      end
      local list = query(4, {})
      return run(list, list)
    end

    it("leave its length right", function()
      local function round(list, alias)
        query(1, alias)
        local before = #list
        query(2, alias)
        return #list - before
      end
      assert.equal(1000, total(round))
    end)

    it("cut off what the game has added to it", function()
      local other = {}
      local function findNothing(list) world:queryRect(100, 0, 1, 1, nil, list) end
      local function round(list, alias)
        findNothing(list)
        findNothing(other)
        findNothing(list)
        findNothing(other)
        alias[1] = true
        findNothing(list)
        return list[1] and 1 or 0
      end
      assert.equal(0, total(round))
    end)
  end)

  it("cut a list that the game has added to, or left a hole in", function()
    local world = thud.newWorld()
    for i = 1, 9 do
      world:add(thud.rect(1, 1), i, 0)
    end
    for hole = 1, 8 do
      for count = 1, 9 do
        local list = world:queryRect(1, 0, 9, 1, nil, {})
        list[hole] = nil
        world:queryRect(1, 0, count, 1, nil, list)
        assert.equal(count, #list)
        table.insert(list, "extra")
        world:queryRect(1, 0, count, 1, nil, list)
        assert.equal(count, #list)
      end
    end
  end)

  it("do not keep alive the list that they filled last", function()
    local watched = setmetatable({}, { __mode = "v" })
    local function fill()
      local world = build(thud.rect(8, 8)).world
      for _ = 1, 2 do
        watched.list = world:queryRect(0, 0, 128, 96, nil, {})
      end
    end
    fill()
    collectgarbage()
    collectgarbage()
    assert.is_nil(watched.list)
  end)

  it("give what the ordinary ones give", function()
    random.rounds(4, function(rng)
      local shape = rng:pick { thud.rect(8, 8), thud.circle(4, 4, 4) }
      local one, other, twins, out, list = build(shape), build(shape), {}, {}, {}
      for name, value in pairs(one) do
        twins[value] = other[name]
      end
      local function agree(method, ...)
        local direct, plain = { one.body[method](one.body, ...) }, { ordinary[method](other.body, ...) }
        expect.identical(method, direct, plain, twins)
      end
      for _ = 1, 400 do
        local dx, dy = rng:number(-20, 20), rng:number(-20, 20)
        if rng:chance(0.05) then agree("setPosition", rng:number(16, 100), rng:number(16, 60)) end
        agree(rng:pick { "move", "walk" }, dx, dy)
        agree("getPosition")
        agree("isBlocked", rng:pick { "left", "right", "top", "bottom" })
        agree("velocityAfter", dx, dy)
        agree("getHit", rng:integer(0, 3))
        local x, y, mask = rng:number(0, 128), rng:number(0, 96), rng:pick { false, "wall", "crate", "none" } or nil
        local hit = one.world:raycast(x, y, x + 4 * dx, y + 4 * dy, mask, out)
        expect.identical("raycast", { hit }, { other.world:raycast(x, y, x + 4 * dx, y + 4 * dy, mask) }, twins)
        local w, h = rng:number(1, 90), rng:number(1, 60)
        local found = { one.world:queryRect(x, y, w, h, mask, list) }
        expect.identical("queryRect", found, { other.world:queryRect(x, y, w, h, mask) }, twins)
        -- Leaves the fields of another kind of hit in `out`.
        if rng:chance(0.1) then thud.collide(shape, 0, 0, shape, 1, 1, out) end
      end
    end)
  end)

  it("make no garbage when they are not compiled either", function()
    local scene, hit, list = build(thud.rect(8, 8)), {}, {}
    local body, world = scene.body, scene.world
    if jit then
      jit.off()
      jit.flush()
      finally(jit.on)
    end
    support.makesNoGarbage(function()
      body:setPosition(18, 18)
      body:move(100, 0)
      body:isBlocked((select(2, body:getHit(1))))
      body:walk(body:velocityAfter(body:getPosition()))
      world:raycast(20, 20, 200, 24, nil, hit)
      world:queryRect(0, 0, 128, 96, nil, list)
    end)
  end)

  it("list more bodies than they have room for", function()
    local world, list = thud.newWorld(), {}
    for i = 1, 1100 do
      world:add(thud.rect(1, 1), i, 0)
    end
    for _, count in ipairs { 3, 1024, 1025, 1100, 2 } do
      assert.same({ count, count }, { select(2, world:queryRect(1, 0, count, 1, nil, list)), #list })
      assert.equal(count, (list[count]:getPosition()))
    end
  end)

  it("name a removed body in a hit, and let it be collected after the next move", function()
    local scene = build(thud.rect(8, 8))
    local watched = setmetatable({ scene.crate }, { __mode = "v" })
    scene.body:move(100, 0)
    scene.crate:remove()
    for _ = 1, 2 do
      assert.same({ scene.crate, "right" }, { scene.body:getHit(2), (select(2, scene.body:getHit(2))) })
    end
    scene.crate = nil
    scene.body:move(0, 0)
    collectgarbage()
    collectgarbage()
    assert.is_nil(watched[1])
  end)
end)
