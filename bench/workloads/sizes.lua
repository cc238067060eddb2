-- The `bodies` frame beside squares of every size from 1 to 10,000, against as many of one size.
-- The runners come close to them but meet none, so both sides make the same moves.
local levels = require "scenes.levels"
local newRandom = require "scenes.random"
local runners = require "scenes.runners"
local thud = require "thud"
local worlds = require "scenes.worlds"

local SMALL = { 1, 2, 4, 8 }
local LARGE = { 32, 64, 128, 256, 512, 1024, 2048, 4096, 10000 }

--- Small squares lie buried in solid tiles. Large ones line up outwards from each side of the level.
---@param level bench.Level
---@param only? number one size for all of them
---@return thud.World
local function build(level, only)
  local world, between, tiles = worlds.bodies(level), newRandom(8), levels.tileBoxes(level)
  local function add(size, x, y) world:add(thud.rect(size, size), x, y, worlds.WALL) end

  for i = 1, 1000 do
    local tile, size = tiles[math.floor(between(1, #tiles + 1))], only or SMALL[i % #SMALL + 1]
    add(size, tile.x + (levels.TILE - size) / 2, tile.y + (levels.TILE - size) / 2)
  end

  local width, height, gap = level.columns * levels.TILE, #level.rows * levels.TILE, 0
  for _, large in ipairs(LARGE) do
    local size = only or large
    add(size, -gap - size, (height - size) / 2)
    add(size, width + gap, (height - size) / 2)
    add(size, (width - size) / 2, -gap - size)
    add(size, (width - size) / 2, height + gap)
    gap = gap + size
  end
  return world
end

---@param bench bench.Bench
return function(bench)
  ---@param only? number
  ---@return bench.Start
  local function among(only)
    return function() return runners.moving(runners.add(build(bench.level, only), runners.spawn(bench))) end
  end

  bench:time {
    name = "sizes",
    work = "`bodies`, with sizes from 1 to 10,000 mixed in",
    warmup = runners.WARMUP,
    frames = runners.FRAMES,
    target = 2,
    thud = among(),
    baseline = { name = "one size", start = among(levels.TILE) },
  }
end
