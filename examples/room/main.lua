-- A top-down room: 45° walls, a sign, pits, a ledge, a locked door, a slime that chases by path, and a sword.
local thud = require "thud"
local draw = require "thud.draw"
local room = require "room"
local graphics, isDown = love.graphics, love.keyboard.isDown

local WIDTH, TOP, ZOOM = 800, 32, 2
local HERO_SPEED, SLIME_SPEED, HOP_TIME, SAFE_TIME = 90, 36, 0.35, 1.5
local SWING_ARC, SWING_TIME, STUN_TIME, KNOCK_SPEED = 2.6, 0.2, 1.2, 110
local SWORD_SHAPE = thud.rect(7, -1, 16, 2)
local SLIME_SHAPE = thud.circle(6)
-- The slime goes round pits and oozes over the ledge. The hero's mask leaves pits out, so the hero can fall in.
local SLIME_MASK, HERO_MASK = { "wall", "pit", "sign", "door" }, { except = { "pit", "slime" } }

local world, map, grid, hero, slime, route, hop, hearts, safeFor, hasKey, won, message, showColliders
local facing, sword, swingLeft, stunnedFor, knock

local function hurt()
  hearts, safeFor = hearts - 1, SAFE_TIME
end

local function fall()
  hurt()
  hero:setPosition(grid:getCellCenter(13, 13))
end

local function jumpDown()
  local x, y = hero:findLanding(0, 48)
  if x then hop = { x = x, y = y, time = 0 } end
end

local function takeKey(_, hit)
  hasKey = true
  world:removeHit(hit)
end

local function tryDoor(_, hit)
  if hasKey then return world:removeHit(hit) end
  message = "It is locked."
end

local function strike()
  local x, y = slime:getPosition()
  local heroX, heroY = hero:getPosition()
  stunnedFor, knock = STUN_TIME, { x = x - heroX, y = y - heroY }
end

local function read(_, hit) message = hit.data.text end

local function hush() message = nil end

local function start()
  world = thud.newWorld()
  map = room.add(world)
  grid = map:newGrid { diagonal = true, agent = SLIME_SHAPE, mask = SLIME_MASK }
  local x, y = grid:getCellCenter(13, 13)
  hero = world:add(thud.rect(-6, -6, 12, 12), x, y, { layer = "hero", mask = HERO_MASK, response = "glide", nudge = 5 })
  x, y = grid:getCellCenter(7, 3)
  slime = world:add(SLIME_SHAPE, x, y, { layer = "slime", mask = SLIME_MASK })
  route, hop, hearts, safeFor, hasKey, won, message = nil, nil, 3, 0, false, false, nil
  facing, sword, stunnedFor = -math.pi / 2, nil, 0

  world:on(hero, "sign", { side = "top", enter = read, exit = hush })
  world:on(hero, "door", { enter = tryDoor, exit = hush })
  world:on(hero, "key", { enter = takeKey })
  world:on(hero, "pit", { when = "center", group = true, enter = fall })
  world:on(hero, "ledge", { side = "bottom", group = true, enter = jumpDown })
  world:on(hero, "stairs", { when = "center", enter = function() won = true end })
  world:on("sword", "slime", { enter = strike })
  world:on(hero, "slime", {
    stay = function()
      if safeFor <= 0 and stunnedFor <= 0 then hurt() end
    end,
  })
end

--- Moves a body that far in the direction dx, dy.
---@param body thud.Body
---@param dx number
---@param dy number
---@param distance number
local function advance(body, dx, dy, distance)
  local length = math.sqrt(dx * dx + dy * dy)
  if length > 0 then body:move(dx / length * distance, dy / length * distance) end
end

---@param dt number
local function moveHero(dt)
  if hop then
    hop.time = hop.time + dt
    if hop.time < HOP_TIME then return end
    hero:setPosition(hop.x, hop.y)
    hop = nil
  end
  local dx = (isDown("right") and 1 or 0) - (isDown("left") and 1 or 0)
  local dy = (isDown("down") and 1 or 0) - (isDown("up") and 1 or 0)
  if dx ~= 0 or dy ~= 0 then facing = math.atan2(dy, dx) end
  advance(hero, dx, dy, HERO_SPEED * dt)
