local thud = require "thud"
local support = require "support"
local near, holds, finds, lists = support.near, support.holds, support.finds, support.lists
local rect, circle = thud.rect, thud.circle
local box = rect(10, 10)

describe("asking a world", function()
  local world
  before_each(function() world = thud.newWorld() end)

  it("finds what overlaps, not what touches", function()
    local body = world:add(box, 0, 0)
    finds({}, world:queryPoint(10, 5))
    finds({}, world:queryRect(10, 0, 5, 5))
    finds({}, world:queryCircle(13, 14, 5))
    finds({}, world:queryShape(box, 0, 10))
    finds({}, world:collide(box, 0, 10))
    finds({ body }, world:queryPoint(9.99, 5))
    finds({ body }, world:queryRect(9.99, 0, 5, 5))
    finds({ body }, world:queryCircle(13, 14, 5.01))
    finds({ body }, world:queryShape(box, 0, 9.99))
  end)

  it("finds sensors and one-way bodies too, and a compound once", function()
    local sensor, platform = world:add(box, 0, 0, { sensor = true }), world:add(box, 0, 0, { sides = { "top" } })
    local pair = world:add(thud.compound { rect(6, 6), rect(4, 4, 6, 6) }, 0, 0)
    finds({ sensor, platform, pair }, world:queryPoint(5, 5))
    finds({ sensor, platform, pair }, world:queryRect(4, 4, 2, 2))
    lists({ { other = sensor }, { other = platform }, { other = pair } }, (world:collide(box, 0, 0)))
  end)

  it("gives sides and overlaps with collide", function()
    local wall, floor = world:add(box, 8, 0, { data = "wall", layer = "stone" }), world:add(box, 0, 7)
    local hits, n = world:collide(box, 0, 0)
    assert.equal(2, n)
    lists({
      { other = wall, data = "wall", layer = "stone", side = "right", overlap = 2, overlapX = 2, overlapY = 10, x = 0 },
      { other = floor, layer = "default", side = "bottom", otherSide = "top", overlap = 3, nx = 0, ny = -1 },
    }, hits)
    assert.is_nil(hits[1].t or hits[1].response or hits[1].col or hits[1].row or hits[1].tile or hits[2].data)
  end)

  it("sweeps a shape at what would block it", function()
    world:add(box, 20, 0, { sensor = true })
    local gate, wall = world:add(box, 40, 0, { sides = { "right" } }), world:add(box, 60, 0, { data = "wall" })
    local hit = world:sweep(box, 0, 0, 100, 0)
    holds({ other = wall, data = "wall", t = 0.5, x = 50, y = 0, px = 60, side = "right", overlap = 50 }, hit)
    assert.is_nil(hit.response or hit.overlapX)
    holds({ other = gate, side = "left", t = 0 }, world:sweep(box, 50, 0, -100, 0))
    assert.is_nil(world:sweep(box, 0, 0, 50, 0))
  end)

  it("gives the earlier body of two swept at once", function()
    local first = world:add(box, 20, 5)
    world:add(box, 20, -5)
    holds({ other = first }, world:sweep(box, 0, 0, 50, 0))
  end)
end)

for name, build in pairs(support.builders) do
  describe("a sweep over " .. name, function()
    for kind, shape in pairs(support.movers) do
      it("does not catch a " .. kind .. " on a seam", function()
        local world = build { "....", "####" }
        assert.is_nil(world:sweep(shape, 0, 4, 50, 0))
        for x = 0, 32, 2 do
          holds({ nx = 0, ny = -1, t = 0.5 }, world:sweep(shape, x, -4, 16, 16))
        end
      end)
    end
  end)
end

