-- A frame counts the paths found. Their lengths differ, since Jumper cuts corners, but both reach the same cells.
local levels = require "scenes.levels"
local newRandom = require "scenes.random"
local worlds = require "scenes.worlds"

---@param bench bench.Bench
---@return { from: table, to: table }[]
local function plan(bench)
  local between, cells, trips = newRandom(7), levels.openCells(bench.level), {}
  local function anyCell() return cells[math.floor(between(1, #cells + 1))] end
  for i = 1, bench:size(100, 4) do
    local from = anyCell()
    trips[i] = { from = from, to = anyCell() }
  end
  return trips
end

---@param bench bench.Bench
---@return bench.Frame
local function inThud(bench)
  local _, map = worlds.tilemap(bench.level.rows)
  local grid, trips = map:newGrid { diagonal = true }, plan(bench)
  return function()
    local count = 0
    for _, trip in ipairs(trips) do
      if grid:findPath(trip.from.col, trip.from.row, trip.to.col, trip.to.row) then count = count + 1 end
    end
    return count
  end
end

---@param bench bench.Bench
---@param jumper table
---@return bench.Frame
local function inJumper(bench, jumper)
  local map, trips = {}, plan(bench)
  for row, line in ipairs(bench.level.rows) do
    map[row] = {}
    for col = 1, #line do
      map[row][col] = line:sub(col, col) == "#" and 1 or 0
    end
  end
  local finder = jumper.Pathfinder(jumper.Grid(map), "JPS", 0)
  finder:setHeuristic("CARDINTCARD") -- its name for the octile distance
  return function()
    local count = 0
    for _, trip in ipairs(trips) do
      if finder:getPath(trip.from.col, trip.from.row, trip.to.col, trip.to.row) then count = count + 1 end
    end
    return count
  end
end

---@param bench bench.Bench
return function(bench)
  bench:time {
    name = "path",
    work = "100 eight-way paths between random open cells",
    warmup = 1,
    frames = 2,
    target = { lua = 25, luajit = 8 },
    allocates = true,
    thud = function() return inThud(bench) end,
    peer = { name = "Jumper", start = function(jumper) return inJumper(bench, jumper) end },
  }
end
