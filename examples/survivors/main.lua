-- A survivors-like: thousands of monsters that `chase` moves in one call, and thousands of shots.
local thud = require "thud"
local draw = require "thud.draw"
local arena = require "arena"
local sprites = require "sprites"
local graphics, isDown, random = love.graphics, love.keyboard.isDown, love.math.random

local WIDTH, HEIGHT, TOP = 800, 480, 32
local NIGHT, HERO_SPEED, MONSTER_SPEED, REACH, BITE = 60, 95, 42, 7.5, 30
local FIRST_MONSTERS, MOST_MONSTERS, MONSTERS_PER_SECOND = 1200, 4000, 160
local MONSTER_MASK = { "wall", "hero" }
-- Ogres are heavy, so they wade through the rest. `gems` is the chance that one leaves a gem.
local BAT = { name = "bat", shape = thud.circle(4), health = 3, pace = 1.3, weight = 1, gems = 0.01 }
local GHOUL = { name = "ghoul", shape = thud.circle(5), health = 7, pace = 1, weight = 2, gems = 0.02 }
local OGRE = { name = "ogre", shape = thud.circle(10), health = 120, pace = 0.9, weight = 30, gems = 1 }
local GEM_SHAPE = thud.circle(5)

local world, map, field, hero, bolts, sparks, showColliders
local clock, health, gems, isBitten, monsterCount, due, thudTime
local bodies, positions = {}, {}

--- The top-left corner of what is on screen.
---@return number x
---@return number y
local function camera()
  local x, y = hero:getPosition()
  x = math.max(0, math.min(x - WIDTH / 2, arena.width - WIDTH))
  y = math.max(-TOP, math.min(y - HEIGHT / 2, arena.height - HEIGHT + TOP))
  return math.floor(x), math.floor(y)
end

--- Adds a monster in an open cell, out of sight. They grow tougher as the night goes on.
local function spawn()
  local left, top = camera()
  local x, y
  repeat
    x, y = random() * arena.width, random() * arena.height
    local isSeen = x > left - 20 and x < left + WIDTH + 20 and y > top - 20 and y < top + HEIGHT + 20
  until not isSeen and map:tileAt(x, y) == "."
  local roll = random()
  local kind = roll < 0.01 and OGRE or roll < 0.25 + 0.6 * clock / NIGHT and GHOUL or BAT
  local data = { kind = kind, health = kind.health * (1 + clock / 12) }
  world:add(
    kind.shape,
    x,
    y,
    { layer = "monster", mask = MONSTER_MASK, pace = kind.pace, weight = kind.weight, data = data }
  )
end

local function start()
  world = thud.newWorld()
  map = arena.add(world)
  hero = world:add(thud.circle(7), arena.width / 2, arena.height / 2, { layer = "hero", mask = "wall" })
  field = map:newGrid({ agent = OGRE.shape }):newFlowField(map:cellAt(hero:getPosition()))
  bolts = world:newShots { radius = 2, mask = { "monster", "wall" } }
  sparks = world:newShots { radius = 1, mask = { "monster", "wall" }, responses = { wall = "bounce" } }
  clock, health, gems, isBitten, monsterCount, thudTime = 0, 100, 0, false, 0, 0
  due = { monsters = FIRST_MONSTERS, bolts = 0, sparks = 0 }
end

--- How many whole things of that name are due now. The fraction that is left over waits for the next frame.
---@param name string
---@param more number
---@return integer
local function takeDue(name, more)
  local whole
  whole, due[name] = math.modf(due[name] + more)
  return whole
end

---@param dt number
local function moveHero(dt)
  local dx = (isDown("right") and 1 or 0) - (isDown("left") and 1 or 0)
  local dy = (isDown("down") and 1 or 0) - (isDown("up") and 1 or 0)
  local distance = HERO_SPEED * dt * (dx * dy == 0 and 1 or math.sqrt(0.5))
  hero:move(dx * distance, dy * distance)
end

--- The hero takes the gems that are within reach, and is bitten while any monster is.
---@param dt number
local function touch(dt)
  local x, y = hero:getPosition()
  for _, gem in ipairs((world:queryCircle(x, y, REACH, "gem", bodies))) do
    gem:remove()
    gems = gems + 1
  end
  isBitten = world:nearest(x, y, REACH, "monster") ~= nil
  if isBitten then health = math.max(0, health - BITE * dt) end
end

