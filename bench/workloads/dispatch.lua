-- The `tiles` frame among coins and pools, and then a dispatch. A frame counts the handlers called.
local levels = require "scenes.levels"
local runners = require "scenes.runners"
local worlds = require "scenes.worlds"

--- Of every 16 cells of ground, one holds a coin and three a pool.
---@param level bench.Level
---@return string[] rows
local function furnished(level)
  return levels.draw(level.columns, #level.rows, function(col, row)
    local tile = level.rows[row]:sub(col, col)
    if tile == "#" or level.rows[row + 1]:sub(col, col) ~= "#" then return tile end
    return col % 16 == 8 and "o" or col % 16 < 3 and "~" or tile
  end)
end

---@param bench bench.Bench
return function(bench)
  runners.timeAgainstTiles(bench, "dispatch", "the `tiles` frame, then `dispatch` of three rules", function()
    local world = worlds.tilemap(furnished(bench.level))
    local options = { layer = "runner", mask = { "wall", "coin", "water" } }
    local move = runners.moving(runners.add(world, runners.spawn(bench), options))
    local calls
    local function handle() calls = calls + 1 end
    world:on("runner", "coin", { enter = handle })
    world:on("runner", "water", { group = true, enter = handle, exit = handle })
    world:on("runner", "wall", { side = { "left", "right" }, enter = handle })
    return function()
      calls = 0
      move()
      world:dispatch()
      return calls
    end
  end)
end
