-- Checks for the arguments of a world's methods. An error points at the line that called the method.
local huge = math.huge

local arguments = {}

---@param name string
---@param value any
---@param wanted string
local function refuse(name, value, wanted)
  local got = type(value) == "number" and tostring(value) or type(value)
  error(("%s must be %s, got %s"):format(name, wanted, got), 4)
end

---@type fun(value: any): boolean
local function isFinite(value) return type(value) == "number" and value > -huge and value < huge end

---@param xName string
---@param x any
---@param yName string
---@param y any
function arguments.point(xName, x, yName, y)
  if type(x) == "number" and type(y) == "number" and (x - x) + (y - y) == 0 then return end -- every move comes here
  if not isFinite(x) then refuse(xName, x, "a finite number") end
  if not isFinite(y) then refuse(yName, y, "a finite number") end
end

---@param name string
---@param value any
function arguments.size(name, value)
  if not (isFinite(value) and value > 0) then refuse(name, value, "a positive number") end
end

---@param x any
---@param y any
---@param w any
---@param h any
function arguments.rect(x, y, w, h)
  if not isFinite(x) then refuse("x", x, "a finite number") end
  if not isFinite(y) then refuse("y", y, "a finite number") end
  if not (isFinite(w) and w > 0) then refuse("w", w, "a positive number") end
  if not (isFinite(h) and h > 0) then refuse("h", h, "a positive number") end
end

---@param ... any
function arguments.numbers(...)
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    if type(value) ~= "number" then refuse("argument " .. i, value, "a number") end
  end
end

---@param entries table<any, thud.bump.Entry>
---@param item any
---@return thud.bump.Entry
function arguments.entry(entries, item)
  return entries[item] or error(("item %s is not in the world; add it first"):format(tostring(item)), 3)
end

return arguments
