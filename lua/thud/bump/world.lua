-- A world with bump.lua's methods.
local Cells = require "thud.bump.cells"
local Index = require "thud.bump.index"
local arguments = require "thud.bump.arguments"
local crossingsOf = require "thud.bump.crossings"
local geometry = require "thud.bump.geometry"
local motion = require "thud.bump.motion"
local product = require "thud.product"
local responses = require "thud.bump.responses"

---@alias thud.bump.QueryFilter fun(item: any): any

---@class thud.bump.World
---@field cellSize number for `toCell`, `toWorld`, `countCells` and `rows`; it has no effect on speed
---@field rects table<any, thud.bump.Entry> by item; read only
---@field rows table<integer, table<integer, thud.bump.Cell>> by row and column; read only
---@field nonEmptyCells table<thud.bump.Cell, true> read only
---@field responses table<string, thud.bump.Response>
---@field package index thud.bump.Index
---@field package cells thud.bump.Cells up to date only after `currentCells`
local World = {}

---@type thud.bump.Filter
local function slideOnAll() return "slide" end

---@param world thud.bump.World
---@return thud.bump.Cells
local function currentCells(world)
  if world.index.hasChanged then
    world.cells:refill(world.rects, world.cellSize)
    world.index.hasChanged = false
  end
  return world.cells
end

--- Gives a world its methods, and the fields that are worked out when they are read. Those take a function as
--- `__index`, which would slow every call of a method, so it comes second, behind a copy of the methods.
---@param world table
---@return thud.bump.World
local function equip(world)
  local methods = {}
  for name, method in pairs(World) do
    methods[name] = method
  end
  local function readCells(_, key)
    if key == "rows" or key == "nonEmptyCells" then return currentCells(world)[key] end
  end
  return setmetatable(world, { __index = setmetatable(methods, { __index = readCells }) })
end

---@param cellSize? number 64 by default
---@return thud.bump.World
local function newWorld(cellSize)
  cellSize = cellSize or 64
  arguments.size("cellSize", cellSize)
  return equip {
    cellSize = cellSize,
    rects = {},
    responses = responses.builtIn(),
    index = Index.new(),
    cells = Cells.new(),
  }
end

---@generic T
---@param item T any value but nil
---@param x number
---@param y number
---@param w number
---@param h number
---@return T item
function World:add(item, x, y, w, h)
  if item == nil or item ~= item then error("item must not be nil or NaN", 2) end
  if self.rects[item] then error(("item %s is already in the world"):format(tostring(item)), 2) end
  arguments.rect(x, y, w, h)
  local entry = { x = x, y = y, w = w, h = h, item = item }
  self.index:add(entry)
  self.rects[item] = entry
  return item
end

---@param item any
function World:remove(item)
  self.index:remove(arguments.entry(self.rects, item))
  self.rects[item] = nil
end

--- Places an item with no collisions, and resizes it if given a size.
---@param item any
---@param x number
---@param y number
---@param w? number
---@param h? number
function World:update(item, x, y, w, h)
  local entry = arguments.entry(self.rects, item)
  w, h = w or entry.w, h or entry.h
  arguments.rect(x, y, w, h)
  self.index:place(entry, x, y, w, h)
end

---@param item any
---@param goalX number
---@param goalY number
---@param filter? thud.bump.Filter names the response to each other item; by default "slide"
---@return number x, number y, thud.bump.Collision[] collisions, integer count
function World:move(item, goalX, goalY, filter)
  local entry = arguments.entry(self.rects, item)
  arguments.point("goalX", goalX, "goalY", goalY)
  local x, y, collisions, count = motion.resolve(self, self.index, entry, goalX, goalY, filter or slideOnAll)
  if count > 0 then arguments.point("a response's x", x, "a response's y", y) end
  self.index:place(entry, x, y, entry.w, entry.h)
  return x, y, collisions, count
end

