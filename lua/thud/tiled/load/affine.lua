-- Affine transforms of the plane: x' = xx * x + xy * y + dx, y' = yx * x + yy * y + dy.
local product = require "thud.product"
local thud = require "thud"

-- How far from even, relative to its size, a scale may be and still keep a circle round. It covers rounding in turns.
local EVEN_SLACK = 1e-9

---@class thud.tiled.Affine
---@field xx number
---@field xy number
---@field yx number
---@field yy number
---@field dx number
---@field dy number
local Affine = {}
Affine.__index = Affine

--- The dot product of ax, ay and bx, by, with the same bits on every machine.
---@param ax number
---@param ay number
---@param bx number
---@param by number
---@return number
local function dot(ax, ay, bx, by) return product(ax, bx) + product(ay, by) end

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
function Affine.radians(degrees) return product(degrees / 180, math.pi) end

---@param x number
---@param y number
---@return number x
---@return number y
function Affine:apply(x, y)
  -- Most objects are neither turned nor scaled. This gives the same bits as the products would.
  if self.xy == 0 and self.yx == 0 and self.xx == 1 and self.yy == 1 then
    return x + 0.0 + self.dx, y + 0.0 + self.dy
  end
  return dot(self.xx, self.xy, x, y) + self.dx, dot(self.yx, self.yy, x, y) + self.dy
end

--- This transform, and then the other.
---@param other thud.tiled.Affine
---@return thud.tiled.Affine
function Affine:followedBy(other)
  return Affine.new(
    dot(other.xx, other.xy, self.xx, self.yx),
    dot(other.xx, other.xy, self.xy, self.yy),
    dot(other.yx, other.yy, self.xx, self.yx),
    dot(other.yx, other.yy, self.xy, self.yy),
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
function Affine:scaled(sx, sy)
  if sx == 1 and sy == 1 then return self end
  return self:followedBy(Affine.new(sx, 0, 0, sy))
end

---@return thud.tiled.Affine
function Affine:withoutTranslation()
  if self.dx == 0 and self.dy == 0 then return self end
  return Affine.new(self.xx, self.xy, self.yx, self.yy)
end

local UNIT = thud.segment(0, 0, 1, 0)

--- This transform, and then a turn. math.sin differs between platforms, so the sine and cosine are read off a unit
--- segment that the core has turned.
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
  local across, down = dot(self.xx, self.yx, self.xx, self.yx), dot(self.xy, self.yy, self.xy, self.yy)
  local slant = dot(self.xx, self.yx, self.xy, self.yy)
  if math.abs(across - down) + math.abs(slant) > EVEN_SLACK * across then return nil end
  return math.sqrt(across)
end

return Affine
