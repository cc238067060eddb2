local thud = require "thud"
local core = require "thud.native"
local model = require "grid.model"
local random = require "random"
local near = require("support").near

local SIDE = 256

local function distance(x1, y1, x2, y2) return math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2) end

--- A shape that fits in a square of that size round its position.
local function randomShape(rng, size)
  local half = rng:pick { size / 2, rng:number(1, size / 2) }
  return rng:pick {
    thud.circle(half),
    thud.circle(half),
    thud.rect(-half, -half, 2 * half, 2 * half),
    thud.capsule(0, -half / 2, 0, half / 2, half / 2),
    thud.polygon { -half, half, half, half, 0, -half },
  }
end

local TILES = { ["#"] = true, ["/"] = { shape = thud.polygon { 0, 16, 16, 16, 16, 0 } } }

--- A closed room with tiles, slopes, pillars and thin walls in it.
local function randomWorld(rng)
  local world, cells, density = thud.newWorld(), {}, rng:pick { 0, 0.05, 0.15 }
  for i = 1, 16 * 16 do
    cells[i] = rng:chance(density) and rng:pick { "#", "#", "/" } or "."
  end
  world:addTilemap { tileSize = 16, layer = "wall", columns = 16, cells = cells, tiles = TILES }
  world:addBounds(0, 0, SIDE, SIDE, { layer = "wall" })
  for _ = 1, rng:integer(0, 6) do
    local shape =
      rng:pick { thud.circle(rng:number(1, 20)), thud.rect(rng:number(20, 90), 3), thud.segment(0, 0, 70, 0) }
    local options = { layer = "wall", fixed = true, angle = rng:pick { 0, rng:number(0, 7) } }
    world:add(shape, rng:number(0, SIDE), rng:number(0, SIDE), options)
  end
  return world
end

local function freePoint(rng, world, shape)
  while true do
    local x, y = rng:number(0, SIDE), rng:number(0, SIDE)
    if select(2, world:collide(shape, x, y, "wall")) == 0 then return x, y end
  end
end

