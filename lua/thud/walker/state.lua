-- All that changes about a walker. It reads like a table, but its fields are kept in a record of the core's, so that
-- snapshots and the checksum have them.
local core = require "thud.native"

--- It must not refer to the body, which is its key in a weak table.
---@class thud.WalkerState
---@field record any
---@field set fun(state: thud.WalkerState, field: string, value: any)
---@field active boolean whether it is its body's walker
---@field facing thud.StepDirection
---@field action thud.StepAction|false of the step under way; false when there is none
---@field dx number of that step, like the next three
---@field dy number
---@field elapsed number
---@field duration number
---@field path integer[]|false which must never be changed
---@field target integer where in the path the next cell is

-- The record's numbers. The core knows that `active` is the first.
local INDICES = { active = 0, facing = 1, action = 2, dx = 3, dy = 4, elapsed = 5, duration = 6, target = 7 }

-- The values of the fields that are not numbers, by their codes. A new record is all zeroes.
local VALUES = {
  active = { [0] = false, true },
  facing = { [0] = "down", "left", "right", "up", "up-left", "up-right", "down-left", "down-right" },
  action = { [0] = false, "moved", "bumped", "pushed", "jumped", "shoved" },
}

local CODES = {}
for field, values in pairs(VALUES) do
  local codes = {}
  for code = 0, #values do
    codes[values[code]] = code
  end
  CODES[field] = codes
end

local METATABLE = {}

function METATABLE.__index(state, field)
  if field == "path" then return core.getWalkerPath(state.record) or false end
  local number, values = core.getWalkerNumber(state.record, INDICES[field]), VALUES[field]
  if values then return values[number] end
  return number
end

--- Not `__newindex`, for which Lua 5.1 first adds the key to the table: that could fail after a step has been taken.
---@param state thud.WalkerState
---@param field string
---@param value any
local function set(state, field, value)
  if field ~= "path" then
    core.setWalkerNumber(state.record, INDICES[field], CODES[field] and CODES[field][value] or value)
  elseif value ~= state.path then
    core.setWalkerPath(state.record, value)
  end
end

--- One that is not active yet.
---@param body thud.Body
---@return thud.WalkerState
return function(body) return setmetatable({ record = core.newWalkerRecord(body), set = set }, METATABLE) end
