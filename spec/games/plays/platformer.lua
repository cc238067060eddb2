local driver = require "driver"

local player = driver.bodies("player")[1]
local ferry, lift = unpack(driver.bodies("platform"))
local plankBeetle, hillBeetle = unpack(driver.bodies("beetle"))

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

local function rewindUntil(what, isDone)
  driver.hold("z")
  driver.await(what, isDone)
  driver.expect("Rewinding")
  driver.hold()
end

local function awaitBeetle(beetle, heading, from, to)
  driver.await("the beetle", function()
    local place = beetle:getPosition()
    return beetle:getData().heading == heading and place > from and place < to
  end, 30)
end

land(192)
driver.expect("Coins left 12 ")

-- Beetles keep to their ground, slopes and all, and turn at its edges and at walls.
local least, most = { math.huge, math.huge }, { 0, 0 }
for _ = 1, 20 * 60 do
  driver.frame()
  for i, beetle in ipairs { plankBeetle, hillBeetle } do
    assert(beetle:getGround(), "a beetle left the ground")
    local left, _, width = beetle:getBounds()
    least[i], most[i] = math.min(least[i], left), math.max(most[i], left + width)
  end
end
local ranges = ("%.0f to %.0f, %.0f to %.0f"):format(least[1], most[1], least[2], most[2])
assert(ranges == "272 to 336, 704 to 928", "the beetles went from " .. ranges)

-- Rewinding goes back ten seconds and no farther. Playing them again ends on the same bits.
local checksum = driver.world():checksum()
driver.expect("Time 20 ")
driver.hold("z")
driver.wait(12)
driver.expect("Time 10 ")
driver.hold()
driver.wait(10)
assert(driver.world():checksum() == checksum, "the same ten seconds ended differently")

-- It brings a coin back, which can be taken again.
runTo(72, true)
driver.expect("Coins left 11 ")
rewindUntil("the coin", function() return #driver.bodies("coin") == 12 end)
driver.expect("Coins left 12 ")

-- Over the hill, on the ground all the way.
runTo(168, true)
jump(160)
runTo(290, true)
driver.expect("Coins left 8 ")

-- A beetle that walks into the player sends it back to the start, and rewinding undoes that.
jump(160)
awaitBeetle(plankBeetle, 1, 315, 330)
jump(128)
driver.await("the beetle's bite", function() return x() == 32 end)
assert(not plankBeetle:isRemoved(), "the beetle should have won")
rewindUntil("the plank", function() return x() > 32 and plankBeetle:getPosition() > x() + 19 end)

-- Dropping on it from the top plank stomps it, and rewinding brings it back, alive and heading the same way.
local function stomp()
  awaitBeetle(plankBeetle, -1, x(), x() + 6)
  driver.tap("down")
  driver.await("a stomp", function() return plankBeetle:isRemoved() end, 1)
  driver.wait(0.1)
  assert(y() < 115 and x() > 32, "the player should bounce off the beetle")
end
driver.hold("space")
driver.wait(0.15)
driver.screenshot()
land(96)
awaitBeetle(plankBeetle, 1, 315, 330)
stomp()
rewindUntil("the beetle", function() return not plankBeetle:isRemoved() and plankBeetle:getData().heading == 1 end)
assert(#driver.bodies("beetle") == 2 and y() == 96, "the beetle should be back")
stomp()
land(128)

-- Up for the last coins, and down through all three planks.
runTo(304)
runTo(280)
jump(96)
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

-- Wait on the lift until the beetle has gone down the hill, follow it, and jump over it on the flat.
driver.await(
  "the beetle to turn away",
  function() return y() < 97 and hillBeetle:getData().heading == 1 and hillBeetle:getPosition() > 860 end,
  120
)
runTo(835, true)
driver.hold("right")
driver.await("the beetle", function() return hillBeetle:getPosition() - x() < 30 end)
jump(144, "right")
driver.hold("left")
driver.await("the last coin", function() return #driver.bodies("coin") == 0 end, 1)
driver.expect("Coins left 0 ")
driver.expect("You win!")

-- A game that is won can be rewound too.
rewindUntil("the last coin", function() return #driver.bodies("coin") == 1 end)
driver.expect("Collect every coin")

driver.tap("r")
driver.frame()
driver.expect("Coins left 12    Time 0")

-- The same keys end on the same bits at any frame rate. Each is held for sixths of a second, which are whole frames.
local KEYS = { { 7, "right" }, { 4, "space", "right" }, { 3, "z" }, { 5, "right" }, { 3, "space" }, { 2, "left" } }
local function outcome(framesPerSecond)
  driver.hold()
  driver.tap("r")
  -- Half a step, so that no rounding decides which step a key falls in.
  driver.frame(1 / 120)
  for _, keys in ipairs(KEYS) do
    driver.hold(unpack(keys, 2))
    for _ = 1, keys[1] * framesPerSecond / 6 do
      driver.frame(1 / framesPerSecond)
    end
  end
  assert(#driver.bodies("coin") < 10, "the keys should take some coins")
  return driver.world():checksum() .. " " .. driver.text()
end
local expected = outcome(60)
for _, rate in ipairs { 30, 144 } do
  assert(outcome(rate) == expected, ("the game differs at %d frames a second"):format(rate))
end
