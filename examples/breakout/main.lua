-- Breakout: a round ball that bounces, the window as a wall, and a tile map that loses its tiles.
local thud = require "thud"
local draw = require "thud.draw"
local graphics, isDown = love.graphics, love.keyboard.isDown

local WIDTH, HEIGHT, TOP = 800, 480, 32
local RADIUS, PADDLE_WIDTH, PADDLE_HEIGHT, PADDLE_SPEED = 7, 110, 14, 620
local BRICKS = {
  "rrrrrrrrrrrr",
  "oo.oooooo.oo",
  "yyyyy..yyyyy",
  ".gggggggggg.",
}
local COLORS = { r = { 0.9, 0.33, 0.33 }, o = { 0.95, 0.6, 0.25 }, y = { 0.95, 0.83, 0.3 }, g = { 0.4, 0.78, 0.45 } }

local world, bricks, paddle, ball, vx, vy, speed, served, balls, left, showColliders

---@param angle number from straight up
local function launch(angle)
  vx, vy = speed * math.sin(angle), -speed * math.cos(angle)
end

--- The nearer the paddle's end, the flatter the shot.
local function aim(_, hit) launch((hit.x - paddle:getPosition()) / (PADDLE_WIDTH / 2)) end

local function smash(_, hit)
  world:removeHit(hit)
  left, speed = left - 1, speed + 4
end

local function start()
  world = thud.newWorld()
  -- The bounds end below the window, so a missed ball drops out of sight.
  world:addBounds(0, TOP, WIDTH, 2 * HEIGHT, { layer = "wall" })
  bricks = world:addTilemap {
    x = 40,
    y = 90,
    tileWidth = 60,
    tileHeight = 24,
    layer = "brick",
    rows = BRICKS,
    tiles = { r = true, o = true, y = true, g = true },
  }
  local half = (PADDLE_WIDTH - PADDLE_HEIGHT) / 2
  local bat = thud.capsule(-half, 0, half, 0, PADDLE_HEIGHT / 2)
  paddle = world:add(bat, WIDTH / 2, HEIGHT - 36, { layer = "paddle", mask = "wall" })
  ball = world:add(thud.circle(RADIUS), 0, 0, { layer = "ball", response = "bounce" })
  world:on(ball, "brick", { enter = smash })
  world:on(ball, "paddle", { side = "bottom", enter = aim })
  speed, served, balls, left = 340, false, 3, select(2, table.concat(BRICKS):gsub("%a", ""))
end

---@param dt number
local function moveBall(dt)
  local _, y = ball:move(vx * dt, vy * dt)
  vx, vy = ball:velocityAfter(vx, vy)
  -- A brick's corner can send the ball off flat, which is dull to wait for.
  vy = vy < 0 and math.min(vy, -speed / 3) or math.max(vy, speed / 3)
  world:dispatch()
  if y > HEIGHT + RADIUS then
    served, balls = false, balls - 1
  end
end

love.load = start

function love.update(dt)
  if left == 0 or balls == 0 then return end
  dt = math.min(dt, 1 / 30)
  local direction = (isDown("right") and 1 or 0) - (isDown("left") and 1 or 0)
  local x, y = paddle:move(direction * PADDLE_SPEED * dt, 0)
  if served then
    moveBall(dt)
  else
    ball:setPosition(x, y - PADDLE_HEIGHT / 2 - RADIUS)
    served = isDown("space")
    launch(0.4)
  end
end

function love.keypressed(key)
  if key == "r" then start() end
  if key == "tab" then showColliders = not showColliders end
  if key == "escape" then love.event.quit() end
end

graphics.setNewFont(16)

function love.draw()
  graphics.clear(0.09, 0.1, 0.16)
  local columns, rows = bricks:getSize()
  for row = 1, rows do
    for col = 1, columns do
      local color = COLORS[bricks:get(col, row)]
      if color then
        local x, y, width, height = bricks:getCellBounds(col, row)
        graphics.setColor(color)
        graphics.rectangle("fill", x + 1, y + 1, width - 2, height - 2, 3)
      end
    end
  end
  local x, y, width, height = paddle:getBounds()
  graphics.setColor(0.45, 0.7, 1)
  graphics.rectangle("fill", x, y, width, height, height / 2)
  x, y = ball:getPosition()
  graphics.setColor(1, 1, 1)
  graphics.circle("fill", x, y, RADIUS)
  if showColliders then draw.love(world) end

  graphics.setColor(0, 0, 0)
  graphics.rectangle("fill", 0, 0, WIDTH, TOP)
  graphics.setColor(1, 1, 1)
  graphics.print(("Bricks %d    Balls %d"):format(left, balls), 10, 7)
  graphics.printf("Arrows: move    R: restart    Tab: colliders", 0, 7, WIDTH - 10, "right")
  local message = left == 0 and "You win!" or balls == 0 and "Game over" or not served and "Space serves"
  if message then graphics.printf(message, 0, 290, WIDTH, "center") end
end
