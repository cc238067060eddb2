-- A ray should cost what lies on its way to the first hit, and nothing for what is behind that or far away.
local newRandom = require "scenes.random"
local rays = require "scenes.rays"
local thud = require "thud"
local worlds = require "scenes.worlds"

--- Rays among scattered squares, all of which hit one within the usual length.
---@param bench bench.Bench
---@param length number
---@return bench.Start
local function amongBodies(bench, length)
  return function()
    local world, between, square, side = thud.newWorld(), newRandom(12), thud.rect(12, 12), bench:size(2400, 400)
    for _ = 1, bench:size(10000, 300) do
      world:add(square, between(0, side), between(0, side))
    end
    local aimed = {}
    while #aimed < bench:size(1000, 30) do
      local x, y, angle = between(0, side), between(0, side), between(0, 2 * math.pi)
      local dx, dy = math.cos(angle), math.sin(angle)
      if world:raycast(x, y, x + rays.LENGTH * dx, y + rays.LENGTH * dy) then
        aimed[#aimed + 1] = { x1 = x, y1 = y, x2 = x + length * dx, y2 = y + length * dy }
      end
    end
    return rays.inThud(world, aimed, length)
  end
end

---@param bench bench.Bench
---@param hasFarBody boolean
---@return bench.Start
local function onTiles(bench, hasFarBody)
  return function()
    local world = worlds.tilemap(bench.level.rows)
    if hasFarBody then world:add(thud.rect(16, 16), -5000, -5000, worlds.WALL) end
    return rays.inThud(world, rays.aim(bench))
  end
end

---@param bench bench.Bench
return function(bench)
  bench:time {
    name = "cliffs.ray",
    work = "1,000 rays of 2,000 pixels among 10,000 bodies, which hit early",
    warmup = 3,
    frames = 30,
    target = 1.5,
    tolerance = 1e-9,
    thud = amongBodies(bench, 2000),
    twin = { name = "rays of 200", start = amongBodies(bench, rays.LENGTH) },
  }
  bench:time {
    name = "cliffs.far",
    work = "`ray`, with one far body on the map's layer",
    warmup = rays.WARMUP,
    frames = rays.FRAMES,
    target = 1.5,
    thud = onTiles(bench, true),
    twin = { name = "the map alone", start = onTiles(bench, false) },
  }
end
