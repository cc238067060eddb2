-- Every public call, read from the declarations in lua/thud/types, with right arguments for it on a stage.
local bump = require "thud.bump"
local core = require "thud.native"
local draw = require "thud.draw"
local thud = require "thud"
local tiled = require "thud.tiled"

local calls = { list = {}, fields = {} }

local unpack = table.unpack or unpack

local function readDeclarations(path)
  local parameters, fields = {}, nil
  for line in io.lines(path) do
    local class = line:match("^%-%-%-@class ([%w.]+)")
    local tag, name, optional, kind = line:match("^%-%-%-@(%a+) (%w+)(%??) (%S+)")
    local owner, call = line:match("^function (%w+)[.:](%w+)")
    if class then
      calls.fields[class] = calls.fields[class] or {}
      fields = calls.fields[class]
      fields.parent = line:match(": ([%w.]+)")
    elseif tag == "param" or tag == "field" then
      local entry = { name = name, type = kind, optional = optional == "?" or kind:find("|nil") ~= nil }
      table.insert(tag == "param" and parameters or fields, entry)
    elseif owner then
      table.insert(calls.list, { owner = owner, name = call, title = owner .. "." .. call, parameters = parameters })
      parameters = {}
    end
  end
end

local listing = assert(io.popen("ls lua/thud/types"))
for file in listing:lines() do
  readDeclarations("lua/thud/types/" .. file)
end
listing:close()

--- Which of a stage's fields is of each class.
calls.owners = {
  Shape = "shape",
  World = "world",
  Body = "body",
  Tilemap = "map",
  Grid = "grid",
  FlowField = "field",
  Walker = "walker",
  Rule = "rule",
  Shots = "shots",
}

local NUMBERS =
  { da = 2, x2 = 100, y2 = 40, dx = 30, dy = 40, sx = 2, sy = 3, col2 = 7, i = 1, dt = 0.1, angle = 0.3, arc = 2 }

local function pathOptions(stage) return { nearest = true, ignore = { stage.crate } } end

-- By the name of a parameter, or else its type.
local SAMPLES = {
  points = function() return { 0, 0, 9, 0, 9, 9, 5, 2, 0, 9 } end,
  shapes = function(stage) return { stage.shape, stage.shape } end,
  path = function() return { 5, 2, 6, 2, 7, 2 } end,
  out = function() return {} end,
  filter = function()
    return function() return true end
  end,
  subject = function(stage) return stage.crate end,
  target = function() return "crate" end,
  data = function() return "new data" end,
  hit = function(stage) return stage.hit end,
  id = function() return "a new id" end,
  name = function() return "mask" end,
  side = function() return "top" end,
  direction = function() return "right" end,
  boolean = function() return true end,
  number = function(_, name) return NUMBERS[name] or 22 end,
  integer = function(_, name) return NUMBERS[name] or 2 end,
  ["thud.Shape"] = function(stage) return stage.shape end,
  ["thud.Snapshot"] = function(stage) return stage.snapshot end,
  ["thud.Body"] = function(stage) return stage.crate end,
  ["thud.FlowField"] = function(stage) return stage.field end,
  ["thud.Mask|nil"] = function() return { "crate", "coin" } end,
  ["thud.Mask"] = function() return { except = "npc" } end,
  ["thud.BodyOptions"] = function() return { layer = "new", mask = { "wall", "newer" }, data = "new" } end,
  ["thud.TilemapOptions"] = function(stage)
    return { tileSize = 8, rows = { "ab", "cd" }, tiles = { a = true, b = { shape = stage.shape, layer = "new" } } }
  end,
  ["thud.GridOptions"] = function() return { cellSize = 8, columns = 9, rows = 9, costs = { new = 2 } } end,
  ["thud.ShotsOptions"] = function() return { radius = 1, mask = { "new" }, responses = { newer = "cross" } } end,
  ["thud.PathOptions"] = pathOptions,
  ["thud.WalkerOptions"] = function() return { duration = 1 } end,
  ["thud.RuleOptions"] = function(stage) return { enter = stage:handler("new"), side = { "top" } } end,
}

--- The function, and a list of right arguments with their count `n` and the place `first` of the first parameter.
--- With `bare`, those that are optional are left out.
function calls.prepare(call, stage, bare)
  if call.prepare then return call.prepare(stage) end
  local self = stage[calls.owners[call.owner]]
  local arguments = { self, n = #call.parameters + (self and 1 or 0), first = self and 2 or 1 }
  for i, parameter in ipairs(call.parameters) do
    local sample = parameter.type == "thud.Snapshot" and SAMPLES[parameter.type]
      or SAMPLES[parameter.name]
      or SAMPLES[parameter.type]
    assert(sample, ("add a sample for %s of %s"):format(parameter.name, call.title))
    if not (bare and parameter.optional) then arguments[arguments.first + i - 1] = sample(stage, parameter.name) end
  end
  return (self or thud)[call.name], arguments
end

function calls.hasOptional(call)
  local last = call.parameters and call.parameters[#call.parameters]
  return last and last.optional
end

function calls.spread(arguments) return unpack(arguments, 1, arguments.n) end

local function addModuleCall(title, prepare) table.insert(calls.list, { title = title, prepare = prepare }) end

addModuleCall("tiled.load", function(stage)
  local objects = { { x = 1, y = 2, width = 3, height = 4, shape = "ellipse" } }
  local layers = {
    { type = "tilelayer", name = "collision", data = { 1, 0 } },
    { type = "objectgroup", name = "collisions", objects = objects },
  }
  local tilesets = { { firstgid = 1, tilewidth = 8, tileheight = 8, tilecount = 1 } }
  local map = { width = 2, height = 1, tilewidth = 8, tileheight = 8, layers = layers, tilesets = tilesets }
  local function load(...) return #assert(tiled.load(...)).objects end
  return load, { stage.world, map, {}, n = 3 }
end)

addModuleCall("a child's setAngle", function(stage) return stage.child.setAngle, { stage.child, 1, n = 2 } end)
addModuleCall("a child's detach", function(stage) return stage.child.detach, { stage.child, n = 1 } end)
addModuleCall("a map's carry", function(stage) return stage.map.carry, { stage.map, 3, -30, n = 3 } end)

-- A trial runs a call once for each of its allocations, and drawing the stage's many shots would add thousands.
addModuleCall(
  "draw.svg",
  function(stage) return draw.svg, { stage.world, { mask = "crate", shots = false }, n = 2 } end
)
addModuleCall(
  "listing shots to draw",
  function(stage) return core.describeShots, { stage.world, 0, 0, 80, 80, n = 5 } end
)

local BUMP = {
  { "add", "c", 5, 5, 10, 10 },
  { "update", "a", 50, 50, 4, 4 },
  { "remove", "a" },
  { "move", "a", 40, 3 },
  { "check", "a", 40, 3 },
  { "getRect", "a" },
  { "queryRect", 0, 0, 50, 50 },
  { "queryPoint", 5, 5 },
  { "querySegment", 0, 5, 50, 5 },
  { "querySegmentWithCoords", 0, 5, 50, 5 },
}

for _, call in ipairs(BUMP) do
  addModuleCall("bump's " .. call[1], function()
    local world = bump.newWorld()
    world:add("a", 0, 0, 10, 10)
    world:add("b", 20, 0, 10, 10)
    return world[call[1]], { n = #call, world, unpack(call, 2) }
  end)
end

return calls
