-- Refuses each allocation of each call in turn, Lua's and the core's alike.
local meter = require "meter"

local Stage = require "robustness.stage"
local calls = require "robustness.calls"
local core = require "thud.native"
local diamonds = require "diamonds"
local expect = require "expect"
local thud = require "thud"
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

-- Paths that the stage is too small for. Each fills a world, and returns what to do in it.
local SCENES = {}

SCENES["a move in a wedged crowd"] = function(world)
  local shape, crowd = diamonds.shape(), {}
  for i = 0, 8 do
    crowd[i] = world:add(shape, i % 3 * 36, math.floor(i / 3) * 36)
    crowd[i]:setAngle(0.1)
  end
  return function() crowd[4]:move(1, 1) end
end

SCENES["the carries of a convoy"] = function(world)
  local left, right = world:add(thud.rect(16, 4), 0, 8), world:add(thud.rect(16, 4), 16, 8)
  world:add(thud.circle(4), 16, 4)
  return function() return left:carry(1, -2), right:carry(1, -2) end, true
end

SCENES["the review of a crowded zone"] = function(world)
  local guest
  world:add(thud.rect(500, 8), 0, 0, { layer = "zone", sensor = true })
  for i = 1, 80 do
    guest = world:add(thud.rect(4, 4), 5 * i, 2, { layer = "guest" })
  end
  world:on("zone", "guest", { exit = function() end })
  world:dispatch()
  guest:move(0, 20)
  world:add(thud.rect(4, 4), 450, 2, { layer = "guest" })
  return function() world:dispatch() end, true
end

local function starveScene(fill)
  local function play(first)
    local world = thud.newWorld()
    local action, isPiecemeal = fill(world)
    local before = world:checksum()
    local refused, ok, message = meter.starve(first, math.huge, action)
    expect.that(ok or tostring(message):find("not enough memory"), "it raised: %s", tostring(message))
    core.validate(world)
    if not ok and world:checksum() ~= before then
      expect.that(isPiecemeal, "without allocation %d it failed, and yet changed the world", first)
      return refused
    end
    if not ok then action() end
    return refused, world:checksum()
  end
  local _, wanted = play(math.huge)
  trials.collect()
  local native = meter.nativeBytes()
  for first = 1, math.huge do
    local refused, checksum = play(first)
    expect.that(not checksum or checksum == wanted, "without allocation %d, it ended otherwise", first)
    expect.that(refused > 0 or first > 1, "it allocates nothing")
    if refused == 0 then break end
  end
  trials.collect()
  expect.close("the native memory left", native, meter.nativeBytes())
end

for title, fill in pairs(SCENES) do
  trials.try(title, starveScene, fill)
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
