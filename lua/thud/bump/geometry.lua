-- The functions of `bump.rect`. The sweep itself is in src/bind/private/bump.c.
local arguments = require "thud.bump.arguments"
local core = require "thud.native"
local product = require "thud.product"

---@alias thud.bump.Point { x: number, y: number }
---@alias thud.bump.Rect { x: number, y: number, w: number, h: number }

---@class thud.bump.Collision
---@field item any what moved
---@field other any what it met
---@field type string the response's name
---@field overlaps boolean whether they overlapped before the move
---@field ti number the share of the move before the touch; for an overlap, minus its area
---@field move thud.bump.Point
---@field normal thud.bump.Point
---@field touch thud.bump.Point where the item stands as they touch
---@field itemRect thud.bump.Rect
---@field otherRect thud.bump.Rect
---@field slide? thud.bump.Point where a slide headed
---@field bounce? thud.bump.Point where a bounce headed

local abs, min = math.abs, math.min
local clip, meet = core.bumpClip, core.bumpMeet

-- bump.lua's own tolerance: a point this close to an edge is not inside.
local EPSILON = 1e-10

local geometry = {}

---@param value number
---@param low number
---@param high number wins a tie
---@return number
local function nearerEnd(value, low, high) return abs(low - value) < abs(high - value) and low or high end

--- How a rect that moves by dx, dy meets another.
---@param x number
---@param y number
---@param w number
---@param h number
---@param dx number
---@param dy number
---@param other thud.bump.Rect|thud.bump.Entry
---@param item? any
---@param response? string
---@return thud.bump.Collision?
function geometry.collision(x, y, w, h, dx, dy, other, item, response)
  local otherX, otherY, otherW, otherH = other.x, other.y, other.w, other.h
  local ti, nx, ny, touchX, touchY, overlaps = meet(x, y, w, h, dx, dy, otherX, otherY, otherW, otherH)
  if not ti then return nil end
  return {
    item = item,
    other = other.item,
    type = response,
    overlaps = overlaps,
    ti = ti,
    move = { x = dx, y = dy },
    normal = { x = nx, y = ny },
    touch = { x = touchX, y = touchY },
    itemRect = { x = x, y = y, w = w, h = h },
    otherRect = { x = otherX, y = otherY, w = otherW, h = otherH },
  }
end

--- How the first rect meets the second on its way to the goal, which by default is where it stands.
---@param x number
---@param y number
---@param w number
---@param h number
---@param otherX number
---@param otherY number
---@param otherW number
---@param otherH number
---@param goalX? number
---@param goalY? number
---@return thud.bump.Collision?
function geometry.detectCollision(x, y, w, h, otherX, otherY, otherW, otherH, goalX, goalY)
  arguments.numbers(x, y, w, h, otherX, otherY, otherW, otherH)
  local other = { x = otherX, y = otherY, w = otherW, h = otherH }
  return geometry.collision(x, y, w, h, (goalX or x) - x, (goalY or y) - y, other)
end

--- Where a segment enters and leaves a rect, as shares of its length kept within `from` and `to`; then both normals.
---@param x number
---@param y number
---@param w number
---@param h number
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param from? number 0 by default
---@param to? number 1 by default
---@return number? enter, number? leave, integer? nx1, integer? ny1, integer? nx2, integer? ny2
function geometry.getSegmentIntersectionIndices(x, y, w, h, x1, y1, x2, y2, from, to)
  return clip(x - x1, y - y1, x + w - x1, y + h - y1, x2 - x1, y2 - y1, from or 0, to or 1)
end

---@type fun(x: number, y: number, w: number, h: number, px: number, py: number): number, number
function geometry.getNearestCorner(x, y, w, h, px, py) return nearerEnd(px, x, x + w), nearerEnd(py, y, y + h) end

--- Whether the point is strictly inside.
---@type fun(x: number, y: number, w: number, h: number, px: number, py: number): boolean
function geometry.containsPoint(x, y, w, h, px, py) return min(px - x, py - y, x + w - px, y + h - py) > EPSILON end

--- The Minkowski difference of the second rect and the first.
---@param x number
---@param y number
---@param w number
---@param h number
---@param otherX number
---@param otherY number
---@param otherW number
---@param otherH number
---@return number x, number y, number w, number h
function geometry.getDiff(x, y, w, h, otherX, otherY, otherW, otherH)
  return otherX - x - w, otherY - y - h, w + otherW, h + otherH
end

--- Whether two rects overlap; touching is not enough.
---@param x number
---@param y number
---@param w number
---@param h number
---@param otherX number
---@param otherY number
---@param otherW number
---@param otherH number
---@return boolean
function geometry.isIntersecting(x, y, w, h, otherX, otherY, otherW, otherH)
  return x + w > otherX and y + h > otherY and otherX + otherW > x and otherY + otherH > y
end

--- The square of the distance between the centres of two rects.
---@param x number
---@param y number
---@param w number
---@param h number
---@param otherX number
---@param otherY number
---@param otherW number
---@param otherH number
---@return number
function geometry.getSquareDistance(x, y, w, h, otherX, otherY, otherW, otherH)
  local across, down = x - otherX + (w - otherW) / 2, y - otherY + (h - otherH) / 2
  return product(across, across) + product(down, down)
end

return geometry
