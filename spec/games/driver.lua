-- Stands in for the player and the clock. It gives a game keys and frames, and sees its screen and its world.
local thud = require "thud"

local FRAME, PATIENCE = 1 / 60, 10

local driver = {}
local held, texts, world, screenshotPrefix = {}, {}, nil, nil

---@param prefix string of the screenshots' paths
function driver.start(prefix)
  screenshotPrefix = prefix
  function love.keyboard.isDown(key, otherKey) return held[key] or held[otherKey] or false end
  for _, name in ipairs { "print", "printf" } do
    local show = love.graphics[name]
    love.graphics[name] = function(text, ...)
      table.insert(texts, text)
      return show(text, ...)
    end
  end
  local newWorld = thud.newWorld
  function thud.newWorld()
    world = newWorld()
    return world
  end
  require "game"
  love.load()
end

--- Holds these keys down, and lets go of all others.
function driver.hold(...)
  local before = held
  held = {}
  for _, key in ipairs { ... } do
    held[key] = true
    if not before[key] then love.keypressed(key) end
  end
end

function driver.tap(key) love.keypressed(key) end

function driver.frame(seconds) love.update(seconds or FRAME) end

function driver.wait(seconds)
  for _ = 1, seconds / FRAME do
    driver.frame()
  end
end

--- Runs frames until `isDone`, which may also steer, returns true.
function driver.await(what, isDone, seconds)
  for _ = 1, (seconds or PATIENCE) / FRAME do
    if isDone() then return end
    driver.frame()
  end
  driver.screenshot("failure")
  error("gave up waiting for " .. what, 2)
end

--- The bodies of a layer in the game's newest world.
function driver.bodies(layer) return (world:getBodies(layer)) end

function driver.world() return world end

local canvas = love.graphics.newCanvas()

local function render()
  texts = {}
  love.graphics.origin()
  canvas:renderTo(love.draw)
  return canvas
end

function driver.text()
  render()
  return table.concat(texts, " | ") .. " |"
end

function driver.shows(text) return driver.text():find(text, 1, true) ~= nil end

function driver.expect(text)
  if driver.shows(text) then return end
  driver.screenshot("failure")
  error(("the screen should show '%s', but has '%s'"):format(text, driver.text()), 2)
end

function driver.screenshot(name)
  local file = assert(io.open(screenshotPrefix .. (name and "-" .. name or "") .. ".png", "wb"))
  file:write(render():newImageData():encode("png"):getString())
  file:close()
end

function driver.checkColliderKey()
  local function pixels() return render():newImageData():getString() end
  local plain = pixels()
  driver.tap("tab")
  assert(pixels() ~= plain, "Tab should show the colliders")
  driver.screenshot("colliders")
  driver.tap("tab")
  assert(pixels() == plain, "a second Tab should hide the colliders")
end

return driver
