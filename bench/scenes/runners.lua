-- Runners under gravity, which turn round at walls. Every third one jumps whenever it lands.
-- A frame counts the landings and the walls met.
local levels = require "scenes.levels"
local newRandom = require "scenes.random"
local thud = require "thud"
local worlds = require "scenes.worlds"

---@class bench.Runner
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field jump number its vy on landing
---@field body? thud.Body

local SIZE, GRAVITY = 12, 0.375
local runners = { SIZE = SIZE, GRAVITY = GRAVITY, WARMUP = 20, FRAMES = 30 }

--- One runner to a cell, in the cells nearest the ground, so that the scene settles within the warm-up.
---@param bench bench.Bench
---@param level? bench.Level
---@return bench.Runner[]
function runners.spawn(bench, level)
  local between, cells, list = newRandom(3), levels.openCells(level or bench.level), {}
  local rank = {}
  for i, cell in ipairs(cells) do
    rank[cell] = cell.height + between(0, 1) + i * 1e-12
  end
  table.sort(cells, function(a, b) return rank[a] < rank[b] end)
  for i = 1, bench:size(1000, 30) do
    local cell = assert(cells[i], "the level has too few open cells for its runners")
    list[i] = {
      x = (cell.col - 1) * levels.TILE + between(0, levels.TILE - SIZE),
      y = (cell.row - 1) * levels.TILE + between(0, levels.TILE - SIZE),
      vx = between(1, 3) * (between(0, 1) < 0.5 and -1 or 1),
      vy = 0.0,
      jump = i % 3 == 0 and -between(4, 7) or 0.0,
    }
  end
  return list
end

---@param world thud.World
---@param list bench.Runner[]
---@param options? table for `world:add`; by default runners block each other
---@param shape? thud.Shape within a square of the runners' size
---@return bench.Runner[] list
function runners.add(world, list, options, shape)
  shape, options = shape or thud.rect(SIZE, SIZE), options or { layer = "runner" }
  for _, runner in ipairs(list) do
    runner.body = world:add(shape, runner.x, runner.y, options)
  end
  return list
end

--- Runners that pass through each other.
runners.WALLS_ONLY = { layer = "runner", mask = "wall" }

---@param list bench.Runner[] already added to a world
---@return bench.Frame
function runners.moving(list)
  return function()
    local count = 0
    for i = 1, #list do
      local runner = list[i]
      local body, vx, vy = runner.body, runner.vx, runner.vy + GRAVITY
      ---@cast body -nil
      local x, y, hits = body:move(vx, vy)
      if hits > 0 then
        if body:isBlocked("bottom") then
          vy, count = runner.jump, count + 1
        end
        if body:isBlocked(vx > 0 and "right" or "left") then
          runner.vx, count = -vx, count + 1
        end
      end
      runner.x, runner.y, runner.vy = x, y, vy
    end
    return count
  end
end

--- The same frame in bump.lua's API.
---@param world table
---@param list bench.Runner[]
---@param filter? fun(item: table, other: table): string?
---@return bench.Frame
function runners.movingInBump(world, list, filter)
  for _, runner in ipairs(list) do
    world:add(runner, runner.x, runner.y, SIZE, SIZE)
  end
  return function()
    local count = 0
    for i = 1, #list do
      local runner = list[i]
      local vx, vy = runner.vx, runner.vy + GRAVITY
      local x, y, collisions, hits = world:move(runner, runner.x + vx, runner.y + vy, filter)
      for hit = 1, hits do
        local normal = collisions[hit].normal
        if normal.y < 0 then
          vy, count = runner.jump, count + 1
        elseif normal.x ~= 0 then
          runner.vx, count = -vx, count + 1
        end
      end
      runner.x, runner.y, runner.vy = x, y, vy
    end
    return count
  end
end

--- The `tiles` frame, which is also the yardstick for other kinds of movement.
---@param bench bench.Bench
---@return bench.Start
function runners.onTilemap(bench)
  return function()
    local world = worlds.tilemap(bench.level.rows)
    return runners.moving(runners.add(world, runners.spawn(bench), runners.WALLS_ONLY))
  end
end

--- The `bodies` frame in bump.lua's API.
---@param bench bench.Bench
---@return bench.Peer
function runners.amongBumpItems(bench)
  return {
    name = "bump.lua",
    cellSizes = { 8, 16, 32, 64 },
    start = function(bump, cellSize)
      return runners.movingInBump(worlds.bump(bump, cellSize, levels.tileBoxes(bench.level)), runners.spawn(bench))
    end,
  }
end

--- Times a frame of 1,000 movers against the `tiles` frame.
---@param bench bench.Bench
---@param name string
---@param work string
---@param start bench.Start
---@param target? number how many of those it may cost; 3 by default
function runners.timeAgainstTiles(bench, name, work, start, target)
  bench:time {
    name = name,
    work = work,
    warmup = runners.WARMUP,
    frames = runners.FRAMES,
    target = target or 3,
    thud = start,
    baseline = { name = "tiles", start = runners.onTilemap(bench), otherWork = true },
  }
end

return runners
