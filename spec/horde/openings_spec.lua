local thud = require "thud"
local random = require "random"
local near = require("support").near

local CELL = 16

local function distance(x1, y1, x2, y2) return math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2) end

-- The three ways to take a body to a point. Each asserts that it gets there.
local WAYS = {}

function WAYS.findRoute(_, grid, body, x, y)
  local fromX, fromY = body:getCenter()
  local route = assert(grid:findRoute(fromX, fromY, x, y))
  for i = 3, #route, 2 do
    body:move(route[i] - route[i - 2], route[i + 1] - route[i - 1])
    near({ route[i], route[i + 1] }, body:getCenter())
  end
  near({ x, y }, body:getCenter())
end

local function follow(grid, body, x, y, speed, step)
  local field = grid:newFlowField(1, 1)
  field:setTarget(x, y)
  for _ = 1, 3000 do
    if distance(x, y, body:getCenter()) <= speed then return end
    step(field)
  end
  error(("it is stuck at %.17g, %.17g, at speed %g"):format(body:getCenter(), select(2, body:getCenter()), speed))
end

function WAYS.direction(_, grid, body, x, y, speed)
  follow(grid, body, x, y, speed, function(field)
    local dx, dy = field:direction(body:getCenter())
    body:move(assert(dx, "there is no direction") * speed, dy * speed)
  end)
end

function WAYS.chase(world, grid, body, x, y, speed)
  follow(grid, body, x, y, speed, function(field) world:chase("mob", field, speed) end)
end

local function randomAgent(rng)
  local width, height = rng:number(2, 40), rng:number(2, 40)
  return rng:pick {
    thud.circle(width / 2),
    thud.rect(width, height),
    thud.capsule(0, 0, width / 2, height / 2, width / 4),
    thud.polygon { 0, 0, width, height / 3, width / 2, height },
  }
end

--- Rooms of 3 by 3 and corridors, all `width` tiles wide, that join at random: a maze for an agent of that size.
local function maze(rng, width)
  local pitch, cells, joined = width + 1, {}, { [0] = true }
  local side = 3 * pitch + 1
  for i = 1, side * side do
    cells[i] = "#"
  end
  local function dig(from, to)
    local left, top = math.min(from % 3, to % 3), math.floor(math.min(from, to) / 3)
    local right, bottom = math.max(from % 3, to % 3), math.floor(math.max(from, to) / 3)
    for row = top * pitch + 1, bottom * pitch + width do
      for col = left * pitch + 1, right * pitch + width do
        cells[row * side + col + 1] = "."
      end
    end
  end
  for _ = 1, 8 do
    local from, to
    repeat
      from, to = rng:integer(0, 8), rng:integer(0, 8)
      local apart = math.abs(from % 3 - to % 3) + math.abs(math.floor(from / 3) - math.floor(to / 3))
    until joined[from] and not joined[to] and apart == 1
    joined[to] = true
    dig(from, to)
  end
  return cells, side
end

