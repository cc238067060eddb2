-- A seeded generator that gives the same numbers on Lua 5.1 to 5.5 and LuaJIT, and a runner for seeded rounds.
--
--   THUD_ROUNDS=20   multiplies the number of rounds, for a soak run
--   THUD_SEED=7      picks another set of rounds
--   THUD_ROUND=123   runs that round alone, as a failure's message suggests

local random = {}

local Generator = {}
Generator.__index = Generator

-- L'Ecuyer's pair of multiplicative generators. Every product stays below 2^53, so doubles hold it exactly.
local MODULUS_A, MODULUS_B = 2147483563.0, 2147483399.0

--- A number from 0 up to, but not including, 1.
function Generator:next()
  self.a = math.fmod(self.a * 40014, MODULUS_A)
  self.b = math.fmod(self.b * 40692, MODULUS_B)
  local difference = self.a - self.b
  if difference < 0 then difference = difference + MODULUS_A end
  return difference / MODULUS_A
end

--- A number between `low` and `high`.
function Generator:number(low, high) return low + (high - low) * self:next() end

--- A whole number from `low` to `high`, both included.
function Generator:integer(low, high) return low + math.floor((high - low + 1) * self:next()) end

--- True with that probability.
function Generator:chance(probability) return self:next() < probability end

--- One item of a list.
function Generator:pick(list) return list[self:integer(1, #list)] end

--- A generator for a whole-number seed. Each `stream` of one seed is an unrelated sequence.
function random.new(seed, stream)
  local self = setmetatable({ a = 12345.0, b = 67890.0 }, Generator)
  -- Squaring keeps neighbouring seeds from giving sequences that differ by a constant.
  for _, value in ipairs { seed, stream or 0, seed, stream or 0 } do
    local mixed = math.fmod(self.a + self.b + math.abs(value), 67108859.0)
    self.a = 1 + math.fmod(mixed * mixed + self.b, MODULUS_A - 1)
    self.b = 1 + math.fmod(mixed * 48271 + self.a * 16807, MODULUS_B - 1)
    self:next()
  end
  return self
end

local function setting(name) return tonumber(os.getenv(name) or "") end

random.seed = setting("THUD_SEED") or 1

--- Runs a round, and then has a debug build check every world that it made.
local function playRound(round, ...)
  local thud, core, worlds = require "thud", require "thud.native", {}
  local newWorld = thud.newWorld
  function thud.newWorld()
    worlds[#worlds + 1] = newWorld()
    return worlds[#worlds]
  end
  local ok, failure = pcall(round, ...)
  thud.newWorld = newWorld
  for _, world in ipairs(worlds) do
    core.validate(world)
  end
  return ok, failure
end

--- Calls `round(generator, note)` `count` times, each with a generator of its own. If one raises, the error also says
--- how to run that round alone, and holds the lines that it passed to `note(format, ...)`. Returns how many ran.
function random.rounds(count, round)
  local only = setting("THUD_ROUND")
  local first, last = only or 1, only or math.ceil(count * (setting("THUD_ROUNDS") or 1))
  for index = first, last do
    local notes = {}
    local function note(...) notes[#notes + 1] = { ... } end
    local ok, failure = playRound(round, random.new(random.seed, index), note)
    if not ok then
      local lines = { tostring(failure), ("Repeat with THUD_SEED=%d THUD_ROUND=%d"):format(random.seed, index) }
      for _, entry in ipairs(notes) do
        lines[#lines + 1] = string.format((table.unpack or unpack)(entry))
      end
      error(table.concat(lines, "\n"), 0)
    end
  end
  return last - first + 1
end

return random
