-- Rays leave open cells in random directions. A frame counts the pixels they travel, so only the nearest hits agree.
local levels = require "scenes.levels"
local newRandom = require "scenes.random"
local worlds = require "scenes.worlds"

local LENGTH = 200

---@param bench bench.Bench
---@return { x1: number, y1: number, x2: number, y2: number }[]
local function aim(bench)
  local between, cells, rays = newRandom(6), levels.openCells(bench.level), {}
  for i = 1, bench:size(1000, 30) do
    local cell, angle = cells[math.floor(between(1, #cells + 1))], between(0, 2 * math.pi)
    local x, y = (cell.col - between(0.05, 0.95)) * levels.TILE, (cell.row - between(0.05, 0.95)) * levels.TILE
    rays[i] = { x1 = x, y1 = y, x2 = x + LENGTH * math.cos(angle), y2 = y + LENGTH * math.sin(angle) }
  end
  return rays
end

---@param bench bench.Bench
---@return bench.Frame
local function inThud(bench)
  local world, rays, out = worlds.tilemap(bench.level.rows), aim(bench), {}
  return function()
    local travelled = 0
    for i = 1, #rays do
      local ray = rays[i]
      local hit = world:raycast(ray.x1, ray.y1, ray.x2, ray.y2, nil, out)
      travelled = travelled + (hit and hit.t or 1)
    end
    return travelled * LENGTH
  end
end

---@param bench bench.Bench
---@param physics table
---@param boxes bench.Box[]
---@return bench.Frame
local function inPhysics(bench, physics, boxes)
  local world, rays = physics.newWorld(), aim(bench)
  local ground = physics.newBody(world, 0, 0, "static")
  for _, box in ipairs(boxes) do
    physics.newFixture(ground, physics.newRectangleShape(box.x + box.w / 2, box.y + box.h / 2, box.w, box.h))
  end
  local nearest
  -- Returning the fraction shortens the ray, so the last call is the nearest.
  local function clip(_, _, _, _, _, fraction)
    nearest = fraction
    return fraction
  end
  return function()
    local travelled = 0
    for i = 1, #rays do
      local ray = rays[i]
      nearest = 1
      world:rayCast(ray.x1, ray.y1, ray.x2, ray.y2, clip)
      travelled = travelled + nearest
    end
    return travelled * LENGTH
  end
end

---@param bench bench.Bench
return function(bench)
  ---@param name string
  ---@param work string
  ---@param boxes bench.Box[] the level as the peer gets it
  ---@param target? number
  local function time(name, work, boxes, target)
    bench:time {
      name = name,
      work = work,
      warmup = 10,
      frames = 100,
      target = { luajit = target },
      tolerance = 1e-5, -- Box2D works in single precision
      thud = function() return inThud(bench) end,
      peer = { name = "love.physics", start = function(physics) return inPhysics(bench, physics, boxes) end },
    }
  end

  time("ray", "1,000 rays of 200 pixels on a tile map: the nearest hit", levels.tileBoxes(bench.level), 5)
  time("ray.merged", "the same, the peer's tiles merged into blocks", levels.mergedBoxes(bench.level))
end
