local driver = require "driver"

local hero, slime

local function restart()
  driver.hold()
  driver.tap("r")
  hero, slime = driver.bodies("hero")[1], driver.bodies("slime")[1]
  driver.expect("Hearts 3    No key")
end

local function keyFor(gap, less, more) return gap > 1 and more or gap < -1 and less or "none" end

--- Heads straight for the centre of a cell.
local function walkTo(col, row)
  driver.await(("cell %d, %d"):format(col, row), function()
    local x, y = hero:getPosition()
    local across, along = keyFor(col * 16 - 8 - x, "left", "right"), keyFor(row * 16 - 8 - y, "up", "down")
    driver.hold(across, along)
    return across == along
  end)
end

local function press(key, seconds)
  driver.hold(key)
  driver.wait(seconds)
  driver.hold()
end

-- The sign reads only from its front.
restart()
walkTo(13, 11)
press("left", 0.5)
driver.expect("Get to the stairs")
walkTo(12, 12)
walkTo(11, 12)
press("up", 0.3)
driver.wait(0.1)
driver.expect("The key lies")
walkTo(13, 12)
driver.expect("Get to the stairs")

restart()
press("up", 1.5)
driver.expect("It is locked.")

-- A pit costs a heart once the hero's centre is over it.
restart()
walkTo(16, 11)
press("right", 0.07)
driver.expect("Hearts 3")
press("right", 0.05)
driver.expect("Hearts 2")

-- A 45° wall turns the hero, and the ledge cannot be climbed.
restart()
press("right", 2.5)
assert(select(2, hero:getPosition()) < 11 * 16, "the corner should turn the hero upwards")
restart()
walkTo(4, 12)
press("up", 1)
assert(math.abs(select(2, hero:getPosition()) - 118) < 1e-6, "the ledge should block from below")

-- The slime finds a hero who stands behind the pits, and never enters one.
restart()
walkTo(21, 13)
walkTo(21, 10)
driver.await("the slime", function()
  assert(slime:fits(slime:getPosition()), "the slime is inside something")
  local x, y = slime:getPosition()
  local heroX, heroY = hero:getPosition()
  return math.abs(x - heroX) + math.abs(y - heroY) < 8
end, 30)
driver.expect("Hearts 2")
driver.wait(3.5)
driver.expect("Game over")

-- The sword knocks the slime back as it comes, and is gone after its swing.
local function slimeDistance()
  local x, y = slime:getPosition()
  local heroX, heroY = hero:getPosition()
  return math.sqrt((x - heroX) ^ 2 + (y - heroY) ^ 2)
end

restart()
driver.await("the slime", function() return slimeDistance() < 25 end, 30)
local slimeX, slimeY = slime:getPosition()
local heroX, heroY = hero:getPosition()
driver.hold(keyFor(slimeX - heroX, "left", "right"), keyFor(slimeY - heroY, "up", "down"))
driver.frame()
driver.hold("space")
driver.wait(0.15)
driver.screenshot("sword")
driver.wait(0.8)
assert(slimeDistance() > 45, "the sword should knock the slime back")
assert(#driver.bodies("sword") == 0, "the sword should be put away")
driver.expect("Hearts 3")

-- Lure the slime down, go round by the east, take the key, hop down, and open the door.
restart()
driver.wait(3)
for _, cell in ipairs { { 22, 13 }, { 22, 5 }, { 13, 5 }, { 11, 3 }, { 5, 3 } } do
  walkTo(cell[1], cell[2])
  if cell[1] == 11 then driver.screenshot() end
end
driver.expect("You have the key")
walkTo(5, 9)
walkTo(13, 9)
press("up", 0.6)
driver.expect("Hearts 3")
driver.expect("You win!")
