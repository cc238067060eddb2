-- Small operations on tables that both reading and loading use.
local tables = {}

--- Adds to `target` the fields that only `source` has.
---@param target table
---@param source table
---@return table target
function tables.inherit(target, source)
  for name, value in pairs(source) do
    if target[name] == nil then target[name] = value end
  end
  return target
end

--- The keys in order, for loops whose result must not depend on the order of `pairs`.
---@param source table with only strings or only numbers as keys
---@return any[]
function tables.sortedKeys(source)
  local keys = {}
  for key in pairs(source) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

--- Text that is the same for two values exactly when their contents are equal. `tostring` would not do: it gives the
--- address of a table, and tells 1 from 1.0 on some versions of Lua only.
---@param value any
---@return string
function tables.fingerprint(value)
  if type(value) == "number" then return ("%.17g"):format(value + 0) end
  if type(value) == "string" then return #value .. ":" .. value end
  if type(value) ~= "table" then return tostring(value) end
  local fields = {}
  for key, member in pairs(value) do
    fields[#fields + 1] = tables.fingerprint(key) .. "=" .. tables.fingerprint(member)
  end
  table.sort(fields)
  return "{" .. table.concat(fields, ",") .. "}"
end

return tables
