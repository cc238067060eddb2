-- The golden scene's part for Tiled: a map of turned, flipped and scaled things gives one checksum everywhere.
local thud = require "thud"
local tiled = require "thud.tiled"

local FLIP = 0x20000000

local function makeMap(orientation, random)
  local wedge = { shape = "polygon", x = 1.1, rotation = 10 }
  wedge.polygon = { { x = 0, y = 0 }, { x = 9.3, y = 1 }, { x = 2, y = 11.7 } }
  local coin = { shape = "ellipse", x = 8, y = 8, width = 6, height = 5, properties = { sensor = true, value = 1.0 } }
  local tiles = {
    { id = 0, objectGroup = { objects = { wedge, coin } } },
    { id = 1, properties = { collideUp = true, cost = 2.3 } },
    { id = 2, properties = { ledge = "left" } },
    { id = 3 },
  }
  local cells, objects = {}, {}
  for i = 1, 36 do
    cells[i] = i % 5 + (i % 5 > 0 and i % 8 * FLIP or 0)
    objects[i] =
      { id = i, shape = random:pick { "rectangle", "ellipse", "capsule" }, gid = i % 3 == 0 and cells[1] or nil }
    for _, key in ipairs { "x", "y", "width", "height", "rotation" } do
      -- A quotient, since own_lua.lua runs this where a product would be fused with the sum.
      objects[i][key] = 3 + random:next() / 0.011
    end
  end
  local map = { orientation = orientation, width = 6, height = 6, tilewidth = 30, tileheight = 14, hexsidelength = 4 }
  map.tilesets = { { firstgid = 1, tilewidth = 16, tileheight = 16, tileoffset = { x = 3, y = 7 }, tiles = tiles } }
  map.layers = {
    { type = "tilelayer", name = "Ground", offsetx = 0.1, data = cells },
    { type = "objectgroup", name = "Collision", objects = objects },
  }
  return map
end

return function(hash)
  local random = require("random").new(11)
  for _, orientation in ipairs { "orthogonal", "isometric", "hexagonal" } do
    local world = thud.newWorld()
    assert(tiled.load(world, makeMap(orientation, random), { x = -0.3, floor = "Ground" }))
    hash:add(world:checksum())
  end
end
