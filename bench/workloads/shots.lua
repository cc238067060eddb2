-- 100,000 shots among walls and 100 moving squares. The game reads each hit, and fires that shot again from its start.
local mass = require "scenes.mass"
local thud = require "thud"
local worlds = require "scenes.worlds"

local FRAMES = 20

---@param rows string[]
---@return thud.World
local function amongTiles(rows) return (worlds.tilemap(rows)) end

--- The border stays whole tiles. Of the other walls, half are square bodies and half are sloped tiles.
---@param rows string[]
---@return thud.World
local function amongBodiesAndSlopes(rows)
  local mixed, squares = { rows[1] }, {}
  for row = 2, #rows - 1 do
    mixed[row] = rows[row]:gsub("()#", function(col)
      if col == 1 or col == mass.SIDE then return "#" end
      if (col + row) % 2 == 0 then return col % 2 == 0 and "/" or "\\" end
      squares[#squares + 1] = { x = (col - 1) * mass.TILE, y = (row - 1) * mass.TILE }
      return "."
    end)
  end
  mixed[#rows] = rows[#rows]
  local world, square = worlds.tilemap(mixed), thud.rect(mass.TILE, mass.TILE)
  for _, place in ipairs(squares) do
    world:add(square, place.x, place.y, worlds.WALL)
  end
  return world
end

--- Where each shot starts. A shot's number is the place of its `x` in the list, which `y`, `vx` and `vy` follow.
---@param scene bench.MassScene
---@param count integer
---@return number[]
local function aim(scene, count)
  local starts = {}
  for i = 1, 4 * count, 4 do
    local x, y = scene.openSpot()
    starts[i] = x
    starts[i + 1] = y
    starts[i + 2] = scene.between(-6, 6)
    starts[i + 3] = scene.between(-6, 6)
  end
  return starts
end

---@class bench.ShotsGame
---@field build fun(rows: string[]): thud.World
---@field radius number
---@field hasTables? boolean each shot's data is a table of its own, and not its number

---@param bench bench.Bench
---@param game bench.ShotsGame
---@return bench.Start
local function play(bench, game)
  return function()
    local scene = mass.newScene()
    local world, squares, square = game.build(scene.rows), {}, thud.rect(24, 24)
    for i = 1, 100 do
      local x = scene.between(64, 4000)
      squares[i] = world:add(square, x, scene.between(64, 4000))
    end
    local shots, starts = world:newShots { radius = game.radius }, aim(scene, bench:size(100000, 500))
    for i = 1, #starts, 4 do
      local x, y, vx, vy = starts[i], starts[i + 1], starts[i + 2], starts[i + 3]
      shots:add(x, y, vx, vy, nil, game.hasTables and { x, y, vx, vy } or i)
    end

    local function fireByNumber(hits)
      local last
      for i = 1, hits do
        local shot = shots:getHit(i)
        -- A shot that stops in two solids at once has two hits.
        if shot ~= last then
          shots:add(starts[shot], starts[shot + 1], starts[shot + 2], starts[shot + 3], nil, shot)
        end
        last = shot
      end
    end
    local function fireByTable(hits)
      local last
      for i = 1, hits do
        local shot = shots:getHit(i)
        if shot ~= last then shots:add(shot[1], shot[2], shot[3], shot[4], nil, shot) end
        last = shot
      end
    end
    local fireAgain = game.hasTables and fireByTable or fireByNumber
    return function()
      for _, body in ipairs(squares) do
        local x, y = body:getPosition()
        body:setPosition(x + 1, y)
      end
      local hits = shots:update(1)
      fireAgain(hits)
      return hits / FRAMES
    end
  end
end

---@param bench bench.Bench
return function(bench)
  ---@param name string
  ---@param work string
  ---@param game bench.ShotsGame
  ---@param target? number
  local function time(name, work, game, target)
    bench:time {
      name = name,
      work = work,
      warmup = 0,
      frames = FRAMES,
      target = target,
      tolerance = 0.06, -- plain C lets a shot that starts inside a square fly on
      thud = play(bench, game),
      plainC = { workload = "shots", otherWork = game.radius > 0 or game.build ~= amongTiles },
    }
  end

  time("shots", "100,000 points among tiles and 100 moving boxes", { build = amongTiles, radius = 0 }, 3)
  time("shots.tables", "the same, each with a table as its data", { build = amongTiles, radius = 0, hasTables = true })
  time("shots.round", "of radius 2", { build = amongTiles, radius = 2 })
  time("shots.slopes", "points among bodies and slopes", { build = amongBodiesAndSlopes, radius = 0 })
  time("shots.both", "of radius 2, among bodies and slopes", { build = amongBodiesAndSlopes, radius = 2 })
end
