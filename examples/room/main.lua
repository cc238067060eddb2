-- A top-down room: 45° walls, a sign, pits, a ledge, a locked door, and a slime that chases by path.
local thud = require "thud"
local draw = require "thud.draw"
local room = require "room"
local graphics, isDown = love.graphics, love.keyboard.isDown

local WIDTH, TOP, ZOOM = 800, 32, 2
local HERO_SPEED, SLIME_SPEED, HOP_TIME, SAFE_TIME = 90, 36, 0.35, 1.5
local SLIME_SHAPE = thud.circle(6)
-- The slime goes round pits and oozes over the ledge. The hero's mask leaves pits out, so the hero can fall in.
local SLIME_MASK, HERO_MASK = { "wall", "pit", "sign", "door" }, { except = { "pit", "slime" } }

local world, map, grid, hero, slime, route, hop, hearts, safeFor, hasKey, won, message, showColliders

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

  world:on(hero, "sign", { side = "top", enter = read, exit = hush })
  world:on(hero, "door", { enter = tryDoor, exit = hush })
  world:on(hero, "key", { enter = takeKey })
  world:on(hero, "pit", { when = "center", group = true, enter = fall })
  world:on(hero, "ledge", { side = "bottom", group = true, enter = jumpDown })
  world:on(hero, "stairs", { when = "center", enter = function() won = true end })
  world:on(hero, "slime", {
    stay = function()
      if safeFor <= 0 then hurt() end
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
  advance(hero, dx, dy, HERO_SPEED * dt)
end

---@param dt number
local function chase(dt)
  local x, y = slime:getPosition()
  local heroX, heroY = hero:getPosition()
  route = grid:findRoute(x, y, heroX, heroY, { nearest = true })
  if route and route[3] then advance(slime, route[3] - x, route[4] - y, SLIME_SPEED * dt) end
end

love.load = start

function love.update(dt)
  if won or hearts <= 0 then return end
  dt = math.min(dt, 1 / 30)
  safeFor = safeFor - dt
  moveHero(dt)
  chase(dt)
  world:dispatch()
end

function love.keypressed(key)
  if key == "r" then start() end
  if key == "tab" then showColliders = not showColliders end
  if key == "escape" then love.event.quit() end
end

local function drawActors()
  local x, y = slime:getPosition()
  graphics.setColor(0.65, 0.2, 0.6)
  graphics.circle("fill", x, y, 6)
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
  graphics.printf("Arrows: walk    R: restart    Tab: colliders", 0, 7, WIDTH - 10, "right")
  local text = won and "You win!" or hearts <= 0 and "Game over" or message or "Get to the stairs"
  graphics.printf(text, 0, 455, WIDTH, "center")
end
