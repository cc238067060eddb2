-- Turns a fuzzer's bytes into calls on a world, as lines of Lua. Every public method belongs here: the rollback spec
-- fails if one is never called.
local flights = require "fuzz.flights"
local invariants = require "fuzz.invariants"
local script = require "fuzz.script"
local sight = require "fuzz.sight"
local thud = require "thud"

local calls = {}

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
  "$body:getGround()",
  "for _, name in ipairs { 'mask', 'responses', 'up' } do $body:configure { [name] = $body:getOption(name) } end",
  "$body:getHits(out)",
  "$body:velocityAfter($motion)",
  "$body:move($motion, function(body) return select(3, body:check($motion)) > 0 and 'push' or 'bounce' end)",
  "world:separate($mask)",
  "world:sweep($shape, $point, $motion, $mask)",
  "world:overlappingPairs($mask, $mask)",
  "world:queryPoint($point) world:queryRect($point, 40, 30) world:queryCircle($point, 20, $mask)",
  "map:cellAt($point) map:tileAt($point) map:getCellBounds($cell)",
  "map:configure($options)",
  "grid:cellAt($point) grid:getCellBounds($cell) grid:getCellCenter($cell)",
  "$body:setUp(1, $number)",
  "invariants.turn($body, $arc)",
  "invariants.turn($body, $arc)",
  "$body:turn($arc, function(body, other) return body:getAngle() > other:getAngle() and 'stop' or 'cross' end)",
  "$body:carry($motion, $mask, $arc)",
  "map:carry($motion, $mask)",
  "for _, lift in ipairs { $body, map, $body } do lift:carry(3, -2, $mask) end",
  "$body:attach($body, $point)",
  "$body:attach(map, $point)",
  "for i = 1, 3 do world:add($shape, 0, 0, $options):attach($body, i * $number, $number) end",
  "$body:detach()",
  "$body:checkWalk($point, $motion)",
  "if out[1] and out[1].other then world:removeHit(out[1]) end",
  "for _, hit in ipairs((world:collide(thud.circle(12), $point))) do world:removeHit(hit) end",
  "world:clear()",
  "rule = world:on($mask, $mask, { when = $when, group = $flag, enter = $handler, exit = $handler })",
  "rule = world:on($body, $mask, { enter = $handler, stay = $handler, exit = $handler })",
  "rule = world:on($mask, { kind = 1 }, { side = 'bottom', enter = $handler, exit = $handler })",
  "$body:configure { data = { kind = 1, $number } }",
  "rule:remove()",
  "world:dispatch()",
  "world:dispatch()",
  "world:dispatch()",
  "grid = world:newGrid { x = -32, y = -32, cellSize = 16, columns = 6, rows = 5, diagonal = $flag, agent = $shape }",
  "grid = map:newGrid { mask = $mask, costs = { b = 3 } }",
  "invariants.path(grid, $cell, $cell)",
  "grid:findRoute($point, $point, { nearest = $flag, ignore = { $body } })",
  "field = grid:newFlowField($cell)",
  "grid = world:newGrid { x = -64, y = -64, cellSize = 16, columns = 8, rows = 8, agent = $shape }",
  "field:setTarget($point)",
  "field:setGoal($cell)",
  "field:direction($point) field:next($cell) field:cost($cell)",
  "world:chase($mask, field, $size)",
  "walker = grid:newWalker($body) walker:step($direction)",
  "walker:step($direction)",
  "walker:update($size / 40)",
  "local col, row = walker:getCell() walker:follow((grid:findPath(col, row, $cell)))",
  "walker:setFacing($direction)",
  "walker:remove()",
  "shots = world:newShots { radius = $radius, mask = $mask, response = $flight, responses = { b = $flight } }",
  "shots = world:newShots { radius = $radius, response = 'bounce', bounciness = 0.5, ay = $number }",
  "shots:add($point, $motion, 3, { $number })",
  "for i = 1, 130 do shots:add(i % 12 * $number, i % 13 * $number, i % 5 * $number, $number, 2, i) end",
  "flights.update(shots, $flag and 1 or 1 / 60)",
  "flights.update(shots, 1)",
  "shots:getHit(1) shots:getPositions() shots:set(1, $point, $motion)",
  "for i = shots:getCount(), 1, -3 do shots:remove(i) end",
  "if shots:removeIn($shape, $point) == 0 then shots:clear() end",
}

local WORDS = setmetatable({
  new = function(input) return "b" .. input:byte() % 4 end,
  body = function(input) return "b" .. input:byte() % 4 end,
  point = function(input) return script.numbers(input, 2) end,
  number = function(input) return script.numbers(input, 1) end,
  arc = function(input)
    return input:oneIn(2) and script.numbers(input, 1, 1 / 16) or input:pick { "0", "1e-7", "0.05", "-6.28" }
  end,
  flag = function(input) return input:pick { "false", "true" } end,
  radius = function(input) return input:pick { "0", "2", "0", "1e-5", "40" } end,
  flight = function(input) return input:pick { "'stop'", "'bounce'", "'cross'" } end,
  when = function(input) return input:pick { "'touch'", "'center'", "'inside'" } end,
  direction = function(input) return input:pick { "'down'", "'right'", "'up-left'" } end,
  handler = function(input)
    return input:pick {
      "note",
      "note",
      "function(_, hit) note(hit) world:removeHit(hit) end",
      "function(b, hit) note(b, hit) b:move(9, 1) end",
      "function(b, hit) note(b, hit) b:fail() end",
    }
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
  "is attached to",
  "angle must be 0 for a tile map",
  "parent must be a body, got nil",
  "a body that can move",
  "a nil value %(global",
  "a nil value %(local 'body'",
  "a nil value %(local 'grid'",
  "a nil value %(local 'shots'",
  "there is no shot",
  "method 'fail'",
  "must be a flow field, got nil",
}

--- Raises the message, unless it is a refusal that a call may rightly give.
function calls.checkRefusal(message)
  for _, pattern in ipairs(REFUSALS) do
    if message:find(pattern) then return end
  end
  error(message, 0)
end

--- Fills in the $words of a line.
function calls.fill(line, input)
  return (line:gsub("%$(%a+)", function(word) return WORDS[word](input) end))
end

function calls.line(input) return calls.fill(input:pick(CALLS), input) end

--- The globals of the lines, with a new world. They keep their own variables there too.
function calls.newGlobals()
  local globals = { thud = thud, invariants = invariants, sight = sight, ipairs = ipairs, select = select }
  globals.world, globals.out, globals.flights = thud.newWorld(), {}, flights
  globals.note = function() end -- for what a handler is told, which the rollback spec compares
  return globals
end

function calls.compile(line, globals)
  if setfenv then return setfenv(assert(loadstring(line, "=line")), globals) end
  return assert(load(line, "=line", "t", globals))
end

return calls
