local maps = require "tiled.maps"
local thud = require "thud"
local tiled = require "thud.tiled"

describe("a grid over a Tiled level", function()
  teardown(maps.clean)

  it("has the walls and costs of all its layers, until the level is removed", function()
    local tileset = maps.tileset {
      maps.properties { cost = 3 },
      maps.properties { ge_cost = 5 },
      maps.properties { ge_collide = true },
    }
    local source = maps.tmx(tileset .. maps.layer("Ground", { 0, 1, 1 }) .. maps.layer("Over", { 0, 0, 2, 0, 3 }))
    local level = assert(tiled.load(thud.newWorld(), source))
    local grid = level.tilemaps.Ground:newGrid()
    assert.equal(3 + 5 + 1, select(2, grid:findPath(1, 1, 3, 2)))
    assert.is_false(grid:isOpen(2, 2))
    assert.equal(4 + 5 + 1, select(2, level.tilemaps.Ground:newGrid({ costs = { Ground = 4 } }):findPath(1, 1, 3, 2)))
    level:remove()
    assert.equal(2, select(2, grid:findPath(1, 1, 2, 2)))
  end)
end)
