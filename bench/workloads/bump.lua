local runners = require "scenes.runners"

---@param bench bench.Bench
return function(bench)
  local peer = runners.amongBumpItems(bench)
  bench:time {
    name = "bump",
    work = "the peer's code for `bodies`, run on `thud.bump`",
    warmup = runners.WARMUP,
    frames = runners.FRAMES,
    target = 3,
    allocates = true,
    thud = function() return peer.start((require "thud.bump")) end,
    peer = peer,
  }
end
