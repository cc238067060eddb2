-- The walkers of one world, and the cells that they occupy. A walker holds the cell that its body's centre is in, those
-- whose centres its bounds cover and, during a step, those that it left. All are found from the bodies, so teleports
-- and removals need no notice, and walkers on different grids see each other.
local core = require "thud.native"
local product = require "thud.product"

---@class thud.Occupancy
---@field world thud.World
---@field states table<thud.Body, thud.WalkerState[]> of each body's walker, and of those that a restore may bring back
---@field reach number the longest step yet. It is not saved: a longer one only widens a search
---@field nearby thud.Body[]
local Occupancy = {}
Occupancy.__index = Occupancy

local WEAK_KEYS = { __mode = "k" }
local FLUSH = 1e-6

---@param world thud.World
---@return thud.Occupancy
function Occupancy.of(world)
  local attachments = core.attachments(world)
  attachments.occupancy = attachments.occupancy
    or setmetatable({ world = world, states = setmetatable({}, WEAK_KEYS), reach = 0, nearby = {} }, Occupancy)
  return attachments.occupancy
end

--- That of the body's walker, if it has one.
---@param body thud.Body?
---@return thud.WalkerState?
function Occupancy:stateOf(body)
  local states = body and self.states[body]
  if not states then return nil end
  for i = #states, 1, -1 do
    if states[i].active then return states[i] end
  end
  return nil
end

--- Gives the body a new walker, in place of any that it has.
---@param body thud.Body
---@param state thud.WalkerState
function Occupancy:admit(body, state)
  local states, replaced = {}, self:stateOf(body)
  for _, old in ipairs(self.states[body] or states) do
    if core.mayWalkerReturn(old.record) then states[#states + 1] = old end
  end
  states[#states + 1] = state
  self.states[body] = states
  if replaced then replaced:set("active", false) end
  state:set("active", true)
end

--- Starts the body's step, if it is a walker's.
---@param body thud.Body
---@param action thud.StepAction
---@param dx number
---@param dy number
---@param duration number
function Occupancy:begin(body, action, dx, dy, duration)
  local state = self:stateOf(body)
  if not state then return end
  state:set("action", action)
  state:set("dx", dx)
  state:set("dy", dy)
  state:set("elapsed", 0)
  state:set("duration", duration)
  self.reach = math.max(self.reach, math.abs(dx), math.abs(dy))
end

--- Whether it is a walker's body, between two cells.
---@param body thud.Body?
---@return boolean
function Occupancy:isUnderWay(body)
  local state = self:stateOf(body)
  return state ~= nil and state.action ~= false and state.action ~= "bumped"
end

--- The first and last cell along one axis that a body holds, counted from the cell of its centre.
---@param start number of its bounds, from the centre of that cell
---@param length number
---@param size number of a cell
---@return integer
---@return integer
local function spanOf(start, length, size)
  return math.min(0, math.ceil((start + FLUSH) / size)), math.max(0, math.floor((start + length - FLUSH) / size))
end

--- The cells that a body would hold, if it stood dx, dy from where it does.
---@param grid thud.Grid
---@param body thud.Body
---@param dx number
---@param dy number
---@return integer left, integer top, integer right, integer bottom
local function cellsOf(grid, body, dx, dy)
  local originX, originY, cellWidth, cellHeight = grid:getCellBounds(1, 1)
  local x, y, width, height = body:getBounds()
  local centerX, centerY = body:getCenter()
  local col, row = grid:cellAt(centerX + dx, centerY + dy)
  local left, right = spanOf(x + dx - originX - product(col - 0.5, cellWidth), width, cellWidth)
  local top, bottom = spanOf(y + dy - originY - product(row - 0.5, cellHeight), height, cellHeight)
  return col + left, row + top, col + right, row + bottom
end

---@type fun(col: integer, row: integer, left: integer, top: integer, right: integer, bottom: integer): boolean
local function isAmong(col, row, left, top, right, bottom)
  return col >= left and col <= right and row >= top and row <= bottom
end

---@param body thud.Body
---@param grid thud.Grid
---@param col integer
---@param row integer
---@return boolean
function Occupancy:holds(body, grid, col, row)
  if isAmong(col, row, cellsOf(grid, body, 0, 0)) then return true end
  local state = self:stateOf(body) --[[@as thud.WalkerState]]
  return self:isUnderWay(body) and isAmong(col, row, cellsOf(grid, body, -state.dx, -state.dy))
end

--- The body of a walker that holds the cell, other than `mover` and the keys of `leaving`.
---@param grid thud.Grid
---@param col integer
---@param row integer
---@param mover thud.Body
---@param leaving table<thud.Body, true>
---@return thud.Body?
function Occupancy:occupantOf(grid, col, row, mover, leaving)
  local x, y, width, height = grid:getCellBounds(col, row)
  local reach = self.reach
  local right, bottom = x + width + reach, y + height + reach
  local nearby, count = core.findByBounds(self.world, x - reach, y - reach, right, bottom, self.nearby)
  for i = 1, count do
    local body = nearby[i]
    local counts = self:stateOf(body) and body ~= mover and not leaving[body]
    if counts and self:holds(body, grid, col, row) then return body end
  end
  return nil
end

--- The same for any of the cells that a body would come to hold by going this many cells.
---@param grid thud.Grid
---@param body thud.Body
---@param cols integer
---@param rows integer
---@param mover thud.Body
---@param leaving table<thud.Body, true>
---@return thud.Body?
function Occupancy:occupantAhead(grid, body, cols, rows, mover, leaving)
  local left, top, right, bottom = cellsOf(grid, body, 0, 0)
  local lastCol, lastRow = grid:getSize()
  for row = math.max(top + rows, 1), math.min(bottom + rows, lastRow) do
    for col = math.max(left + cols, 1), math.min(right + cols, lastCol) do
      local occupant = not isAmong(col, row, left, top, right, bottom)
        and self:occupantOf(grid, col, row, mover, leaving)
      if occupant then return occupant end
    end
  end
  return nil
end

return Occupancy
