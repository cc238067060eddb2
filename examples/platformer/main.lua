-- A platformer from a Tiled map: slopes, jump-through and moving platforms, coins, beetles to stomp, and rewind.
-- level.lua is level.tmx as Tiled exports it, which loads with no XML library. After an edit, export it again:
--   tiled --embed-tilesets --detach-templates --resolve-types-and-properties --export-map lua level.tmx level.lua
local thud = require "thud"
local draw = require "thud.draw"
local tiled = require "thud.tiled"
local History = require "history"
local scenery = require "scenery"
local graphics, isDown = love.graphics, love.keyboard.isDown

local WIDTH, HEIGHT, TOP, ZOOM = 800, 480, 32, 2
local RUN, GRAVITY, JUMP, CRAWL, BEETLE_WIDTH = 120, 900, 300, 24, 12
-- The game runs in equal steps, so that it plays the same at any frame rate. After a longer frame, it slows down.
local STEP, LONGEST_FRAME, REWIND_STEPS = 1 / 60, 0.1, 600
-- A jump still works this long after running off an edge.
local GRACE = 0.1

local world, level, player, platforms, history, showColliders
-- What changes in play and is not in the world. Rewinding puts back this table, and each beetle's data.
local state
-- Time and key presses that wait for the next step.
local unspent, wantsJump, wantsDrop
-- Where each body stood before the last step.
local lastX, lastY
local bodies, hits = {}, {}

local function respawn()
  local place = level:findObject("start")
  player:setPosition(place.x, place.y)
  lastX[player], lastY[player] = place.x, place.y
  state.vy, state.airTime, state.facing = 0, 0, 1
end

---@param hit thud.Hit
local function takeCoin(_, hit)
  world:removeHit(hit)
  state.coinsLeft = state.coinsLeft - 1
end

---@param hit thud.Hit
local function meetBeetle(_, hit)
  if hit.side ~= "bottom" then return respawn() end
  world:removeHit(hit)
  state.vy = -JUMP
end

