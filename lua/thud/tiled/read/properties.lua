-- Reads custom properties into one table of name = value, whatever the format.
local Node = require "thud.tiled.read.node"
local limits = require "thud.tiled.limits"

local properties = {}

--- A property or an item of a list, as XML and JSON store it.
---@class thud.tiled.Entry
---@field name any
---@field type string?
---@field value any
---@field properties thud.tiled.Entry[]? XML has the members of a class here; JSON has them in `value`, without types
---@field propertytype string? the name of its class or enum
---@field propertyType string? the same, as a project file spells it

local NUMERIC = { int = true, float = true, object = true }

local entryValue

--- A copy of a value that is stored without its type.
---@param value any
---@param node thud.tiled.Node
---@param depth integer
---@return any
local function plainValue(value, node, depth)
  if type(value) ~= "table" then return value end
  if depth > limits.nesting then node:fail("a property is nested deeper than the limit of %d", limits.nesting) end
  local isLua = node.file.format == "lua"
  local isObjectReference = isLua and next(value) == "id" and next(value, "id") == nil
  if isObjectReference and type(value.id) == "number" then return value.id end
  local result = {}
  for key, member in pairs(value) do
    local isListEntry = not isLua and type(key) == "number" and type(member) == "table"
    result[key] = (isListEntry and entryValue or plainValue)(member, node, depth + 1)
  end
  return result
end

--- The values of a list of entries, by name.
---@param entries any[]
---@param node thud.tiled.Node
---@param depth integer
---@return table<string, any>
local function namedValues(entries, node, depth)
  if depth > limits.nesting + 1 then node:fail("a property is nested deeper than the limit of %d", limits.nesting) end
  local result = {}
  for _, entry in ipairs(entries) do
    local name = type(entry) == "table" and entry.name ---@type any
    if type(name) ~= "string" then name = node:wrap(entry, "each of properties"):text("name", "") end
    result[name] = entryValue(entry, node, depth)
  end
  return result
end

--- The value of an entry, converted to its type as Tiled does. A value of a class gains the members that it omits.
---@param entry thud.tiled.Entry
---@param node thud.tiled.Node
---@param depth integer
---@return any
function entryValue(entry, node, depth)
  local value = entry.value
  if type(entry.properties) == "table" then
    value = namedValues(entry.properties, node, depth + 1)
  elseif type(value) == "table" then
    value = plainValue(value, node, depth)
  elseif entry.type == "bool" and value ~= nil then
    return Node.toBoolean(value)
  else
    return NUMERIC[entry.type] and Node.toNumber(value) or value
  end
  local class = entry.propertytype or entry.propertyType
  if type(class) == "string" then node.file.project:addDefaults(value, class, "property") end
  return value
end

--- The value of one entry.
---@param node thud.tiled.Node
---@return any
function properties.readEntry(node) return entryValue(node.raw, node, 1) end

--- The properties that a map, layer, tileset, tile or object has itself, without the defaults of its class.
---@param node thud.tiled.Node
---@return table<string, any>
function properties.read(node)
  if not node:has("properties") then return {} end
  local raw = node:child("properties").raw
  if raw[1] ~= nil then return namedValues(raw, node, 1) end
  -- Lua keys them by name. So does JSON from before Tiled 1.2, which keeps their types in a table of its own.
  local result, types = {}, node:has("propertytypes") and node:child("propertytypes").raw
  for name, value in pairs(raw) do
    if types then
      result[tostring(name)] = entryValue({ type = types[name], value = value }, node, 1)
    else
      result[tostring(name)] = plainValue(value, node, 1)
    end
  end
  return result
end

--- The class of a map, layer or tileset, and its properties with the defaults of that class.
---@param node thud.tiled.Node
---@param use thud.tiled.ClassUse
---@return string class
---@return table<string, any> properties
function properties.readWithClass(node, use)
  local class = node:text("class", "")
  return class, node.file.project:addDefaults(properties.read(node), class, use)
end

return properties
