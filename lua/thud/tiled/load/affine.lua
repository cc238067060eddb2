-- Affine maps of the plane: x' = xx * x + xy * y + dx, y' = yx * x + yy * y + dy.
local thud = require "thud"

---@class thud.tiled.Affine
---@field xx number
---@field xy number
---@field yx number
---@field yy number
---@field dx number
---@field dy number
local Affine = {}
Affine.__index = Affine

---@param xx number
---@param xy number
---@param yx number
---@param yy number
---@param dx number?
---@param dy number?
---@return thud.tiled.Affine
function Affine.new(xx, xy, yx, yy, dx, dy)
  return setmetatable({ xx = xx, xy = xy, yx = yx, yy = yy, dx = dx or 0, dy = dy or 0 }, Affine)
end

Affine.IDENTITY = Affine.new(1.0, 0, 0, 1.0)

--- In this order of operations, a multiple of 90 degrees is exactly that multiple of math.pi / 2.
---@param degrees number
---@return number
function Affine.radians(degrees) return degrees / 180 * math.pi end

---@param x number
---@param y number
---@return number x
---@return number y
function Affine:apply(x, y) return self.xx * x + self.xy * y + self.dx, self.yx * x + self.yy * y + self.dy end

--- This map, and then the other.
---@param other thud.tiled.Affine
---@return thud.tiled.Affine
function Affine:followedBy(other)
  return Affine.new(
    other.xx * self.xx + other.xy * self.yx,
    other.xx * self.xy + other.xy * self.yy,
    other.yx * self.xx + other.yy * self.yx,
    other.yx * self.xy + other.yy * self.yy,
    other:apply(self.dx, self.dy)
  )
end

---@param dx number
---@param dy number
---@return thud.tiled.Affine
function Affine:translated(dx, dy) return Affine.new(self.xx, self.xy, self.yx, self.yy, self.dx + dx, self.dy + dy) end

---@param sx number
---@param sy number
---@return thud.tiled.Affine
function Affine:scaled(sx, sy) return self:followedBy(Affine.new(sx, 0, 0, sy)) end

---@return thud.tiled.Affine
function Affine:withoutTranslation() return Affine.new(self.xx, self.xy, self.yx, self.yy) end

local UNIT = thud.segment(0, 0, 1, 0)

--- The sine and cosine are the core's, which unlike math.sin are the same on every platform.
---@param degrees number clockwise
---@return thud.tiled.Affine
function Affine:rotated(degrees)
  if degrees == 0 then return self end
  local x, y, width, height = UNIT:rotated(Affine.radians(degrees)):getBounds()
  local cos, sin = x < 0 and x or width, y < 0 and y or height
  return self:followedBy(Affine.new(cos, -sin, sin, cos))
end

--- Whether an upright rectangle stays one.
---@return boolean
function Affine:keepsAxes() return (self.xy == 0 and self.yx == 0) or (self.xx == 0 and self.yy == 0) end

--- The factor by which all lengths grow, or nil if a circle does not stay one.
---@return number?
function Affine:evenScale()
  local across, down = self.xx * self.xx + self.yx * self.yx, self.xy * self.xy + self.yy * self.yy
  local slant = self.xx * self.xy + self.yx * self.yy
  if math.abs(across - down) + math.abs(slant) > 1e-9 * across then return nil end
  return math.sqrt(across)
end

return Affine