describe("overlapping pairs", function()
  local world, a1, b1, a2
  before_each(function()
    world = support.tilemap { "##" }
    a1, b1 = world:add(box, 0, 0, { layer = "a" }), world:add(box, 2, 0, { layer = "b", mask = "nothing" })
    a2 = world:add(box, 4, 0, { layer = "a", sensor = true })
    world:add(box, 14, 0, { layer = "b" })
  end)

  local function listed(expected, list, n)
    assert.equal(#expected / 2, n)
    finds(expected, list, 2 * n)
  end

  it("come once each, in the order of adding, without tile maps or bodies that only touch", function()
    listed({ a1, b1, a1, a2, b1, a2 }, world:overlappingPairs())
    listed({ a1, a2 }, world:overlappingPairs("a", "a"))
  end)

  it("have the body of the first mask first", function()
    listed({ a1, b1, a2, b1 }, world:overlappingPairs("a", "b"))
    listed({ b1, a1, b1, a2 }, world:overlappingPairs("b", "a"))
    listed({ b1, a1, b1, a2 }, world:overlappingPairs("b"))
  end)

  it("refill out", function()
    local out = {}
    assert.equal(out, (world:overlappingPairs(nil, nil, out)))
    listed({ a1, a2 }, world:overlappingPairs("a", "a", out))
  end)
end)

describe("separating a world", function()
  local world
  before_each(function() world = thud.newWorld() end)

  it("moves each of a pair by half, and only bodies of the mask", function()
    local a, b = world:add(box, 0, 0, { layer = "crowd" }), world:add(box, 1, 6, { layer = "crowd" })
    local c, d = world:add(box, 50, 0), world:add(box, 52, 0)
    assert.equal(1, world:separate("crowd"))
    near({ 0, -2 }, a:getPosition())
    near({ 1, 8 }, b:getPosition())
    near({ 50, 0 }, c:getPosition())
    near({ 52, 0 }, d:getPosition())
    assert.equal(0, world:separate("crowd"))
    assert.equal(1, world:separate())
  end)

  it("parts bodies that lie on the same spot", function()
    local a, b = world:add(circle(5), 0, 0), world:add(circle(5), 0, 0)
    world:separate()
    assert.equal(0, #a:getOverlaps() + #b:getOverlaps())
  end)

  it("pushes nobody into a wall", function()
    world:add(rect(10, 100), -10, -50, { layer = "wall" })
    local a, b = world:add(box, 1, 0, { layer = "crowd" }), world:add(box, 5, 0, { layer = "crowd" })
    for _ = 1, 40 do
      world:separate("crowd")
      near({ 0, 0 }, a:getPosition())
    end
    assert.near(10, b:getPosition(), 1e-5)
  end)

  it("leaves fixed bodies, and everyone's hits, as they were", function()
    local post, body = world:add(box, 20, 0, { fixed = true }), world:add(box, 0, 0)
    body:move(50, 0)
    body:setPosition(14, 0)
    world:separate()
    near({ 20, 0 }, post:getPosition())
    assert.is_true(body:getPosition() < 14)
    lists({ { other = post, t = 0.2 } }, (body:getHits()))
    assert.is_true(body:isBlocked("right"))
  end)
end)

describe("an out table", function()
  local world, mover, probe
  before_each(function()
    world, probe = support.tilemap { "..oo" }, rect(100, 4)
    world:add(box, 20, 0, { sensor = true, data = "zone" })
    world:add(box, 80, 0)
    mover = world:add(box, 0, 0)
    mover:move(100, 0)
    mover:setPosition(25, 0)
  end)

  local calls = {
    getBodies = function(out) return world:getBodies(nil, out) end,
    queryPoint = function(out) return world:queryPoint(26, 5, nil, out) end,
    queryRect = function(out) return world:queryRect(0, 0, 100, 5, nil, out) end,
    queryCircle = function(out) return world:queryCircle(0, 0, 30, "default", out) end,
    queryShape = function(out) return world:queryShape(probe, 0, 2, nil, out) end,
    overlappingPairs = function(out) return world:overlappingPairs(nil, nil, out) end,
    collide = function(out) return world:collide(probe, 0, 2, nil, out) end,
    raycastAll = function(out) return world:raycastAll(0, 5, 100, 5, nil, out) end,
    getHits = function(out) return mover:getHits(out) end,
    getOverlaps = function(out) return mover:getOverlaps(out) end,
    check = function(out) return (select(4, mover:check(100, 0, nil, out))) end,
  }

  local function items(list)
    local copy = {}
    for i, item in ipairs(list) do
      copy[i] = item
    end
    return copy
  end

  for name, call in pairs(calls) do
    it("is refilled by " .. name .. ", whatever used it before", function()
      for _, earlier in pairs(calls) do
        local out = {}
        earlier(out)
        assert.equal(out, (call(out)))
        assert.is_true(#out > 0)
        assert.same(call(), items(out))
      end
    end)

    it("saves " .. name .. " all garbage", function()
      local out = {}
      support.makesNoGarbage(function() call(out) end)
    end)

    it("is fresh when " .. name .. " is given none", function()
      local first, second = call(), call()
      assert.not_equal(first, second)
      assert.is_true(type(first[1]) ~= "table" or first[1] ~= second[1])
    end)
  end

  it("keeps spare hits off the list, and uses them again", function()
    local out = {}
    local first = world:collide(probe, 0, 2, nil, out)[1]
    finds({}, world:collide(probe, 0, 500, nil, out))
    assert.is_nil(out[1])
    assert.equal(first, world:collide(probe, 0, 2, nil, out)[1])
    support.makesNoGarbage(function()
      world:collide(probe, 0, 500, nil, out)
      world:collide(probe, 0, 2, nil, out)
    end)
  end)

  it("is the hit itself for raycast and sweep", function()
    local out, mask = world:collide(probe, 0, 2)[1], { except = "coin" }
    assert.equal(out, world:raycast(50, 5, 100, 5, nil, out))
    assert.same(world:raycast(50, 5, 100, 5), out)
    assert.equal(out, world:sweep(box, 50, 0, 100, 0, nil, out))
    assert.same(world:sweep(box, 50, 0, 100, 0), out)
    assert.is_nil(world:raycast(0, 50, 100, 50, nil, out))
    support.makesNoGarbage(function()
      world:raycast(50, 5, 100, 5, mask, out)
      world:sweep(box, 50, 0, 100, 0, mask, out)
      world:lineOfSight(50, 5, 100, 5, mask)
    end)
  end)
end)
