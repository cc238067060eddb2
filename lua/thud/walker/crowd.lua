-- The walkers of one world, and the cells that they hold. A walker holds the cell that its body's centre is in and,
-- during a step, the one that it left. Both are found from the bodies, so teleports and removals need no notice, and
-- walkers on different grids see each other.
local core = require "thud.native"

--- A walker's step. It must not refer to the body, which is its key in a weak table.
---@class thud.Stride
---@field action thud.StepAction|false false when there is none under way
---@field dx number
---@field dy number
---@field elapsed number
---@field duration number

---@class thud.Crowd
---@field world thud.World
---@field strides table<thud.Body, thud.Stride>
---@field reach number the longest step yet
---@field nearby thud.Body[]
local Crowd = {}
Crowd.__index = Crowd

local WEAK_KEYS = { __mode = "k" }
local LIMIT = 1e8

---@param world thud.World
---@return thud.Crowd
function Crowd.of(world)
  local attachments = core.attachments(world)
  attachments.crowd = attachments.crowd
    or setmetatable({ world = world, strides = setmetatable({}, WEAK_KEYS), reach = 0, nearby = {} }, Crowd)
  return attachments.crowd
end

--- Starts the body's step, if it is a walker's.
---@param body thud.Body
---@param action thud.StepAction
---@param dx number
---@param dy number
---@param duration number
function Crowd:begin(body, action, dx, dy, duration)
  local stride = self.strides[body]
  if not stride then return end
  stride.action, stride.dx, stride.dy, stride.elapsed, stride.duration = action, dx, dy, 0, duration
  self.reach = math.max(self.reach, math.abs(dx), math.abs(dy))
end

--- Whether it is a walker's body, between two cells.
---@param body thud.Body?
---@return boolean
function Crowd:isUnderWay(body)
  local stride = body and self.strides[body]
  return stride ~= nil and stride.action ~= false and stride.action ~= "bumped"
end

---@param body thud.Body
---@param grid thud.Grid
---@param col integer
---@param row integer
---@return boolean
function Crowd:holds(body, grid, col, row)
  local x, y = body:getCenter()
  local ownCol, ownRow = grid:cellAt(x, y)
  if ownCol == col and ownRow == row then return true end
  if not self:isUnderWay(body) then return false end
  local stride = self.strides[body]
  ownCol, ownRow = grid:cellAt(x - stride.dx, y - stride.dy)
  return ownCol == col and ownRow == row
end

--- The body of a walker that holds the cell, other than `mover` and the keys of `leaving`.
---@param grid thud.Grid
---@param col integer
---@param row integer
---@param mover thud.Body
---@param leaving table<thud.Body, true>
---@return thud.Body?
function Crowd:holderOf(grid, col, row, mover, leaving)
  local x, y, width, height = grid:getCellBounds(col, row)
  local reach = self.reach
  local left, top = math.max(x - reach, -LIMIT), math.max(y - reach, -LIMIT)
  local right, bottom = math.min(x + width + reach, LIMIT), math.min(y + height + reach, LIMIT)
  local nearby, count = self.world:queryRect(left, top, right - left, bottom - top, nil, self.nearby)
  for i = 1, count do
    local body = nearby[i]
    local counts = self.strides[body] and body ~= mover and not leaving[body]
    if counts and self:holds(body, grid, col, row) then return body end
  end
  return nil
end

return Crowd
