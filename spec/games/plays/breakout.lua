local driver = require "driver"

local ball, paddle, bricks = driver.bodies("ball")[1], driver.bodies("paddle")[1], driver.bodies("brick")[1]

local function countBricks()
  local count, columns, rows = 0, bricks:getSize()
  for cell = 0, columns * rows - 1 do
    if (bricks:get(cell % columns + 1, math.floor(cell / columns) + 1) or "."):find("%a") then count = count + 1 end
  end
  return count
end

--- Keeps the paddle under the ball, with an aim that drifts so that the ball gets everywhere.
local frames = 0
local function rallyUntil(left)
  driver.await(left .. " bricks", function()
    frames = frames + 1
    local gap = ball:getPosition() - paddle:getPosition() + (math.floor(frames / 200) % 7 - 3) * 10
    driver.hold(gap > 6 and "right" or gap < -6 and "left" or nil)
    assert(ball:fits(ball:getPosition()), "the ball is inside something")
    return countBricks() <= left
  end, 600)
end

driver.expect("Bricks 42    Balls 3")
driver.hold("space")
driver.wait(0.5)
driver.screenshot()
rallyUntil(0)
driver.expect("Bricks 0    Balls 3")
driver.expect("You win!")

-- A paddle that hides in the corner loses all three balls.
driver.tap("r")
driver.expect("Bricks 42    Balls 3")
ball = driver.bodies("ball")[1]
for balls = 2, 0, -1 do
  driver.hold("left")
  driver.wait(1)
  driver.hold("space")
  driver.await("a miss", function() return select(2, ball:getPosition()) > 487 end, 120)
  driver.expect("Balls " .. balls)
end
assert(math.abs((driver.bodies("paddle")[1]:getBounds())) < 1e-6, "the paddle should rest against the wall")
driver.expect("Game over")
