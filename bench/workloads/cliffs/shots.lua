-- Shots that have missed and flown far off must not slow down those that are still in the level.
local mass = require "scenes.mass"
local worlds = require "scenes.worlds"

---@param bench bench.Bench
---@param strays number the share of the shots that are scattered up to a million pixels away
---@return bench.Start
local function flying(bench, strays)
  return function()
    local scene = mass.newScene()
    local shots = worlds.tilemap(scene.rows):newShots()
    for _ = 1, bench:size(50000, 500) do
      local x, y = scene.openSpot()
      if scene.between(0, 1) < strays then
        x, y = scene.between(-1e6, 1e6), scene.between(-1e6, 1e6)
      end
      shots:add(x, y, scene.between(-6, 6), scene.between(-6, 6))
    end
    return function()
      shots:update(1)
      return shots:getCount()
    end
  end
end

---@param bench bench.Bench
return function(bench)
  bench:time {
    name = "cliffs.strays",
    work = "50,000 shots, a tenth of them far outside the level",
    frames = 10,
    target = 2,
    thud = flying(bench, 0.1),
    twin = { name = "all within it", start = flying(bench, 0), otherWork = true },
  }
end
