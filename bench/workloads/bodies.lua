local runners = require "scenes.runners"
local worlds = require "scenes.worlds"

---@param bench bench.Bench
return function(bench)
  bench:time {
    name = "bodies",
    work = "1,000 runners that block each other, a body for each tile",
    warmup = runners.WARMUP,
    frames = runners.FRAMES,
    target = 25,
    thud = function() return runners.moving(runners.add(worlds.bodies(bench.level), runners.spawn(bench))) end,
    peer = runners.amongBumpItems(bench),
  }
end
