-- Writes random loops that use the snippets of calls.lua as games do. A result is used late, after other calls have
-- been made: in a sum, in a test, as an argument, or in the next round.
--
-- Every product here is exact, so a compiler that fuses it with a sum changes nothing.
local calls = require "direct.calls"
local newStage = require "direct.stage"

local FIELDS = {}
for name in pairs(newStage()) do
  FIELDS[#FIELDS + 1] = name
end
table.sort(FIELDS)

--- A placeholder is a list to pick from, or a format that brings any number into the range that it needs.
local PLACEHOLDERS = {
  body = { "hero", "hero", "ball", "crate", "stranger" },
  world = { "world", "world", "otherWorld" },
  hit = { "hit", "otherHit" },
  list = { "list", "otherList" },
  mask = { "nil", "nil", '"wall"', '"crate"', '"default"', '"unused"' },
  side = { '"left"', '"right"', '"top"', '"bottom"', '(i % 3 == 0 and "left" or "bottom")' },
  index = { "1", "1", "2", "i % 3" },
  step = "(%s) %% 64 - 32",
  place = "(%s) %% 128 + 16",
  size = "(%s) %% 64 + 1",
}

local USES = {
  "sum = sum + (NEW - OLD)",
  "sum = sum + OLD - NEW / 4",
  "sum = sum + OLD / 4 + NEW",
  "state.total = state.total - OLD + NEW / 2",
  "if OLD > NEW then sum = sum + 1 else sum = sum - 1 end",
  "if NEW == OLD then state.ties = state.ties + 1 end",
  "sum = sum + math.abs(carried - OLD)\n  carried = NEW",
  "state.last, sum = NEW, sum + state.last - OLD",
  "sum = sum + math.max(NEW, OLD)",
}

local Loop = {}
Loop.__index = Loop

function Loop:add(format, ...) self.lines[#self.lines + 1] = "  " .. format:format(...) end

--- An argument in the range that `format` gives. It changes from round to round, and may depend on an earlier result.
function Loop:argument(format)
  local rng = self.rng
  local drift = ("i * %g + %d"):format(rng:integer(-200, 200) / 8, rng:integer(0, 127))
  if #self.results > 0 and rng:chance(0.1) then return format:format(drift .. " + " .. rng:pick(self.results)) end
  -- LuaJIT moves a load only over a few instructions, so most arguments are worked out before the first call.
  local name = "a" .. #self.arguments + 1
  table.insert(self.arguments, ("  local %s = %s"):format(name, format:format(drift)))
  return name
end

--- Adds the call, and returns its results as expressions that are numbers.
function Loop:call(call)
  local code = call[1]:gsub("%$(%a+)", function(name)
    local placeholder = assert(PLACEHOLDERS[name], "no placeholder $" .. name)
    return type(placeholder) == "table" and self.rng:pick(placeholder) or self:argument(placeholder)
  end)
  -- Games often ignore the last results, and what is left unused changes the compiled code.
  local count = (#call == 1 or self.rng:chance(0.5)) and #call - 1 or self.rng:integer(1, #call - 1)
  local names, results = {}, {}
  for i = 1, count do
    names[i] = "r" .. #self.results + 1
    results[i] = call[i + 1] == "number" and names[i] or ("weigh.%s(%s)"):format(call[i + 1], names[i])
    table.insert(self.results, results[i])
  end
  self:add("%s%s", count > 0 and "local " .. table.concat(names, ", ") .. " = " or "", code)
  return results
end

--- Takes a result from each list, if it has any, and uses the two together.
function Loop:use(older, newer)
  local function take(list) return #list > 0 and table.remove(list, self.rng:integer(1, #list)) or "i" end
  local operands = { OLD = take(older) }
  operands.NEW = take(newer)
  self:add("%s", (self.rng:pick(USES):gsub("%u%u%u", operands)))
end

--- The source of a chunk that takes a stage, `weigh` and a number of rounds, and returns a number for each round.
--- `first` is a snippet that it must have.
return function(rng, first)
  local loop = setmetatable({ rng = rng, arguments = {}, lines = {}, results = {} }, Loop)
  local call, unused = first, {}
  for _ = 1, rng:integer(2, 7) do
    local results = loop:call(call)
    while #unused > 0 and rng:chance(0.8) do
      loop:use(unused, results)
    end
    for _, result in ipairs(results) do
      table.insert(unused, result)
    end
    -- The same call twice in a row is the likeliest to be mixed up.
    if rng:chance(0.7) then call = rng:pick(calls) end
    -- Garbage makes finalizers run in the middle of the loop.
    if rng:chance(0.05) then loop:add("state.garbage = { i, i, i, i, i, i, i, i }") end
  end
  while #unused > 0 do
    loop:use(unused, unused)
  end
  return table.concat({
    "local stage, weigh, rounds = ...",
    ("local %s = stage.%s"):format(table.concat(FIELDS, ", "), table.concat(FIELDS, ", stage.")),
    "local log, state, carried = {}, { total = 0, ties = 0, last = 0 }, 0",
    "for i = 1, rounds do",
    "  local sum = 0",
    table.concat(loop.arguments, "\n"),
    table.concat(loop.lines, "\n"),
    "  log[i] = sum + state.total + state.ties + state.last + carried",
    "end",
    "return log",
  }, "\n")
end
