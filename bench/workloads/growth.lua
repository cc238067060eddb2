-- The `bodies` and `query` frames, with copies of the level all round it.
local levels = require "scenes.levels"
local queries = require "scenes.queries"
local runners = require "scenes.runners"
local worlds = require "scenes.worlds"

---@param bench bench.Bench
return function(bench)
  local copies = math.ceil(math.sqrt(bench:size(1e6, 3000) / #levels.tileBoxes(bench.level)))
  local small = worlds.kept(function() return worlds.bodies(bench.level) end)
  local large = worlds.kept(function() return worlds.bodies(bench.level, copies) end)

  ---@param world thud.World
  ---@return bench.Frame
  local function moving(world) return runners.moving(runners.add(world, runners.spawn(bench))) end

  ---@param world thud.World
  ---@return bench.Frame
  local function querying(world)
    runners.add(world, runners.spawn(bench))
    return queries.inThud(bench, world)
  end

  bench:time {
    name = "growth.moves",
    work = "`bodies`, amid 1,000,000 more",
    warmup = runners.WARMUP,
    frames = runners.FRAMES,
    target = 2,
    thud = function() return moving(large()) end,
    baseline = { name = "bodies", start = function() return moving(small()) end },
  }
  bench:time {
    name = "growth.queries",
    work = "`query`, amid 1,000,000 more",
    warmup = queries.WARMUP,
    frames = queries.FRAMES,
    target = 2,
    thud = function() return querying(large()) end,
    baseline = { name = "query", start = function() return querying(small()) end },
  }
end
