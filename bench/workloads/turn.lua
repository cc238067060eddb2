-- Bodies that turn as they move, and bodies that bring children along.
local levels = require "scenes.levels"
local newRandom = require "scenes.random"
local runners = require "scenes.runners"
local thud = require "thud"
local worlds = require "scenes.worlds"

local SIZE, GRAVITY = runners.SIZE, runners.GRAVITY

--- The runners of `tiles`, each turning about its middle before it moves.
---@param bench bench.Bench
---@param gravity number
---@return bench.Start
local function tumbling(bench, gravity)
  return function()
    local list, between = runners.spawn(bench), newRandom(8)
    for _, runner in ipairs(list) do
      runner.x, runner.y = runner.x + SIZE / 2, runner.y + SIZE / 2
      runner.spin, runner.vy = between(0.02, 0.08) * (between(0, 1) < 0.5 and -1 or 1), between(-2, 2)
    end
    local shape = thud.rect(-SIZE / 2, -SIZE / 3, SIZE, 2 * SIZE / 3)
    runners.add(worlds.tilemap(bench.level.rows), list, runners.WALLS_ONLY, shape)
    return function()
      local count = 0
      for i = 1, #list do
        local runner = list[i]
        local body, vx, vy = runner.body, runner.vx, runner.vy + gravity
        ---@cast body -nil
        local _, _, _, met = body:turn(runner.spin)
        local x, y, hits = body:move(vx, vy)
        if hits > 0 then
          if body:isBlocked(vy > 0 and "bottom" or "top") then vy = gravity > 0 and runner.jump or -vy end
          if body:isBlocked(vx > 0 and "right" or "left") then runner.vx = -vx end
        end
        runner.x, runner.y, runner.vy, count = x, y, vy, count + met + hits
      end
      return count
    end
  end
end

--- The runners of `tiles`, each with a hurt box and a sword.
---@param bench bench.Bench
---@return bench.Start
local function withChildren(bench)
  return function()
    local world = worlds.tilemap(bench.level.rows)
    local list = runners.add(world, runners.spawn(bench), runners.WALLS_ONLY)
    local head, sword = thud.circle(3), thud.rect(0, -1, levels.TILE, 2)
    for _, runner in ipairs(list) do
      world:add(head, 0, 0, { layer = "head", sensor = true }):attach(runner.body, SIZE / 2, 0)
      world:add(sword, 0, 0, { layer = "sword", sensor = true }):attach(runner.body, SIZE, SIZE / 2)
    end
    return runners.moving(list)
  end
end

---@param bench bench.Bench
return function(bench)
  local time = runners.timeAgainstTiles
  time(bench, "turn.topdown", "1,000 rects that turn and move, and rebound from walls", tumbling(bench, 0), 4)
  time(
    bench,
    "turn.ground",
    "the same under gravity, so that most turn against the ground",
    tumbling(bench, GRAVITY),
    4
  )
  time(bench, "turn.children", "1,000 runners with two children each", withChildren(bench), 2.5)
end
