-- Squares of 64×64 at random places within the level. A frame counts what they find.
local levels = require "scenes.levels"
local newRandom = require "scenes.random"

local SIZE = 64
local queries = { WARMUP = 5, FRAMES = 40 }

---@param bench bench.Bench
---@return number[] xs
---@return number[] ys
local function places(bench)
  local between, xs, ys = newRandom(4), {}, {}
  for i = 1, bench:size(1000, 30) do
    xs[i] = between(0, bench.level.columns * levels.TILE - SIZE)
    ys[i] = between(0, #bench.level.rows * levels.TILE - SIZE)
  end
  return xs, ys
end

---@param bench bench.Bench
---@param world thud.World
---@return bench.Frame
function queries.inThud(bench, world)
  local xs, ys = places(bench)
  local found = {}
  return function()
    local count = 0
    for i = 1, #xs do
      local _, n = world:queryRect(xs[i], ys[i], SIZE, SIZE, nil, found)
      count = count + n
    end
    return count
  end
end

---@param bench bench.Bench
---@param world table
---@return bench.Frame
function queries.inBump(bench, world)
  local xs, ys = places(bench)
  return function()
    local count = 0
    for i = 1, #xs do
      local _, n = world:queryRect(xs[i], ys[i], SIZE, SIZE)
      count = count + n
    end
    return count
  end
end

return queries
