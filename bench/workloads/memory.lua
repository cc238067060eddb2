-- Lua's heap and the core's own allocations, together.
local core = require "thud.core"
local levels = require "scenes.levels"
local mass = require "scenes.mass"
local measure = require "harness.measure"
local thud = require "thud"
local worlds = require "scenes.worlds"

local TILE = levels.TILE

--- Arrays grow in leaps, so the world is weighed ten times as it fills, and the worst counts.
---@param count integer
---@param shapeOf fun(): thud.Shape
---@return number
local function bytesPerBody(count, shapeOf)
  local before, world, worst = measure.liveBytes(), thud.newWorld(), 0
  for i = 1, count do
    world:add(shapeOf(), i % 500 * TILE, math.floor(i / 500) * TILE, worlds.WALL)
    if i % (count / 10) == 0 then
      world:queryPoint(0, 0) -- in case the index is built on demand
      worst = math.max(worst, (measure.liveBytes() - before + core.nativeBytes(world)) / i)
    end
  end
  return worst
end

---@param side integer
---@return number
local function bytesPerTile(side)
  local rows = {}
  for row = 1, side do
    rows[row] = ("#./\\"):rep(side / 4)
  end
  local before = measure.liveBytes()
  local world = worlds.tilemap(rows)
  return (measure.liveBytes() - before + core.nativeBytes(world)) / (#rows * side)
end

--- With the grid that an update lays.
---@param count integer
---@return number
local function bytesPerShot(count)
  local scene = mass.newScene()
  local world = worlds.tilemap(scene.rows)
  local before, shots = measure.liveBytes() + core.nativeBytes(world), world:newShots()
  for i = 1, count do
    local x, y = scene.openSpot()
    shots:add(x, y, 0, 0, 5, i)
  end
  shots:update(1)
  return (measure.liveBytes() + core.nativeBytes(world) - before) / shots:getCount()
end

---@param bench bench.Bench
return function(bench)
  local count, tile = bench:size(100000, 1000), thud.rect(TILE, TILE)
  bench:weigh {
    name = "memory.body",
    work = "a body that shares its shape",
    target = 300,
    bytes = function()
      return bytesPerBody(count, function() return tile end)
    end,
  }
  bench:weigh {
    name = "memory.shot",
    work = "one of 100,000 shots, with a life and a number as its data",
    target = 64,
    bytes = function() return bytesPerShot(count) end,
  }
  bench:weigh {
    name = "memory.tile",
    work = "a tile of a 2,048×2,048 map",
    target = 2,
    bytes = function() return bytesPerTile(bench:size(2048, 64)) end,
  }
end
