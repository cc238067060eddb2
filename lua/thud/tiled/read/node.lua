-- A Node wraps one table of a parsed file. It reads the table's fields with checks, and knows the file, line and labels
-- that a message about them should name.
--
-- Where Tiled falls back on a default for a field that makes no sense, so does a Node, with a warning.
local fault = require "thud.tiled.fault"
local limits = require "thud.tiled.limits"

---@class thud.tiled.File
---@field name string
---@field directory string
---@field format "xml"|"json"|"lua"
---@field warn fun(message: string)
---@field project thud.tiled.Project? where the defaults of the file's classes come from

---@class thud.tiled.Node
---@field raw table
---@field file thud.tiled.File
---@field label string? such as `layer "Ground"`
---@field parent thud.tiled.Node?
local Node = {}
Node.__index = Node

--- The key under which a parser may leave a table's line number.
Node.LINE = {}

local LABELS_IN_MESSAGE = 3

---@param raw table
---@param file thud.tiled.File
---@return thud.tiled.Node
function Node.root(raw, file) return setmetatable({ raw = raw, file = file }, Node) end

--- The value as a number, or nil. It gives the same on every Lua, where `tonumber` differs on "inf", "0b1" and "-0".
---@param value any
---@return number?
function Node.toNumber(value)
  if type(value) == "string" then value = not value:find("[^-+%d.eE%s]") and tonumber(value) end
  return type(value) == "number" and value == value and value + 0 or nil
end

--- The file, line and labels that lead here.
---@return string
function Node:place()
  local labels, line = {}, nil
  local node = self ---@type thud.tiled.Node?
  while node do
    line = line or node.raw[Node.LINE]
    if node.label and #labels < LABELS_IN_MESSAGE then table.insert(labels, 1, node.label) end
    node = node.parent
  end
  local place = line and self.file.name .. ":" .. line or self.file.name
  return #labels > 0 and place .. ": " .. table.concat(labels, ", ") or place
end

---@param format string
---@param ... any
function Node:fail(format, ...) fault.raise("%s: %s", self:place(), format:format(...)) end

---@param format string
---@param ... any
function Node:warn(format, ...) self.file.warn(("%s: %s"):format(self:place(), format:format(...))) end

--- Raises a fault about a field that is not what was wanted.
---@param key string
---@param wanted string
function Node:refuse(key, wanted)
  if self.raw[key] == nil then self:fail("%s is missing", key) end
  self:fail("%s must be %s, not %s", key, wanted, fault.quote(self.raw[key]))
end

--- Warns of a field that is not what was wanted, and gives the default. Without a default, it raises a fault.
---@param key string
---@param wanted string
---@param default any
---@return any
function Node:fallBack(key, wanted, default)
  if default == nil then self:refuse(key, wanted) end
  self:warn("%s must be %s, not %s; it is ignored, as in Tiled", key, wanted, fault.quote(self.raw[key]))
  return default
end

--- Whether the field is there. An empty string counts as missing.
---@param key string
---@return boolean
function Node:has(key) return self.raw[key] ~= nil and self.raw[key] ~= "" end

---@param key string
---@param default number? without one, the field is required
---@return number
function Node:number(key, default)
  local raw = self.raw[key]
  if default and (raw == nil or raw == "") then return default end
  local value = Node.toNumber(raw) or self:fallBack(key, "a number", default)
  if math.abs(value) > limits.coordinate then self:refuse(key, "a number within ±1e8") end
  return value
end

---@param key string
---@param default integer? without one, the field is required
---@param least integer? a value below this raises a fault
---@return integer
function Node:integer(key, default, least)
  local raw = self.raw[key]
  if default and (raw == nil or raw == "") then return default end
  local value = Node.toNumber(raw)
  -- Tiled rounds a fraction that JSON gives as a number, but not one that is written as text.
  if value and type(raw) == "number" then value = math.floor(value + 0.5) end
  if not value or value % 1 ~= 0 or math.abs(value) >= 2 ^ 31 then
    return self:fallBack(key, "a whole number", default)
  end
  if least and value < least then self:refuse(key, ("a whole number from %d up"):format(least)) end
  return math.floor(value)
end

---@param key string
---@param default string
---@return string
function Node:text(key, default)
  local value = self.raw[key]
  if value == nil or value == "" then return default end
  if type(value) == "string" then return value end
  if type(value) == "table" then return self:fallBack(key, "text", default) end
  return type(value) == "number" and ("%.14g"):format(value) or tostring(value)
end

---@param key string
---@param default boolean
---@return boolean
function Node:flag(key, default)
  if not self:has(key) then return default end
  return Node.toBoolean(self.raw[key])
end

--- The value as Tiled reads a bool: everything is true but for false, 0 and empty text.
---@param value any
---@return boolean
function Node.toBoolean(value)
  if type(value) == "string" then value = value:lower() end
  return value ~= false and value ~= "false" and value ~= 0 and value ~= "0" and value ~= ""
end

--- The field's value among `choices`. A missing field gives the first of them.
---@param key string
---@param choices string[]
---@param default string? what any other value gives; without it, such a value raises a fault
---@return string
function Node:choice(key, choices, default)
  local value = self:text(key, choices[1]):lower()
  for _, choice in ipairs(choices) do
    if value == choice then return value end
  end
  return self:fallBack(key, "one of " .. table.concat(choices, ", "), default)
end

--- A node for a table that lies within this one.
---@param raw any
---@param what string what a message calls it if it is not a table
---@return thud.tiled.Node
function Node:wrap(raw, what)
  if type(raw) ~= "table" then self:fail("%s must be a table, not %s", what, fault.quote(raw)) end
  return setmetatable({ raw = raw, file = self.file, parent = self }, Node)
end

--- The table in a field; an empty one if the field is missing.
---@param key string
---@return thud.tiled.Node
function Node:child(key)
  local raw = self:has(key) and self.raw[key] or {}
  return self:wrap(type(raw) == "table" and raw or self:fallBack(key, "a table", {}), key)
end

--- Whether a field holds a table that has names for keys.
---@param key string
---@return boolean
function Node:hasRecord(key)
  local raw = self.raw[key]
  return type(raw) == "table" and raw[1] == nil and next(raw) ~= nil
end

--- The tables listed in a field.
---@param key string
---@return thud.tiled.Node[]
function Node:children(key)
  local list, nodes, what = self:child(key).raw, {}, "each of " .. key
  if self:hasRecord(key) then self:fail("%s must be a list", key) end
  for i = 1, #list do
    nodes[i] = self:wrap(list[i], what)
  end
  return nodes
end

--- The same for a list of a map's, such as its layers. Tiled takes any other JSON for an empty list.
---@param key string
---@return thud.tiled.Node[]
function Node:members(key)
  if self.file.format == "json" and self:hasRecord(key) then return self:fallBack(key, "a list", {}) end
  return self:children(key)
end

return Node
