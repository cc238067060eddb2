-- The nearest hits of rays on a tile map, against love.physics.
local levels = require "scenes.levels"
local rays = require "scenes.rays"
local worlds = require "scenes.worlds"

---@param bench bench.Bench
---@param physics table
---@param boxes bench.Box[]
---@return bench.Frame
local function inPhysics(bench, physics, boxes)
  local world, aimed = physics.newWorld(), rays.aim(bench)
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
    for i = 1, #aimed do
      local ray = aimed[i]
      nearest = 1
      world:rayCast(ray.x1, ray.y1, ray.x2, ray.y2, clip)
      travelled = travelled + nearest
    end
    return travelled * rays.LENGTH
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
      warmup = rays.WARMUP,
      frames = rays.FRAMES,
      target = { luajit = target },
      tolerance = 1e-5, -- Box2D works in single precision
      thud = function() return rays.inThud(worlds.tilemap(bench.level.rows), rays.aim(bench)) end,
      peer = { name = "love.physics", start = function(physics) return inPhysics(bench, physics, boxes) end },
    }
  end

  time("ray", "1,000 rays of 200 pixels on a tile map: the nearest hit", levels.tileBoxes(bench.level), 5)
  time("ray.merged", "the same, the peer's tiles merged into blocks", levels.mergedBoxes(bench.level))
end
