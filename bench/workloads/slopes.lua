local levels = require "scenes.levels"
local runners = require "scenes.runners"
local thud = require "thud"
local worlds = require "scenes.worlds"

---@param bench bench.Bench
return function(bench)
  local hills = levels.hills()

  ---@param kind string
  ---@param shape thud.Shape
  local function time(kind, shape)
    runners.timeAgainstTiles(bench, "slopes." .. kind, ("1,000 %ss `move` over hills"):format(kind), function()
      local world = worlds.tilemap(hills.rows)
      return runners.moving(runners.add(world, runners.spawn(bench, hills), runners.WALLS_ONLY, shape))
    end)
  end

  time("circle", thud.circle(6, 6, 6))
  time("capsule", thud.capsule(6, 4, 6, 8, 4))
  time("polygon", thud.polygon { 3, 0, 9, 0, 12, 6, 9, 12, 3, 12, 0, 6 })
end
