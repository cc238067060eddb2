-- Prints a hash of the results that thud works out in Lua rather than in C, for comparing one LuaJIT with another.
-- Unlike the long scene it lets the compiler fuse multiply-adds, and so it adds no product to anything itself.
local bump = require "thud.bump"
local loadMaps = require "determinism.maps"
local newHash = require "determinism.hash"
local random = require("random").new(7)
local thud = require "thud"
local tiled = require "thud.tiled"

--- From `low` up to `low + 100`, with every bit in use.
local function number(low) return low + random:next() / 0.01 end

local PARTS = {}

function PARTS.walker(hash)
  local world = thud.newWorld()
  local map = world:addTilemap { tileSize = 15.3, rows = { "....", "....", "...." }, tiles = {} }
  local grid = map:newGrid()
  world:addBounds(0, 0, 4 * 15.3, 3 * 15.3)
  local walker = grid:newWalker(world:add(thud.rect(9.1, 9.1), 3.1, 3.1), { duration = 0.13 })
  for _ = 1, 2000 do
    hash:add((walker:step(random:pick { "left", "right", "up", "down" })))
    walker:update(1 / 60)
    hash:add(walker:getDrawPosition())
  end
end

function PARTS.bump(hash)
  local world = bump.newWorld(33.3)
  for item = 1, 30 do
    world:add(item, number(0), number(0), number(50) / 9, number(50) / 9)
  end
  for round = 1, 300 do
    local response = random:pick { "slide", "bounce", "cross", "touch" }
    hash:add((world:check(round % 30 + 1, number(0), number(0), function() return response end)))
    for _, crossing in ipairs((world:querySegmentWithCoords(number(0), number(0), number(0), number(0)))) do
      hash:add(crossing.item, crossing.x1, crossing.y1, crossing.x2, crossing.y2)
    end
    hash:add(bump.rect.getSquareDistance(number(0), number(0), 3, 5, number(0), number(0), 7, 11))
    hash:add(number(0) + world:toWorld(round, 1))
  end
end

function PARTS.tiled(hash)
  loadMaps(hash)
  local tile = { name = "crate", firstgid = 1, tilewidth = 16, tileheight = 16, tilecount = 1 }
  tile.tileoffset = { x = 3, y = 7 }
  for _, orientation in ipairs { "orthogonal", "isometric" } do
    local objects = {}
    for id = 1, 200 do
      objects[id] = { id = id, x = number(0), y = number(0), width = number(9), height = number(9) }
      objects[id].shape, objects[id].rotation = random:pick { "rectangle", "ellipse" }, number(0)
      if id % 3 == 0 then
        objects[id].shape, objects[id].gid = "rectangle", 1
      end
    end
    local map = { orientation = orientation, width = 9, height = 9, tilewidth = 30, tileheight = 14 }
    map.tilesets, map.layers = { tile }, { { type = "objectgroup", id = 1, name = "things", objects = objects } }
    local world = thud.newWorld()
    assert(tiled.load(world, map, { layers = { things = true } }))
    assert(#world:getBodies() == #objects)
    for _, body in ipairs((world:getBodies())) do
      hash:add(body:getBounds())
    end
  end
end

for _, name in ipairs { "walker", "bump", "tiled" } do
  local hash = newHash()
  PARTS[name](hash)
  print(name .. " " .. hash:digest())
end
