---@meta

---@class thud.World
local World = {}

--- The body or tile map whose shape is nearest the point, or nil. The older wins a tie.
---@param x number
---@param y number
---@param range? number the greatest distance that counts
---@param mask? thud.Mask
---@return thud.Body? body
---@return number distance 0 from inside
---@return number px the nearest point of its shape
---@return number py
function World:nearest(x, y, range, mask) end

--- The outline of all that a ray from the point reaches, clockwise. It is empty from inside a tile.
---@param x number
---@param y number
---@param radius number
---@param mask? thud.Mask what casts shadows
---@param out? number[] a list to refill
---@return number[] points x1, y1, x2, y2, ...
---@return integer pointCount
function World:visibility(x, y, radius, mask, out) end

--- The same within a cone. Its first point is the eye.
---@param x number
---@param y number
---@param radius number
---@param angle number the direction of the cone's middle, in radians
---@param arc number its whole width, up to 2π
---@param mask? thud.Mask what casts shadows
---@param out? number[] a list to refill
---@return number[] points x1, y1, x2, y2, ...
---@return integer pointCount
function World:visibilityCone(x, y, radius, angle, arc, mask, out) end

---@class thud.Grid
local Grid = {}

--- The cells seen from this one, by row: open cells whose centres are in sight, and closed cells that light falls on.
---@param col integer
---@param row integer
---@param radius number in cells
---@param out? integer[] a list to refill
---@return integer[] cells col, row, col, row, ...
---@return integer cellCount
function Grid:fieldOfView(col, row, radius, out) end
