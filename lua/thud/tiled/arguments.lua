-- Checks the arguments of tiled.read and tiled.load. Each function returns what is wrong, or nil.
local fault = require "thud.tiled.fault"
local limits = require "thud.tiled.limits"
local tables = require "thud.tiled.tables"

local arguments = {}

--- For one option: a test, and the words for what passes it.
---@alias thud.tiled.OptionRule { accepts: (fun(value: any): boolean), wanted: string }

---@param name string
---@return thud.tiled.OptionRule
local function ofType(name)
  return { accepts = function(value) return type(value) == name end, wanted = "a " .. name }
end

local PROJECT = {
  accepts = function(value) return value == false or type(value) == "string" end,
  wanted = "a path or false",
}
local COORDINATE = {
  accepts = function(value) return type(value) == "number" and math.abs(value) <= limits.coordinate end,
  wanted = "a number within ±1e8",
}
local READ_OPTIONS = { directory = ofType("string"), project = PROJECT }
local LOAD_OPTIONS =
  tables.inherit({ layers = ofType("table"), floor = ofType("string"), x = COORDINATE, y = COORDINATE }, READ_OPTIONS)

---@param source any
---@param options any
---@param rules table<string, thud.tiled.OptionRule>
---@return string?
local function checkSourceAndOptions(source, options, rules)
  if type(source) ~= "string" and type(source) ~= "table" then
    return "source must be a path or the table of a Lua export, not " .. fault.quote(source)
  end
  if type(options) ~= "table" then return "options must be a table, not " .. fault.quote(options) end
  for name, value in pairs(options) do
    local rule = rules[name]
    if not rule then return "unknown option " .. fault.quote(name) end
    if not rule.accepts(value) then
      return ("options.%s must be %s, not %s"):format(name, rule.wanted, fault.quote(value))
    end
  end
end

--- Checks one value of `options.layers`. Options for bodies are tried on a spare world, so that the core judges them.
---@param choice any
---@return string?
local function checkLayerChoice(choice)
  if type(choice) == "boolean" then return nil end
  if type(choice) ~= "table" then return "must be true, false or a table of options, not " .. fault.quote(choice) end
  local thud = require "thud"
  local world = thud.newWorld()
  local ok, message = pcall(world.add, world, thud.rect(1, 1), 0, 0, choice)
  if not ok then return fault.cause(message) end
  if choice.angle ~= nil then return "angle comes from the map" end
  if choice.data ~= nil and type(choice.data) ~= "table" then return "data must be a table of properties to add" end
end

---@param source any
---@param options any
---@return string?
function arguments.checkRead(source, options) return checkSourceAndOptions(source, options, READ_OPTIONS) end

---@param world any
---@param source any
---@param options any
---@return string?
function arguments.checkLoad(world, source, options)
  if getmetatable(world) ~= "thud.World" then return "world must be a thud world, not " .. fault.quote(world) end
  local mistake = checkSourceAndOptions(source, options, LOAD_OPTIONS)
  if mistake then return mistake end
  for name, choice in pairs(options.layers or {}) do
    if type(name) ~= "string" then return "options.layers must be keyed by layer name, such as { Ground = true }" end
    mistake = checkLayerChoice(choice)
    if mistake then return ("options.layers[%s]: %s"):format(fault.quote(name), mistake) end
  end
end

return arguments
