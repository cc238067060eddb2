-- Where Tiled draws the cells and objects of a map, in each orientation.
--
-- Cells are placed by products of whole numbers and halves. Those are exact, so compiled code gives the same bits.
local Affine = require "thud.tiled.load.affine"

local floor = math.floor

---@class thud.tiled.Projection
---@field objects thud.tiled.Affine from the coordinates of objects to the screen
---@field anchor fun(x: integer, y: integer): number, number the top left of a grid-sized tile drawn in that cell
---@field cell number[] the outline of a cell, from its anchor

local projection = {}

--- From the coordinates of isometric objects to the screen. On both of their axes, a cell is `height` long.
---@param width integer of a cell
---@param height integer
---@param rows integer
---@return thud.tiled.Affine
function projection.isometric(width, height, rows)
  return Affine.new(width / height / 2, -width / height / 2, 0.5, 0.5, floor(rows / 2 * width), 0)
end

---@type table<string, fun(map: thud.tiled.Map, width: number, height: number): thud.tiled.Projection>
local BY_ORIENTATION = {}

function BY_ORIENTATION.orthogonal(_, width, height)
  return {
    objects = Affine.IDENTITY,
    anchor = function(x, y) return x * width, y * height end,
    cell = { 0, 0, width, 0, width, height, 0, height },
  }
end

function BY_ORIENTATION.isometric(map, width, height)
  local objects = projection.isometric(map.tileWidth, map.tileHeight, map.rows)
  return {
    objects = objects,
    anchor = function(x, y) return objects.dx + (x - y - 1) * width / 2, (x + y) * height / 2 end,
    cell = { width / 2, 0, width, height / 2, width / 2, height, 0, height / 2 },
  }
end

function BY_ORIENTATION.oblique(map, width, height)
  local skewX, skewY = map.skewX, map.skewY
  return {
    objects = Affine.new(1.0, skewX / height, skewY / width, 1.0),
    anchor = function(x, y) return x * width + (y + 1) * skewX, y * height + x * skewY end,
    cell = { -skewX, 0, width - skewX, skewY, width, height + skewY, 0, height },
  }
end

--- A staggered map is a hexagonal one whose hexagons have two sides of no length. Tiled keeps these cells on whole
--- pixels, so a cell of an odd size is drawn a pixel smaller.
function BY_ORIENTATION.hexagonal(map, width, height)
  local side, alongX = map.orientation == "hexagonal" and map.hexSideLength or 0, map.staggerAxis == "x"
  local sideX, sideY = alongX and side or 0, alongX and 0 or side
  local slopeX, slopeY = floor((width - sideX) / 2), floor((height - sideY) / 2)
  local stepX, stepY = slopeX + sideX + 0.0, slopeY + sideY + 0.0
  local right, top = stepX + slopeX, height - stepY - slopeY
  local shifted = map.staggerIndex == "odd" and 1 or 0
  return {
    objects = Affine.IDENTITY,
    anchor = function(x, y)
      if alongX then return x * stepX, (2 * y + (x % 2 == shifted and 1 or 0)) * stepY - top end
      return (2 * x + (y % 2 == shifted and 1 or 0)) * stepX, y * stepY - top
    end,
    -- stylua: ignore
    cell = {
      slopeX, top, stepX, top, right, top + slopeY, right, top + stepY,
      stepX, height, slopeX, height, 0, top + stepY, 0, top + slopeY,
    },
  }
end
BY_ORIENTATION.staggered = BY_ORIENTATION.hexagonal

---@param map thud.tiled.Map
---@return thud.tiled.Projection
function projection.of(map) return BY_ORIENTATION[map.orientation](map, map.tileWidth + 0.0, map.tileHeight + 0.0) end

--- The box on screen round a block of cells.
---@param view thud.tiled.Projection
---@param block thud.tiled.Block
---@return number x
---@return number y
---@return number width
---@return number height
function projection.bounds(view, block)
  if block.columns == 0 or block.rows == 0 then return 0, 0, 0, 0 end
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  local lastX, lastY = block.columns - 1, block.rows - 1
  -- The second cell from a corner may be staggered further out than the first.
  for _, col in ipairs { 0, math.min(1, lastX), math.max(0, lastX - 1), lastX } do
    for _, row in ipairs { 0, math.min(1, lastY), math.max(0, lastY - 1), lastY } do
      local x, y = view.anchor(block.x + col, block.y + row)
      for i = 1, #view.cell, 2 do
        left, right = math.min(left, x + view.cell[i]), math.max(right, x + view.cell[i])
        top, bottom = math.min(top, y + view.cell[i + 1]), math.max(bottom, y + view.cell[i + 1])
      end
    end
  end
  return left, top, right - left, bottom - top
end

return projection