describe("chasers of mixed shapes, sizes and weights", function()
  it("never end in a wall or cross one, and each reaches any target that it can", function()
    random.rounds(24, function(rng, note)
      local world, size = randomWorld(rng), rng:pick { 6, 12, 16, 22 }
      local agent = thud.rect(-size / 2, -size / 2, size, size)
      local grid = world:newGrid { cellSize = 16, columns = 16, rows = 16, agent = agent, diagonal = rng:chance(0.5) }
      local field, mobs, targetX, targetY = grid:newFlowField(1, 1), {}, freePoint(rng, world, agent)
      field:setTarget(targetX, targetY)
      for _ = 1, 24 do
        local x, y = freePoint(rng, world, agent)
        local options = { layer = "mob", pace = rng:number(0.5, 1.5), weight = rng:pick { 1, 1, 0.2, 9 } }
        if grid:findRoute(x, y, targetX, targetY) then
          mobs[#mobs + 1] = world:add(randomShape(rng, size), x, y, options)
        end
      end

      local speed, before = rng:pick { 1, 2, 7 }, {}
      note("agent %g, speed %g, target %g, %g", size, speed, targetX, targetY)
      for _ = 1, 3000 do
        for i, mob in ipairs(mobs) do
          before[2 * i - 1], before[2 * i] = mob:getPosition()
        end
        assert(world:chase("mob", field, speed) == #mobs, "the count is wrong")
        for i = #mobs, 1, -1 do
          local x, y = mobs[i]:getPosition()
          assert(select(2, world:collide(mobs[i]:getShape(), x, y, "wall")) == 0, "one is in a wall")
          assert(speed > 1 or not world:raycast(before[2 * i - 1], before[2 * i], x, y, "wall"), "one crossed a wall")
          if distance(x, y, targetX, targetY) < size / 2 then table.remove(mobs, i):remove() end
        end
        if #mobs == 0 then return core.validate(world) end
      end
      for _, mob in ipairs(mobs) do
        local x, y = mob:getPosition()
        local width, dx, dy = select(3, mob:getBounds()), field:direction(x, y)
        note("a %s of %g at %.3f, %.3f heads %.3f, %.3f", mob:getShape():getType(), width, x, y, dx or 0, dy or 0)
      end
      error(#mobs .. " have not arrived")
    end)
  end)
end)

describe("a chase", function()
  it("takes a lone body where a move would, whether a quick test or a mover decides", function()
    random.rounds(30, function(rng)
      local world, shape = randomWorld(rng), randomShape(rng, 20)
      -- This grid sees no walls, so its way is straight at them.
      local field = world:newGrid({ cellSize = 64, columns = 4, rows = 4, mask = "nothing" }):newFlowField(1, 1)
      local x, y = freePoint(rng, world, shape)
      local chaser, twin =
        world:add(shape, x, y, { layer = "mob", mask = "wall" }), world:add(shape, x, y, { mask = "wall" })
      for _ = 1, rng:pick { 0, 40 } do
        world:add(shape, -999, -999, { layer = "mob", pace = 0, sensor = true })
      end
      for frame = 0, 299 do
        if frame % 100 == 0 then field:setTarget(rng:number(0, SIDE), rng:number(0, SIDE)) end
        twin:setPosition(chaser:getPosition())
        local dx, dy = field:direction(twin:getCenter())
        local length = math.min(0.9, distance(twin:getCenter(), select(2, twin:getCenter()), field:getTarget()))
        world:chase("mob", field, 0.9)
        near({ chaser:getPosition() }, twin:move(dx * length, dy * length))
      end
    end)
  end)

  it("gives the same bits whatever other bodies there are, and have been", function()
    random.rounds(6, function(rng)
      local seed, results = rng:integer(1, 1e6), {}
      for _, others in ipairs { 0, 400 } do
        local own = random.new(seed)
        local world, mobs = randomWorld(own), {}
        for i = 1, others do
          mobs[i] = world:add(thud.circle(1), -99 - i, 0)
        end
        for i = 1, others / 4 do
          mobs[i]:remove()
        end
        for i = 1, 60 do
          mobs[i] = world:add(
            randomShape(own, i == 1 and 60 or 12),
            own:number(90, 160),
            own:number(90, 160),
            { layer = "mob" }
          )
        end
        local field = world:newGrid({ cellSize = 16, columns = 16, rows = 16 }):newFlowField(2, 2)
        for _ = 1, 40 do
          world:chase("mob", field, 1.5)
        end
        for i = 1, 60 do
          results[i] = results[i] or { mobs[i]:getPosition() }
          assert.same(results[i], { mobs[i]:getPosition() })
        end
      end
    end)
  end)

  it("parts every pair that overlaps, whatever their sizes and wherever they are", function()
    random.rounds(30, function(rng)
      local world, origin, mobs = thud.newWorld(), rng:pick { 0, -5e7, 9e7 }, {}
      local field = world:newGrid({ cellSize = 16, columns = 2, rows = 2 }):newFlowField(1, 1)
      for i = 1, rng:integer(1, 60) do
        local x, y = origin + i % 8 * 1000 + rng:number(0, 300), origin + math.floor(i / 8) * 1000 + rng:number(0, 300)
        local first, second, angle = rng:pick { 0.5, 4, 5, 20, 150 }, rng:pick { 0.5, 4, 5, 20, 150 }, rng:number(0, 7)
        local apart = first + second - 0.2
        mobs[i] = {
          world:add(thud.circle(first), x, y),
          world:add(thud.circle(second), x + apart * math.cos(angle), y + apart * math.sin(angle)),
          first + second,
        }
      end
      world:chase(nil, field, 0)
      for _, pair in ipairs(mobs) do
        local x, y = pair[1]:getPosition()
        near({ pair[3] }, distance(x, y, pair[2]:getPosition()))
      end
    end)
  end)
end)

describe("a flow field on random levels", function()
  local function read(level, field, x, y)
    local col, row = level.grid:cellAt(x, y)
    return { { field:direction(x, y) }, { field:next(col, row) }, { field:cost(col, row) }, { field:getGoal() } }
  end

  it("gives the same bits as a new one on a new grid, whatever it has been asked before", function()
    random.rounds(16, function(rng)
      local level = model.level(rng, 60)
      local field = level.grid:newFlowField(level:randomCell())
      for _ = 1, 16 do
        if rng:chance(0.3) then level:edit() end
        if rng:chance(0.3) or field:getTarget() % 8 == 0 then field:setTarget(level:randomPoint()) end
        local grid = level.map:newGrid { diagonal = level.diagonal, agent = level.agent, costs = model.costs }
        local fresh, x, y = grid:newFlowField(1, 1), level:randomPoint()
        fresh:setTarget(field:getTarget())
        assert.same(read(level, fresh, x, y), read(level, field, x, y))
      end
    end)
  end)
end)