end

local function unsheathe()
  sword = world:add(SWORD_SHAPE, 0, 0, { layer = "sword", sensor = true, angle = facing - SWING_ARC / 2 })
  sword:attach(hero, 0, 0)
  swingLeft = SWING_ARC
end

--- Rules see the whole arc of a turn, so the sword strikes at any frame rate. A child cannot turn by itself.
---@param dt number
local function swing(dt)
  if swingLeft <= 0 then
    sword:remove()
    sword = nil
    return
  end
  local da = math.min(SWING_ARC * dt / SWING_TIME, swingLeft)
  swingLeft = swingLeft - da
  sword:detach()
  sword:turn(da)
  sword:attach(hero, 0, 0)
end

---@param dt number
local function chase(dt)
  if stunnedFor > 0 then return advance(slime, knock.x, knock.y, KNOCK_SPEED * (stunnedFor / STUN_TIME) ^ 3 * dt) end
  local x, y = slime:getPosition()
  local heroX, heroY = hero:getPosition()
  route = grid:findRoute(x, y, heroX, heroY, { nearest = true })
  if route and route[3] then advance(slime, route[3] - x, route[4] - y, SLIME_SPEED * dt) end
end

love.load = start

function love.update(dt)
  if won or hearts <= 0 then return end
  dt = math.min(dt, 1 / 30)
  safeFor, stunnedFor = safeFor - dt, stunnedFor - dt
  moveHero(dt)
  if sword then swing(dt) end
  chase(dt)
  world:dispatch()
end

function love.keypressed(key)
  if key == "space" and not sword and not hop then unsheathe() end
  if key == "r" then start() end
  if key == "tab" then showColliders = not showColliders end
  if key == "escape" then love.event.quit() end
end

local function drawSword()
  graphics.push()
  graphics.translate(sword:getPosition())
  local angle = sword:getAngle()
  graphics.setColor(1, 1, 1, 0.25)
  graphics.arc("fill", 0, 0, 23, angle - (SWING_ARC - swingLeft), angle)
  graphics.rotate(angle)
  graphics.setColor(0.95, 0.97, 1)
  graphics.rectangle("fill", SWORD_SHAPE:getBounds())
  graphics.setColor(0.5, 0.3, 0.15)
  graphics.rectangle("fill", 8, -3, 2, 6)
  graphics.pop()
end

local function drawActors()
  local x, y = slime:getPosition()
  graphics.setColor(0.65, 0.2, 0.6, stunnedFor > 0 and 0.5 or 1)
  graphics.circle("fill", x, y, 6)
  if sword then drawSword() end
  x, y = hero:getPosition()
  if hop then
    local share = hop.time / HOP_TIME
    y = y + (hop.y - y) * share - 14 * math.sin(share * math.pi)
  end
  local blinks = safeFor > 0 and safeFor % 0.2 < 0.1
  graphics.setColor(0.1, 0.55, 0.25, blinks and 0.3 or 1)
  graphics.rectangle("fill", x - 6, y - 6, 12, 12, 2)
end

graphics.setNewFont(16)

function love.draw()
  graphics.clear(0.72, 0.63, 0.46)
  graphics.push()
  graphics.translate(0, TOP)
  graphics.scale(ZOOM)
  room.draw(map)
  drawActors()
  if showColliders then draw.love(world, { routes = { route } }) end
  graphics.pop()

  graphics.setColor(0, 0, 0)
  graphics.rectangle("fill", 0, 0, WIDTH, TOP)
  graphics.setColor(1, 1, 1)
  graphics.print(("Hearts %d    %s"):format(math.max(hearts, 0), hasKey and "You have the key" or "No key"), 10, 7)
  graphics.printf("Arrows: walk    Space: sword    R: restart    Tab: colliders", 0, 7, WIDTH - 10, "right")
  local text = won and "You win!" or hearts <= 0 and "Game over" or message or "Get to the stairs"
  graphics.printf(text, 0, 455, WIDTH, "center")
end
