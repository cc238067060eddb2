local levels = require "scenes.levels"
local runners = require "scenes.runners"
local worlds = require "scenes.worlds"

local GRAVITY = runners.GRAVITY
local WALKER = { layer = "runner", mask = "wall", stepHeight = 4, snap = 4 }

---@param list bench.Runner[]
---@return bench.Frame
local function walking(list)
  return function()
    local count = 0
    for i = 1, #list do
      local runner = list[i]
      local body, vx, vy = runner.body, runner.vx, runner.vy + GRAVITY
      ---@cast body -nil
      local x, y, hits = body:walk(vx, vy)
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

---@param bench bench.Bench
return function(bench)
  local hills = levels.hills()
  runners.timeAgainstTiles(bench, "walk", "1,000 rects `walk` over hills", function()
    local world = worlds.tilemap(hills.rows)
    return walking(runners.add(world, runners.spawn(bench, hills), WALKER))
  end)
end
