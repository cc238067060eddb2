-- A finalizer may run wherever Lua allocates, so in the middle of a call, and may use the same world.
local Stage = require "robustness.stage"
local calls = require "robustness.calls"
local expect = require "expect"
local thud = require "thud"
local trials = require "robustness.trials"

if jit then jit.off() end

local MISCHIEF = {
  asks = function(stage)
    stage.world:raycastAll(0, 0, 120, 70)
    stage.world:queryRect(0, 60, 10, 10)
    stage.world:overlappingPairs("crate", "crate")
    stage.crate:check(-90, 3)
    stage.grid:findPath(2, 4, 3, 2)
    thud.collide(stage.shape, 0, 0, stage.shape, 1, 1)
  end,
  moves = function(stage)
    if not stage.body:getParent() then stage.body:move(40, 40) end
    stage.map:set(3, 2, "#")
  end,
  ["removes and adds"] = function(stage)
    for i, body in ipairs((stage.world:getBodies { "coin", "crate" })) do
      body:remove()
      stage.world:add(stage.shape, 200 + i, 0, { layer = "other " .. i })
    end
  end,
  clears = function(stage) stage.world:clear() end,
}

-- Written in Lua, they make many calls, and the world may change between any two.
local function isComposite(call) return call.prepare or call.owner == "Walker" or call.name == "dispatch" end

local MOST_TURNS = 6

local function setPace(pause, multiplier)
  if _VERSION >= "Lua 5.5" then
    collectgarbage("incremental")
    collectgarbage("param", "pause", pause)
    collectgarbage("param", "stepmul", pause < 100 and 0 or multiplier) -- 0 makes each step a whole collection
  elseif _VERSION == "Lua 5.4" then
    collectgarbage("incremental", pause, math.min(multiplier, 1000), pause < 100 and 30 or 13)
  else
    collectgarbage("setpause", pause)
    collectgarbage("setstepmul", multiplier)
  end
end

--- Calls `action` with a whole collection at every allocation, and runs `finalizer` in collection number `turn`.
--- Returns a list of what pcall gave for the finalizer, if that ran, and then what it gave for the action.
local function interrupt(turn, finalizer, action, arguments)
  local armed, ran = false, false
  local function arm()
    trials.finalized(function()
      if not armed then return end
      turn = turn - 1
      if turn > 0 then return arm() end
      setPace(200, 200)
      ran = { pcall(finalizer) }
    end)
  end
  local function disarm(...)
    armed = false
    setPace(200, 200)
    return ran, ...
  end
  setPace(4, 1e6)
  collectgarbage()
  arm()
  armed = true
  return disarm(pcall(action, calls.spread(arguments)))
end

local function outcome(ok, ...) return ok and Stage.written(...) or "an error" end

local interrupted = 0

--- The call gives what it would before the finalizer, or what it would after it.
local function check(call, mischief)
  local allowed = {}
  for _, early in ipairs { false, true } do
    local stage = Stage.new()
    local action, arguments = calls.prepare(call, stage, true)
    if early then mischief(stage) end
    allowed[outcome(pcall(action, calls.spread(arguments)))] = true
  end
  for turn = 1, MOST_TURNS do
    local stage = Stage.new()
    local results = { interrupt(turn, function() mischief(stage) end, calls.prepare(call, stage, true)) }
    if not results[1] then return end
    expect.that(results[1][1] or results[1][2]:find("removed"), "the finalizer raised: %s", tostring(results[1][2]))
    interrupted = interrupted + 1
    local result = outcome(select(2, (table.unpack or unpack)(results, 1, 12)))
    local excused = isComposite(call) and mischief ~= MISCHIEF.asks
    expect.that(allowed[result] or excused, "at allocation %d, it gave %s", turn, results[2] and result or results[3])
    stage:state()
  end
end

for _, call in ipairs(calls.list) do
  for name, mischief in pairs(MISCHIEF) do
    trials.try(("%s, while a finalizer %s"):format(call.title, name), check, call, mischief)
  end
end

trials.try("finalizers did run", function() expect.that(interrupted > 100, "only %d times", interrupted) end)

--- Gives a stage that has been collected, as a finalizer finds it.
local function collectedStage(prepare)
  local found
  local function drop()
    local holder = {}
    holder.object = trials.finalized(function() found = holder end)
    holder.action, holder.arguments = prepare(Stage.new())
  end
  coroutine.wrap(drop)()
  trials.collect()
  return found.action, found.arguments
end

for _, call in ipairs(calls.list) do
  trials.try(call.title .. ", on a collected world", function()
    local action, arguments = calls.prepare(call, Stage.new())
    local wanted = Stage.written(action(calls.spread(arguments)))
    local function judge(ok, ...)
      local result = ok and Stage.written(...) or tostring((...))
      local right = ok and result == wanted or result:find("has been collected")
      expect.that(right, "it gave %s", result)
    end
    action, arguments = collectedStage(function(stage) return calls.prepare(call, stage) end)
    judge(pcall(action, calls.spread(arguments)))
  end)
end

-- Compiled code may run a finalizer between any two instructions of a direct call, and a hook stands in for that.
for _, method in ipairs(jit and { "queryRect", "raycast" } or {}) do
  trials.try(method .. ", with its bodies removed on the way", function()
    local sizes = {}
    for steps = 1, 500 do
      local world, out = thud.newWorld(), {}
      for i = 1, 3 do
        world:add(thud.rect(4, 4), 10 * i, 0)
      end
      world[method](world, 0, 2, 50, 1, nil, out)
      debug.sethook(function()
        debug.sethook()
        world:clear()
      end, "", steps)
      local result = world[method](world, 0, 2, 50, 1, nil, out)
      debug.sethook()
      local bodies = method == "queryRect" and result or { result and result.other }
      for _, body in pairs(bodies) do
        expect.that(type(body) == "userdata", "after %d steps it gives %s", steps, tostring(body))
      end
      sizes[#bodies > 0] = true
    end
    expect.that(sizes[true] and sizes[false], "the steps do not span the call")
  end)
end

trials.finish()
