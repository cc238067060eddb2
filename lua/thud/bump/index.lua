-- Finds the items near a place, through a thud world that holds one body for each.
local core = require "thud.native"
local thud = require "thud"

local abs, max, min = math.abs, math.max, math.min

-- Searches are wider by MARGIN, and bodies stay within ±EDGE; src/bind/private/bump.c says why.
local MARGIN, EDGE = core.bumpLimits()

---@class thud.bump.Entry
---@field x number
---@field y number
---@field w number
---@field h number
---@field item any
---@field body? thud.Body nil once removed
---@field cells? thud.bump.Cell[] those that it was last filed in, to keep them alive

---@class thud.bump.Index
---@field entryOf table<thud.Body, thud.bump.Entry>
---@field hasChanged? boolean set when an item is added, placed or removed
---@field scratch? table a list that moves reuse
---@field world thud.World
---@field private shape? thud.Shape the last one made, which the next item of that size shares
---@field private shapeW? number
---@field private shapeH? number
local Index = {}
Index.__index = Index

---@return thud.bump.Index
function Index.new() return setmetatable({ world = thud.newWorld(), entryOf = {} }, Index) end

---@type fun(x: number, y: number, w: number, h: number): boolean
local function inRange(x, y, w, h) return x > -EDGE and y > -EDGE and x + w < EDGE and y + h < EDGE end

---@type fun(start: number, length: number): number, number
local function clampSpan(start, length)
  local low, high = max(-EDGE, min(EDGE, start)), max(-EDGE, min(EDGE, start + length))
  return low, max(high - low, MARGIN)
end

---@type fun(x: number, y: number, w: number, h: number): number, number, number, number
local function clamp(x, y, w, h)
  if inRange(x, y, w, h) then return x, y, w, h end
  x, w = clampSpan(x, w)
  y, h = clampSpan(y, h)
  return x, y, w, h
end

---@private
---@param w number
---@param h number
---@return thud.Shape
function Index:shapeOf(w, h)
  if w ~= self.shapeW or h ~= self.shapeH then
    self.shape, self.shapeW, self.shapeH = thud.rect(max(w, MARGIN), max(h, MARGIN)), w, h
  end
  return self.shape
end

---@param entry thud.bump.Entry
function Index:add(entry)
  local x, y, w, h = clamp(entry.x, entry.y, entry.w, entry.h)
  entry.body = self.world:add(self:shapeOf(w, h), x, y)
  self.entryOf[entry.body], self.hasChanged = entry, true
end

---@param entry thud.bump.Entry
function Index:remove(entry)
  entry.body:remove()
  self.entryOf[entry.body], entry.body, self.hasChanged = nil, nil, true
end

---@param entry thud.bump.Entry
---@param x number
---@param y number
---@param w number
---@param h number
function Index:place(entry, x, y, w, h)
  local body = entry.body
  if not body then return end
  if w == entry.w and h == entry.h and inRange(x, y, w, h) and inRange(entry.x, entry.y, w, h) then
    body:setPosition(x, y)
  else
    local bodyX, bodyY, bodyW, bodyH = clamp(x, y, w, h)
    body:setShape(self:shapeOf(bodyW, bodyH))
    body:setPosition(bodyX, bodyY)
  end
  entry.x, entry.y, entry.w, entry.h, self.hasChanged = x, y, w, h, true
end

---@return any[] items oldest first
---@return integer count
function Index:items()
  local bodies, count = self.world:getBodies()
  local items = {}
  for i = 1, count do
    items[i] = self.entryOf[bodies[i]].item
  end
  return items, count
end

--- The bodies that a rect may touch, oldest first. `entryOf` lacks any that a filter removes meanwhile.
---@param x number
---@param y number
---@param w number may be zero
---@param h number
---@return thud.Body[] bodies
---@return integer count
function Index:near(x, y, w, h)
  x, y, w, h = clamp(x, y, w, h)
  return self.world:queryRect(x - MARGIN, y - MARGIN, w + 2 * MARGIN, h + 2 * MARGIN)
end

--- The bodies that a segment may touch, oldest first.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return thud.Body[] bodies
---@return integer count
function Index:along(x1, y1, x2, y2)
  local x, y, w, h = min(x1, x2), min(y1, y2), abs(x2 - x1), abs(y2 - y1)
  if min(w, h) < 1 or not inRange(x, y, w, h) then return self:near(x, y, w, h) end
  return self.world:queryShape(thud.capsule(0, 0, x2 - x1, y2 - y1, MARGIN), x1, y1)
end

return Index
