local driver = require "driver"

-- The longest frame that the game takes, so that a night is quick to play.
local FRAME = 1 / 30

-- The time on screen is then that of the work, however busy the machine is.
love.timer.getTime = os.clock

local world, hero

local function restart()
  love.math.setRandomSeed(1)
  driver.hold()
  driver.tap("r")
  world, hero = driver.world(), driver.bodies("hero")[1]
end

local function shown(name) return tonumber(driver.text():match(name .. " ([%d.]+)")) end

local function play(seconds, steer)
  for _ = 1, seconds / FRAME do
    if steer then steer() end
    driver.frame(FRAME)
  end
  for _, body in ipairs(driver.bodies { "monster", "hero" }) do
    local x, y = body:getPosition()
    assert(#world:queryShape(body:getShape(), x, y, "wall") == 0, ("something is in a wall at %g, %g"):format(x, y))
  end
end

local function countNear(range)
  local x, y = hero:getPosition()
  return #world:queryCircle(x, y, range, "monster")
end

-- The horde comes for a hero who stands in a door, and for one who is pressed into a corner.
for _, place in ipairs { { x = 656, y = 432 }, { x = 48, y = 48, "left", "up" } } do
  restart()
  hero:setPosition(place.x, place.y)
  driver.hold(unpack(place))
  play(1)
  assert(countNear(150) == 0, "monsters should begin out of sight")
  play(12)
  driver.screenshot(place[1] and "corner" or "door")
  assert(countNear(400) > 100, ("only %d monsters came to %d, %d"):format(countNear(400), place.x, place.y))
end

-- One who stands still in the open is overrun.
restart()
play(55)
driver.expect("Health 0 ")
driver.expect("Game over")

-- One who backs away from monsters and goes for the gems lives through the night.
local function keyFor(gap, less, more) return gap > 3 and more or gap < -3 and less or "none" end
local function gather()
  local x, y = hero:getPosition()
  local monster, _, monsterX, monsterY = world:nearest(x, y, 13, "monster")
  local gem, _, gemX, gemY = world:nearest(x, y, nil, "gem")
  local dx, dy = 0, 0
  if monster then
    dx, dy = x - monsterX, y - monsterY
  elseif gem then
    dx, dy = gemX - x, gemY - y
  end
  driver.hold(keyFor(dx, "left", "right"), keyFor(dy, "up", "down"))
end

restart()
local mostMonsters, mostShots = 0, 0
for second = 1, 61 do
  play(1, gather)
  if second == 14 then driver.screenshot() end
  mostMonsters, mostShots = math.max(mostMonsters, shown("Monsters")), math.max(mostShots, shown("Shots"))
end
driver.screenshot("end")
driver.expect("You win!")
assert(mostMonsters > 2000 and mostShots > 1000, ("at most %d monsters and %d shots"):format(mostMonsters, mostShots))
assert(shown("Gems") > 20 and shown("thud") > 0, driver.text())
-- The count is that of the last chase, and the last frame's shots may have killed a few since.
assert(math.abs(shown("Monsters") - #driver.bodies("monster")) < 50, "the count on screen is wrong")
