---@meta thud
-- What `require "thud"` returns. The files of this folder are for editors, and are never run.

---@class thud
---@field version string such as "0.2.0"
local thud = {}

--- An empty world. It needs no tuning.
---@return thud.World
function thud.newWorld() end

--- A rectangle, by its top-left corner.
---@param x number
---@param y number
---@param w number
---@param h number
---@return thud.Shape
---@overload fun(w: number, h: number): thud.Shape
function thud.rect(x, y, w, h) end

--- A true circle, by its centre.
---@param x number
---@param y number
---@param r number
---@return thud.Shape
---@overload fun(r: number): thud.Shape
function thud.circle(x, y, r) end

--- A segment with a radius.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param r number
---@return thud.Shape
function thud.capsule(x1, y1, x2, y2, r) end

--- A thin wall.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return thud.Shape
function thud.segment(x1, y1, x2, y2) end

--- Convex or concave, in either winding. One that crosses itself or has no area raises.
---@param points number[] x1, y1, x2, y2, ...: up to 4096 points
---@return thud.Shape
function thud.polygon(points) end

--- Joined segments.
---@param points number[] x1, y1, x2, y2, ...
---@param closed? boolean whether the last point joins the first
---@return thud.Shape
function thud.chain(points, closed) end

--- Several shapes as one.
---@param shapes thud.Shape[]
---@return thud.Shape
function thud.compound(shapes) end

--- Whether two placed shapes penetrate. Touching is not overlapping.
---@param a thud.Shape
---@param ax number
---@param ay number
---@param b thud.Shape
---@param bx number
---@param by number
---@return boolean
function thud.overlaps(a, ax, ay, b, bx, by) end

--- Whether two placed shapes overlap or lie flush.
---@param a thud.Shape
---@param ax number
---@param ay number
---@param b thud.Shape
---@param bx number
---@param by number
---@return boolean
function thud.touches(a, ax, ay, b, bx, by) end

--- How two placed shapes overlap. Moving `a` by `overlap` along the normal frees it.
---@param a thud.Shape
---@param ax number
---@param ay number
---@param b thud.Shape
---@param bx number
---@param by number
---@param out? table to refill
---@return thud.Hit?
function thud.collide(a, ax, ay, b, bx, by, out) end

--- The gap between two placed shapes, 0 when they overlap, and the nearest point of each.
---@param a thud.Shape
---@param ax number
---@param ay number
---@param b thud.Shape
---@param bx number
---@param by number
---@return number gap
---@return number nearestAX
---@return number nearestAY
---@return number nearestBX
---@return number nearestBY
function thud.distance(a, ax, ay, b, bx, by) end

--- The first hit of `a` moving by dx, dy.
---@param a thud.Shape
---@param ax number
---@param ay number
---@param dx number
---@param dy number
---@param b thud.Shape
---@param bx number
---@param by number
---@param out? table to refill
---@return thud.Hit?
function thud.sweep(a, ax, ay, dx, dy, b, bx, by, out) end

return thud
