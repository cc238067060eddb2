---@meta

--- Immutable and shareable, in coordinates relative to the position it is placed at.
---@class thud.Shape
local Shape = {}

---@return "rect"|"circle"|"capsule"|"segment"|"polygon"|"chain"|"compound"
function Shape:getType() end

---@return number x
---@return number y
---@return number w
---@return number h
function Shape:getBounds() end

--- Whether the point is strictly inside.
---@param x number
---@param y number
---@return boolean
function Shape:contains(x, y) end

---@param dx number
---@param dy number
---@return thud.Shape
function Shape:translated(dx, dy) end

---@param angle number in radians, about 0, 0
---@return thud.Shape
function Shape:rotated(angle) end

--- A negative factor flips. A round shape scaled unevenly becomes a polygon.
---@param sx number
---@param sy? number sx by default
---@return thud.Shape
function Shape:scaled(sx, sy) end
