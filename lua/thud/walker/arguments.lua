-- Checks for the arguments of a walker's calls. An error points at the line that made the call.
local cells = require "thud.walker.cells"
local core = require "thud.native"

local DEFAULT_DURATION = 0.2

local arguments = {}

---@param value any
---@return string
function arguments.describe(value)
  if type(value) == "string" then return #value > 40 and "a long string" or ("'%s'"):format(value) end
  if value ~= value then return "NaN" end
  return (type(value) == "number" or type(value) == "boolean") and tostring(value) or type(value)
end

--- For a check that is called by the function that the game called.
---@param name string
---@param wanted string
---@param value any
local function refuse(name, wanted, value)
  error(("%s must be %s, got %s"):format(name, wanted, arguments.describe(value)), 4)
end

---@param direction any
function arguments.direction(direction)
  if cells.DIRECTIONS[direction] then return end
  refuse("direction", "'left', 'right', 'up', 'down' or a diagonal such as 'up-left'", direction)
end

---@param dt any
function arguments.time(dt)
  if not (type(dt) == "number" and dt >= 0 and dt < math.huge) then refuse("dt", "a finite number, 0 or more", dt) end
end

--- A copy of a path that can be followed from col, row.
---@param path any
---@param grid thud.Grid
---@param col integer
---@param row integer
---@return integer[]
function arguments.path(path, grid, col, row)
  local count = 0
  for _ in next, type(path) == "table" and path or {} do
    count = count + 1
  end
  if type(path) ~= "table" or count % 2 ~= 0 then refuse("path", "a flat list col, row, col, row, ... or nil", path) end
  local copy = {}
  for i = 1, count do
    copy[i] = rawget(path, i)
    if type(copy[i]) ~= "number" or copy[i] % 1 ~= 0 then refuse(("path[%d]"):format(i), "a whole number", copy[i]) end
    if i % 2 == 0 then
      local fault = not cells.isInGrid(grid, copy[i - 1], copy[i]) and "is outside the grid"
        or not cells.directionOf(copy[i - 1] - col, copy[i] - row) and ("is no step from %d, %d"):format(col, row)
      col, row = copy[i - 1], copy[i]
      if fault then error(("path has the cell %.0f, %.0f, which %s"):format(col, row, fault), 3) end
    end
  end
  return copy
end

---@param options any
---@return number
function arguments.duration(options)
  if options == nil then return DEFAULT_DURATION end
  if type(options) ~= "table" then refuse("options", "a table or nil", options) end
  for name in next, options do
    if name ~= "duration" then error("unknown option " .. arguments.describe(name), 3) end
  end
  local duration = rawget(options, "duration")
  if duration == nil then return DEFAULT_DURATION end
  if not (type(duration) == "number" and duration > 0 and duration < math.huge) then
    refuse("duration", "a finite number above 0", duration)
  end
  return duration
end

---@param grid any
---@param body any
function arguments.placing(grid, body)
  if getmetatable(grid) ~= "thud.Grid" then refuse("self", "a grid", grid) end
  local gridWorld, world = grid:getWorld(), core.walkerWorld(body)
  if not world then refuse("body", "a body that can move, and has not been removed", body) end
  if world ~= gridWorld then error("body is a body of another world", 3) end
  if not cells.isInGrid(grid, grid:cellAt(body:getCenter())) then error("body is outside the grid", 3) end
end

return arguments
