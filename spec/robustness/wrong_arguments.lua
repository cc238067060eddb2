-- Gives each parameter of each call, and each field of its options, values of every kind.
local Stage = require "robustness.stage"
local calls = require "robustness.calls"
local core = require "thud.native"
local expect = require "expect"
local thud = require "thud"
local trials = require "robustness.trials"

local function trap() error("a metamethod ran", 0) end

local function trapped(list)
  return setmetatable(list, { __index = trap, __newindex = trap, __len = trap, __pairs = trap, __eq = trap })
end

local stranger = Stage.new()

--- Each value, with the declared types that it may be right for. It must be refused by all others.
local VALUES = {
  { "nil", function() return nil end },
  { "false", function() return false end, "boolean Direction TileId Tile" },
  { "true", function() return true end, "boolean Tile" },
  { "NaN", function() return 0 / 0 end },
  { "infinity", function() return math.huge end, "maxCost" },
  { "-infinity", function() return -math.huge end },
  { "1e301", function() return 1e301 end, "TileId dt duration maxCost" },
  { "2^31", function() return 2 ^ 31 end, "TileId dt duration maxCost angle vx vy ax ay" },
  { "1e8", function() return 1e8 end, "number integer TileId" },
  { "-1e8", function() return -1e8 end, "number integer TileId" },
  { "0", function() return 0 end, "number integer TileId" },
  { "1e-200", function() return 1e-200 end, "number TileId" },
  { "'5'", function() return "5" end, "string Mask TileId" },
  {
    "a function",
    function()
      return function() end
    end,
    "Filter Handler",
  },
  { "a coroutine", function() return coroutine.create(trap) end },
  { "a file", function() return io.stdout end },
  { "{}", function() return {} end, "table Mask Options [] thud.Tile" },
  { "{ {} }", function() return { {} } end, "out [] tiles" },
  { "{ 0 / 0 }", function() return { 0 / 0, 0 / 0, 0 / 0, 0 / 0, 0 / 0, 0 / 0 } end, "out" },
  { "a shape", function(stage) return stage.shape end, "Shape" },
  { "a world", function() return stranger.world end, "World" },
  { "a body", function(stage) return stage.body end, "Body" },
  { "a tile map", function(stage) return stage.map end, "Body Tilemap" },
  { "a grid", function(stage) return stage.grid end, "Grid" },
  { "a removed body", function(stage) return stage.gone end, "self" },
  { "a body of another world", function() return stranger.body end, "self" },
  { "a list of a removed body", function(stage) return { stage.gone } end, "out" },
  { "a list of a body of another world", function() return { stranger.body } end, "out" },
  { "a mask ignoring a removed body", function(stage) return { ignore = stage.gone } end, "out target" },
  { "a mask ignoring a body of another world", function() return { ignore = stranger.body } end, "out target" },
}

local function mayBeRight(value, slot)
  if slot.type == "any" or (value[1] == "nil" and slot.optional) then return true end
  for word in (value[3] or ""):gmatch("%S+") do
    if word == slot.name or slot.type:find(word, 1, true) then return true end
  end
  return false
end

--- `place(arguments, value)` puts a value in the slot, and returns which argument that is.
local function checkSlot(call, slot, place)
  local stage = Stage.new()
  local before = stage:state()
  for _, value in ipairs(VALUES) do
    local action, arguments = calls.prepare(call, stage)
    local index = place(arguments, value[2](stage))
    local ok, message = pcall(action, calls.spread(arguments))
    if ok then
      expect.that(mayBeRight(value, slot), "%s is accepted", value[1])
      local result = Stage.written(message)
      expect.that(slot.name == "out" or not result:find("nan"), "%s gives %s", value[1], result)
      stage, stranger = Stage.new(), slot.name == "self" and Stage.new() or stranger
    else
      local cause = tostring(message):gsub("^[^\n]-%.lua:%d+: ", "")
      -- An error about a part of a table names that part, and the argument by its number.
      local isPart = type(value[2](stage)) == "table" and cause:find("#" .. index .. " ")
      local named = mayBeRight(value, slot) or isPart or cause:find((slot.name:gsub("s$", "")), 1, true)
      expect.that(named and not cause:find("attempt to"), "%s gives the error: %s", value[1], cause)
      expect.that(stage:state() == before, "%s is refused, and yet changes the world", value[1])
    end
  end
end

local function checkFields(call, index, class)
  local fields = calls.fields[class]
  for _, field in ipairs(fields) do
    local function place(arguments, value)
      arguments[arguments.first + index - 1][field.name] = value
      return arguments.first + index - 1
    end
    trials.try(("%s, option %s"):format(call.title, field.name), checkSlot, call, field, place)
  end
  if fields.parent then checkFields(call, index, fields.parent) end
end

--- Tables are read and filled raw, and an `out` may come from any other call.
local function checkTables(call)
  local action, arguments = calls.prepare(call, Stage.new())
  local wanted = Stage.written(action(calls.spread(arguments)))
  local others = {
    function() return {} end,
    function() return (stranger.world:getBodies()) end,
    function() return (stranger.world:collide(stranger.shape, 22, 22)) end,
    function() return { trapped {}, 7, "text", trapped {} } end,
  }
  for i, makeOut in ipairs(others) do
    action, arguments = calls.prepare(call, Stage.new())
    for j, parameter in ipairs(call.parameters) do
      local at = arguments.first + j - 1
      local isList = not (call.owner == "thud" or call.name == "raycast" or call.name == "sweep" or call.name == "save")
      if parameter.name == "out" and isList then arguments[at] = makeOut() end
      if type(arguments[at]) == "table" then trapped(arguments[at]) end
    end
    local result = Stage.written(action(calls.spread(arguments)))
    expect.that(result == wanted, "with table %d, it gave\n%s\nnot\n%s", i, result, wanted)
  end
end

local declared = {}

for _, call in ipairs(calls.list) do
  declared[call.title] = true
  if calls.owners[call.owner] then
    local slot = { name = "self", type = "thud." .. call.owner }
    trials.try(call.title .. ", self", checkSlot, call, slot, function(arguments, value)
      arguments[1] = value
      return 1
    end)
  end
  for i, parameter in ipairs(call.parameters or {}) do
    local function place(arguments, value)
      arguments[arguments.first + i - 1] = value
      return arguments.first + i - 1
    end
    trials.try(call.title .. ", " .. parameter.name, checkSlot, call, parameter, place)
    if parameter.type:find("Options$") then checkFields(call, i, parameter.type) end
  end
  if call.parameters then trials.try(call.title .. ", tables with metatables", checkTables, call) end
end

trials.try("every call is declared, and so tried", function()
  for name, value in pairs(thud) do
    expect.that(type(value) ~= "function" or declared["thud." .. name], "thud.%s is not in lua/thud/types", name)
  end
  for class, methods in pairs(core.methods) do
    for name in pairs(methods) do
      local inherited = class == "Tilemap" and declared["Body." .. name]
      expect.that(inherited or declared[class .. "." .. name], "%s:%s is not in lua/thud/types", class, name)
    end
  end
end)

trials.finish()
