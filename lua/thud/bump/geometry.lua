-- Rect maths by bump.lua's rules, which are not thud's: a game that switches must get the numbers it was tuned to.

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

local abs, min, huge = math.abs, math.min, math.huge

local EPSILON = 1e-10

local geometry = {}

--- Narrows the span from `enter` to `leave` of the line t * (dx, dy) to its part in a box. At a corner, x wins.
---@param left number
---@param top number
---@param right number
---@param bottom number
---@param dx number
---@param dy number
---@param enter number
---@param leave number
---@return number? enter nil when nothing is left
---@return number leave
---@return "x"|"y"|nil enterAxis nil when the span starts where it did
---@return "x"|"y"|nil leaveAxis
local function clip(left, top, right, bottom, dx, dy, enter, leave)
  local enterAxis, leaveAxis
  if dx ~= 0 then
    local near, far = left / dx, right / dx
    if dx < 0 then
      near, far = far, near
    end
    if near > enter then
      enter, enterAxis = near, "x"
    end
    if far < leave then
      leave, leaveAxis = far, "x"
    end
  elseif left >= 0 or right <= 0 then
    return nil, leave
  end
  if dy ~= 0 then
    local near, far = top / dy, bottom / dy
    if dy < 0 then
      near, far = far, near
    end
    if near > enter then
      enter, enterAxis = near, "y"
    end
    if far < leave then
      leave, leaveAxis = far, "y"
    end
  elseif top >= 0 or bottom <= 0 then
    return nil, leave
  end
  if enter > leave then return nil, leave end
  return enter, leave, enterAxis, leaveAxis
end

--- The unit vector on that axis which opposes the motion.
---@param axis "x"|"y"|nil
---@param dx number
---@param dy number
---@return integer nx
---@return integer ny
local function against(axis, dx, dy)
  if axis == "x" then return dx > 0 and -1 or 1, 0 end
  if axis == "y" then return 0, dy > 0 and -1 or 1 end
  return 0, 0
end

---@param value number
---@param low number
---@param high number wins a tie
---@return number
local function nearerEnd(value, low, high) return abs(low - value) < abs(high - value) and low or high end

--- How a rect that moves by dx, dy meets another. It makes no table, so that only the winners of a move cost one.
---@param x number
---@param y number
---@param w number
---@param h number
---@param dx number
---@param dy number
---@param other thud.bump.Rect
---@return number? ti nil when they do not meet
---@return "x"|"y"|nil axis of the normal
---@return number? reach the share of the move at which they touch, negative from inside; nil for an overlap at rest
---@return boolean? overlaps
local function meet(x, y, w, h, dx, dy, other)
  -- The moves that would end in an overlap form this box.
  local left, top = other.x - x - w, other.y - y - h
  local right, bottom = left + (w + other.w), top + (h + other.h)

  if left < -EPSILON and top < -EPSILON and right > EPSILON and bottom > EPSILON then
    local depthX, depthY = min(-left, right), min(-top, bottom)
    local ti = -min(w, depthX) * min(h, depthY)
    if dx == 0 and dy == 0 then return ti, depthX < depthY and "x" or "y", nil, true end
    local enter, _, axis = clip(left, top, right, bottom, dx, dy, -huge, huge)
    return ti, axis, enter, true
  end

  local enter, leave, axis = clip(left, top, right, bottom, dx, dy, -huge, huge)
  if enter and enter > -EPSILON and enter < 1 and leave - enter >= EPSILON then return enter, axis, enter, false end
  return nil
end
geometry.meet = meet

--- `meet` as a table.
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
  local ti, axis, reach, overlaps = meet(x, y, w, h, dx, dy, other)
  if not ti then return nil end

  local nx, ny, touchX, touchY
  if reach then
    nx, ny = against(axis, dx, dy)
    touchX, touchY = x + dx * reach, y + dy * reach
  else
    local left, top = other.x - x - w, other.y - y - h
    local outX = axis == "x" and nearerEnd(0, left, left + (w + other.w)) or 0
    local outY = axis == "y" and nearerEnd(0, top, top + (h + other.h)) or 0
    nx, ny = against(axis, -outX, -outY)
    touchX, touchY = x + outX, y + outY
  end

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
    otherRect = { x = other.x, y = other.y, w = other.w, h = other.h },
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
  local dx, dy = x2 - x1, y2 - y1
  local enter, leave, enterAxis, leaveAxis = clip(x - x1, y - y1, x + w - x1, y + h - y1, dx, dy, from or 0, to or 1)
  if not enter then return nil end
  local nx, ny = against(enterAxis, dx, dy)
  return enter, leave, nx, ny, against(leaveAxis, -dx, -dy)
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
  return across * across + down * down
end

return geometry
