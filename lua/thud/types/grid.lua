---@meta

--- A world's grid needs a cell size, `columns` and `rows`. A tile map's has them from the map.
---@class thud.GridOptions
---@field diagonal? boolean whether diagonal steps are allowed; both ways round must be open
---@field costs? table<string, number> by layer, each 1 or more
---@field agent? thud.Shape centred in the cell; it fills the cell by default
---@field mask? thud.Mask the obstacles; tiles and fixed bodies by default
---@field x? number
---@field y? number
---@field cellSize? number or `cellWidth` and `cellHeight`
---@field cellWidth? number
---@field cellHeight? number
---@field columns? integer
---@field rows? integer

---@class thud.PathOptions
---@field nearest? boolean go to the reachable cell nearest the goal
---@field maxCost? number past which the result is nil, "too far"
---@field ignore? thud.Body[]

---@class thud.World
local World = {}

---@param options thud.GridOptions
---@return thud.Grid
function World:newGrid(options) end

---@class thud.Tilemap
local Tilemap = {}

--- A grid with this map's place and size.
---@param options? thud.GridOptions
---@return thud.Grid
function Tilemap:newGrid(options) end

--- Cells for paths and stepping. It is always current: changes to the world count in its next call.
---@class thud.Grid
local Grid = {}

--- A cheapest path, as every cell that the agent stands in, both ends included.
---@param col1 integer
---@param row1 integer
---@param col2 integer
---@param row2 integer
---@param options? thud.PathOptions
---@param out? integer[] a list to refill
---@return integer[]? path col, row, col, row, ...
---@return number|"unreachable"|"too far" costOrReason
function Grid:findPath(col1, row1, col2, row2, options, out) end

--- A path in world points, straightened where the agent fits.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param options? thud.PathOptions
---@param out? number[] a list to refill
---@return number[]? route x, y, x, y, ...
---@return number|"unreachable"|"too far" costOrReason
function Grid:findRoute(x1, y1, x2, y2, options, out) end

--- One search for a crowd that heads for this cell.
---@param col integer
---@param row integer
---@return thud.FlowField
function Grid:newFlowField(col, row) end

---@param col integer
---@param row integer
---@return boolean
function Grid:isOpen(col, row) end

---@param x number
---@param y number
---@return integer col
---@return integer row
function Grid:cellAt(x, y) end

---@param col integer
---@param row integer
---@return number x
---@return number y
function Grid:getCellCenter(col, row) end

---@param col integer
---@param row integer
---@return number x
---@return number y
---@return number w
---@return number h
function Grid:getCellBounds(col, row) end

---@return integer columns
---@return integer rows
function Grid:getSize() end

---@return thud.World
function Grid:getWorld() end

---@class thud.FlowField
local FlowField = {}

--- The cell to step to from this one; nil at the goal, or where that cannot be reached.
---@param col integer
---@param row integer
---@return integer? col
---@return integer? row
function FlowField:next(col, row) end

--- The cost from this cell to the goal, if it can be reached.
---@param col integer
---@param row integer
---@return number?
function FlowField:cost(col, row) end

---@param col integer
---@param row integer
function FlowField:setGoal(col, row) end

---@return integer col
---@return integer row
function FlowField:getGoal() end

--- Makes a point of the grid the goal.
---@param x number
---@param y number
function FlowField:setTarget(x, y) end

---@return number x
---@return number y
function FlowField:getTarget() end

--- The way for an agent centred there, of length 1; 0, 0 on the target, and nil where that cannot be reached.
---@param x number
---@param y number
---@return number? dx
---@return number? dy
function FlowField:direction(x, y) end
