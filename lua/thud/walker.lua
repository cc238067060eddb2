-- grid:newWalker. The core decides what a step meets; this keeps walkers apart, and times the steps.
local Occupancy = require "thud.walker.occupancy"
local arguments = require "thud.walker.arguments"
local core = require "thud.native"
local gridCells = require "thud.walker.cells"
local newState = require "thud.walker.state"
local product = require "thud.product"

local DIRECTIONS, directionOf, isInGrid = gridCells.DIRECTIONS, gridCells.directionOf, gridCells.isInGrid

local OVERSHOOT = 0.25 -- of a step, at the height of a bump
local ROUNDING = 1e-9 -- frames that add up to a step's duration may fall this short of it

--- What a game holds is a table with only this in it, under a private key.
---@class thud.WalkerParts
---@field grid thud.Grid
---@field body thud.Body
---@field occupancy thud.Occupancy
---@field duration number of its own steps
---@field state thud.WalkerState

local NONE = {}
local PARTS = {}
local Walker = {}
local METATABLE = { __index = Walker, __name = "thud.Walker", __metatable = "thud.Walker" }

---@param self any
---@param active boolean? whether its body must still be a walker's
---@return thud.WalkerParts
---@return thud.WalkerState
local function checkWalker(self, active)
  local walker = type(self) == "table" and rawget(self, PARTS)
  if not walker then
    error(("self must be a walker, got %s (call methods with a colon)"):format(arguments.describe(self)), 3)
  end
  if active and walker.body:isRemoved() then error("the walker's body has been removed", 3) end
  if active and not walker.state.active then
    error("the walker has been removed, or replaced by another of its body", 3)
  end
  return walker, walker.state
end

---@param walker thud.WalkerParts
---@return integer col
---@return integer row
local function cellOf(walker) return walker.grid:cellAt(walker.body:getCenter()) end

--- Whether other walkers and the grid's edge let the walker, and all that it pushes, go by this many cells.
---@param walker thud.WalkerParts
---@param cols integer
---@param rows integer
---@param pushed thud.Body[]
---@return boolean
---@return thud.Body? occupant the body of the walker that does not
local function hasRoom(walker, cols, rows, pushed)
  local grid, occupancy, leaving = walker.grid, walker.occupancy, pushed[1] and {} or NONE
  for i = 1, #pushed do
    if occupancy:isUnderWay(pushed[i]) then return false, pushed[i] end
    leaving[pushed[i]] = true
  end
  for i = 0, #pushed do
    local body = i == 0 and walker.body or pushed[i]
    local col, row = grid:cellAt(body:getCenter())
    if not isInGrid(grid, col + cols, row + rows) then return false end
    local occupant = occupancy:occupantAhead(grid, body, cols, rows, walker.body, leaving)
    if occupant then return false, occupant end
  end
  return true
end

---@param walker thud.WalkerParts
---@param direction thud.StepDirection
---@param patient boolean? to do nothing, rather than bump a walker that is passing through
---@return thud.StepResult?
---@return thud.Hit?
local function tryStep(walker, direction, patient)
  local body, occupancy, way = walker.body, walker.occupancy, DIRECTIONS[direction]
  local _, _, width, height = walker.grid:getCellBounds(1, 1)
  local dx, dy = way[1] * width, way[2] * height
  local cells, hit, pushed = core.lookStep(body, dx, dy)
  local goes, occupant = false, nil
  pushed = pushed or NONE
  if cells > 0 then
    goes, occupant = hasRoom(walker, way[1] * cells, way[2] * cells, pushed)
  end

  local result
  if goes then
    result = not hit and "moved" or #pushed > 0 and "pushed" or "jumped"
    core.takeStep(body, dx, dy)
    dx, dy = product(dx, cells), product(dy, cells)
    for i = 1, #pushed do
      occupancy:begin(pushed[i], "shoved", dx, dy, walker.duration)
    end
  elseif patient and occupancy:isUnderWay(occupant or hit and hit.other) then
    return nil
  else
    result, hit = "bumped", core.bumpStep(body, dx, dy, occupant)
  end
  occupancy:begin(body, result, dx, dy, walker.duration)
  walker.state:set("facing", direction)
  return result, hit
end