for name, go in pairs(WAYS) do
  describe(name, function()
    it("goes through an opening that is half a cell wider than the agent, at any place and angle", function()
      random.rounds(60, function(rng, note)
        local world, agent = thud.newWorld(), randomAgent(rng)
        local angle = rng:pick { 0, math.pi / 2, math.pi / 4, rng:number(0, 7), rng:number(0, 7) }
        local gap = select(4, agent:rotated(-angle):getBounds()) + CELL / 2
        local x, y, depth = rng:number(144, 176), rng:number(144, 176), rng:pick { 0.5, 5, 16, 50 }
        local wall = { fixed = true, angle = angle }
        world:add(thud.rect(-depth / 2, gap / 2, depth, 400), x, y, wall)
        world:add(thud.rect(-depth / 2, -gap / 2 - 400, depth, 400), x, y, wall)
        local function beside(along)
          local aside = rng:number(-60, 60)
          return x + along * math.cos(angle) - aside * math.sin(angle),
            y + along * math.sin(angle) + aside * math.cos(angle)
        end
        local left, top, width, height = agent:getBounds()
        local fromX, fromY = beside(-70)
        local body = world:add(agent, fromX - left - width / 2, fromY - top - height / 2, { layer = "mob" })
        local options = { cellSize = CELL, columns = 20, rows = 20, agent = agent, diagonal = rng:chance(0.5) }
        local toX, toY = beside(70)
        note(
          "a %s of %g by %g; a wall at %g, %g, turned by %g, %g deep",
          agent:getType(),
          width,
          height,
          x,
          y,
          angle,
          depth
        )
        go(world, world:newGrid(options), body, toX, toY, rng:number(0.7, 5))
      end)
    end)

    it("goes through a maze of whole tiles that the agent only just fits", function()
      random.rounds(24, function(rng, note)
        local world, width = thud.newWorld(), rng:integer(1, 4)
        local cells, side = maze(rng, width)
        local map = world:addTilemap { tileSize = CELL, columns = side, cells = cells, tiles = { ["#"] = true } }
        local half = (width * CELL - rng:pick { 0, 0, 0.1, 5 }) / 2
        local agent = rng:pick { thud.rect(-half, -half, 2 * half, 2 * half), thud.circle(half) }
        local first, last = (1 + width / 2) * CELL, (side - 1 - width / 2) * CELL
        local body = world:add(agent, first, first, { layer = "mob" })
        note("a %s of %g", agent:getType(), 2 * half)
        go(world, map:newGrid { agent = agent, diagonal = rng:chance(0.5) }, body, last, last, rng:number(0.7, 5))
      end)
    end)

    it("goes into a shallow niche, and out of it", function()
      random.rounds(16, function(rng)
        local world, y, depth = thud.newWorld(), rng:number(60, 76), rng:number(2, 30)
        local x, agent = rng:number(60, 76), thud.rect(-5, -5, 10, 10)
        world:add(thud.rect(100, 100), x, y - 109, { fixed = true })
        world:add(thud.rect(100, 100), x, y + 9, { fixed = true })
        world:add(thud.rect(100, 100), x + depth, y - 50, { fixed = true })
        local grid = world:newGrid { cellSize = CELL, columns = 8, rows = 8, agent = agent }
        local body = world:add(agent, x - 5, 10, { layer = "mob" })
        go(world, grid, body, x + depth - 5, y + rng:number(-4, 4), 1)
        go(world, grid, body, x - 5, 120, 1)
      end)
    end)
  end)
end

describe("a route", function()
  local function wallWithDoors()
    local world = thud.newWorld()
    local open = ("."):rep(20)
    local rows = { open, open, open, "##..############....", open, open, open }
    local map = world:addTilemap { tileSize = CELL, rows = rows, tiles = { ["#"] = true } }
    return map, map:newGrid { agent = thud.circle(10), diagonal = true }
  end

  it("takes a near opening between two columns, where a path goes round by a far one", function()
    local _, grid = wallWithDoors()
    local _, cost = grid:findRoute(40, 24, 40, 88)
    assert.is_true(cost < 5 and select(2, grid:findPath(3, 2, 3, 6)) > 30)
  end)

  it("sees such an opening close and open again", function()
    local map, grid = wallWithDoors()
    local function cost() return select(2, grid:findRoute(40, 24, 40, 88)) end
    local before = cost()
    map:set(3, 4, "#")
    assert.is_true(cost() > 30)
    map:set(3, 4, nil)
    assert.equal(before, cost())
  end)

  it("takes it only the way that a one-way face allows", function()
    local _, grid = wallWithDoors()
    grid:getWorld():add(thud.rect(32, 2), 32, 55, { fixed = true, sides = { "top" } })
    assert.is_true(select(2, grid:findRoute(40, 24, 40, 88)) > 30)
    assert.is_true(select(2, grid:findRoute(40, 88, 40, 24)) < 5)
  end)
end)