local function start()
  world = thud.newWorld()
  level = assert(tiled.load(world, "level.lua"))
  world:addBounds(0, -level.height, level.width, 3 * level.height, { layer = "ground" })
  -- Its position is between its feet. Beetles do not block it, but rules see them all the same.
  local options = { layer = "player", mask = { except = "beetle" }, stepHeight = 3, snap = 3, nudge = 2 }
  player = world:add(thud.rect(-5, -14, 10, 14), 0, 0, options)
  state = { coinsLeft = #world:getBodies("coin"), clock = 0 }
  platforms, unspent, wantsJump, wantsDrop, lastX, lastY = {}, 0, false, false, {}, {}
  respawn()

  local saved, shell = { state }, thud.rect(-BEETLE_WIDTH / 2, -8, BEETLE_WIDTH, 8)
  for _, object in ipairs(level.objects) do
    if object.layer == "platform" then table.insert(platforms, object) end
    if object.name == "beetle" then
      local data = { heading = 1 }
      world:add(shell, object.x, object.y, { layer = "beetle", mask = "ground", data = data })
      table.insert(saved, data)
    end
  end
  world:on(player, "coin", { enter = takeCoin })
  world:on(player, "beetle", { enter = meetBeetle })
  history = History.new(world, saved, REWIND_STEPS)
end

--- Swings it to and fro, as far and as fast as its properties in the map say.
---@param platform thud.tiled.LevelObject
local function swing(platform)
  local trip, x, y = platform.properties, platform.body:getPosition()
  local share = (1 - math.cos(2 * math.pi * state.clock / trip.seconds)) / 2
  platform.body:carry(platform.x + share * trip.dx - x, platform.y + share * trip.dy - y, "player")
end

--- Walks on, and turns round at a wall, or where one more length would leave it nothing to stand on.
---@param beetle thud.Body
local function crawl(beetle)
  local data = beetle:getData()
  local x, y = beetle:walk(data.heading * CRAWL * STEP, 1)
  x, y = beetle:checkWalk(x, y, data.heading * BEETLE_WIDTH, 0, nil, hits)
  local isNearEdge = select(3, beetle:checkWalk(x, y, 0, 1, nil, hits)) == 0
  if isNearEdge or beetle:isBlocked(data.heading > 0 and "right" or "left") then data.heading = -data.heading end
end

local function run()
  local direction = (isDown("right") and 1 or 0) - (isDown("left") and 1 or 0)
  if direction ~= 0 then state.facing = direction end
  if wantsDrop then player:dropThrough() end
  if wantsJump and state.airTime < GRACE then
    state.vy, state.airTime = -JUMP, GRACE
  end
  -- Letting go of the key cuts a jump short.
  local vy = state.vy + GRAVITY * STEP * (state.vy < 0 and not isDown("space", "up") and 2.5 or 1)
  local _, y = player:walk(direction * RUN * STEP, vy * STEP)
  state.vy = select(2, player:velocityAfter(0, vy))
  state.airTime = player:isBlocked("bottom") and 0 or state.airTime + STEP
  if y > level.height + 32 then respawn() end
end

local function step()
  for _, body in ipairs((world:getBodies(nil, bodies))) do
    lastX[body], lastY[body] = body:getPosition()
  end
  if isDown("z") then return history:rewind() end
  if state.coinsLeft == 0 then return end
  history:save()
  state.clock = state.clock + STEP
  for _, platform in ipairs(platforms) do
    swing(platform)
  end
  for _, beetle in ipairs((world:getBodies("beetle", bodies))) do
    crawl(beetle)
  end
  run()
  world:dispatch()
end

love.load = start

function love.update(dt)
  unspent = unspent + math.min(dt, LONGEST_FRAME)
  while unspent >= STEP do
    step()
    unspent, wantsJump, wantsDrop = unspent - STEP, false, false
  end
end

function love.keypressed(key)
  if key == "space" or key == "up" then wantsJump = true end
  if key == "down" then wantsDrop = true end
  if key == "r" then start() end
  if key == "tab" then showColliders = not showColliders end
  if key == "escape" then love.event.quit() end
end

--- A frame falls between two steps, so a body is drawn part of the way from its last place to its present one.
---@param body thud.Body
---@return number x
---@return number y
local function placeToDraw(body)
  local share, x, y = 1 - unspent / STEP, body:getPosition()
  return x + ((lastX[body] or x) - x) * share, y + ((lastY[body] or y) - y) * share
end

graphics.setNewFont(16)

function love.draw()
  graphics.clear(0.62, 0.8, 0.93)
  graphics.push()
  local camera = math.max(0, math.min(ZOOM * placeToDraw(player) - WIDTH / 2, ZOOM * level.width - WIDTH))
  graphics.translate(-math.floor(camera), 0)
  graphics.scale(ZOOM)
  scenery.draw(level.tilemaps.ground)
  for _, body in ipairs((world:getBodies({ except = "ground" }, bodies))) do
    local facing = body == player and state.facing or body:getLayer() == "beetle" and body:getData().heading or 1
    scenery.drawBody(body, facing, placeToDraw(body))
  end
  if showColliders then draw.love(world) end
  graphics.pop()

  if isDown("z") then
    graphics.setColor(0.45, 0.3, 0.1, 0.3)
    graphics.rectangle("fill", 0, 0, WIDTH, HEIGHT)
  end
  graphics.setColor(0, 0, 0)
  graphics.rectangle("fill", 0, 0, WIDTH, TOP)
  local text = isDown("z") and "Rewinding" or state.coinsLeft == 0 and "You win!" or "Collect every coin"
  graphics.printf(text, 0, TOP + 12, WIDTH, "center")
  graphics.setColor(1, 1, 1)
  graphics.print(("Coins left %d    Time %d"):format(state.coinsLeft, state.clock), 10, 7)
  graphics.printf("Arrows: run, jump, drop    Z: rewind    R: restart    Tab: colliders", 0, 7, WIDTH - 10, "right")
end
