-- Any sequence of calls, some of them short of memory, keeps a world's invariants and leaks nothing.
local Input = require "fuzz.input"
local core = require "thud.native"
local expect = require "expect"
local invariants = require "fuzz.invariants"
local meter = require "meter"
local script = require "fuzz.script"
local sight = require "fuzz.sight"
local thud = require "thud"

local MAX_CALLS = 64

-- Each $word is read from the input.
local CALLS = {
  "$new = world:add($shape, $point, $options)",
  "$new = world:add($shape, $point, $options)",
  "invariants.move($body, 'move', $motion)",
  "invariants.move($body, 'move', $motion)",
  "invariants.move($body, 'walk', $motion)",
  "invariants.query(world, $shape, $point, $mask)",
  "invariants.ray(world, $point, $motion, $mask)",
  "sight.nearest(world, $point, $mask)",
  "sight.outline(world, $point, $number, $mask)",
  "sight.outline(world, $point, $number, $mask, $angle, $angle)",
  "sight.fieldOfView(grid, $cell, $cell)",
  "map = $tilemap",
  "map:set($cell, '$tile')",
  "map:setPosition($point)",
  "map:remove()",
  "world:addBounds(-64, -64, 128, 128)",
  "for i = 1, 40 do world:add(thud.rect(4, 4), i % 7 * $number, i % 5 * $number, $options) end",
  "for i, body in ipairs((world:getBodies($mask))) do if i % 3 > 0 then body:remove() end end",
  "for i, body in ipairs((world:getBodies($mask))) do body:setPosition(i % 5 * $number, i * $number) end",
  "$body:setPosition($point)",
  "$body:setPosition($motion)",
  "$body:setAngle($angle)",
  "$body:setShape($shape)",
  "$body:configure($options)",
  "$body:remove()",
  "$body:carry($motion, $mask)",
  "$body:separate()",
  "$body:dropThrough()",
  "$body:findLanding($motion)",
  "$body:getTouching('bottom')",
  "$body:getHits(out)",
  "$body:velocityAfter($motion)",
  "$body:move($motion, function(body) return select(3, body:check($motion)) > 0 and 'push' or 'bounce' end)",
  "world:separate($mask)",
  "world:sweep($shape, $point, $motion, $mask)",
  "world:overlappingPairs($mask, $mask)",
  "world:queryPoint($point)",
  "if out[1] and out[1].other then world:removeHit(out[1]) end",
  "world:clear()",
  "rule = world:on($mask, $mask, { when = $when, group = $flag, enter = $handler, exit = $handler })",
  "rule:remove()",
  "world:dispatch()",
  "grid = world:newGrid { x = -32, y = -32, cellSize = 16, columns = 6, rows = 5, diagonal = $flag, agent = $shape }",
  "grid = map:newGrid { mask = $mask, costs = { b = 3 } }",
  "invariants.path(grid, $cell, $cell)",
  "grid:findRoute($point, $point, { nearest = $flag, ignore = { $body } })",
  "grid:newWalker($body):step($direction)",
}

local WORDS = setmetatable({
  new = function(input) return "b" .. input:byte() % 4 end,
  body = function(input) return "b" .. input:byte() % 4 end,
  point = function(input) return script.numbers(input, 2) end,
  number = function(input) return script.numbers(input, 1) end,
  flag = function(input) return input:pick { "false", "true" } end,
  when = function(input) return input:pick { "'touch'", "'center'", "'inside'" } end,
  direction = function(input) return input:pick { "'down'", "'right'", "'up-left'" } end,
  handler = function(input)
    return input:pick { "function() end", "function(_, hit) world:removeHit(hit) end", "function(b) b:move(9, 1) end" }
  end,
  cell = function(input) return (input:byte() % 4 + 1) .. ", " .. (input:byte() % 3 + 1) end,
}, { __index = script })

-- What a call may rightly be refused for.
local REFUSALS = {
  "has been removed",
  "beyond 1e8",
  "1e8, got",
  "no area",
  "no length",
  "crosses itself",
  "nested too deeply",
  "outside the grid",
  "is no mover",
  "a body that can move",
  "a nil value %(global",
  "a nil value %(local 'body'",
  "a nil value %(local 'grid'",
}

local function checkRefusal(message)
  for _, pattern in ipairs(REFUSALS) do
    if message:find(pattern) then return end
  end
  error(message, 0)
end

local function runCalls(input, lines)
  local names = { thud = thud, invariants = invariants, sight = sight, world = thud.newWorld(), out = {} }
  names.ipairs, names.select = ipairs, select
  while input:more() and #lines < MAX_CALLS do
    local line = input:pick(CALLS):gsub("%$(%a+)", function(word) return WORDS[word](input) end)
    local first = input:oneIn(16) and input:byte() % 16 + 1 or math.huge
    lines[#lines + 1] = first < math.huge and ("%s -- out of memory from %d"):format(line, first) or line
    local refused, ok, message = meter.starve(first, math.huge, assert(load(line, "=line", "t", names)))
    if not ok and not (refused > 0 and message:find("not enough memory")) then checkRefusal(message) end
  end
  invariants.query(names.world, thud.rect(60, 60), -30, -30)
end

--- Without that of the world which the module keeps for calls that have none.
local function worldsBytes()
  collectgarbage()
  collectgarbage()
  return meter.nativeBytes() - core.nativeBytes(select(2, debug.getupvalue(thud.collide, 3)))
end

local before = worldsBytes()

return function(bytes)
  local lines = {}
  local ok, failure = pcall(runCalls, Input.new(bytes), lines)
  if ok then
    ok, failure = pcall(expect.close, "the native memory left", before, worldsBytes())
  end
  if not ok then error(("%s\n%s"):format(failure, table.concat(lines, "\n")), 0) end
end
