local thud = require "thud"
local support = require "support"
local holds, lists = support.holds, support.lists
local rect, circle = thud.rect, thud.circle
local box = rect(10, 10)

describe("a ray", function()
  local world
  before_each(function() world = thud.newWorld() end)

  it("gives the point, the normal and the body", function()
    local ball = world:add(circle(5), 24, 3, { data = "ball", layer = "toys" })
    local hit = world:raycast(0, 0, 40, 0)
    holds(
      { other = ball, data = "ball", layer = "toys", t = 0.5, x = 20, y = 0, px = 20, py = 0, nx = -0.8, ny = -0.6 },
      hit
    )
    holds({ side = "right", otherSide = "left" }, hit)
    assert.is_nil(hit.response or hit.overlapX or hit.col)
  end)

  it("meets segments and chains from both sides, at their joints too", function()
    world:add(thud.chain { 0, -10, 0, 0, 5, 10 }, 20, 0)
    holds({ x = 20, nx = -1 }, world:raycast(0, -5, 40, -5))
    holds({ x = 20, nx = 1 }, world:raycast(40, -5, 0, -5))
    holds({ x = 20, y = 0 }, world:raycast(0, 0, 40, 0))
    holds({ x = 20, y = 0 }, world:raycast(40, 0, 0, 0))
  end)

  it("cannot leave a closed chain through a corner", function()
    world:add(thud.chain({ -10, -10, 10, -10, 10, 10, -10, 10 }, true), 0, 0)
    holds({ x = 10, y = 10 }, world:raycast(0, 0, 20, 20))
    assert.is_false(world:lineOfSight(0, 0, -20, 20))
  end)

  it("meets a concave polygon along a joint of its parts", function()
    world:add(thud.polygon { 0, 0, 10, 0, 10, 10, 20, 10, 20, 20, 0, 20 }, 0, 0)
    holds({ x = 0, y = 10 }, world:raycast(-10, 10, 30, 10))
    holds({ x = 10, y = 20 }, world:raycast(10, 30, 10, -10))
    holds({ x = 0, y = 20 }, world:raycast(-10, 30, 20, 0))
  end)

  it("is no hit where it only grazes, ends on the surface or has no length", function()
    world:add(box, 0, 0)
    world:add(circle(5), 30, 5)
    for _, ray in ipairs { { -10, 0, 50, 0 }, { -5, 5, 5, -5 }, { -5, 5, 0, 5 }, { -5, 5, -5, 5 } } do
      assert.is_nil(world:raycast(ray[1], ray[2], ray[3], ray[4]))
      assert.is_true(world:lineOfSight(ray[1], ray[2], ray[3], ray[4]))
      lists({}, (world:raycastAll(ray[1], ray[2], ray[3], ray[4])))
    end
  end)

  it("skips the body that holds its start, edge included", function()
    local shooter, target = world:add(box, 0, 0), world:add(box, 30, 0)
    for _, x in ipairs { 0, 5, 10 } do
      holds({ other = target }, world:raycast(x, 5, 100, 5))
    end
    holds({ other = shooter }, world:raycast(-0.01, 5, 100, 5))
  end)

  it("skips all of a concave body that holds its start", function()
    world:add(thud.compound { box, rect(20, 0, 10, 10) }, 0, 0)
    assert.is_nil(world:raycast(5, 5, 100, 5))
    assert.is_true(world:lineOfSight(-5, 5, 25, 5))
  end)

  it("does not skip a tile that holds its start or end", function()
    world = support.tilemap { "#.#" }
    holds({ col = 1, t = 0 }, world:raycast(8, 8, 24, 8))
    holds({ col = 3, t = 0.5 }, world:raycast(16, 8, 48, 8))
    assert.is_false(world:lineOfSight(24, 8, 40, 8))
    assert.is_true(world:lineOfSight(16, 8, 32, 8))
  end)

  it("passes sensors, and one-way faces from behind", function()
    world:add(box, 0, 20, { sensor = true })
    local platform = world:add(box, 0, 40, { sides = { "top" } })
    world:add(box, 0, 10, { sides = {} })
    holds({ other = platform, y = 40 }, world:raycast(5, 0, 5, 100))
    assert.is_nil(world:raycast(5, 100, 5, 0))
    assert.is_nil(world:raycast(-20, 45, 20, 45))
    assert.is_false(world:lineOfSight(5, 0, 5, 100))
    assert.is_true(world:lineOfSight(5, 100, 5, 0))
  end)

  it("lists everything with raycastAll, nearest first, then in the order of adding", function()
    local far, sensor = world:add(box, 60, 0), world:add(box, 20, 0, { sensor = true })
    local platform, start = world:add(box, 20, 0, { sides = { "top" } }), world:add(box, -5, 0)
    local hits, n = world:raycastAll(0, 5, 100, 5)
    assert.equal(4, n)
    lists(
      { { other = start, t = 0, x = 0 }, { other = sensor, t = 0.2 }, { other = platform }, { other = far, x = 60 } },
      hits
    )
  end)

  it("lists each tile on its way", function()
    local hits = support.tilemap { "#o.#" }:raycastAll(72, 8, 8, 8)
    lists({ { col = 4, x = 64, nx = 1 }, { col = 2, layer = "coin" }, { col = 1, tile = "#" } }, hits)
  end)

  it("reaches across the whole world", function()
    world = support.tilemap { "..", ".#" }
    holds({ col = 2, row = 2, y = 16 }, world:raycast(-4e7 + 4, -4e7, 4e7 + 4, 4e7))
  end)
end)

for name, build in pairs(support.builders) do
  describe("a ray among " .. name, function()
    it("cannot slip along a seam, from any side", function()
      local world = build { "##", "##" }
      holds({ x = 0, nx = -1, ny = 0 }, world:raycast(-10, 16, 50, 16))
      holds({ x = 32, nx = 1, ny = 0 }, world:raycast(50, 16, -10, 16))
      holds({ y = 32, nx = 0, ny = 1 }, world:raycast(16, 50, 16, -10))
      assert.is_false(world:lineOfSight(16, -10, 16, 50))
    end)

    it(
      "cannot slip between two corners that touch",
      function() holds({ x = 16, y = 16 }, build { ".#", "#." }:raycast(0, 0, 32, 32)) end
    )

    it("takes the floor's normal where it lands on a seam", function()
      holds({ x = 16, y = 0, nx = 0, ny = -1 }, build { "##" }:raycast(6, -10, 26, 10))
      holds({ x = 16, y = 0, nx = 0, ny = -1 }, build { "##" }:raycast(26, -10, 6, 10))
    end)

    it(
      "runs along a floor up to a wall",
      function() holds({ x = 32, y = 16, nx = -1 }, build { "..#", "###" }:raycast(-10, 16, 100, 16)) end
    )

    it(
      "grazes solids on its two sides in turn",
      function() assert.is_nil(build { "#...", "...#" }:raycast(-10, 16, 100, 16)) end
    )
  end)
end