--- Bolts fly at the nearest monster, and sparks whirl out in five arms. Each gem adds to both.
--- A shot's data is its damage.
---@param dt number
local function fire(dt)
  local x, y = hero:getPosition()
  local target, _, targetX, targetY = world:nearest(x, y, WIDTH / 2, "monster")
  for _ = 1, target and takeDue("bolts", (30 + gems) * dt) or 0 do
    local angle, speed = math.atan2(targetY - y, targetX - x) + random() * 0.3 - 0.15, 300 + 80 * random()
    bolts:add(x, y, speed * math.cos(angle), speed * math.sin(angle), 1.5, 4)
  end
  for _ = 1, takeDue("sparks", (550 + 20 * gems) * dt) do
    local angle, speed = clock * 1.2 + (random(5) + random() * 0.15) * 2 * math.pi / 5, 70 + 10 * random()
    sparks:add(x, y, speed * math.cos(angle), speed * math.sin(angle), 5, 1)
  end
end

---@param shots thud.Shots
---@param dt number
local function fly(shots, dt)
  for i = 1, shots:update(dt) do
    -- Walls have no data. Several shots may hit one monster in a frame, so it may be dead already.
    local damage, body, monster = shots:getHit(i)
    if monster and monster.health > 0 then
      monster.health = monster.health - damage
      if monster.health <= 0 then
        local x, y = body:getPosition()
        body:remove()
        if random() < monster.kind.gems then world:add(GEM_SHAPE, x, y, { layer = "gem", sensor = true }) end
      end
    end
  end
end

love.load = start

function love.update(dt)
  if clock >= NIGHT or health <= 0 then return end
  dt = math.min(dt, 1 / 30)
  clock = clock + dt
  -- The time shown is that of all the calls below, with the little Lua between them, averaged over frames.
  local began = love.timer.getTime()
  for _ = 1, math.min(takeDue("monsters", MONSTERS_PER_SECOND * dt), MOST_MONSTERS - monsterCount) do
    spawn()
  end
  moveHero(dt)
  field:setTarget(hero:getPosition())
  monsterCount = world:chase("monster", field, MONSTER_SPEED * dt)
  fire(dt)
  fly(bolts, dt)
  fly(sparks, dt)
  touch(dt)
  thudTime = thudTime + (love.timer.getTime() - began - thudTime) / 20
end

function love.keypressed(key)
  if key == "r" then start() end
  if key == "tab" then showColliders = not showColliders end
  if key == "escape" then love.event.quit() end
end

---@param shots thud.Shots
---@param name string
local function addShots(shots, name)
  local _, count = shots:getPositions(positions)
  for i = 1, count do
    sprites.add(name, positions[2 * i - 1], positions[2 * i])
  end
end

local function drawField()
  local left, top = camera()
  graphics.push()
  graphics.translate(-left, -top)
  graphics.setColor(1, 1, 1)
  graphics.draw(arena.picture)
  addShots(sparks, "spark")
  addShots(bolts, "bolt")
  for _, body in ipairs((world:queryRect(left, top, WIDTH, HEIGHT, { "monster", "gem" }, bodies))) do
    local monster = body:getData()
    sprites.add(monster and monster.kind.name or "gem", body:getPosition())
  end
  local x, y = hero:getPosition()
  sprites.add("hero", x, y)
  sprites.flush()
  graphics.setColor(isBitten and 1 or 0.3, isBitten and 0.2 or 1, 0.3)
  graphics.rectangle("fill", x - 10, y - 14, health / 5, 3)
  if showColliders then draw.love(world) end
  graphics.pop()
end

graphics.setNewFont(16)

function love.draw()
  graphics.clear(0, 0, 0)
  drawField()
  graphics.setColor(0, 0, 0)
  graphics.rectangle("fill", 0, 0, WIDTH, TOP)
  graphics.rectangle("fill", 0, HEIGHT - TOP, WIDTH, TOP)
  graphics.setColor(1, 1, 1)
  local shotCount = bolts:getCount() + sparks:getCount()
  graphics.print(("Monsters %d    Shots %d    thud %.1f ms"):format(monsterCount, shotCount, thudTime * 1000), 10, 7)
  graphics.printf("Arrows: walk    R: restart    Tab: colliders", 0, 7, WIDTH - 10, "right")
  graphics.print(("Health %d    Gems %d"):format(math.ceil(health), gems), 10, HEIGHT - 25)
  local goal = ("Gather gems, and live for %d seconds more"):format(math.ceil(NIGHT - clock))
  graphics.printf(
    health <= 0 and "Game over" or clock >= NIGHT and "You win!" or goal,
    0,
    HEIGHT - 25,
    WIDTH - 10,
    "right"
  )
end
