-- The grid of cells that bump.lua files its items in. thud has no use for it, so it is filled in only when a game
-- counts the cells or reads them, as debug overlays do.

local WEAK_KEYS, WEAK_VALUES = { __mode = "k" }, { __mode = "v" }

---@class thud.bump.Cell
---@field x integer its column
---@field y integer its row
---@field items table<any, true>
---@field itemCount integer

--- These tables are weak, and a cell is kept alive by the entries of its items. So as in bump.lua, one that has been
--- left stays in `rows` until the garbage collector takes it.
---@class thud.bump.Cells
---@field rows table<integer, table<integer, thud.bump.Cell>>
---@field nonEmptyCells table<thud.bump.Cell, true>
local Cells = {}
Cells.__index = Cells

---@return thud.bump.Cells
function Cells.new() return setmetatable({ rows = {}, nonEmptyCells = setmetatable({}, WEAK_KEYS) }, Cells) end

---@private
---@param col integer
---@param row integer
---@param item any
---@return thud.bump.Cell
function Cells:put(col, row, item)
  local cells = self.rows[row] or setmetatable({}, WEAK_VALUES)
  local cell = cells[col] or { x = col, y = row, items = setmetatable({}, WEAK_KEYS), itemCount = 0 }
  self.rows[row], cells[col], self.nonEmptyCells[cell] = cells, cell, true
  cell.items[item], cell.itemCount = true, cell.itemCount + 1
  return cell
end

--- Empties every cell, and files each item where it is now.
---@param entries table<any, thud.bump.Entry>
---@param size number of a cell
function Cells:refill(entries, size)
  for cell in pairs(self.nonEmptyCells) do
    self.nonEmptyCells[cell], cell.itemCount = nil, 0
    for item in pairs(cell.items) do
      cell.items[item] = nil
    end
  end
  for item, entry in pairs(entries) do
    local held = {}
    for row = math.floor(entry.y / size) + 1, math.ceil((entry.y + entry.h) / size) do
      for col = math.floor(entry.x / size) + 1, math.ceil((entry.x + entry.w) / size) do
        held[#held + 1] = self:put(col, row, item)
      end
    end
    entry.cells = held
  end
end

---@return integer
function Cells:count()
  local count = 0
  for _, cells in pairs(self.rows) do
    for _ in pairs(cells) do
      count = count + 1
    end
  end
  return count
end

return Cells
