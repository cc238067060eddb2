-- Bounds what the entities of an XML file can expand to, before any is expanded. A few lines of them can stand for
-- gigabytes, and only newer versions of expat look out for that.
local limits = require "thud.tiled.limits"

--- The bytes that the longest entity expands to. The references on the way count too, since they take time.
---@param values table<string, string> by name
---@return number bytes infinite if one refers to itself
local function longestExpansion(values)
  local sizes = {}
  local function sizeOf(name)
    if sizes[name] or not values[name] then return sizes[name] or 0 end
    sizes[name] = math.huge
    local size = #values[name] + 0.0
    for inner in values[name]:gmatch("&([^&;]*);") do
      size = size + sizeOf(inner)
    end
    sizes[name] = size
    return size
  end
  local longest = 0
  for name in pairs(values) do
    longest = math.max(longest, sizeOf(name))
  end
  return longest
end

--- Returns a function to call with each entity that the file declares. That gives the cause if it must be refused.
---@param text string the whole file
---@return fun(name: string, isParameter: boolean, value: string?): string?
return function(text)
  local values, count, references = {}, 0, nil
  return function(name, isParameter, value)
    -- Expat does not expand these, and would pass over every declaration after a use of one.
    if isParameter then return "XML parameter entities are not read" end
    count, values[name] = count + 1, value
    references = references or select(2, text:gsub("&", "&"))
    if count > limits.entities then
      return ("it declares more than the limit of %d entities"):format(limits.entities)
    end
    if longestExpansion(values) * references > limits.entityBytes then
      return ("its entities may expand past the limit of %d MiB"):format(limits.entityBytes / 2 ^ 20)
    end
  end
end