--- What `move` would give; nothing moves.
---@param item any
---@param goalX? number by default where it stands
---@param goalY? number
---@param filter? thud.bump.Filter
---@return number x, number y, thud.bump.Collision[] collisions, integer count
function World:check(item, goalX, goalY, filter)
  local entry = arguments.entry(self.rects, item)
  goalX, goalY = goalX or entry.x, goalY or entry.y
  arguments.point("goalX", goalX, "goalY", goalY)
  local x, y, collisions, count = motion.resolve(self, self.index, entry, goalX, goalY, filter or slideOnAll)
  return x, y, collisions, count
end

--- What a rect would meet on a straight way, earliest first, with no responses.
---@param item any left out, and passed to the filter; it need not be in the world
---@param x number
---@param y number
---@param w number
---@param h number
---@param goalX? number
---@param goalY? number
---@param filter? thud.bump.Filter
---@return thud.bump.Collision[] collisions, integer count
function World:project(item, x, y, w, h, goalX, goalY, filter)
  arguments.rect(x, y, w, h)
  goalX, goalY = goalX or x, goalY or y
  arguments.point("goalX", goalX, "goalY", goalY)
  return motion.project(self.index, item, x, y, w, h, goalX - x, goalY - y, filter or slideOnAll)
end

---@param name string
---@param response thud.bump.Response
function World:addResponse(name, response) self.responses[name] = response end

---@param x number
---@param y number
---@param w number
---@param h number
---@param filter? thud.bump.QueryFilter
---@return any[] items, integer count
function World:queryRect(x, y, w, h, filter)
  arguments.rect(x, y, w, h)
  local bodies, found = self.index:near(x, y, w, h)
  local items, count = {}, 0
  for i = 1, found do
    local entry = self.index.entryOf[bodies[i]]
    local inside = entry and geometry.isIntersecting(x, y, w, h, entry.x, entry.y, entry.w, entry.h)
    if inside and (not filter or filter(entry.item)) then
      count = count + 1
      items[count] = entry.item
    end
  end
  return items, count
end

---@param x number
---@param y number
---@param filter? thud.bump.QueryFilter
---@return any[] items, integer count
function World:queryPoint(x, y, filter)
  arguments.point("x", x, "y", y)
  local bodies, found = self.index:near(x, y, 0, 0)
  local items = {}
  for i = 1, found do
    local entry = self.index.entryOf[bodies[i]]
    local inside = entry and geometry.containsPoint(entry.x, entry.y, entry.w, entry.h, x, y)
    if inside and (not filter or filter(entry.item)) then items[#items + 1] = entry.item end
  end
  return items, #items
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? thud.bump.QueryFilter
---@return thud.bump.Crossing[] crossings, integer count
function World:querySegmentWithCoords(x1, y1, x2, y2, filter)
  arguments.point("x1", x1, "y1", y1)
  arguments.point("x2", x2, "y2", y2)
  local crossings = crossingsOf(self.index, x1, y1, x2, y2, filter)
  return crossings, #crossings
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? thud.bump.QueryFilter
---@return any[] items, integer count
function World:querySegment(x1, y1, x2, y2, filter)
  arguments.point("x1", x1, "y1", y1)
  arguments.point("x2", x2, "y2", y2)
  local items = {}
  for i, crossing in ipairs(crossingsOf(self.index, x1, y1, x2, y2, filter)) do
    items[i] = crossing.item
  end
  return items, #items
end

---@param item any
---@return boolean
function World:hasItem(item) return self.rects[item] ~= nil end

---@param item any
---@return number x, number y, number w, number h
function World:getRect(item)
  local entry = arguments.entry(self.rects, item)
  return entry.x, entry.y, entry.w, entry.h
end

---@return any[] items oldest first
---@return integer count
function World:getItems() return self.index:items() end

---@return integer
function World:countItems() return (select(2, self.index:items())) end

---@param x number
---@param y number
---@return integer col, integer row
function World:toCell(x, y) return math.floor(x / self.cellSize) + 1, math.floor(y / self.cellSize) + 1 end

---@param col integer
---@param row integer
---@return number x, number y
function World:toWorld(col, row) return product(col - 1, self.cellSize), product(row - 1, self.cellSize) end

--- How many cells the items cover. As in bump.lua, one that has been left counts until the garbage collector takes it.
---@return integer
function World:countCells() return currentCells(self):count() end

return newWorld
