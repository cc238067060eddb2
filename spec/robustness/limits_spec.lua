-- The sizes in docs/limits.md: the last that is taken, and the first that is refused.
local support = require "support"
local thud = require "thud"

local function counting(count)
  local list = {}
  for i = 1, count do
    list[i] = i
  end
  return list
end

describe("past its limit, a clear refusal comes from", function()
  it("a chain of 2^19 points", function()
    local points = counting(2 ^ 20)
    assert.equal("chain", thud.chain(points):getType())
    points[2 ^ 20 + 1], points[2 ^ 20 + 2] = 0, 0
    support.raises("524288", thud.chain, points)
  end)

  it("a compound of 2^20 points", function()
    local shape = thud.circle(1):scaled(1, 2)
    for _ = 1, 15 do
      shape = thud.compound { shape, shape }
    end
    support.raises("1048576", thud.compound, { shape, thud.circle(1) })
  end)

  it("a tile map of 2^26 cells", function()
    local world, rows, row = thud.newWorld(), {}, ("."):rep(2 ^ 13)
    for i = 1, 2 ^ 13 + 1 do
      rows[i] = row
    end
    support.raises("67108864", world.addTilemap, world, { tileSize = 1, rows = rows })
  end)

  it("a tile map of 65,535 ids", function()
    local map = thud.newWorld():addTilemap { tileSize = 1, columns = 255, cells = counting(65535) }
    support.raises("65535", map.set, map, 1, 1, "one more")
    assert.equal(1, map:get(1, 1))
    assert.equal(65535, map:get(255, 257))
  end)

  it("a grid of 2^24 cells", function()
    local world = thud.newWorld()
    support.raises("16777216", world.newGrid, world, { cellSize = 1, columns = 4096, rows = 4097 })
  end)

  it("64 filters within one another", function()
    local world, depth = thud.newWorld(), 0
    local body = world:add(thud.rect(1, 1), 0, 0)
    world:add(thud.rect(1, 1), 2, 0)
    local function filter()
      depth = depth + 1
      body:check(5, 0, filter)
    end
    support.raises("nested", body.check, body, 5, 0, filter)
    assert.equal(64, depth)
  end)
end)
