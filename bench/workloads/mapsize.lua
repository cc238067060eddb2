-- The `tiles` frame in the middle of a huge map, which is filled with copies of the level.
local levels = require "scenes.levels"
local runners = require "scenes.runners"
local worlds = require "scenes.worlds"

---@param level bench.Level
---@param side integer the least number of columns and of rows
---@return thud.World
local function repeated(level, side)
  local across, down, rows = math.ceil(side / level.columns), math.ceil(side / #level.rows), {}
  for row = 1, down * #level.rows do
    rows[row] = level.rows[(row - 1) % #level.rows + 1]:rep(across)
  end
  local left, above = math.floor(across / 2) * level.columns, math.floor(down / 2) * #level.rows
  return (worlds.tilemap(rows, -left * levels.TILE, -above * levels.TILE))
end

---@param bench bench.Bench
return function(bench)
  local huge = worlds.kept(function() return repeated(bench.level, bench:size(4096, 128)) end)
  bench:time {
    name = "mapsize",
    work = "`tiles`, on a map of 4,096×4,096",
    warmup = runners.WARMUP,
    frames = 5 * runners.FRAMES,
    target = 1.1, -- no difference, give or take the clock's noise
    thud = function() return runners.moving(runners.add(huge(), runners.spawn(bench), runners.WALLS_ONLY)) end,
    baseline = { name = "tiles", start = runners.onTilemap(bench) },
  }
end
