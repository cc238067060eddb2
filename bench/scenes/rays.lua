-- Rays that leave open cells in random directions. A frame counts the pixels they travel, so only nearest hits agree.
local levels = require "scenes.levels"
local newRandom = require "scenes.random"

local LENGTH = 200
local rays = { LENGTH = LENGTH, WARMUP = 10, FRAMES = 100 }

---@alias bench.Ray { x1: number, y1: number, x2: number, y2: number }

---@param bench bench.Bench
---@return bench.Ray[]
function rays.aim(bench)
  local between, cells, aimed = newRandom(6), levels.openCells(bench.level), {}
  for i = 1, bench:size(1000, 30) do
    local cell, angle = cells[math.floor(between(1, #cells + 1))], between(0, 2 * math.pi)
    local x, y = (cell.col - between(0.05, 0.95)) * levels.TILE, (cell.row - between(0.05, 0.95)) * levels.TILE
    aimed[i] = { x1 = x, y1 = y, x2 = x + LENGTH * math.cos(angle), y2 = y + LENGTH * math.sin(angle) }
  end
  return aimed
end

---@param world thud.World
---@param aimed bench.Ray[]
---@param length? number of each, if it is not the usual one
---@return bench.Frame
function rays.inThud(world, aimed, length)
  local out = {}
  return function()
    local travelled = 0
    for i = 1, #aimed do
      local ray = aimed[i]
      local hit = world:raycast(ray.x1, ray.y1, ray.x2, ray.y2, nil, out)
      travelled = travelled + (hit and hit.t or 1)
    end
    return travelled * (length or LENGTH)
  end
end

return rays
