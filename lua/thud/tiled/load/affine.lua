-- Affine transforms of the plane: x' = xx * x + xy * y + dx, y' = yx * x + yy * y + dy.
local optional = require "thud.optional"
local thud = require "thud"

-- On 64-bit Arm, LuaJIT's compiler may fuse `a * b + c` into one instruction, which rounds differently. Shapes would
-- then differ between machines in their last bits. The interpreter never fuses, so it runs this file.
local jit = optional(function() return jit end)
if jit then jit.off(true, true) end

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

---@param xx number
---@param xy number
---@param yx number
---@param yy number
---@param dx number?
---@param dy number?
---@return thud.tiled.Affine
function Affine.new(xx, xy, yx, yy, dx, dy)
  -- 0 * -1 is 0 where Lua has integers, and -0 where it does not. Adding 0.0 makes it 0 on all of them.
  dx, dy = (dx or 0) + 0.0, (dy or 0) + 0.0
  return setmetatable({ xx = xx, xy = xy, yx = yx, yy = yy, dx = dx, dy = dy }, Affine)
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

--- This transform, and then the other.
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
  local across, down = self.xx * self.xx + self.yx * self.yx, self.xy * self.xy + self.yy * self.yy
  local slant = self.xx * self.xy + self.yx * self.yy
  if math.abs(across - down) + math.abs(slant) > EVEN_SLACK * across then return nil end
  return math.sqrt(across)
end

return Affine
