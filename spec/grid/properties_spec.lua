local thud = require "thud"
local model = require "grid.model"
local random = require "random"
local near = require("support").near

-- Asserts that the agent can take every step, and returns what they cost.
local function walk(level, path)
  local cost = 0
  for i = 3, #path, 2 do
    local step = level:step(path[i - 2], path[i - 1], path[i], path[i + 1])
    assert(step, ("no step from %d, %d to %d, %d"):format(path[i - 2], path[i - 1], path[i], path[i + 1]))
    cost = cost + step.cost
  end
  return cost
end

-- Calls `check(level, col, row, reached)` from several starts, with edits between them.
local function fromStarts(rounds, largest, check)
  random.rounds(rounds, function(rng)
    local level = model.level(rng, largest)
    for _ = 1, 3 do
      local col, row = level:randomCell()
      check(level, col, row, level:reach(col, row))
      level:edit()
    end
  end)
end

describe("on random levels that are edited between searches", function()
  it("a path can be walked, and costs what Dijkstra's search finds", function()
    fromStarts(24, 36, function(level, col, row, reached)
      for _ = 1, 30 do
        local toCol, toRow = level:randomCell()
        assert(level.grid:isOpen(toCol, toRow) == level:isOpen(toCol, toRow), "isOpen differs from fits")
        local path, cost = level.grid:findPath(col, row, toCol, toRow)
        local goal = reached[level:key(toCol, toRow)]
        if goal then
          near({ goal.cost, goal.cost }, cost, walk(level, path))
          near({ col, row, toCol, toRow }, path[1], path[2], path[#path - 1], path[#path])
        else
          assert(path == nil and cost == "unreachable", "a path to a cell that cannot be reached")
        end
      end
    end)
  end)

  it("maxCost admits a path of just that cost, and no dearer one", function()
    fromStarts(12, 20, function(level, col, row, reached)
      for _ = 1, 10 do
        local goal = reached[level:key(level:randomCell())]
        if goal and goal.cost > 0 then
          near({ goal.cost }, select(2, level.grid:findPath(col, row, goal.col, goal.row, { maxCost = goal.cost })))
          local path, reason = level.grid:findPath(col, row, goal.col, goal.row, { maxCost = goal.cost - 0.001 })
          assert.same({ nil, "too far" }, { path, reason })
        end
      end
    end)
  end)

  it("nearest ends on the cheapest of the nearest cells within reach", function()
    fromStarts(16, 24, function(level, col, row, reached)
      for _ = 1, next(reached) and 12 or 0 do
        local toCol, toRow = level:randomCell()
        local maxCost = level.rng:chance(0.3) and level.rng:number(0, 20) or nil
        local function distance(c, r) return (c - toCol) ^ 2 + (r - toRow) ^ 2 end
        local least, cheapest = math.huge, math.huge
        for _, cell in pairs(reached) do
          local away = distance(cell.col, cell.row)
          if cell.cost <= (maxCost or math.huge) and (away < least or away == least and cell.cost < cheapest) then
            least, cheapest = away, cell.cost
          end
        end
        local path, cost = level.grid:findPath(col, row, toCol, toRow, { nearest = true, maxCost = maxCost })
        near({ least, cheapest, cheapest }, distance(path[#path - 1], path[#path]), cost, walk(level, path))
      end
    end)
  end)

  it("a flow field leads along a cheapest path", function()
    fromStarts(12, 24, function(level, col, row, reached)
      if not level.field then
        level.goal = { level:randomCell() }
        level.field = level.grid:newFlowField(level.goal[1], level.goal[2])
      end
      local goal = reached[level:key(level.goal[1], level.goal[2])]
      if not goal then return assert.same({}, { (level.field:cost(col, row)), (level.field:next(col, row)) }) end
      local path = {}
      while col do
        path[#path + 1], path[#path + 2] = col, row
        col, row = level.field:next(col, row)
      end
      near({ goal.cost, goal.cost }, level.field:cost(path[1], path[2]), walk(level, path))
      near(level.goal, path[#path - 1], path[#path])
    end)
  end)

  it("the agent can move along a route, jumps aside", function()
    fromStarts(24, 24, function(level, col, row, reached)
      for _ = 1, 12 do
        local toCol, toRow = level:randomCell()
        local x1, y1 = level.grid:getCellCenter(col, row)
        local x2, y2 = level.grid:getCellCenter(toCol, toRow)
        local route = level.grid:findRoute(x1, y1, x2, y2)
        if reached[level:key(toCol, toRow)] then
          near({ x1, y1, x2, y2 }, route[1], route[2], route[#route - 1], route[#route])
        end
        x1, y1 = level:randomPoint()
        x2, y2 = level:randomPoint()
        for _, points in ipairs { route or {}, level.grid:findRoute(x1, y1, x2, y2, { nearest = true }) or {} } do
          for i = 3, #points, 2 do
            if level:blocker(points[i - 2], points[i - 1], points[i], points[i + 1]) then
              local fromCol, fromRow = level.grid:cellAt(points[i - 2], points[i - 1])
              local step = level:step(fromCol, fromRow, level.grid:cellAt(points[i], points[i + 1]))
              assert(step and step.leap, "blocked on the way to point " .. (i + 1) / 2)
            end
          end
        end
      end
    end)
  end)

  it("a walker follows a path to its end", function()
    fromStarts(16, 16, function(level, col, row, reached)
      local goal = reached[level:key(level:randomCell())]
      if not goal then return end
      level.probe:setPosition(level.grid:getCellCenter(col, row))
      local walker = level.grid:newWalker(level.probe)
      walker:follow(level.grid:findPath(col, row, goal.col, goal.row))
      walker:update(1000)
      near({ goal.col, goal.row }, walker:getCell())
      walker:remove()
    end)
  end)
end)

describe("jump points", function()
  it("find the cost that the general search does, on grids of many chunks", function()
    random.rounds(12, function(rng)
      local level = model.level(rng, 200)
      local col, row = level:randomCell()
      local field = level.grid:newFlowField(col, row)
      for _ = 1, 60 do
        local fromCol, fromRow = level:randomCell()
        local path, cost = level.grid:findPath(fromCol, fromRow, col, row)
        near({ field:cost(fromCol, fromRow) or -1 }, path and cost or -1)
      end
    end)
  end)
end)

describe("walkers that step at random", function()
  it("never share a cell, mid-step either, whatever their size and mask", function()
    random.rounds(8, function(rng)
      local world = thud.newWorld()
      local grid = world:newGrid { cellSize = 16, columns = 5, rows = 4 }
      local ways = { "left", "right", "up", "down", "up-left", "up-right", "down-left", "down-right" }
      local crowd = {}
      for i = 1, 8 do
        local x, y = grid:getCellCenter((i - 1) % 5 + 1, math.ceil(i / 5))
        local options = rng:pick { {}, { mask = "wall" }, { sensor = true }, { response = "push" } }
        local body = world:add(thud.circle(rng:pick { 1, 8 }), x, y, options)
        crowd[i] = { walker = grid:newWalker(body, { duration = rng:number(0.1, 0.4) }) }
        crowd[i].from = { crowd[i].walker:getCell() }
      end
      for _ = 1, 300 do
        rng:pick(crowd).walker:step(rng:pick(ways))
        local holders = {}
        for _, member in ipairs(crowd) do
          local cell = { member.walker:getCell() }
          if not member.walker:isBusy() then member.from = cell end
          local key = table.concat(cell, ",")
          assert(not holders[key], "two walkers are in " .. key)
          holders[key] = member
        end
        for _, member in ipairs(crowd) do
          local holder = holders[table.concat(member.from, ",")]
          local pushed = member.walker:getAction() == "shoved"
          assert(holder == nil or holder == member or pushed, "a walker entered a cell that another is leaving")
          member.walker:update(0.03)
          if not member.walker:isBusy() then member.from = { member.walker:getCell() } end
        end
      end
    end)
  end)
end)