--- The place in the path after any cells that a jump from col, row has passed over.
---@param walker thud.WalkerParts
---@param path integer[]
---@param target integer
---@param col integer
---@param row integer
---@return integer
local function pastJump(walker, path, target, col, row)
  local toCol, toRow = cellOf(walker)
  local function isBetween(value, from, to)
    if from == to then return value == from end
    return (value - from) * (to - value) > 0
  end
  while path[target] and isBetween(path[target], col, toCol) and isBetween(path[target + 1], row, toRow) do
    target = target + 2
  end
  return target
end

--- Follows the path from `target` on, and begins its next step unless it has to wait or is at the end.
---@param walker thud.WalkerParts
---@param path integer[]
---@param target integer
---@return thud.StepResult?
---@return thud.Hit?
local function followOn(walker, path, target)
  local col, row = cellOf(walker)
  while path[target] == col and path[target + 1] == row do
    target = target + 2
  end
  local direction = path[target] and directionOf(path[target] - col, path[target + 1] - row)
  local state, result, hit = walker.state, nil, nil
  if direction then
    -- Nothing may fail once the step has been taken.
    core.reserveWalkerPath(state.record)
    result, hit = tryStep(walker, direction, true)
  end
  if result == "jumped" then target = pastJump(walker, path, target, col, row) end
  state:set("path", direction and result ~= "bumped" and path or false)
  state:set("target", target)
  return result, hit
end

function Walker:step(direction)
  local walker, state = checkWalker(self, true)
  arguments.direction(direction)
  if state.action or state.path then return "busy" end
  local result, hit = tryStep(walker, direction)
  if hit then return result, hit end
  return result
end

function Walker:update(dt)
  local walker, state = checkWalker(self)
  arguments.time(dt)
  local result, hit
  if state.path and (walker.body:isRemoved() or not state.active) then state:set("path", false) end
  while state.action or state.path do
    if not state.action then
      local begun, met = followOn(walker, state.path --[[@as integer[] ]], state.target)
      if not begun then break end
      result, hit = begun, met
    end
    local elapsed, duration = state.elapsed + dt, state.duration
    state:set("elapsed", elapsed)
    if elapsed < duration * (1 - ROUNDING) then break end
    dt = math.max(elapsed - duration, 0)
    state:set("action", false)
  end
  return result, hit
end

function Walker:follow(path)
  local walker, state = checkWalker(self, true)
  local cells = path ~= nil and arguments.path(path, walker.grid, cellOf(walker))
  if cells and not state.action then return followOn(walker, cells, 1) end
  state:set("path", cells)
  state:set("target", 1)
end

function Walker:isFollowing()
  local _, state = checkWalker(self)
  return state.path ~= false
end

function Walker:isBusy()
  local _, state = checkWalker(self)
  return state.action ~= false or state.path ~= false
end

function Walker:getCell() return cellOf((checkWalker(self))) end

function Walker:getAction()
  local _, state = checkWalker(self)
  if not state.action then return nil end
  return state.action, state.elapsed / state.duration
end

function Walker:getDrawPosition()
  local walker, state = checkWalker(self)
  local action, x, y = state.action, walker.body:getPosition()
  if not action then return x, y end
  local progress = state.elapsed / state.duration
  local share = action == "bumped" and 2 * OVERSHOOT * math.min(progress, 1 - progress) or progress - 1
  return x + product(state.dx, share), y + product(state.dy, share)
end

function Walker:getFacing()
  local _, state = checkWalker(self)
  return state.facing
end

function Walker:setFacing(direction)
  local _, state = checkWalker(self)
  arguments.direction(direction)
  state:set("facing", direction)
end

function Walker:remove()
  local _, state = checkWalker(self)
  state:set("path", false)
  state:set("action", false)
  state:set("active", false)
end

function core.methods.Grid.newWalker(grid, body, options)
  arguments.placing(grid, body)
  local duration, occupancy = arguments.duration(options), Occupancy.of(grid:getWorld())
  local parts = { grid = grid, body = body, occupancy = occupancy, duration = duration, state = newState(body) }
  local walker = setmetatable({ [PARTS] = parts }, METATABLE)
  occupancy:admit(body, parts.state)
  return walker
end
