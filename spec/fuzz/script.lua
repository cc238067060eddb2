-- Turns a fuzzer's bytes into lines of Lua that make shapes, options and levels, so that a failure is a script to run.
local script = {}

local function written(value) return ("%.17g"):format(value) end

--- `count` numbers from -64 to 64, times `scale`.
function script.numbers(input, count, scale)
  local list = {}
  for i = 1, count do
    list[i] = written(input:number() * (scale or 1))
  end
  return table.concat(list, ", ")
end

function script.size(input) return written(math.abs(input:number()) / 2 + input:pick { 4, 8, 0.01, 4, 8, 1e-12 }) end

function script.motion(input) return script.numbers(input, 2, input:pick { 1, 1, 0.125, 0.125, 1e-6, 16, 1e6 }) end

function script.angle(input) return written(input:pick { math.pi / 4, math.pi / 2, 0, 0.3, 1e-7, -2, 1e9 }) end

local SHAPES = {
  function(input) return ("thud.rect(%s, %s)"):format(script.size(input), script.size(input)) end,
  function() return "thud.rect(16, 16)" end,
  function(input) return ("thud.circle(%s)"):format(script.size(input)) end,
  function(input) return ("thud.capsule(0, 0, %s, %s)"):format(script.numbers(input, 2, 0.5), script.size(input)) end,
  function(input) return ("thud.segment(0, 0, %s)"):format(script.numbers(input, 2)) end,
  function(input) return ("thud.polygon { 0, 0, %s }"):format(script.numbers(input, input:pick { 4, 6, 8 }, 0.5)) end,
  function() return "thud.polygon { 0, 0, 8, 0, 8, 16, 16, 16, 16, 0, 24, 0, 24, 24, 0, 24 }" end,
  function(input) return ("thud.chain({ %s }, %s)"):format(script.numbers(input, 8), tostring(input:oneIn(2))) end,
  function(input) return ("thud.compound { %s, %s }"):format(script.shape(input), script.shape(input)) end,
  function(input) return ("%s:translated(%s)"):format(script.shape(input), script.numbers(input, 2, 0.25)) end,
  function(input) return script.shape(input) .. input:pick { ":scaled(-1, 0.5)", ":scaled(8)", ":scaled(1e5, 1)" } end,
}

local depth = 0

function script.shape(input)
  depth = depth + 1
  local source = depth > 4 and "thud.circle(4)" or input:pick(SHAPES)(input)
  depth = depth - 1
  return source
end

function script.mask(input) return input:pick { "nil", "nil", '"a"', '{ "default", "b" }', '{ except = "a" }' } end

local OPTIONS = {
  'layer = "a"',
  'layer = "b"',
  "fixed = true",
  "sensor = true",
  'sides = { "top" }',
  'sides = { "left", "bottom" }',
  'ledge = "down"',
  'mask = { except = "b" }',
  'response = "stop"',
  'response = "bounce"',
  'response = "glide"',
  'response = "push"',
  'responses = { a = "cross", b = "push" }',
  "bounciness = 0.5",
  "nudge = 4",
  "pace = 3, weight = 5",
  "stepHeight = 8, snap = 8",
  "maxSlope = 1.5",
  "up = { 1, 0 }",
  "up = { -1, 2 }",
  "data = {}",
  "angle = 0.3",
}

function script.options(input)
  local list = {}
  for i = 1, input:byte() % 4 do
    list[i] = input:pick(OPTIONS)
  end
  return "{ " .. table.concat(list, ", ") .. " }"
end

local TILES = [[{ ["#"] = true, ["-"] = { sides = { "top" } }, o = { sensor = true, layer = "b" },
  v = { ledge = "down" }, ["/"] = { shape = thud.polygon { 0, 16, 16, 16, 16, 0 } },
  O = { shape = thud.circle(8, 8, 12) } }]]

function script.tile(input) return input:pick { ".", ".", ".", "#", "#", "-", "/", "o", "v", "O" } end

function script.tilemap(input)
  local rows = {}
  for row = 1, 3 do
    rows[row] = ('"%s"'):format((("...."):gsub(".", function() return script.tile(input) end)))
  end
  local text = "world:addTilemap { x = %s, y = %s, tileSize = 16, outside = %s, rows = { %s }, tiles = %s }"
  local x, y = script.numbers(input, 1), script.numbers(input, 1)
  return text:format(x, y, tostring(input:oneIn(8)), table.concat(rows, ", "), TILES)
end

return script
