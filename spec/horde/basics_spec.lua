local thud = require "thud"
local near = require("support").near

describe("hordes", function()
  local function horde(world, count, columns, spacing, radius, x, y)
    local bodies = {}
    for i = 0, count - 1 do
      bodies[i + 1] = world:add(
        thud.circle(radius),
        x + i % columns * spacing,
        y + math.floor(i / columns) * spacing,
        { layer = "mob" }
      )
    end
    return bodies
  end

  local function fieldTo(world, radius, x, y)
    local field = world
      :newGrid { cellSize = 16, columns = 64, rows = 64, diagonal = true, agent = thud.circle(radius) }
      :newFlowField(1, 1)
    field:setTarget(x, y)
    return field
  end

  it("come to rest round the target, neither piled up nor shivering", function()
    local world = thud.newWorld()
    local bodies, field = horde(world, 900, 30, 24, 6, 150, 150), fieldTo(world, 6, 500, 500)
    for _ = 1, 900 do
      world:chase("mob", field, 1)
    end
    local close, shiver, before = 0, 0, {}
    for i, body in ipairs(bodies) do
      before[i] = { body:getPosition() }
    end
    world:chase("mob", field, 1)
    for i, body in ipairs(bodies) do
      local x, y = body:getPosition()
      if (x - 500) ^ 2 + (y - 500) ^ 2 < 100 ^ 2 then close = close + 1 end
      shiver = shiver + math.sqrt((x - before[i][1]) ^ 2 + (y - before[i][2]) ^ 2) / #bodies
    end
    -- 252 fit there in the densest packing.
    assert(close >= 170 and close <= 290, close .. " within 100 of the target")
    assert(shiver < 0.1, "they move " .. shiver .. " a frame")
  end)

  it("flow through a door", function()
    local world = thud.newWorld()
    world:add(thud.rect(16, 485), 400, 0, { fixed = true })
    world:add(thud.rect(16, 499), 400, 525, { fixed = true })
    local bodies, field = horde(world, 100, 10, 20, 8, 150, 410), fieldTo(world, 8, 800, 505)
    for _ = 1, 30 * 60 do
      world:chase("mob", field, 1)
    end
    for _, body in ipairs(bodies) do
      assert.is_true(body:getPosition() > 416)
    end
  end)

  it("find a target that hugs a wall", function()
    local world = thud.newWorld()
    world:add(thud.rect(20, 100), 200, 0, { fixed = true })
    local field = fieldTo(world, 8, 192, 50)
    local chaser = world:add(thud.circle(8), 228, 50, { layer = "mob" })
    for _ = 1, 400 do
      chaser:move(field:direction(chaser:getPosition()))
    end
    local x, y = chaser:getPosition()
    assert.near(192, x, 1.01)
    assert.near(50, y, 1.01)
  end)

  it("give way by weight", function()
    local world = thud.newWorld()
    local boss, rat = world:add(thud.circle(5), 0, 0, { weight = 3 }), world:add(thud.circle(5), 6, 0)
    world:separate()
    near({ -1, 9 }, (boss:getPosition()), (rat:getPosition()))
  end)

  it("spread out in all directions from one spawner", function()
    local world = thud.newWorld()
    local bodies = horde(world, 50, 1, 0, 6, 0, 0)
    for _ = 1, 600 do
      world:separate()
    end
    for _, body in ipairs(bodies) do
      local x, y = body:getPosition()
      assert.is_true(x * x + y * y < 90 ^ 2)
    end
  end)
end)

describe("routes", function()
  it("lead an agent through any opening between whole tiles that it fits", function()
    local open = ("."):rep(10)
    local rows = { open, open, open, open, "####..####", open, open, open, open }
    for _, size in ipairs { 17, 20, 32 } do
      local world = thud.newWorld()
      local map, agent =
        world:addTilemap { tileSize = 16, rows = rows, tiles = { ["#"] = true } },
        thud.rect(-size / 2, -size / 2, size, size)
      local route, body =
        assert(map:newGrid { agent = agent, diagonal = true }:findRoute(40, 24, 120, 120)), world:add(agent, 40, 24)
      for i = 3, #route, 2 do
        near({ route[i], route[i + 1] }, body:move(route[i] - route[i - 2], route[i + 1] - route[i - 1]))
      end
      near({ 120, 120 }, body:getPosition())
    end
  end)
end)
