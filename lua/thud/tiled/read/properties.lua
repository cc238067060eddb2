-- Custom properties, as one table of name = value whatever the format.
local limits = require "thud.tiled.limits"

local properties = {}

---@param value any
---@param node thud.tiled.Node
---@param depth integer
---@return any
local function plainValue(value, node, depth)
  if type(value) ~= "table" then return value end
  if depth > limits.nesting then node:fail("a property is nested deeper than the limit of %d", limits.nesting) end
  local format = node.file.format
  local isObjectReference = format == "lua" and next(value) == "id" and next(value, "id") == nil
  if isObjectReference and type(value.id) == "number" then return value.id end
  local result = {}
  for key, member in pairs(value) do
    -- JSON gives each item of a list as { type, value }.
    if format == "json" and type(key) == "number" and type(member) == "table" then member = member.value end
    result[key] = plainValue(member, node, depth + 1)
  end
  return result
end

---@param node thud.tiled.Node
---@return table<string, any>
function properties.read(node)
  local result = {}
  if not node:has("properties") then return result end
  local raw = node:child("properties").raw
  if raw[1] ~= nil then
    for _, property in ipairs(node:children("properties")) do
      result[property:text("name", "")] = plainValue(property.raw.value, node, 1)
    end
  else
    for name, value in pairs(raw) do
      result[tostring(name)] = plainValue(value, node, 1)
    end
  end
  return result
end

--- Adds to `target` what only `source` has.
---@param target table
---@param source table
---@return table target
function properties.inherit(target, source)
  for name, value in pairs(source) do
    if target[name] == nil then target[name] = value end
  end
  return target
end

return properties
