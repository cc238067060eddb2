-- grid:newWalker. The core decides what a step meets; this keeps walkers apart, and times the steps.
local Crowd = require "thud.walker.crowd"
local core = require "thud.native"

local DEFAULT_DURATION = 0.2
local OVERSHOOT = 0.25 -- of a step, at the height of a bump
local ROUNDING = 1e-9 -- frames that add up to a step's duration may fall this short of it

---@type table<thud.StepDirection, integer[]>
local DIRECTIONS = {
  ["left"] = { -1, 0 },
  ["right"] = { 1, 0 },
  ["up"] = { 0, -1 },
  ["down"] = { 0, 1 },
  ["up-left"] = { -1, -1 },
  ["up-right"] = { 1, -1 },
  ["down-left"] = { -1, 1 },
  ["down-right"] = { 1, 1 },
}

--- What a game holds is a table with only this in it, under a private key.
---@class thud.WalkerState
---@field grid thud.Grid
---@field body thud.Body
---@field crowd thud.Crowd
---@field stride thud.Stride
---@field duration number
---@field facing thud.StepDirection
---@field path integer[]|false
---@field target integer where in the path the next cell is

local NONE = {}
local STATE = {}
local Walker = {}
local METATABLE = { __index = Walker, __name = "thud.Walker", __metatable = "thud.Walker" }

---@param value any
---@return string
local function describe(value)
  if type(value) == "string" then return #value > 40 and "a long string" or ("'%s'"):format(value) end
  if value ~= value then return "NaN" end
  return (type(value) == "number" or type(value) == "boolean") and tostring(value) or type(value)
end

--- For a check that is called by the function that the game called.
---@param name string
---@param wanted string
---@param value any
local function refuse(name, wanted, value) error(("%s must be %s, got %s"):format(name, wanted, describe(value)), 4) end

---@param walker any
---@param active boolean? whether its body must still be a walker's
---@return thud.WalkerState
local function checkWalker(walker, active)
  local state = type(walker) == "table" and rawget(walker, STATE)
  if not state then error(("self must be a walker, got %s (call methods with a colon)"):format(describe(walker)), 3) end
  if active and state.body:isRemoved() then error("the walker's body has been removed", 3) end
  if active and state.crowd.strides[state.body] ~= state.stride then
    error("the walker has been removed, or replaced by another of its body", 3)
  end
  return state
end

---@param direction any
local function checkDirection(direction)
  if DIRECTIONS[direction] then return end
  refuse("direction", "'left', 'right', 'up', 'down' or a diagonal such as 'up-left'", direction)
end

---@param dt any
local function checkTime(dt)
  if not (type(dt) == "number" and dt >= 0 and dt < math.huge) then refuse("dt", "a finite number, 0 or more", dt) end
end

---@param grid thud.Grid
---@param col number
---@param row number
---@return boolean
local function isInGrid(grid, col, row)
  local columns, rows = grid:getSize()
  return col >= 1 and row >= 1 and col <= columns and row <= rows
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
---@return thud.Body? holder the body of the walker that does not
local function hasRoom(state, cols, rows, pushed)
  local grid, crowd, leaving = state.grid, state.crowd, pushed[1] and {} or NONE
  for i = 1, #pushed do
    if crowd:isUnderWay(pushed[i]) then return false, pushed[i] end
    leaving[pushed[i]] = true
  end
  for i = 0, #pushed do
    local col, row = grid:cellAt((i == 0 and state.body or pushed[i]):getCenter())
    if not isInGrid(grid, col + cols, row + rows) then return false end
    local holder = crowd:holderOf(grid, col + cols, row + rows, state.body, leaving)
    if holder then return false, holder end
  end
  return true
end

---@param state thud.WalkerState
---@param direction thud.StepDirection
---@param patient boolean? to do nothing, rather than bump a walker that is passing through
---@return thud.StepResult?
---@return thud.Hit?
local function tryStep(state, direction, patient)
  local body, crowd, way = state.body, state.crowd, DIRECTIONS[direction]
  local _, _, width, height = state.grid:getCellBounds(1, 1)
  local dx, dy = way[1] * width, way[2] * height
  local cells, hit, pushed = core.lookStride(body, dx, dy)
  local goes, holder = false, nil
  pushed = pushed or NONE
  if cells > 0 then
    goes, holder = hasRoom(state, way[1] * cells, way[2] * cells, pushed)
  end

  local result
  if goes then
    result = not hit and "moved" or #pushed > 0 and "pushed" or "jumped"
    core.takeStride(body, dx, dy)
    dx, dy = dx * cells, dy * cells
    for i = 1, #pushed do
      crowd:begin(pushed[i], "shoved", dx, dy, state.duration)
    end
  elseif patient and crowd:isUnderWay(holder or hit and hit.other) then
    return nil
  else
    result, hit = "bumped", core.bumpStride(body, dx, dy, holder)
  end
  crowd:begin(body, result, dx, dy, state.duration)
  state.facing = direction
  return result, hit
end

