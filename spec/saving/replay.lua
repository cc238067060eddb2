-- Plays any calls on a world that is saved and restored on the way, and the same calls on one that never is. After each
-- restore, that second world is made anew from the calls that led to the snapshot.
local Transcript = require "saving.transcript"
local calls = require "fuzz.calls"
local core = require "thud.native"
local expect = require "expect"

local unpack = table.unpack or unpack

local replay = {}

local MAX_STEPS, SNAPSHOTS = 120, 4

-- Getters can make objects appear, so they are a step of the history like any call.
local GETTERS = "-- every getter"

-- So that most later calls have something to work on.
local OPENING = {
  "map = $tilemap",
  "world:add(thud.rect(128, 8), -64, 40, { fixed = true, sides = $flag and { 'top' } or nil })",
  "b0 = world:add(thud.rect(8, 8), $point, $options)",
  "b1 = world:add(thud.circle(6), $point, $options)",
  "b2 = world:add(thud.rect(24, 12), $point, $options)",
  "b3 = world:add(thud.rect(10, 10), -8, 30)",
  "grid = map:newGrid { diagonal = $flag }",
  "local x, y = grid:getCellBounds($cell) walker = grid:newWalker(world:add(thud.rect(12, 12), x + 2, y + 2))",
  "shots = world:newShots { radius = $radius, response = $flight }",
}

local Game = {}
Game.__index = Game

local function newGame()
  local globals = calls.newGlobals()
  local transcript = Transcript.new(globals.world)
  globals.note = function(...) transcript:note("handler", ...) end
  return setmetatable({ globals = globals, world = globals.world, transcript = transcript, history = {} }, Game)
end

function Game:play(line)
  self.history[#self.history + 1] = line
  local text = line == GETTERS and self.transcript:ofGetters() or self.transcript:of(calls.compile(line, self.globals))
  core.validate(self.world)
  return text
end

local function copied(value, depth)
  if type(value) ~= "table" or getmetatable(value) or depth == 0 then return value end
  local copy = {}
  for key, field in pairs(value) do
    copy[key] = copied(field, depth - 1)
  end
  return copy
end

--- The game's own share of a snapshot: its variables, and the list that it refills.
function Game:remember(snapshot)
  local globals = copied(self.globals, 1)
  globals.out = copied(globals.out, 2)
  local objects = { unpack(self.transcript.objects) }
  return { snapshot = snapshot, globals = globals, history = { unpack(self.history) }, objects = objects }
end

function Game:recall(saved)
  for name in pairs(self.globals) do
    self.globals[name] = nil
  end
  for name, value in pairs(saved.globals) do
    self.globals[name] = name == "out" and copied(value, 2) or value
  end
  self.history = { unpack(saved.history) }
  self.transcript:setObjects(saved.objects)
end

local function expectSame(what, rolled, straight)
  if rolled == straight then return end
  local others = straight:gmatch("[^\n]*")
  for line in rolled:gmatch("[^\n]*") do
    local other = others()
    expect.that(line == other, "%s differs: after rollbacks\n%s\nbut without\n%s", what, line, tostring(other))
  end
  error(what .. " is shorter after rollbacks", 0)
end

local Trial = {}
Trial.__index = Trial

function Trial:compareChecksums()
  expectSame("the checksum", self.rolled.world:checksum(), self.straight.world:checksum())
end

function Trial:compareAll()
  self:play(GETTERS)
  self:compareChecksums()
end

function Trial:play(line)
  self.script[#self.script + 1] = line
  expectSame("a result", self.rolled:play(line), self.straight:play(line))
end

--- Calls a method of the world, perhaps short of memory. If that makes it fail, nothing may have changed.
function Trial:attempt(name, argument)
  local world, input = self.rolled.world, self.input
  if not (self.starve and input:oneIn(4)) then return true, world[name](world, argument) end
  local first = input:byte() % 24 + 1
  self.script[#self.script + 1] = "-- that one out of memory from " .. first
  local refused, ok, result = self.starve(first, math.huge, core.methods.World[name], world, argument)
  if ok then return true, result end
  expect.that(refused > 0 and result:find("not enough memory"), "%s raised: %s", name, result)
  core.validate(world)
  self:compareAll()
  return false
end

function Trial:save(place)
  local reused = self.saved[place] and self.input:oneIn(2) and self.saved[place].snapshot or nil
  self.script[#self.script + 1] = ("s%d = world:save(%s)"):format(place, reused and "s" .. place or "")
  local ok, snapshot = self:attempt("save", reused)
  if ok then self.saved[place] = self.rolled:remember(snapshot) end
end

function Trial:restore(place)
  local saved, rolled = self.saved[place], self.rolled
  if not saved then return end
  self.script[#self.script + 1] = ("world:restore(s%d)"):format(place)
  if not self:attempt("restore", saved.snapshot) then return end
  core.validate(rolled.world)
  rolled:recall(saved)
  self.straight = newGame()
  for _, line in ipairs(saved.history) do
    self.straight:play(line)
  end
  self:compareAll()
end

function Trial:step()
  local input = self.input
  local choice, place = input:byte() % 32, input:byte() % SNAPSHOTS + 1
  if choice < 23 then
    self:play(calls.line(input))
    -- Not every time, since a checksum must also catch up on many changes at once.
    if choice < 8 then self:compareChecksums() end
  elseif choice < 27 then
    self:save(place)
  elseif choice < 31 then
    self:restore(place)
  else
    self.script[#self.script + 1] = ("s%d = nil collectgarbage('step', 64)"):format(place)
    self.saved[place] = nil
    collectgarbage("step", 64)
  end
end

function Trial:run()
  self.rolled, self.straight = newGame(), newGame()
  for _, line in ipairs(OPENING) do
    self:play(calls.fill(line, self.input))
  end
  for _ = 1, MAX_STEPS do
    if not self.input:more() then break end
    self:step()
  end
  self:compareAll()
end

--- Raises with the whole script at the first difference. `starve` is that of the module `meter`, or nil.
function replay.run(input, starve)
  local trial = setmetatable({ input = input, starve = starve, saved = {}, script = {} }, Trial)
  local ok, failure = pcall(trial.run, trial)
  Transcript.stop()
  if not ok then error(("%s\n%s"):format(failure, table.concat(trial.script, "\n")), 0) end
end

--- Bytes for one run, from a seeded generator.
function replay.randomBytes(generator)
  local bytes = {}
  for i = 1, 1500 do
    bytes[i] = string.char(generator:integer(0, 255))
  end
  return table.concat(bytes)
end

return replay
