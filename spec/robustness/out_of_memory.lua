-- Refuses each allocation of each call in turn, Lua's and the core's alike.
local meter = require "meter"

local Stage = require "robustness.stage"
local calls = require "robustness.calls"
local expect = require "expect"
local trials = require "robustness.trials"

-- LuaJIT does not survive every failure in its compiler.
if jit then jit.off() end

-- These do their work piece by piece, and keep the pieces that are done. docs/limits.md lists them.
local PIECEMEAL = {
  ["Body.carry"] = true,
  ["World.chase"] = true,
  ["a map's carry"] = true,
  ["World.clear"] = true,
  ["World.separate"] = true,
  ["World.dispatch"] = true,
  ["tiled.load"] = true,
}

local function outcome(stage, ...) return Stage.written(...) .. "\n" .. stage:state() end

local function afterStarving(call, stage, before, refused, ok, ...)
  if ok then return refused, outcome(stage, ...) end
  local message = tostring((...))
  expect.that(refused > 0 and message:find("not enough memory"), "it raised: %s", message)
  local state = stage:state()
  expect.that(state == before or PIECEMEAL[call.title], "it failed, and yet changed the world to\n%s", state)
  return refused, nil, state == before
end

--- How many allocations were refused, and what the call gave: at once, or when tried again.
local function starved(call, bare, first, last, before)
  local stage = Stage.new()
  local action, arguments = calls.prepare(call, stage, bare)
  local refused, result, unchanged =
    afterStarving(call, stage, before, meter.starve(first, last, action, calls.spread(arguments)))
  if result then return refused, result end
  result = outcome(stage, action(calls.spread(arguments)))
  return refused, unchanged and result or nil
end

local function starveInTurn(call, bare)
  local before = Stage.new():state()
  local _, wanted = starved(call, bare, math.huge, math.huge, before)
  trials.collect()
  local native = meter.nativeBytes()
  for first = 1, math.huge do
    local refused, result
    -- Memory that is gone for good, and memory that comes back. Lua 5.2 and later ask twice.
    for _, last in ipairs { math.huge, first + 1 } do
      refused, result = starved(call, bare, first, last, before)
      expect.that(not result or result == wanted, "without allocation %d, it gave\n%s\nnot\n%s", first, result, wanted)
    end
    if refused == 0 then break end
  end
  trials.collect()
  expect.close("the native memory left", native, meter.nativeBytes())
end

for _, call in ipairs(calls.list) do
  trials.try(call.title, starveInTurn, call, false)
  if calls.hasOptional(call) then trials.try(call.title .. ", bare", starveInTurn, call, true) end
end

trials.try("opening the module", function()
  local open = (package.searchers or package.loaders)[3]("thud.core")
  trials.collect()
  local native = meter.nativeBytes()
  for first = 1, math.huge do
    local refused, ok, result = meter.starve(first, math.huge, open)
    expect.that(ok and result.functions or tostring(result):find("not enough memory"), "it gave %s", tostring(result))
    if refused == 0 then break end
  end
  trials.collect()
  expect.close("the native memory left", native, meter.nativeBytes())
end)

trials.finish()
