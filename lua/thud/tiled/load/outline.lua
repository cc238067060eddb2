-- Turns the outline of a Tiled object into a shape.
local fault = require "thud.tiled.fault"
local product = require "thud.product"
local thud = require "thud"

local outline = {}

-- Two points that are closer than this count as one. It is the distance within which the core calls shapes flush.
local SAME_POINT = 1e-6

-- Points on a quarter of the unit circle, in 8 steps that stay within 0.5% of it. They are found by halving angles with
-- square roots, which unlike math.sin give the same bits everywhere.
local QUARTER = { { 1, 0 }, { 0, 1 } }
for _ = 1, 3 do
  for i = #QUARTER, 2, -1 do
    local x, y = QUARTER[i - 1][1] + QUARTER[i][1], QUARTER[i - 1][2] + QUARTER[i][2]
    local length = math.sqrt(product(x, x) + product(y, y))
    table.insert(QUARTER, i, { x / length, y / length })
  end
end

--- The points transformed, without any that repeats the one before.
---@param points number[]
---@param affine thud.tiled.Affine
---@return number[]
local function transformed(points, affine)
  local result, count = {}, 0
  for i = 1, #points, 2 do
    local x, y = affine:apply(points[i], points[i + 1])
    if count == 0 or math.abs(x - result[count - 1]) + math.abs(y - result[count]) > SAME_POINT then
      result[count + 1], result[count + 2], count = x, y, count + 2
    end
  end
  return result
end

--- A segment or a chain through the points.
---@param points number[]
---@return thud.Shape
local function line(points)
  local count = #points
  if count < 4 then error("it has no length", 0) end
  if count == 4 then return thud.segment(points[1], points[2], points[3], points[4]) end
  local closed = count >= 8 and points[1] == points[count - 1] and points[2] == points[count]
  if closed then
    points[count], points[count - 1] = nil, nil
  end
  return thud.chain(points, closed)
end

---@param width number
---@param height number
---@param affine thud.tiled.Affine
---@return thud.Shape
local function box(width, height, affine)
  if width == 0 or height == 0 then return line(transformed({ 0, 0, width, height }, affine)) end
  if not affine:keepsAxes() then
    return thud.polygon(transformed({ 0, 0, width, 0, width, height, 0, height }, affine))
  end
  local x, y = affine:apply(0, 0)
  local across, down = affine:withoutTranslation():apply(width, height)
  return thud.rect(x + math.min(0, across), y + math.min(0, down), math.abs(across), math.abs(down))
end

--- A box whose corners are quarters of an ellipse.
---@param width number
---@param height number
---@param radiusX number
---@param radiusY number
---@param affine thud.tiled.Affine
---@return thud.Shape
local function rounded(width, height, radiusX, radiusY, affine)
  if width == 0 or height == 0 then return box(width, height, affine) end
  local left, top = math.min(0, width) + radiusX, math.min(0, height) + radiusY
  local right, bottom = math.max(0, width) - radiusX, math.max(0, height) - radiusY
  local scale = affine:evenScale()
  if scale and radiusX == radiusY then
    local ends = transformed({ left, top, right, bottom }, affine)
    if #ends == 2 then return thud.circle(ends[1], ends[2], radiusX * scale) end
    return thud.capsule(ends[1], ends[2], ends[3], ends[4], radiusX * scale)
  end
  local points = {}
  for turns, corner in ipairs { { right, bottom }, { left, bottom }, { left, top }, { right, top } } do
    for _, direction in ipairs(QUARTER) do
      local x, y = direction[1], direction[2]
      for _ = 2, turns do
        x, y = -y, x
      end
      points[#points + 1] = corner[1] + product(x, radiusX)
      points[#points + 1] = corner[2] + product(y, radiusY)
    end
  end
  return thud.polygon(transformed(points, affine))
end

--- The fields of an object that say what shape it has.
---@class thud.tiled.Outline
---@field shape string
---@field width number?
---@field height number?
---@field points number[]?

---@type table<string, fun(object: thud.tiled.Object, affine: thud.tiled.Affine): thud.Shape>
local MAKERS = {}

function MAKERS.rectangle(object, affine) return box(object.width, object.height, affine) end
MAKERS.text, MAKERS.tile = MAKERS.rectangle, MAKERS.rectangle

function MAKERS.ellipse(object, affine)
  return rounded(object.width, object.height, math.abs(object.width) / 2, math.abs(object.height) / 2, affine)
end

function MAKERS.capsule(object, affine)
  local radius = math.min(math.abs(object.width), math.abs(object.height)) / 2
  return rounded(object.width, object.height, radius, radius, affine)
end

function MAKERS.polygon(object, affine) return thud.polygon(transformed(object.points, affine)) end

function MAKERS.polyline(object, affine) return line(transformed(object.points, affine)) end

--- Whether the object only marks a place. Before Tiled had points, a rectangle of no size served as one.
---@param object thud.tiled.Object|thud.tiled.Outline
---@return boolean
function outline.isMarker(object)
  return object.shape == "point" or (not object.points and object.width == 0 and object.height == 0)
end

--- The shape, or nil and why there is none.
---@param object thud.tiled.Object|thud.tiled.Outline
---@param affine thud.tiled.Affine applies to coordinates that start at the object's position
---@return thud.Shape? shape
---@return string? cause
function outline.toShape(object, affine)
  if outline.isMarker(object) then return nil, "it is a point, with no area" end
  local ok, result = pcall(MAKERS[object.shape], object, affine)
  if ok then return result end
  return nil, ("its %s is unusable: %s"):format(object.shape, fault.cause(result))
end

return outline
