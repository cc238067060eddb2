-- Writes down every result of every method of one world's objects, as text that is the same for another such world.
-- It finds the classes as their objects appear, so a class or a method that is added later is taken in by itself.
local core = require "thud.native"

local unpack = table.unpack or unpack

local Transcript = {}
Transcript.__index = Transcript

local current -- the transcript whose world is being called
local depth = 0 -- calls that thud's own Lua makes are not the game's, and may depend on caches
local originals = {} -- by a class's table of methods

--- By "Class.method": false until it has returned without an error.
Transcript.called = {}

local function classOf(value)
  local class = type(value) ~= "string" and getmetatable(value)
  return type(class) == "string" and class:match("^thud%.(%w+)$") or nil
end

local function methodsOf(object) return debug.getmetatable(object).__index end

local function finishCall(title, ...)
  depth = depth - 1
  if depth == 0 and current then
    Transcript.called[title] = true
    current:note(title, ...)
  end
  return ...
end

local function watchClass(object, class)
  local methods = methodsOf(object)
  if originals[methods] then return end
  originals[methods] = {}
  for name, method in pairs(methods) do
    local title = (class == "Tilemap" and core.methods.Body[name] and "Body" or class) .. "." .. name
    Transcript.called[title] = Transcript.called[title] or false
    originals[methods][name] = method
    methods[name] = function(...)
      depth = depth + 1
      return finishCall(title, method(...))
    end
  end
end

--- Gives all classes their own methods back.
function Transcript.stop()
  for methods, own in pairs(originals) do
    for name, method in pairs(own) do
      methods[name] = method
    end
  end
  originals = {}
end

function Transcript.new(world)
  local self = setmetatable({ lines = {}, objects = {}, numbers = {} }, Transcript)
  self:written(world, 0)
  return self
end

--- An object is written as its class and a number, which is the order in which they appeared.
function Transcript:written(value, nesting)
  local kind, class = type(value), classOf(value)
  if kind == "number" then return ("%.17g"):format(value) end
  if class == "Shape" then return value:getType() .. self:written({ value:getBounds() }, 0) end
  if class and not self.numbers[value] then
    watchClass(value, class)
    self.objects[#self.objects + 1] = value
    self.numbers[value] = #self.objects
  end
  if class then return class .. self.numbers[value] end
  if kind ~= "table" or nesting > 3 then return (kind == "string" or kind == "boolean") and tostring(value) or kind end
  local keys, fields = {}, {}
  for key in pairs(value) do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b) return type(a) == type(b) and a < b or type(a) < type(b) end)
  for i, key in ipairs(keys) do
    fields[i] = key .. "=" .. self:written(value[key], nesting + 1)
  end
  return "{" .. table.concat(fields, " ") .. "}"
end

function Transcript:note(...) self.lines[#self.lines + 1] = self:written({ ... }, 0) end

--- Runs `action`, and returns what was written meanwhile, its error included.
function Transcript:of(action, ...)
  current, depth, self.lines = self, 0, {}
  local ok, message = pcall(action, ...)
  current = nil
  if not ok then self:note(message) end
  return table.concat(self.lines, "\n")
end

-- What a getter is tried with, beside no argument.
local GETTERS_ARGUMENTS = { get = { 1, 1 }, getHit = { 1 }, isBlocked = { "bottom" }, getOption = { "mask" } }

--- Asks every object that has appeared all that it can be asked without being changed.
function Transcript:ofGetters()
  local texts = {}
  for _, object in ipairs { unpack(self.objects) } do
    local names = {}
    for name in pairs(methodsOf(object)) do
      if name:find("^get") or name:find("^is%u") then names[#names + 1] = name end
    end
    table.sort(names)
    for _, name in ipairs(names) do
      texts[#texts + 1] = self:of(object[name], object, unpack(GETTERS_ARGUMENTS[name] or {}))
    end
  end
  return table.concat(texts, "\n")
end

function Transcript:setObjects(objects)
  self.objects, self.numbers = { unpack(objects) }, {}
  for number, object in ipairs(objects) do
    self.numbers[object] = number
  end
end

return Transcript
