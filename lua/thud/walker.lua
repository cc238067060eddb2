-- grid:newWalker. The core decides what a step meets; this keeps walkers apart, and times the steps.
local Occupancy = require "thud.walker.occupancy"
local arguments = require "thud.walker.arguments"
local core = require "thud.native"
local gridCells = require "thud.walker.cells"
local product = require "thud.product"

local DIRECTIONS, directionOf, isInGrid = gridCells.DIRECTIONS, gridCells.directionOf, gridCells.isInGrid

local OVERSHOOT = 0.25 -- of a step, at the height of a bump
local ROUNDING = 1e-9 -- frames that add up to a step's duration may fall this short of it

--- What a game holds is a table with only this in it, under a private key.
---@class thud.WalkerState
---@field grid thud.Grid
---@field body thud.Body
---@field occupancy thud.Occupancy
---@field step thud.Step
---@field duration number
---@field facing thud.StepDirection
---@field path integer[]|false
---@field target integer where in the path the next cell is

local NONE = {}
local STATE = {}
local Walker = {}
local METATABLE = { __index = Walker, __name = "thud.Walker", __metatable = "thud.Walker" }

---@param walker any
---@param active boolean? whether its body must still be a walker's
---@return thud.WalkerState
local function checkWalker(walker, active)
  local state = type(walker) == "table" and rawget(walker, STATE)
  if not state then
    error(("self must be a walker, got %s (call methods with a colon)"):format(arguments.describe(walker)), 3)
  end
  if active and state.body:isRemoved() then error("the walker's body has been removed", 3) end
  if active and state.occupancy.steps[state.body] ~= state.step then
    error("the walker has been removed, or replaced by another of its body", 3)
  end
  return state
end

---@param state thud.WalkerState
---@return integer col
---@return integer row
local function cellOf(state) return state.grid:cellAt(state.body:getCenter()) end

--- Whether other walkers and the grid's edge let the walker, and all that it pushes, go by this many cells.
---@param state thud.WalkerState
---@param cols integer
---@param rows integer
---@param pushed thud.Body[]
---@return boolean
---@return thud.Body? occupant the body of the walker that does not
local function hasRoom(state, cols, rows, pushed)
  local grid, occupancy, leaving = state.grid, state.occupancy, pushed[1] and {} or NONE
  for i = 1, #pushed do
    if occupancy:isUnderWay(pushed[i]) then return false, pushed[i] end
    leaving[pushed[i]] = true
  end
  for i = 0, #pushed do
    local body = i == 0 and state.body or pushed[i]
    local col, row = grid:cellAt(body:getCenter())
    if not isInGrid(grid, col + cols, row + rows) then return false end
    local occupant = occupancy:occupantAhead(grid, body, cols, rows, state.body, leaving)
    if occupant then return false, occupant end
  end
  return true
end

---@param state thud.WalkerState
---@param direction thud.StepDirection
---@param patient boolean? to do nothing, rather than bump a walker that is passing through
---@return thud.StepResult?
---@return thud.Hit?
local function tryStep(state, direction, patient)
  local body, occupancy, way = state.body, state.occupancy, DIRECTIONS[direction]
  local _, _, width, height = state.grid:getCellBounds(1, 1)
  local dx, dy = way[1] * width, way[2] * height
  local cells, hit, pushed = core.lookStep(body, dx, dy)
  local goes, occupant = false, nil
  pushed = pushed or NONE
  if cells > 0 then
    goes, occupant = hasRoom(state, way[1] * cells, way[2] * cells, pushed)
  end

  local result
  if goes then
    result = not hit and "moved" or #pushed > 0 and "pushed" or "jumped"
    core.takeStep(body, dx, dy)
    dx, dy = product(dx, cells), product(dy, cells)
    for i = 1, #pushed do
      occupancy:begin(pushed[i], "shoved", dx, dy, state.duration)
    end
  elseif patient and occupancy:isUnderWay(occupant or hit and hit.other) then
    return nil
  else
    result, hit = "bumped", core.bumpStep(body, dx, dy, occupant)
  end
  occupancy:begin(body, result, dx, dy, state.duration)
  state.facing = direction
  return result, hit
