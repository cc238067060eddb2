-- Checks that the worlds which a fuzzer has dropped left no native memory behind.
local core = require "thud.native"
local expect = require "expect"
local meter = require "meter"
local thud = require "thud"

local leaks = {}

--- Without that of the world which the module keeps for calls that have none.
local function worldsBytes()
  collectgarbage()
  collectgarbage()
  return meter.nativeBytes() - core.nativeBytes(select(2, debug.getupvalue(thud.collide, 3)))
end

-- A full collection takes longer than a run. The first runs are all checked, so that a replay names the input at fault.
local CHECKED_RUNS, RUNS_BETWEEN_CHECKS = 100, 100

local before, runs = worldsBytes(), 0

local function restartCollector(...)
  collectgarbage("restart")
  return ...
end

--- As `meter.starve`. Lua skips a finalizer that it has no memory to call, so the collector waits meanwhile.
function leaks.starve(...)
  collectgarbage("stop")
  return restartCollector(meter.starve(...))
end

function leaks.check()
  runs = runs + 1
  if runs > CHECKED_RUNS and runs % RUNS_BETWEEN_CHECKS ~= 0 then return end
  expect.close("the native memory left", before, worldsBytes())
end

return leaks
