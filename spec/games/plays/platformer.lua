local driver = require "driver"

local player = driver.bodies("player")[1]
local ferry, lift = unpack(driver.bodies("platform"))

local function x() return (player:getPosition()) end
local function y() return (select(2, player:getPosition())) end
local function isStanding() return player:isBlocked("bottom") end

local function runTo(goal, mustStand)
  local sign = goal > x() and 1 or -1
  driver.hold(sign > 0 and "right" or "left")
  driver.await("x = " .. goal, function()
    assert(isStanding() or not mustStand, "the player left the ground at x = " .. x())
    return (x() - goal) * sign >= 0
  end)
  driver.hold()
end

local function land(height)
  driver.frame()
  driver.await("a landing", isStanding)
  driver.hold()
  assert(math.abs(y() - height) < 1e-6, ("landed at y = %g, not %g"):format(y(), height))
end

local function jump(height, direction)
  driver.hold("space", direction)
  land(height)
end

land(192)
driver.expect("Coins left 12 ")

-- Over the hill, on the ground all the way.
runTo(168, true)
jump(160)
runTo(290, true)
driver.expect("Coins left 8 ")

-- Up through three planks, and down again.
jump(160)
jump(128)
runTo(304)
runTo(280)
driver.hold("space")
driver.wait(0.15)
driver.screenshot()
land(96)
driver.expect("Coins left 6 ")
for _, height in ipairs { 128, 160, 192 } do
  driver.tap("down")
  land(height)
end

-- The gap sends the player back to the start, and the ferry takes it across.
runTo(340)
driver.await("the ferry to leave", function() return ferry:getPosition() > 440 end)
runTo(365)
driver.await("a new start", function() return x() == 32 end)
runTo(340)
driver.await("the ferry", function() return ferry:getPosition() < 353 end)
runTo(380)
local seat = x() - ferry:getPosition()
driver.await("the far side", function() return ferry:getPosition() > 463 end)
assert(math.abs(x() - ferry:getPosition() - seat) < 1e-6, "the player slipped on the ferry")
runTo(545)
driver.expect("Coins left 4 ")

driver.hold("space")
driver.frame()
driver.hold("space", "right")
driver.await("the block", function() return x() >= 576 end)
driver.hold("space")
land(176)
jump(176)
runTo(645)
driver.await("the lift", function() return select(2, lift:getPosition()) > 191 end)
runTo(680)
driver.await("the top", function() return y() < 97 end)
runTo(880, true)
driver.hold("right")
driver.wait(0.2)
driver.expect("Coins left 0 ")
driver.expect("You win!")

driver.tap("r")
driver.frame()
driver.expect("Coins left 12    Time 0")