--- The direction of a cell that is in the same row or column, or next to it diagonally.
---@param cols number
---@param rows number
---@return thud.StepDirection?
local function directionOf(cols, rows)
  local across, down = cols < 0 and "left" or "right", rows < 0 and "up" or "down"
  if cols == 0 or rows == 0 then return cols == 0 and down or across end
  return math.abs(cols) == 1 and math.abs(rows) == 1 and down .. "-" .. across or nil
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
  state.path, state.target = direction and result ~= "bumped" and path or false, target
  return result, hit
end

function Walker:step(direction)
  local state = checkWalker(self, true)
  checkDirection(direction)
  if state.stride.action or state.path then return "busy" end
  local result, hit = tryStep(state, direction)
  if hit then return result, hit end
  return result
end

function Walker:update(dt)
  local state = checkWalker(self)
  checkTime(dt)
  local stride, result, hit = state.stride, nil, nil
  if state.path and (state.body:isRemoved() or state.crowd.strides[state.body] ~= stride) then state.path = false end
  while stride.action or state.path do
    if not stride.action then
      local begun, met = followOn(state, state.path --[[@as integer[] ]], state.target)
      if not begun then break end
      result, hit = begun, met
    end
    stride.elapsed = stride.elapsed + dt
    if stride.elapsed < stride.duration * (1 - ROUNDING) then break end
    dt, stride.action = math.max(stride.elapsed - stride.duration, 0), false
  end
  return result, hit
end

---@param state thud.WalkerState
---@param path any
---@return integer[]
local function copyPath(state, path)
  local count = 0
  for _ in next, type(path) == "table" and path or NONE do
    count = count + 1
  end
  if type(path) ~= "table" or count % 2 ~= 0 then refuse("path", "a flat list col, row, col, row, ... or nil", path) end
  local copy, col, row = {}, cellOf(state)
  for i = 1, count do
    copy[i] = rawget(path, i)
    if type(copy[i]) ~= "number" or copy[i] % 1 ~= 0 then refuse(("path[%d]"):format(i), "a whole number", copy[i]) end
    if i % 2 == 0 then
      local fault = not isInGrid(state.grid, copy[i - 1], copy[i]) and "is outside the grid"
        or not directionOf(copy[i - 1] - col, copy[i] - row) and ("is no step from %d, %d"):format(col, row)
      col, row = copy[i - 1], copy[i]
      if fault then error(("path has the cell %.0f, %.0f, which %s"):format(col, row, fault), 3) end
    end
  end
  return copy
end

function Walker:follow(path)
  local state = checkWalker(self, true)
  local cells = path ~= nil and copyPath(state, path)
  if cells and not state.stride.action then return followOn(state, cells, 1) end
  state.path, state.target = cells, 1
end

function Walker:isFollowing() return checkWalker(self).path ~= false end

function Walker:isBusy()
  local state = checkWalker(self)
  return state.stride.action ~= false or state.path ~= false
end

function Walker:getCell() return cellOf(checkWalker(self)) end

function Walker:getAction()
  local stride = checkWalker(self).stride
  if not stride.action then return nil end
  return stride.action, stride.elapsed / stride.duration
end

function Walker:getDrawPosition()
  local state = checkWalker(self)
  local stride, x, y = state.stride, state.body:getPosition()
  if not stride.action then return x, y end
  local progress = stride.elapsed / stride.duration
  local share = stride.action == "bumped" and 2 * OVERSHOOT * math.min(progress, 1 - progress) or progress - 1
  return x + stride.dx * share, y + stride.dy * share
end

function Walker:getFacing() return checkWalker(self).facing end

function Walker:setFacing(direction)
  local state = checkWalker(self)
  checkDirection(direction)
  state.facing = direction
end

function Walker:remove()
  local state = checkWalker(self)
  state.path, state.stride.action = false, false
  if state.crowd.strides[state.body] == state.stride then state.crowd.strides[state.body] = nil end
end

---@param options any
---@return number
local function readDuration(options)
  if options == nil then return DEFAULT_DURATION end
  if type(options) ~= "table" then refuse("options", "a table or nil", options) end
  for name in next, options do
    if name ~= "duration" then error("unknown option " .. describe(name), 3) end
  end
  local duration = rawget(options, "duration")
  if duration == nil then return DEFAULT_DURATION end
  if not (type(duration) == "number" and duration > 0 and duration < math.huge) then
    refuse("duration", "a finite number above 0", duration)
  end
  return duration
end

---@param grid any
---@param body any
local function checkPlacing(grid, body)
  if getmetatable(grid) ~= "thud.Grid" then refuse("self", "a grid", grid) end
  local gridWorld, world = grid:getWorld(), core.striderWorld(body)
  if not world then refuse("body", "a body that can move, and has not been removed", body) end
  if world ~= gridWorld then error("body is a body of another world", 3) end
  if not isInGrid(grid, grid:cellAt(body:getCenter())) then error("body is outside the grid", 3) end
end

function core.methods.Grid.newWalker(grid, body, options)
  checkPlacing(grid, body)
  local duration, crowd = readDuration(options), Crowd.of(grid:getWorld())
  local stride = { action = false, dx = 0, dy = 0, elapsed = 0, duration = duration }
  local walker = setmetatable({
    [STATE] = {
      grid = grid,
      body = body,
      crowd = crowd,
      stride = stride,
      duration = duration,
      facing = "down",
      path = false,
      target = 1,
    },
  }, METATABLE)
  crowd.strides[body] = stride
  return walker
end
