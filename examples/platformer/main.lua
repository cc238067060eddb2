-- A platformer from a Tiled map: slopes, jump-through and moving platforms, and coins.
-- level.lua is level.tmx as Tiled exports it, which loads with no XML library. After an edit, export it again:
--   tiled --embed-tilesets --detach-templates --resolve-types-and-properties --export-map lua level.tmx level.lua
local thud = require "thud"
local draw = require "thud.draw"
local tiled = require "thud.tiled"
local scenery = require "scenery"
local graphics, isDown = love.graphics, love.keyboard.isDown

local WIDTH, TOP, ZOOM = 800, 32, 2
local RUN, GRAVITY, JUMP = 120, 900, 300
-- A jump still works this long after running off an edge.
local GRACE = 0.1

local world, level, player, platforms, coinsLeft, vy, airTime, facing, clock, showColliders

local function respawn()
  local place = level:findObject("start")
  player:setPosition(place.x, place.y)
  vy, airTime, facing = 0, 0, 1
end

local function start()
  world = thud.newWorld()
  level = assert(tiled.load(world, "level.lua"))
  world:addBounds(0, -level.height, level.width, 3 * level.height, { layer = "ground" })
  -- Its position is between its feet.
  player = world:add(thud.rect(-5, -14, 10, 14), 0, 0, { layer = "player", stepHeight = 3, snap = 3, nudge = 2 })
  respawn()

  platforms, coinsLeft, clock = {}, #world:getBodies("coin"), 0
  for _, object in ipairs(level.objects) do
    if object.layer == "platform" then table.insert(platforms, object) end
  end
  world:on(player, "coin", {
    enter = function(_, hit)
      world:removeHit(hit)
      coinsLeft = coinsLeft - 1
    end,
  })
end

--- Swings it to and fro, as far and as fast as its properties in the map say.
---@param platform thud.tiled.LevelObject
local function swing(platform)
  local trip, x, y = platform.properties, platform.body:getPosition()
  local share = (1 - math.cos(2 * math.pi * clock / trip.seconds)) / 2
  platform.body:carry(platform.x + share * trip.dx - x, platform.y + share * trip.dy - y, "player")
end

---@param dt number
local function run(dt)
  local direction = (isDown("right") and 1 or 0) - (isDown("left") and 1 or 0)
  if direction ~= 0 then facing = direction end
  -- Letting go of the key cuts a jump short.
  vy = vy + GRAVITY * dt * (vy < 0 and not isDown("space", "up") and 2.5 or 1)
  local _, y = player:walk(direction * RUN * dt, vy * dt)
  vy = select(2, player:velocityAfter(0, vy))
  airTime = player:isBlocked("bottom") and 0 or airTime + dt
  if y > level.height + 32 then respawn() end
end

love.load = start

function love.update(dt)
  if coinsLeft == 0 then return end
  dt = math.min(dt, 1 / 30)
  clock = clock + dt
  for _, platform in ipairs(platforms) do
    swing(platform)
  end
  run(dt)
  world:dispatch()
end

function love.keypressed(key)
  if (key == "space" or key == "up") and airTime < GRACE then
    vy, airTime = -JUMP, GRACE
  end
  if key == "down" then player:dropThrough() end
  if key == "r" then start() end
  if key == "tab" then showColliders = not showColliders end
  if key == "escape" then love.event.quit() end
end

local function drawBodies()
  graphics.setColor(0.45, 0.35, 0.7)
  for _, platform in ipairs(platforms) do
    graphics.rectangle("fill", platform.body:getBounds())
  end
  graphics.setColor(1, 0.75, 0.1)
  for _, coin in ipairs((world:getBodies("coin"))) do
    local x, y = coin:getCenter()
    graphics.circle("fill", x, y, 4)
  end
  local x, y = player:getPosition()
  graphics.setColor(0.88, 0.25, 0.25)
  graphics.rectangle("fill", player:getBounds())
  graphics.setColor(1, 1, 1)
  graphics.rectangle("fill", x + 2 * facing - 1.5, y - 11, 3, 3)
end

graphics.setNewFont(16)

function love.draw()
  graphics.clear(0.62, 0.8, 0.93)
  graphics.push()
  local camera = math.max(0, math.min(ZOOM * player:getPosition() - WIDTH / 2, ZOOM * level.width - WIDTH))
  graphics.translate(-math.floor(camera), 0)
  graphics.scale(ZOOM)
  scenery.draw(level.tilemaps.ground)
  drawBodies()
  if showColliders then draw.love(world) end
  graphics.pop()

  graphics.setColor(0, 0, 0)
  graphics.rectangle("fill", 0, 0, WIDTH, TOP)
  graphics.printf(coinsLeft == 0 and "You win!" or "Collect every coin", 0, TOP + 12, WIDTH, "center")
  graphics.setColor(1, 1, 1)
  graphics.print(("Coins left %d    Time %d"):format(coinsLeft, clock), 10, 7)
  graphics.printf("Arrows: run, jump, drop    R: restart    Tab: colliders", 0, 7, WIDTH - 10, "right")
end
