-- A table of a parsed file, with checked access to its fields and a place to name in messages.
local fault = require "thud.tiled.fault"
local limits = require "thud.tiled.limits"

---@class thud.tiled.File
---@field name string
---@field directory string
---@field format "xml"|"json"|"lua"

---@class thud.tiled.Node
---@field raw table
---@field file thud.tiled.File
---@field label string? such as `layer "Ground"`
---@field parent thud.tiled.Node?
local Node = {}
Node.__index = Node

--- The key under which a parser may leave a table's line number.
Node.LINE = {}

---@param raw table
---@param file thud.tiled.File
---@return thud.tiled.Node
function Node.root(raw, file) return setmetatable({ raw = raw, file = file }, Node) end

--- The file, line and labels that lead here.
---@return string
function Node:place()
  local labels, line = {}, nil
  local node = self ---@type thud.tiled.Node?
  while node do
    line = line or node.raw[Node.LINE]
    if node.label and #labels < 3 then table.insert(labels, 1, node.label) end
    node = node.parent
  end
  local place = line and self.file.name .. ":" .. line or self.file.name
  return #labels > 0 and place .. ": " .. table.concat(labels, ", ") or place
end

---@param format string
---@param ... any
function Node:fail(format, ...) fault.raise("%s: %s", self:place(), format:format(...)) end

---@param key string
---@param wanted string
function Node:refuse(key, wanted)
  if self.raw[key] == nil then self:fail("%s is missing", key) end
  self:fail("%s must be %s, not %s", key, wanted, fault.quote(self.raw[key]))
end

---@param key string
---@return boolean
function Node:has(key) return self.raw[key] ~= nil and self.raw[key] ~= "" end

---@param key string
---@param default number? without one, the field is required
---@return number
function Node:number(key, default)
  if default and not self:has(key) then return default end
  local value = tonumber(self.raw[key] or "") or math.huge
  if value ~= value or math.abs(value) > limits.coordinate then self:refuse(key, "a number within ±1e8") end
  return value
end

---@param key string
---@param least number
---@param default integer? without one, the field is required
---@return integer
function Node:integer(key, least, default)
  if default and not self:has(key) then return default end
  local value = tonumber(self.raw[key] or "") or math.huge
  if value % 1 ~= 0 or value < least or math.abs(value) >= 2 ^ 31 then
    self:refuse(key, least > -math.huge and ("a whole number from %d up"):format(least) or "a whole number")
  end
  return math.floor(value)
end

--- The field's text. An empty one counts as missing.
---@generic T
---@param key string
---@param default T
---@return string|T
function Node:text(key, default)
  if not self:has(key) then return default end
  local value = self.raw[key]
  if type(value) == "table" then self:refuse(key, "text") end
  return tostring(value)
end

---@param key string
---@param default boolean
---@return boolean
function Node:flag(key, default)
  if not self:has(key) then return default end
  local value = tostring(self.raw[key]):lower()
  return value ~= "0" and value ~= "false"
end

--- The field's value among `choices`, the first of which is the default.
---@param key string
---@param choices string[]
---@return string
function Node:choice(key, choices)
  local value = self:text(key, choices[1]):lower()
  for _, choice in ipairs(choices) do
    if value == choice then return value end
  end
  self:refuse(key, "one of " .. table.concat(choices, ", "))
  return value
end

---@param raw any
---@param what string names it, should it not be a table
---@return thud.tiled.Node
function Node:wrap(raw, what)
  if type(raw) ~= "table" then self:fail("%s must be a table, not %s", what, fault.quote(raw)) end
  return setmetatable({ raw = raw, file = self.file, parent = self }, Node)
end

--- The table in a field; an empty one if the field is missing.
---@param key string
---@return thud.tiled.Node
function Node:child(key) return self:wrap(self.raw[key] or {}, key) end

--- The tables listed in a field.
---@param key string
---@return thud.tiled.Node[]
function Node:children(key)
  local list, nodes, what = self:child(key).raw, {}, "each of " .. key
  if list[1] == nil and next(list) ~= nil then self:fail("%s must be a list", key) end
  for i = 1, #list do
    nodes[i] = self:wrap(list[i], what)
  end
  return nodes
end

return Node
