-- How a packed horde moves as a whole.
local thud = require "thud"
local support = require "support"

local SPEED, RADIUS, WALL_X = 50, 4, 320

--- 600 chasers stand packed before a wall that is open in the rows from `first` to `last`, of 32 px each.
local function horde(first, last)
  local world, rows, shape, mobs = thud.newWorld(), {}, thud.circle(RADIUS), {}
  for row = 1, 20 do
    rows[row] = ("."):rep(10) .. (row >= first and row <= last and "." or "#") .. ("."):rep(9)
  end
  local map = world:addTilemap { tileSize = 32, layer = "wall", rows = rows, tiles = { ["#"] = true } }
  for i = 0, 599 do
    mobs[i + 1] = world:add(shape, 100 + i % 24 * 9, 260 + math.floor(i / 24) * 9, { layer = "mob" })
  end
  local field = map:newGrid({ agent = shape }):newFlowField(1, 1)
  field:setTarget(620, 400)
  return world, field, mobs
end

--- How many pass the wall in ten seconds.
local function flow(world, field, framesPerSecond)
  local passed = 0
  for _ = 1, 10 * framesPerSecond do
    world:chase("mob", field, SPEED / framesPerSecond)
    for _, mob in ipairs((world:queryRect(WALL_X + 48, 0, 300, 640, "mob"))) do
      mob:remove()
      passed = passed + 1
    end
  end
  return passed
end

-- As many as pass in that time in single file.
local LANE = 10 * SPEED / (2 * RADIUS)

local function deepestOverlap(world)
  local deepest, list, count = 0, world:overlappingPairs("mob", "mob")
  for i = 1, count do
    local x1, y1 = list[2 * i - 1]:getPosition()
    local x2, y2 = list[2 * i]:getPosition()
    deepest = math.max(deepest, 2 * RADIUS - math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2))
  end
  return deepest
end

--- Chases for a frame, and returns the mean and the longest of the moves.
local function moves(world, field, mobs, distance)
  local before, sum, longest = {}, 0, 0
  for i, mob in ipairs(mobs) do
    before[i] = { mob:getPosition() }
  end
  world:chase("mob", field, distance)
  for i, mob in ipairs(mobs) do
    local x, y = mob:getPosition()
    local length = math.sqrt((x - before[i][1]) ^ 2 + (y - before[i][2]) ^ 2)
    sum, longest = sum + length, math.max(longest, length)
  end
  return sum / #mobs, longest
end

describe("a packed horde", function()
  for _, framesPerSecond in ipairs { 30, 60 } do
    it(("pours round the end of a wall in a broad stream, at %d frames a second"):format(framesPerSecond), function()
      local world, field = horde(1, 8)
      local lanes = flow(world, field, framesPerSecond) / LANE
      assert(lanes > 4.5, "the stream is as wide as " .. lanes)
    end)
  end

  it("fills a door, and is not crushed against it", function()
    local world, field = horde(12, 12)
    local lanes = flow(world, field, 30) / LANE
    assert(lanes > 2.75, "of the 4 that fit side by side, " .. lanes .. " pass")
    assert(deepestOverlap(world) < 0.75 * RADIUS, "two overlap by " .. deepestOverlap(world))
  end)

  it("squeezes none out of a door faster than its pace", function()
    local world, field, mobs = horde(12, 12)
    for _ = 1, 100 do
      assert.near(1, select(2, moves(world, field, mobs, 1)), 1e-9)
    end
  end)

  it("does not collapse when it is told to go many times its own size in a frame", function()
    local world, field = horde(1, 20)
    for _ = 1, 12 do
      world:chase("mob", field, 100)
    end
    assert(select(2, world:queryCircle(620, 400, 20, "mob")) > 20, "they have not arrived")
    assert(deepestOverlap(world) < RADIUS, "two overlap by " .. deepestOverlap(world))
  end)

  it("goes round one whose pace is 0, and leaves it where it is", function()
    local world, field = horde(1, 20)
    local post = world:add(thud.circle(RADIUS), WALL_X + 10, 380, { layer = "mob", pace = 0 })
    assert.equal(600, flow(world, field, 30))
    support.near({ WALL_X + 10, 380 }, post:getPosition())
  end)

  it("is parted by a heavy chaser, from whichever side that comes", function()
    local world, field, mobs = horde(1, 20)
    for i = 65, #mobs do
      mobs[i]:remove()
    end
    field:setTarget(200, 300)
    for i = 0, 4 do
      local ogre = world:add(thud.circle(RADIUS), 50, 200 + i * 50, { layer = "mob", weight = 30 })
      for _ = 1, 400 do
        world:chase("mob", field, 1)
      end
      local x, y = ogre:getPosition()
      assert((x - 200) ^ 2 + (y - 300) ^ 2 < (2 * RADIUS) ^ 2, ("it stops at %g, %g"):format(x, y))
      ogre:remove()
    end
  end)

  it("comes to rest round a player who hugs the end of a wall", function()
    local world, field, mobs = horde(1, 12)
    world:add(thud.circle(6), WALL_X - 6, 400, { layer = "player" })
    field:setTarget(WALL_X - 6, 400)
    for _ = 1, 500 do
      world:chase("mob", field, 1.5)
    end
    local mean = moves(world, field, mobs, 1.5)
    assert(mean < 0.1, "they move " .. mean .. " a frame")
  end)
end)
