-- Checks the arguments of a drawing call, before anything is drawn.
local core = require "thud.native"

---@class thud.draw.Options
---@field mask any the bodies to draw; all by default
---@field area number[]? x, y, width, height of the part of the world to draw
---@field colors table<string, thud.draw.Color>? by layer
---@field hits boolean? false leaves out the hits of each body's last move
---@field shots boolean? false leaves out the shots
---@field routes number[][]? each x1, y1, x2, y2, ..., as from `findRoute`
---@field paths number[][]? each col1, row1, ..., as from `findPath`; without `grid`, the same as routes
---@field grid thud.Grid? the grid of the paths
---@field lights number[][]? each x1, y1, x2, y2, ..., as from `visibility`

---@class thud.draw.Request
---@field bodies thud.Body[]
---@field routes number[][]
---@field lights number[][]
---@field hits boolean
---@field shotsIn fun(left: number, top: number, right: number, bottom: number): number[] x, y, vx, vy, radius for each

---@param list any
---@param least number
---@param most number
---@return boolean
local function holdsNumbers(list, least, most)
  if type(list) ~= "table" then return false end
  for i = 1, #list do
    local value = list[i]
    if type(value) ~= "number" or value ~= value or value < least or value > most then return false end
  end
  return true
end

---@param color any
---@return boolean
local function isColor(color) return holdsNumbers(color, 0, 1) and #color >= 3 end

---@param check fun(value: any): boolean
---@return fun(values: any): boolean
local function each(check)
  return function(values)
    if type(values) ~= "table" then return false end
    for _, value in pairs(values) do
      if not check(value) then return false end
    end
    return true
  end
end

---@param value any
---@return boolean
local function isBoolean(value) return type(value) == "boolean" end

local isPointLists = each(function(points) return holdsNumbers(points, -1e9, 1e9) and #points % 2 == 0 end)

--- For each option: its check, what it must be, and the one call that takes it, if not both.
local OPTIONS = {
  mask = { function() return true end },
  area = {
    function(area) return holdsNumbers(area, -1e9, 1e9) and #area == 4 and area[3] > 0 and area[4] > 0 end,
    "{ x, y, width, height }",
  },
  colors = { each(isColor), "a table of { red, green, blue } from 0 to 1, by layer" },
  hits = { isBoolean, "true or false" },
  shots = { isBoolean, "true or false" },
  routes = { isPointLists, "a list of routes, each { x1, y1, x2, y2, ... }" },
  paths = { isPointLists, "a list of paths, each { col1, row1, col2, row2, ... }" },
  lights = { isPointLists, "a list of outlines, each { x1, y1, x2, y2, ... }" },
  grid = { function(grid) return getmetatable(grid) == "thud.Grid" end, "a grid" },
  scale = { function(scale) return holdsNumbers({ scale }, 1e-9, 1e9) end, "a number above 0", "svg" },
  background = { function(color) return color == false or isColor(color) end, "{ red, green, blue } or false", "svg" },
  legend = { isBoolean, "true or false", "svg" },
  title = { function(title) return type(title) == "string" end, "a string", "svg" },
}

---@param path number[]
---@param grid thud.Grid?
---@return number[]? points nil if the grid lacks one of the cells
local function toRoute(path, grid)
  if not grid then return path end
  local points, columns, rows = {}, grid:getSize()
  local function isCell(value, count) return value % 1 == 0 and value >= 1 and value <= count end
  for i = 1, #path, 2 do
    if not (isCell(path[i], columns) and isCell(path[i + 1], rows)) then return nil end
    points[i], points[i + 1] = grid:getCellCenter(path[i], path[i + 1])
  end
  return points
end

--- Raises at the caller's caller.
---@param call "love"|"svg"
---@param world thud.World
---@param options thud.draw.Options
---@return thud.draw.Request
return function(call, world, options)
  local function refuse(format, ...) error(("draw.%s: " .. format):format(call, ...), 4) end
  if getmetatable(world) ~= "thud.World" then refuse("world must be a thud world") end
  if type(options) ~= "table" then refuse("options must be a table") end
  for name, value in pairs(options) do
    local option = OPTIONS[name]
    if not option or (option[3] or call) ~= call then refuse('unknown option "%s"', tostring(name)) end
    if not option[1](value) then refuse("options.%s must be %s", name, option[2]) end
  end
  local routes = {}
  for _, route in ipairs(options.routes or {}) do
    routes[#routes + 1] = route
  end
  for i, path in ipairs(options.paths or {}) do
    routes[#routes + 1] = toRoute(path, options.grid) or refuse("options.paths[%d] must hold cells of options.grid", i)
  end
  return {
    bodies = (world:getBodies(options.mask)),
    routes = routes,
    lights = options.lights or {},
    hits = options.hits ~= false,
    shotsIn = function(...) return options.shots == false and {} or core.describeShots(world, ...) end,
  }
end
