-- Runs hundreds of generated loops three ways: with the ordinary methods, with the direct ones interpreted, and with
-- the direct ones compiled. All three must give the same numbers. For LuaJIT and LÖVE, in a process of its own, since
-- it must see the methods before they are replaced.
local core = require "thud.native"

local methods = {}
local function listMethods(class, owner)
  for name, ordinary in pairs(owner) do
    methods[#methods + 1] = { title = class .. "." .. name, owner = owner, name = name, ordinary = ordinary }
  end
end
listMethods("thud", core.functions)
for class, owner in pairs(core.methods) do
  listMethods(class, owner)
end

require "thud.direct"
local replaced = {}
for _, method in ipairs(methods) do
  method.direct = method.owner[method.name]
  if method.direct ~= method.ordinary then replaced[#replaced + 1] = method end
end

local calls = require "direct.calls"
local expect = require "expect"
local ffi = require "ffi"
local generate = require "direct.generate"
local newStage = require "direct.stage"
local random = require "random"
local trials = require "robustness.trials"

local LOOPS, ROUNDS = 300, 160

local function useMethods(form)
  for _, method in ipairs(replaced) do
    method.owner[method.name] = method[form]
  end
end

-- Results that are not numbers enter the sums as numbers.
local weigh, weights, lastWeight = {}, setmetatable({}, { __mode = "k" }), 0

function weigh.value(value)
  if type(value) == "number" then return value end
  if value == nil then return -1 end
  if not weights[value] then
    assert(type(value) ~= "userdata", "a result is not of this stage")
    lastWeight = lastWeight + 1
    weights[value] = lastWeight
  end
  return weights[value]
end

function weigh.hit(hit)
  if not hit then return -1 end
  local value = weigh.value
  local where = hit.x + hit.y / 2 + hit.px / 4 + hit.py / 8 + hit.nx * 2 + hit.ny * 4 + value(hit.t) * 8
  local what = value(hit.other) + value(hit.data) / 2 + value(hit.layer) / 4 + value(hit.tile) / 8
  return where + what + value(hit.side) * 2 + value(hit.otherSide) * 4 + value(hit.col) * 8 + value(hit.row) * 16
end

function weigh.list(list)
  local sum = 0
  for i = 1, #list do
    sum = sum / 2 + weigh.value(list[i])
  end
  return sum
end

local function play(source)
  local stage = newStage()
  for offset, world in ipairs { stage.world, stage.otherWorld } do
    for i, body in ipairs((world:getBodies())) do
      weights[body] = 2 * i + offset
    end
  end
  return assert(loadstring(source, "=loop"))(stage, weigh, ROUNDS)
end

local function address(pointer) return tostring(ffi.cast("void *", pointer)) end

trials.try("the direct calls are on, and the snippets reach every one", function()
  expect.that(#replaced > 0, "no method has a direct form")
  local counts = setmetatable({}, { __index = function() return 0 end })
  local function count()
    local called, _, argument = debug.getinfo(2, "f").func, debug.getlocal(2, 1)
    -- A call through the FFI is one of a metamethod, with the C function as its first argument.
    if type(argument) == "cdata" then called = address(argument) end
    counts[called] = counts[called] + 1
  end
  jit.off()
  -- Only a hit that exists is read directly. So the bodies first run into the floor, and each snippet gets three loops.
  local landing = "hero:move(0, 200); ball:move(0, 200); crate:move(0, 200); stranger:move(0, 200); "
  for i = 1, 3 * #calls do
    local source = generate(random.new(i), { landing .. calls[i % #calls + 1][1] })
    debug.sethook(count, "c")
    play(source)
    debug.sethook()
  end
  for _, method in ipairs(replaced) do
    expect.that(counts[method.direct] > 0, "spec/direct/calls.lua has no snippet for %s", method.title)
    expect.that(counts[method.ordinary] < 0.9 * counts[method.direct], "%s is seldom direct", method.title)
  end
  for name, export in pairs((core.directCalls())) do
    local isReached = type(export) ~= "table" or counts[address(ffi.cast("void **", export.address)[0])] > 0
    expect.that(isReached, "no snippet of spec/direct/calls.lua reaches %s", name)
  end
end)

-- From now on, each collection ends by making direct calls of its own.
local bystander, finalizerRuns, isOver = newStage(), 0, false
local function interfere()
  if isOver then return end
  finalizerRuns = finalizerRuns + 1
  bystander.world:raycast(20, 20, 200, 30, nil, bystander.hit)
  bystander.hero:velocityAfter(1234, 5678)
  trials.finalized(interfere)
end
interfere()

local function expectSame(wanted, got, how)
  for i = 1, ROUNDS do
    expect.that(
      wanted[i] == got[i],
      "round %d gives %.17g %s, and %.17g with ordinary methods",
      i,
      got[i],
      how,
      wanted[i]
    )
  end
end

trials.try("generated loops give the same numbers however they are run", function()
  local loops, compiled, traces = 0, 0, 0
  jit.attach(function(event) traces = traces + (event == "stop" and 1 or 0) end, "trace")
  random.rounds(LOOPS, function(rng, note)
    local source = generate(rng, rng:pick(calls))
    note("%s", source)
    jit.off()
    jit.flush()
    useMethods("ordinary")
    local wanted = play(source)
    useMethods("direct")
    expectSame(wanted, play(source), "interpreted")

    -- Where traces start and how soon branches are compiled decides what the optimiser sees at once.
    jit.opt.start("hotloop=" .. rng:pick { 1, 7, 56 }, "hotexit=" .. rng:pick { 2, 10 })
    jit.on()
    traces = 0
    expectSame(wanted, play(source), "compiled")
    loops, compiled = loops + 1, compiled + (traces > 0 and 1 or 0)
  end)
  expect.that(compiled == loops, "only %d of %d loops were compiled", compiled, loops)
  expect.that(finalizerRuns > loops / 10, "finalizers ran only %d times", finalizerRuns)
end)

-- A finalizer that Lua runs as it closes may find the C module gone.
isOver = true
trials.finish()
