-- What a game drops is freed, and soon enough.
local meter = require "meter"

local Stage = require "robustness.stage"
local bump = require "thud.bump"
local draw = require "thud.draw"
local expect = require "expect"
local thud = require "thud"
local trials = require "robustness.trials"

local MB = 2 ^ 20

-- A compiled trace keeps the closures that it calls.
if jit then jit.off() end

--- Whether all that `make` returns is collected, and the core's memory with it.
local function isFreed(make)
  local watched = setmetatable({}, { __mode = "v" })
  local function watch()
    for i, value in ipairs { make() } do
      watched[i] = value
    end
  end
  trials.collect()
  local native = meter.nativeBytes()
  coroutine.wrap(watch)()
  trials.collect()
  expect.that(next(watched) == nil, "value %s is still alive", tostring(next(watched)))
  expect.close("the native memory left", native, meter.nativeBytes())
end

trials.try("a world with one of everything, drawn", isFreed, function()
  local stage = Stage.new()
  stage.world:dispatch()
  stage.field:next(2, 2)
  draw.svg(stage.world)
  return stage, stage.world, stage.body, stage.map, stage.grid, stage.field, stage.walker, stage.rule, stage.shape
end)

trials.try("a world whose data points back at it", isFreed, function()
  local game = { world = thud.newWorld() }
  game.body = game.world:add(thud.rect(4, 4), 0, 0, { data = game })
  game.map = game.world:addTilemap { tileSize = 8, rows = { "#" }, tiles = { ["#"] = { data = game } }, data = game }
  game.hits = game.world:collide(thud.circle(9), 0, 0)
  game.world:collide(thud.circle(9), 99, 99, nil, game.hits)
  return game, game.world, game.body, game.map
end)

trials.try("a world of thud.bump whose items point back at it", isFreed, function()
  local item = { world = bump.newWorld() }
  item.world:add(item, 0, 0, 4, 4)
  item.world:move(item, 9, 9)
  return item, item.world
end)

trials.try("a body keeps its world, and the world its bodies, shapes and data", function()
  local function build()
    local world = thud.newWorld()
    world:add(thud.circle(5):scaled(2), 40, 0, { data = { name = "rock" }, angle = 1 })
    return world:add(thud.circle(5), 0, 0)
  end
  local body = coroutine.wrap(build)()
  trials.collect()
  expect.close("x", 25, body:move(100, 0))
  expect.that(body:getHits()[1].data.name == "rock", "the data is lost")
end)

trials.try("a removed body is freed once no hit names it", function()
  local world, watched = thud.newWorld(), setmetatable({}, { __mode = "v" })
  local mover = world:add(thud.rect(4, 4), 0, 0)
  coroutine.wrap(function()
    local data = {}
    watched.body, watched.data = world:add(thud.rect(4, 4), 10, 0, { data = data }), data
    mover:move(20, 0)
    mover:getHit(1):remove()
  end)()
  trials.collect()
  expect.that(watched.body and watched.data, "the last move's hit has lost its body")
  mover:move(1, 0)
  trials.collect()
  expect.that(next(watched) == nil, "its %s is still alive", tostring(next(watched)))
end)

local SPIKY = {}
for i = 1, 400 do
  local radius = 50 + i % 2 * 10
  SPIKY[2 * i - 1], SPIKY[2 * i] = radius * math.cos(i * math.pi / 200), radius * math.sin(i * math.pi / 200)
end
SPIKY = thud.polygon(SPIKY)

--- Each of these leaves 200 kB or more of the core's memory behind, and little of Lua's.
local LEVELS = {
  ["turned bodies"] = function()
    local world = thud.newWorld()
    for i = 1, 5 do
      world:add(SPIKY, 200 * i, 0, { angle = i })
    end
  end,
  ["the pairs of a crowd"] = function()
    local world = thud.newWorld()
    for _ = 1, 120 do
      world:add(thud.rect(4, 4), 0, 0)
    end
    world:overlappingPairs()
  end,
  ["the hits of a move"] = function()
    local world, row = thud.newWorld(), ("o"):rep(40)
    local rows = {}
    for i = 1, 20 do
      rows[i] = row
    end
    world:addTilemap { tileSize = 1, rows = rows, tiles = { o = { sensor = true } } }
    world:add(thud.rect(40, 20), 0, 0):move(1, 0)
  end,
  ["a grid"] = function() thud.newWorld():newGrid({ cellSize = 8, columns = 99, rows = 99 }):findPath(1, 1, 99, 9) end,
}

for name, level in pairs(LEVELS) do
  trials.try("a thousand levels of " .. name, function()
    trials.collect()
    meter.within(32 * MB, function()
      for _ = 1, 1000 do
        level()
      end
    end)
  end)
end

trials.try("a thousand grids and flow fields in one world", function()
  local world = thud.newWorld()
  trials.collect()
  meter.within(32 * MB, function()
    for _ = 1, 1000 do
      world:newGrid({ cellSize = 8, columns = 40, rows = 40 }):newFlowField(1, 1):next(9, 9)
    end
  end)
end)

trials.try("large grids, beside a game's own large heap", function()
  local world, heap = thud.newWorld(), {}
  for i = 1, 100000 do
    heap[i] = { i }
  end
  trials.collect()
  meter.within(150 * MB, function()
    for _ = 1, 40 do
      world:newGrid { cellSize = 1, columns = 500, rows = 500 }
    end
  end)
  expect.that(#heap == 100000, "the heap is gone")
end)

-- Generational steps pass over what has grown old, as a level does while it is built.
for _, mode in ipairs(_VERSION >= "Lua 5.4" and { "incremental", "generational" } or {}) do
  trials.try("a hundred levels of several large grids, in " .. mode .. " mode", function()
    local modeBefore = collectgarbage(mode)
    trials.collect()
    meter.within(64 * MB, function()
      for _ = 1, 100 do
        local world, grids = thud.newWorld(), {}
        for i = 1, 4 do
          grids[i] = world:newGrid { cellSize = 1, columns = 200, rows = 200 }
        end
        assert(grids[1]:isOpen(1, 1))
      end
    end)
    collectgarbage(modeBefore)
  end)
end

-- Lua 5.1 cannot be asked.
if jit or _VERSION ~= "Lua 5.1" then
  trials.try("a stopped collector stays stopped", function()
    local watched = setmetatable({ {} }, { __mode = "v" })
    collectgarbage("stop")
    for _ = 1, 20 do
      LEVELS["a grid"]()
    end
    local kept, isRunning = watched[1] ~= nil, collectgarbage("isrunning")
    collectgarbage("restart")
    expect.that(not isRunning, "it is running")
    expect.that(kept, "it has collected")
  end)
end

trials.finish()
