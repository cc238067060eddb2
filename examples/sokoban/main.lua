-- Sokoban: a walker that steps from cell to cell, pushes crates, and bumps into whatever will not give way.
local thud = require "thud"
local draw = require "thud.draw"
local graphics = love.graphics

local WIDTH, HEIGHT, TOP, CELL, STEP_TIME = 800, 480, 32, 56, 0.14
local DIRECTIONS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }
-- # wall, @ keeper, $ crate, . goal
local LEVELS = {
  {
    "#######",
    "#     #",
    "#@$  .#",
    "# $ #.#",
    "#     #",
    "#######",
  },
  {
    "#########",
    "#   #   #",
    "# $   $ #",
    "##.#@#. #",
    "#   $  ##",
    "#  .#   #",
    "#########",
  },
  {
    "##########",
    "#   ##   #",
    "# $    $ #",
    "# #.##.# #",
    "# $.  .$ #",
    "#   #@   #",
    "##########",
  },
}

local level, world, map, keeper, crates, steps, nextStep, showColliders

---@param number integer
local function start(number)
  local rows = LEVELS[number]
  level, crates, steps, nextStep = number, {}, 0, nil
  world = thud.newWorld()
  map = world:addTilemap {
    x = (WIDTH - #rows[1] * CELL) / 2,
    y = (HEIGHT + TOP - #rows * CELL) / 2,
    tileSize = CELL,
    layer = "wall",
    rows = rows,
    tiles = { ["#"] = true, ["."] = { sensor = true, layer = "goal" } },
  }
  local grid, box = map:newGrid(), thud.rect(CELL, CELL)
  local function newWalker(col, row, options)
    local x, y = map:getCellBounds(col, row)
    return grid:newWalker(world:add(box, x, y, options), { duration = STEP_TIME })
  end
  for row, line in ipairs(rows) do
    -- Only the keeper pushes, so two crates in a row do not move.
    for col in line:gmatch("()@") do
      keeper = newWalker(col, row, { layer = "keeper", responses = { crate = "push" } })
    end
    for col in line:gmatch("()%$") do
      table.insert(crates, newWalker(col, row, { layer = "crate" }))
    end
  end
end

---@param crate thud.Walker
local function isHome(crate) return map:get(crate:getCell()) == "." end

local function cratesLeft()
  local count = 0
  for _, crate in ipairs(crates) do
    if not isHome(crate) then count = count + 1 end
  end
  return count
end

function love.load() start(1) end

function love.update(dt)
  keeper:update(dt)
  for _, crate in ipairs(crates) do
    crate:update(dt)
  end
  if nextStep and cratesLeft() > 0 then
    local result = keeper:step(nextStep)
    if result == "moved" or result == "pushed" then steps = steps + 1 end
    -- A key that comes during a step waits for its end.
    if result ~= "busy" then nextStep = nil end
  end
end

function love.keypressed(key)
  if DIRECTIONS[key] then nextStep = key end
  if key == "space" and cratesLeft() == 0 then start(level % #LEVELS + 1) end
  if key == "r" then start(level) end
  if key == "tab" then showColliders = not showColliders end
  if key == "escape" then love.event.quit() end
end

local function drawMap()
  local columns, rows = map:getSize()
  for row = 1, rows do
    for col = 1, columns do
      local tile, x, y = map:get(col, row), map:getCellBounds(col, row)
      graphics.setColor(tile == "#" and { 0.38, 0.4, 0.52 } or { 0.19, 0.18, 0.23 })
      graphics.rectangle("fill", x + 1, y + 1, CELL - 2, CELL - 2, 4)
      graphics.setColor(0.4, 0.78, 0.45)
      if tile == "." then graphics.circle("fill", x + CELL / 2, y + CELL / 2, 9) end
    end
  end
end

local function drawWalkers()
  for _, crate in ipairs(crates) do
    local x, y = crate:getDrawPosition()
    graphics.setColor(isHome(crate) and { 0.4, 0.78, 0.45 } or { 0.85, 0.6, 0.3 })
    graphics.rectangle("fill", x + 4, y + 4, CELL - 8, CELL - 8, 4)
    graphics.setColor(0, 0, 0, 0.2)
    graphics.rectangle("fill", x + 12, y + 12, CELL - 24, CELL - 24)
  end
  local x, y = keeper:getDrawPosition()
  local dx, dy = unpack(DIRECTIONS[keeper:getFacing()])
  x, y = x + CELL / 2, y + CELL / 2
  graphics.setColor(0.45, 0.7, 1)
  graphics.circle("fill", x, y, 22)
  graphics.setColor(0.1, 0.1, 0.2)
  graphics.circle("fill", x + 10 * dx + 7 * dy, y + 10 * dy + 7 * dx, 4)
  graphics.circle("fill", x + 10 * dx - 7 * dy, y + 10 * dy - 7 * dx, 4)
end

graphics.setNewFont(16)

function love.draw()
  graphics.clear(0.12, 0.11, 0.15)
  drawMap()
  drawWalkers()
  if showColliders then draw.love(world) end

  graphics.setColor(0, 0, 0)
  graphics.rectangle("fill", 0, 0, WIDTH, TOP)
  graphics.setColor(1, 1, 1)
  graphics.print(("Level %d of %d    Crates left %d    Steps %d"):format(level, #LEVELS, cratesLeft(), steps), 10, 7)
  graphics.printf("Arrows: step    R: restart    Tab: colliders", 0, 7, WIDTH - 10, "right")
  local solved = level == #LEVELS and "You win!" or "Solved. Space goes on"
  graphics.printf(cratesLeft() == 0 and solved or "Push each crate onto a green spot", 0, HEIGHT - 24, WIDTH, "center")
end
