-- Cells of a grid, and the directions between them.
local cells = {}

---@type table<thud.StepDirection, integer[]>
cells.DIRECTIONS = {
  ["left"] = { -1, 0 },
  ["right"] = { 1, 0 },
  ["up"] = { 0, -1 },
  ["down"] = { 0, 1 },
  ["up-left"] = { -1, -1 },
  ["up-right"] = { 1, -1 },
  ["down-left"] = { -1, 1 },
  ["down-right"] = { 1, 1 },
}

--- The direction of a cell that is in the same row or column, or next to it diagonally.
---@param cols number
---@param rows number
---@return thud.StepDirection?
function cells.directionOf(cols, rows)
  local across, down = cols < 0 and "left" or "right", rows < 0 and "up" or "down"
  if cols == 0 or rows == 0 then return cols == 0 and down or across end
  return math.abs(cols) == 1 and math.abs(rows) == 1 and down .. "-" .. across or nil
end

---@param grid thud.Grid
---@param col number
---@param row number
---@return boolean
function cells.isInGrid(grid, col, row)
  local columns, rows = grid:getSize()
  return col >= 1 and row >= 1 and col <= columns and row <= rows
end

return cells
