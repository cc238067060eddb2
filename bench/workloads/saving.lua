-- What snapshots add to the `tiles` frame, and that the size of the world adds nothing to that.
local levels = require "scenes.levels"
local runners = require "scenes.runners"
local thud = require "thud"
local worlds = require "scenes.worlds"

local RING = 8

--- Every runner is loaded, moved and saved in each frame. The restore takes back the frame before, so each is the same.
---@param bench bench.Bench
---@return bench.Frame
local function savedAndRestored(bench)
  local world = worlds.tilemap(bench.level.rows)
  local list = runners.add(world, runners.spawn(bench), runners.WALLS_ONLY)
  local move, vxs, vys = runners.moving(list), {}, {}
  for _ = 1, runners.WARMUP do
    move()
  end
  for i, runner in ipairs(list) do
    vxs[i], vys[i] = runner.vx, runner.vy
  end
  local before, after = world:save(), world:save()
  return function()
    world:restore(before)
    for i = 1, #list do
      list[i].vx, list[i].vy = vxs[i], vys[i]
    end
    local count = move()
    world:save(after)
    return count
  end
end

--- Each frame moves the runners, edits a tile and saves. Every tenth first goes back five frames.
---@param bench bench.Bench
---@param world thud.World
---@return bench.Frame
local function inRing(bench, world)
  local map = world:getBodies("wall")[1] --[[@as thud.Tilemap]]
  local move, ring, frame = runners.moving(runners.add(world, runners.spawn(bench), runners.WALLS_ONLY)), {}, 0
  return function()
    frame = frame + 1
    if frame % 10 == 0 then world:restore(ring[(frame - 5) % RING]) end
    local count = move()
    map:set(1, 1, frame % 2 == 0 and "#" or "o")
    ring[frame % RING] = world:save(ring[frame % RING])
    return count
  end
end

--- The level in the corner of a larger map, with resting bodies beside it.
---@param bench bench.Bench
---@return thud.World
local function largeWorld(bench)
  local side, level, rows = bench:size(1024, 256), bench.level, {}
  for row = 1, side do
    rows[row] = level.rows[(row - 1) % #level.rows + 1]:rep(math.ceil(side / level.columns)):sub(1, side)
  end
  local world, crate, options = worlds.tilemap(rows), thud.rect(12, 12), { layer = "crate" }
  for i = 0, bench:size(100000, 300) - 1 do
    world:add(crate, (level.columns + i % 400) * levels.TILE, math.floor(i / 400) * levels.TILE, options)
  end
  return world
end

---@param bench bench.Bench
return function(bench)
  bench:time {
    name = "saving.frame",
    work = "the `tiles` frame, with a `restore` and a `save` of every runner",
    warmup = runners.WARMUP,
    frames = runners.FRAMES,
    target = 2,
    thud = function() return savedAndRestored(bench) end,
    baseline = { name = "tiles", start = runners.onTilemap(bench), otherWork = true },
  }
  bench:time {
    name = "saving.checksum",
    work = "the `tiles` frame, with a `checksum`",
    warmup = runners.WARMUP,
    frames = runners.FRAMES,
    allocates = true,
    thud = function()
      local world = worlds.tilemap(bench.level.rows)
      local move = runners.moving(runners.add(world, runners.spawn(bench), runners.WALLS_ONLY))
      return function() return world:checksum() and move() end
    end,
    baseline = { name = "tiles", start = runners.onTilemap(bench) },
  }
  local large = worlds.kept(function() return largeWorld(bench) end)
  bench:time {
    name = "saving.ring",
    work = "a ring of 8 snapshots, amid 100,000 resting bodies and 1,024×1,024 tiles",
    warmup = runners.WARMUP,
    frames = 2 * runners.FRAMES,
    target = 1.5,
    thud = function() return inRing(bench, large()) end,
    baseline = {
      name = "a small world",
      start = function() return inRing(bench, (worlds.tilemap(bench.level.rows))) end,
    },
  }
end
