local levels = require "scenes.levels"
local runners = require "scenes.runners"
local worlds = require "scenes.worlds"

---@param other table
---@return string?
local function wallsOnly(_, other) return other.isWall and "slide" end

---@param bench bench.Bench
return function(bench)
  ---@param name string
  ---@param work string
  ---@param boxes bench.Box[] the level as the peer gets it
  ---@param target? table
  local function time(name, work, boxes, target)
    bench:time {
      name = name,
      work = work,
      warmup = runners.WARMUP,
      frames = runners.FRAMES,
      target = target,
      thud = runners.onTilemap(bench),
      peer = {
        name = "bump.lua",
        cellSizes = { 8, 16, 32, 64 },
        start = function(bump, cellSize)
          return runners.movingInBump(worlds.bump(bump, cellSize, boxes), runners.spawn(bench), wallsOnly)
        end,
      },
    }
  end

  time("tiles", "1,000 runners on a tile map", levels.tileBoxes(bench.level), { lua = 35, luajit = 35, web = 20 })
  time("tiles.merged", "the same, the peer's tiles merged into blocks", levels.mergedBoxes(bench.level))
end
