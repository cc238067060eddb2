-- Clocks and scales.

--- One frame of work. It returns how much it found, so that skipped work shows.
---@alias bench.Frame fun(): number

--- Builds a scene, which is not timed. Every call must give the same run of frames. Where counting would be a
--- frame's work in itself, it also returns a function that gives the count after the clock has stopped.
---@alias bench.Start fun(): bench.Frame, (fun(): number)?

---@class bench.Timing
---@field seconds number CPU time of one frame
---@field count number what the timed frames returned, summed

local measure = {}

---@return number bytes on Lua's heap that are in use
function measure.liveBytes()
  -- An object with a finalizer lasts until the second cycle.
  collectgarbage()
  collectgarbage()
  return collectgarbage("count") * 1024
end

--- Times a fresh scene. The collector runs as in a game, but starts with no garbage from the other side.
---@param start bench.Start
---@param warmup integer frames before the clock starts
---@param frames integer
---@return bench.Timing
function measure.time(start, warmup, frames)
  if jit then jit.flush() end
  local frame, tally = start()
  measure.liveBytes()
  for _ = 1, warmup do
    frame()
  end
  local count, began = 0, os.clock()
  for _ = 1, frames do
    count = count + frame()
  end
  local seconds = (os.clock() - began) / math.max(frames, 1)
  return { seconds = seconds, count = tally and tally() or count }
end

--- Times the sides in turn, so that a slow spell of the machine falls on all of them.
---@param sides bench.Start[]
---@param rounds integer
---@param warmup integer
---@param frames integer
---@return bench.Timing[] best the fastest round of each side
function measure.inTurn(sides, rounds, warmup, frames)
  local best = {}
  for _ = 1, rounds do
    for i, start in ipairs(sides) do
      local timing = measure.time(start, warmup, frames)
      if not best[i] or timing.seconds < best[i].seconds then best[i] = timing end
    end
  end
  return best
end

--- What the median frame allocates: a reused list that grows once is not garbage.
---@param start bench.Start
---@param warmup integer
---@param frames integer
---@return number bytes
function measure.garbage(start, warmup, frames)
  -- Compiled traces live on the heap too, and would be counted.
  if jit then
    jit.flush()
    jit.off()
  end
  local frame, samples = start(), {}
  collectgarbage("stop")
  for _ = 1, warmup do
    frame()
  end
  for i = 1, frames do
    local before = collectgarbage("count")
    frame()
    samples[i] = (collectgarbage("count") - before) * 1024
  end
  collectgarbage("restart")
  if jit then jit.on() end
  table.sort(samples)
  return samples[math.floor(frames / 2) + 1]
end

return measure
