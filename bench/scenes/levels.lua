-- Text levels of 16-pixel tiles, in which `#` is solid.
local newRandom = require "scenes.random"

---@class bench.Level
---@field name string
---@field rows string[]
---@field columns integer

---@alias bench.Box { x: number, y: number, w: number, h: number }

local TILE = 16
local levels = { TILE = TILE }

--- Makes the outermost cells solid, so that nothing leaves.
---@param name string
---@param lines string[]
---@return bench.Level
local function walledIn(name, lines)
  local columns, rows = #lines[1], {}
  for row, line in ipairs(lines) do
    local inner = (row == 1 or row == #lines) and ("#"):rep(columns - 2) or line:sub(2, -2):gsub("[^#]", ".")
    rows[row] = "#" .. inner .. "#"
  end
  return { name = name, rows = rows, columns = columns }
end

---@param path string
---@return bench.Level? level
---@return string? problem
function levels.read(path)
  local file, problem = io.open(path)
  if not file then return nil, problem end
  local text, lines = file:read("*a") or "", {}
  file:close()
  for line in text:gmatch("[^\r\n]+") do
    lines[#lines + 1] = line
    if #line ~= #lines[1] then return nil, ("%s: row %d is not as long as the first"):format(path, #lines) end
  end
  if #lines < 8 or #lines[1] < 8 then return nil, path .. ": a level needs at least 8 rows and 8 columns" end
  return walledIn((path:match("[^/\\]*$"):gsub("%.txt$", "")), lines)
end

---@param columns integer
---@param rows integer
---@param tileAt fun(col: integer, row: integer): string
---@return string[]
function levels.draw(columns, rows, tileAt)
  local lines = {}
  for row = 1, rows do
    local line = {}
    for col = 1, columns do
      line[col] = tileAt(col, row)
    end
    lines[row] = table.concat(line)
  end
  return lines
end

--- Stepped ground under floating platforms.
---@param columns integer
---@param rows integer
---@return bench.Level
function levels.generate(columns, rows)
  local between, ground, platforms = newRandom(1), { rows - 6 }, {}
  for col = 2, columns do
    local step = col % 5 == 0 and math.floor(between(-2, 3)) or 0
    ground[col] = math.max(rows - 14, math.min(rows - 1, ground[col - 1] + step))
  end
  for _ = 1, columns / 6 do
    local first, row = math.floor(between(1, columns)), math.floor(between(4, rows - 14))
    for col = first, math.min(columns, first + math.floor(between(3, 10))) do
      platforms[row * columns + col] = true
    end
  end
  local function tileAt(col, row) return (row >= ground[col] or platforms[row * columns + col]) and "#" or "." end
  return walledIn("generated", levels.draw(columns, rows, tileAt))
end

--- Rolling hills, two thirds of whose ground is ramps: `/` rises to the right and `\` falls.
---@return bench.Level
function levels.hills()
  local between, columns, rows = newRandom(2), 200, 24
  local surface, top, height = {}, {}, 18
  local col = 1
  while col <= columns do
    local tile = ({ "/", "\\", "." })[math.floor(between(1, 4))]
    for _ = 1, math.floor(between(1, 5)) do
      if (tile == "/" and height == 10) or (tile == "\\" and height == rows) then tile = "." end
      if tile == "\\" then height = height + 1 end
      surface[col], top[col] = tile, height
      if tile == "/" then height = height - 1 end
      col = col + 1
    end
  end
  local function tileAt(c, row)
    if c == 1 or c == columns or row == 1 or row >= top[c] then return "#" end
    return row == top[c] - 1 and surface[c] or "."
  end
  return { name = "hills", rows = levels.draw(columns, rows, tileAt), columns = columns }
end

---@param level bench.Level
---@return { col: integer, row: integer, height: integer }[] cells with the number of open cells under each
function levels.openCells(level)
  local cells = {}
  for col = 1, level.columns do
    local height = 0
    for row = #level.rows, 1, -1 do
      if level.rows[row]:sub(col, col) == "." then
        cells[#cells + 1] = { col = col, row = row, height = height }
        height = height + 1
      else
        height = 0
      end
    end
  end
  return cells
end

---@param level bench.Level
---@return bench.Box[] boxes one for each solid tile
function levels.tileBoxes(level)
  local boxes = {}
  for row, line in ipairs(level.rows) do
    for col in line:gmatch("()#") do
      boxes[#boxes + 1] = { x = (col - 1) * TILE, y = (row - 1) * TILE, w = TILE, h = TILE }
    end
  end
  return boxes
end

--- The solid tiles joined into runs, and equal runs into blocks: what a careful user gives a library with no tile maps.
---@param level bench.Level
---@return bench.Box[]
function levels.mergedBoxes(level)
  local boxes, above = {}, {}
  for row, line in ipairs(level.rows) do
    local current = {}
    for first, past in line:gmatch("()#+()") do
      local span = first .. " " .. past
      local box = above[span]
      if not box then
        box = { x = (first - 1) * TILE, y = (row - 1) * TILE, w = (past - first) * TILE, h = 0 }
        boxes[#boxes + 1] = box
      end
      box.h, current[span] = box.h + TILE, box
    end
    above = current
  end
  return boxes
end

return levels
