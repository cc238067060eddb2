-- 20,000 circles chase one target round walls. The count is how much nearer to it they have come, on average.
local mass = require "scenes.mass"
local thud = require "thud"

local RADIUS, MIDDLE = 4, (mass.SIDE / 2 + 0.5) * mass.TILE

---@alias bench.HordeLevel fun(world: thud.World, rows: string[])

---@type bench.HordeLevel
local function wholeTiles(world, rows)
  world:addTilemap { tileSize = mass.TILE, layer = "wall", rows = rows, tiles = { ["#"] = true } }
end

--- Each solid cell is a body of its own, and every other one a slope.
---@type bench.HordeLevel
local function bodiesAndSlopes(world, rows)
  local shapes = { thud.rect(mass.TILE, mass.TILE), thud.polygon { 0, mass.TILE, mass.TILE, mass.TILE, mass.TILE, 0 } }
  for row, line in ipairs(rows) do
    for col in line:gmatch("()#") do
      local x, y = (col - 1) * mass.TILE, (row - 1) * mass.TILE
      world:add(shapes[(col + row) % 2 + 1], x, y, { layer = "wall", fixed = true })
    end
  end
end

---@param bench bench.Bench
---@param build bench.HordeLevel
---@return bench.Start
local function chasing(bench, build)
  return function()
    local world, scene, circle, mobs = thud.newWorld(), mass.newScene(), thud.circle(RADIUS), {}
    build(world, scene.rows)
    local grid = world:newGrid { cellSize = mass.TILE, columns = mass.SIDE, rows = mass.SIDE, agent = circle }
    local field = grid:newFlowField(1, 1)
    field:setTarget(MIDDLE, MIDDLE)
    for i = 1, bench:size(20000, 300) do
      local x, y = scene.openSpot()
      mobs[i] = world:add(circle, x, y, { layer = "mob" })
      -- Plain C makes its field before the clock starts, too.
      field:direction(x, y)
    end

    local function meanDistance()
      local sum = 0
      for _, mob in ipairs(mobs) do
        local x, y = mob:getPosition()
        sum = sum + math.sqrt((x - MIDDLE) ^ 2 + (y - MIDDLE) ^ 2)
      end
      return sum / #mobs
    end
    local before = meanDistance()
    local function frame()
      field:setTarget(MIDDLE, MIDDLE)
      return world:chase("mob", field, 1)
    end
    return frame, function() return before - meanDistance() end
  end
end

---@param bench bench.Bench
return function(bench)
  bench:time {
    name = "horde",
    work = "20,000 circles chase one target round walls",
    warmup = 0,
    frames = 40,
    target = 3,
    tolerance = 0.1,
    thud = chasing(bench, wholeTiles),
    plainC = { workload = "horde" },
  }
  bench:time {
    name = "horde.slopes",
    work = "`horde`, among bodies and slopes in place of tiles",
    warmup = 0,
    frames = 40,
    thud = chasing(bench, bodiesAndSlopes),
    plainC = { workload = "horde", otherWork = true },
  }
end
