---@meta

---@alias thud.StepDirection thud.Direction|"up-left"|"up-right"|"down-left"|"down-right"

---@alias thud.StepResult
---| "moved" # the cell was free
---| "bumped" # blocked: the body stays, and its drawn position springs back
---| "pushed" # the other moved one cell
---| "jumped" # over a ledge
---| "busy" # the last step has not ended

---@alias thud.StepAction "moved"|"bumped"|"pushed"|"jumped"|"shoved"

---@class thud.WalkerOptions
---@field duration? number of a step, in seconds; 0.2 by default

---@class thud.Grid
local Grid = {}

---@param body thud.Body
---@param options? thud.WalkerOptions
---@return thud.Walker
function Grid:newWalker(body, options) end

--- Steps a body cell by cell.
---@class thud.Walker
local Walker = {}

---@param direction thud.StepDirection
---@return thud.StepResult
---@return thud.Hit?
function Walker:step(direction) end

--- While it follows a path, returns the result of the last step that this began.
---@param dt number in seconds
---@return thud.StepResult?
---@return thud.Hit?
function Walker:update(dt) end

--- Steps along a path as it is updated, starting at once. With nil, stops after the current step.
---@param path? integer[] col, row, col, row, ...
---@return thud.StepResult?
---@return thud.Hit?
function Walker:follow(path) end

---@return boolean
function Walker:isFollowing() end

---@return integer col
---@return integer row
function Walker:getCell() end

--- Where to draw the body, between cells during a step.
---@return number x
---@return number y
function Walker:getDrawPosition() end

---@return thud.StepDirection
function Walker:getFacing() end

---@param direction thud.StepDirection
function Walker:setFacing(direction) end

--- Whether it is in a step or following a path.
---@return boolean
function Walker:isBusy() end

--- The step under way, if any.
---@return thud.StepAction?
---@return number? progress from 0 to 1
function Walker:getAction() end

--- Makes the body an ordinary one again.
function Walker:remove() end