end

--- The place in the path after any cells that a jump from col, row has passed over.
---@param state thud.WalkerState
---@param path integer[]
---@param target integer
---@param col integer
---@param row integer
---@return integer
local function pastJump(state, path, target, col, row)
  local toCol, toRow = cellOf(state)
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
---@param state thud.WalkerState
---@param path integer[]
---@param target integer
---@return thud.StepResult?
---@return thud.Hit?
local function followOn(state, path, target)
  local col, row = cellOf(state)
  while path[target] == col and path[target + 1] == row do
    target = target + 2
  end
  local direction = path[target] and directionOf(path[target] - col, path[target + 1] - row)
  local result, hit
  if direction then
    result, hit = tryStep(state, direction, true)
  end
  if result == "jumped" then target = pastJump(state, path, target, col, row) end
  state.path, state.target = direction and result ~= "bumped" and path or false, target
  return result, hit
end

function Walker:step(direction)
  local state = checkWalker(self, true)
  arguments.direction(direction)
  if state.step.action or state.path then return "busy" end
  local result, hit = tryStep(state, direction)
  if hit then return result, hit end
  return result
end

function Walker:update(dt)
  local state = checkWalker(self)
  arguments.time(dt)
  local step, result, hit = state.step, nil, nil
  if state.path and (state.body:isRemoved() or state.occupancy.steps[state.body] ~= step) then state.path = false end
  while step.action or state.path do
    if not step.action then
      local begun, met = followOn(state, state.path --[[@as integer[] ]], state.target)
      if not begun then break end
      result, hit = begun, met
    end
    step.elapsed = step.elapsed + dt
    if step.elapsed < step.duration * (1 - ROUNDING) then break end
    dt, step.action = math.max(step.elapsed - step.duration, 0), false
  end
  return result, hit
end

function Walker:follow(path)
  local state = checkWalker(self, true)
  local cells = path ~= nil and arguments.path(path, state.grid, cellOf(state))
  if cells and not state.step.action then return followOn(state, cells, 1) end
  state.path, state.target = cells, 1
end

function Walker:isFollowing() return checkWalker(self).path ~= false end

function Walker:isBusy()
  local state = checkWalker(self)
  return state.step.action ~= false or state.path ~= false
end

function Walker:getCell() return cellOf(checkWalker(self)) end

function Walker:getAction()
  local step = checkWalker(self).step
  if not step.action then return nil end
  return step.action, step.elapsed / step.duration
end

function Walker:getDrawPosition()
  local state = checkWalker(self)
  local step, x, y = state.step, state.body:getPosition()
  if not step.action then return x, y end
  local progress = step.elapsed / step.duration
  local share = step.action == "bumped" and 2 * OVERSHOOT * math.min(progress, 1 - progress) or progress - 1
  return x + product(step.dx, share), y + product(step.dy, share)
end

function Walker:getFacing() return checkWalker(self).facing end

function Walker:setFacing(direction)
  local state = checkWalker(self)
  arguments.direction(direction)
  state.facing = direction
end

function Walker:remove()
  local state = checkWalker(self)
  state.path, state.step.action = false, false
  if state.occupancy.steps[state.body] == state.step then state.occupancy.steps[state.body] = nil end
end

function core.methods.Grid.newWalker(grid, body, options)
  arguments.placing(grid, body)
  local duration, occupancy = arguments.duration(options), Occupancy.of(grid:getWorld())
  local step = { action = false, dx = 0, dy = 0, elapsed = 0, duration = duration }
  local walker = setmetatable({
    [STATE] = {
      grid = grid,
      body = body,
      occupancy = occupancy,
      step = step,
      duration = duration,
      facing = "down",
      path = false,
      target = 1,
    },
  }, METATABLE)
  occupancy.steps[body] = step
  return walker
end
