local tiled = require "thud.tiled"

describe("the platformer's level", function()
  it("is exported from the map and the tileset as they are now", function()
    local function content(path)
      local map = assert(tiled.read("examples/platformer/" .. path))
      return { layers = map.layers, tiles = map.tilesets[1].tiles }
    end
    assert.same(content("level.tmx"), content("level.lua"))
  end)
end)
