-- Outlines beside the rays that a game would build them from, and `nearest` beside small queries.
local newRandom = require "scenes.random"
local rays = require "scenes.rays"
local thud = require "thud"
local worlds = require "scenes.worlds"

local RAYS_PER_LIGHT, CROWD_SIDE, QUERY_RADIUS = 200, 2400, 16

---@param bench bench.Bench
---@return bench.Ray[] eyes at the start of each
local function lightsOf(bench)
  local eyes = rays.aim(bench)
  for i = #eyes, bench:size(100, 3) + 1, -1 do
    eyes[i] = nil
  end
  return eyes
end

--- A frame counts the lit area.
---@param bench bench.Bench
---@param world thud.World
---@return bench.Frame
local function outlines(bench, world)
  local eyes, out = lightsOf(bench), {}
  return function()
    local area = 0
    for _, eye in ipairs(eyes) do
      local points, n = world:visibility(eye.x1, eye.y1, rays.LENGTH, nil, out)
      local x, y = points[2 * n - 1], points[2 * n]
      for i = 1, 2 * n, 2 do
        area, x, y = area + (x * points[i + 1] - y * points[i]) / 2, points[i], points[i + 1]
      end
    end
    return area
  end
end

---@param bench bench.Bench
---@param world thud.World
---@return bench.Frame
local function fansOfRays(bench, world)
  local eyes, out, dxs, dys = lightsOf(bench), {}, {}, {}
  for i = 1, RAYS_PER_LIGHT do
    local angle = 2 * math.pi * (i - 0.5) / RAYS_PER_LIGHT
    dxs[i], dys[i] = rays.LENGTH * math.cos(angle), rays.LENGTH * math.sin(angle)
  end
  return function()
    local shares = 0
    for _, eye in ipairs(eyes) do
      for i = 1, RAYS_PER_LIGHT do
        local hit = world:raycast(eye.x1, eye.y1, eye.x1 + dxs[i], eye.y1 + dys[i], nil, out)
        shares = shares + (hit and hit.t * hit.t or 1)
      end
    end
    return shares / RAYS_PER_LIGHT * math.pi * rays.LENGTH ^ 2
  end
end

--- Calls `ask` at 1,000 places in a crowd. A frame counts those where it found something.
---@param bench bench.Bench
---@param ask fun(world: thud.World, x: number, y: number): any
---@return bench.Frame
local function amongCrowd(bench, ask)
  local world, between, shape, xs, ys = thud.newWorld(), newRandom(11), thud.circle(4), {}, {}
  local side = bench:size(CROWD_SIDE, CROWD_SIDE / 10)
  for _ = 1, bench:size(10000, 100) do
    world:add(shape, between(0, side), between(0, side), { layer = "enemy" })
  end
  for i = 1, bench:size(1000, 30) do
    xs[i], ys[i] = between(0, side), between(0, side)
  end
  return function()
    local count = 0
    for i = 1, #xs do
      if ask(world, xs[i], ys[i]) then count = count + 1 end
    end
    return count
  end
end

---@param bench bench.Bench
return function(bench)
  ---@param name string
  ---@param work string
  ---@param build fun(): thud.World
  local function timeOutlines(name, work, build)
    bench:time {
      name = name,
      work = work,
      frames = 20,
      target = 1,
      tolerance = 0.02,
      thud = function() return outlines(bench, build()) end,
      baseline = { name = "200 rays each", start = function() return fansOfRays(bench, build()) end },
    }
  end

  ---@param name string
  ---@param work string
  ---@param range? number
  local function timeNearest(name, work, range)
    local found = {}
    local function nearest(world, x, y) return (world:nearest(x, y, range, "enemy")) end
    local function query(world, x, y) return world:queryCircle(x, y, QUERY_RADIUS, "enemy", found)[1] end
    bench:time {
      name = name,
      work = work,
      warmup = 5,
      frames = 40,
      target = 3,
      thud = function() return amongCrowd(bench, nearest) end,
      baseline = {
        name = "`queryCircle` of radius 16",
        start = function() return amongCrowd(bench, query) end,
        otherWork = true,
      },
    }
  end

  timeOutlines(
    "sight.outline",
    "100 outlines of radius 200 on a tile map",
    function() return (worlds.tilemap(bench.level.rows)) end
  )
  timeOutlines("sight.bodies", "the same with a body for each tile", function() return worlds.bodies(bench.level) end)
  timeNearest("sight.nearest", "1,000 `nearest` among 10,000 bodies")
  timeNearest("sight.range", "the same within 300 pixels", 300)
end
