local support = require "support"
local thud = require "thud"
local near = support.near
local box, ball = thud.rect(10, 10), thud.circle(8)
local PUSHER = { response = "push" }

-- 46 balls, packed so that each nearly touches six.
local function ballPit()
  local world = thud.newWorld()
  for col = 0, 6 do
    for row = 0, 6 - col % 2 do
      world:add(ball, col * 14, (row - 3) * 16 + col % 2 * 8, { layer = "ball", response = "push" })
    end
  end
  return world
end

local function overlaps(world) return select(2, world:overlappingPairs()) end

describe("pushing many bodies", function()
  it("moves a wall of 300 bricks as a whole", function()
    local world, bricks = thud.newWorld(), {}
    for col = 1, 15 do
      for row = 0, 19 do
        local x, y = 10 * col, 10 * row + col % 2 * 5
        bricks[world:add(box, x, y, PUSHER)] = { x + 3, y }
      end
    end
    near({ 3, 0 }, world:add(thud.rect(10, 210), 0, 0, PUSHER):move(3, 0))
    for brick, place in pairs(bricks) do
      near(place, brick:getPosition())
    end
  end)

  it("moves a queue of 40 whose members have all just pushed", function()
    local world, queue = thud.newWorld(), {}
    for i = 1, 40 do
      queue[i] = world:add(box, 10 * i, 0, PUSHER)
    end
    local gate = world:add(box, 410, 0, { fixed = true })
    for _, body in ipairs(queue) do
      body:move(1, 0)
    end
    gate:remove()
    near({ 5, 0 }, world:add(box, 0, 0, PUSHER):move(5, 0))
    near({ 405, 0 }, queue[40]:getPosition())
  end)

  it("lifts a stack of crates that fall and push", function()
    local world, stack = thud.newWorld(), {}
    local lift = world:add(thud.rect(100, 10), 0, 10, { fixed = true, response = "push" })
    for i = 0, 63 do
      stack[i + 1] = world:add(box, math.floor(i / 8) * 10 + i % 2 * 5, i % 8 * -10, PUSHER)
    end
    for frame = 1, 3 do
      for _, crate in ipairs(stack) do
        crate:move(0, 1)
      end
      near({ 0, 10 - frame }, lift:move(0, -1))
    end
    near({ 75, -73 }, stack[64]:getPosition())
  end)

  it("keeps two rows of 30 level when one of them is stopped", function()
    local world, ends = thud.newWorld(), {}
    for row = 1, 2 do
      for i = 1, 30 do
        ends[row] = world:add(box, 10 * i, 20 * row, PUSHER)
      end
    end
    world:add(box, 312, 40, { fixed = true })
    near({ 2, 20 }, world:add(thud.rect(10, 30), 0, 20, PUSHER):move(5, 0))
    near({ 302, 20 }, ends[1]:getPosition())
  end)

  it("ploughs through a pit of balls", function()
    local world = ballPit()
    local plough = world:add(thud.circle(10), -20, 3, PUSHER)
    for _ = 1, 30 do
      plough:move(2, 0)
      assert.equal(0, overlaps(world))
    end
    assert.is_true(plough:getPosition() > 30)
  end)

  it("crushes nothing when a platform shoves a pit of balls along a corridor", function()
    local world = ballPit()
    world:addBounds(-100, -62, 1000, 124)
    local blade = world:add(thud.rect(10, 120), -20, -60)
    for _ = 1, 20 do
      assert.is_nil((select(3, blade:carry(2, 0, "ball"))))
    end
  end)

  it("gives the same result with a filter that changes nothing", function()
    local plain, filtered = ballPit(), ballPit()
    local a, b = plain:add(ball, -20, 3, PUSHER), filtered:add(ball, -20, 3, PUSHER)
    for _, world in ipairs { plain, filtered } do
      world:add(box, -20, 14, { fixed = true })
    end
    for _ = 1, 20 do
      assert.same({ a:move(3, 1) }, { b:move(3, 1, function() return true end) })
    end
    local others = filtered:getBodies()
    for i, body in ipairs((plain:getBodies())) do
      assert.same({ body:getPosition() }, { others[i]:getPosition() })
    end
  end)
end)
