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
  "sum = sum + (A - B)",
  "sum = sum + A / 4 + B",
  "state.total = state.total - A + B / 2",
  "if A > B then sum = sum + 1 else sum = sum - A end",
  "if A == B then state.ties = state.ties + 1 end",
  "sum = sum + math.abs(A - carried)\n  carried = B",
  "state.last, sum = B, sum + state.last - A",
  "sum = sum + math.max(A, B) - math.floor(B)",
}

local Loop = {}
Loop.__index = Loop

function Loop:add(format, ...) self.lines[#self.lines + 1] = "  " .. format:format(...) end

--- An expression that changes from round to round, and often depends on an earlier result.
function Loop:number()
  local rng = self.rng
  local drift = ("i * %g + %d"):format(rng:integer(-200, 200) / 8, rng:integer(0, 127))
  return #self.results > 0 and rng:chance(0.3) and drift .. " + " .. rng:pick(self.results) or drift
end

function Loop:call(call)
  local code = call[1]:gsub("%$(%a+)", function(name)
    local placeholder = assert(PLACEHOLDERS[name], "no placeholder $" .. name)
    return type(placeholder) == "table" and self.rng:pick(placeholder) or placeholder:format(self:number())
  end)
  -- Games often ignore the last results, and what is left unused changes the compiled code.
  local count = (#call == 1 or self.rng:chance(0.6)) and #call - 1 or self.rng:integer(1, #call - 1)
  local names = {}
  for i = 1, count do
    names[i] = "r" .. #self.results + 1
    local result = call[i + 1] == "number" and names[i] or ("weigh.%s(%s)"):format(call[i + 1], names[i])
    table.insert(self.results, result)
    table.insert(self.unused, result)
  end
  self:add("%s%s", count > 0 and "local " .. table.concat(names, ", ") .. " = " or "", code)
end

function Loop:useTwoResults()
  local function take() return table.remove(self.unused, self.rng:integer(1, #self.unused)) or "i" end
  local operands = { A = take() }
  operands.B = #self.unused > 0 and take() or "i"
  self:add("%s", (self.rng:pick(USES):gsub("%f[%w][AB]%f[%W]", operands)))
end

--- The source of a chunk that takes a stage, `weigh` and a number of rounds, and returns a number for each round.
--- `first` is a snippet that it must have.
return function(rng, first)
  local loop = setmetatable({ rng = rng, lines = {}, results = {}, unused = {} }, Loop)
  local call = first
  for _ = 1, rng:integer(2, 7) do
    loop:call(call)
    -- The same call twice in a row is the likeliest to be mixed up.
    if rng:chance(0.7) then call = rng:pick(calls) end
    if #loop.unused > 0 and rng:chance(0.2) then loop:useTwoResults() end
    -- Garbage makes finalizers run in the middle of the loop.
    if rng:chance(0.05) then loop:add("state.garbage = { i, i, i, i, i, i, i, i }") end
  end
  while #loop.unused > 0 do
    loop:useTwoResults()
  end
  return table.concat({
    "local stage, weigh, rounds = ...",
    ("local %s = stage.%s"):format(table.concat(FIELDS, ", "), table.concat(FIELDS, ", stage.")),
    "local log, state, carried = {}, { total = 0, ties = 0, last = 0 }, 0",
    "for i = 1, rounds do",
    "  local sum = 0",
    table.concat(loop.lines, "\n"),
    "  log[i] = sum + state.total + state.ties + state.last + carried",
    "end",
    "return log",
  }, "\n")
end
