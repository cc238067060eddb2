local levels = require "scenes.levels"
local queries = require "scenes.queries"
local runners = require "scenes.runners"
local worlds = require "scenes.worlds"

---@param bench bench.Bench
return function(bench)
  bench:time {
    name = "query",
    work = "1,000 `queryRect` of 64×64 among those bodies",
    warmup = queries.WARMUP,
    frames = queries.FRAMES,
    target = { lua = 12, luajit = 4 },
    thud = function()
      local world = worlds.bodies(bench.level)
      runners.add(world, runners.spawn(bench))
      return queries.inThud(bench, world)
    end,
    peer = {
      name = "bump.lua",
      cellSizes = { 16, 32, 64, 128 },
      start = function(bump, cellSize)
        local world = worlds.bump(bump, cellSize, levels.tileBoxes(bench.level))
        for _, runner in ipairs(runners.spawn(bench)) do
          world:add(runner, runner.x, runner.y, runners.SIZE, runners.SIZE)
        end
        return queries.inBump(bench, world)
      end,
    },
  }
end
