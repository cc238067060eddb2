-- Any sequence of calls, some of them short of memory, keeps a world's invariants and leaks nothing.
local Input = require "fuzz.input"
local calls = require "fuzz.calls"
local core = require "thud.native"
local invariants = require "fuzz.invariants"
local leaks = require "fuzz.leaks"
local thud = require "thud"

local MAX_CALLS = 64

local function runCalls(input, lines)
  local globals = calls.newGlobals()
  while input:more() and #lines < MAX_CALLS do
    local line = calls.line(input)
    local first = input:oneIn(16) and input:byte() % 16 + 1 or math.huge
    lines[#lines + 1] = first < math.huge and ("%s -- out of memory from %d"):format(line, first) or line
    local refused, ok, message = leaks.starve(first, math.huge, calls.compile(line, globals))
    if not ok and not (refused > 0 and message:find("not enough memory")) then calls.checkRefusal(message) end
    core.validate(globals.world)
  end
  invariants.query(globals.world, thud.rect(60, 60), -30, -30)
end

return function(bytes)
  local lines = {}
  local ok, failure = pcall(runCalls, Input.new(bytes), lines)
  if not ok then error(("%s\n%s"):format(failure, table.concat(lines, "\n")), 0) end
  leaks.check()
end
