-- Puts a screenshot of each game into one picture: love FOLDER SCREENSHOT_FOLDER PICTURE
local ROWS = { { "survivors", "platformer" }, { "room", "breakout", "sokoban" } }
local WIDTH, ASPECT, GAP = 1208, 480 / 800, 4

function love.errorhandler(message)
  io.stderr:write(message, "\n")
  os.exit(1)
end

local function readScreenshot(name)
  local file = assert(io.open(("%s/%s.png"):format(arg[2], name), "rb"))
  local image = love.graphics.newImage(love.filesystem.newFileData(file:read("*a"), "screenshot.png"))
  file:close()
  return image
end

-- The screenshots of a row share its width.
local places, top = {}, 0
for _, names in ipairs(ROWS) do
  local width = (WIDTH + GAP) / #names - GAP
  for i, name in ipairs(names) do
    table.insert(places, { image = readScreenshot(name), x = (i - 1) * (width + GAP), y = top, width = width })
  end
  top = top + math.floor(width * ASPECT) + GAP
end

local canvas = love.graphics.newCanvas(WIDTH, top - GAP)
canvas:renderTo(function()
  for _, place in ipairs(places) do
    love.graphics.draw(place.image, place.x, place.y, 0, place.width / place.image:getWidth())
  end
end)

local file = assert(io.open(arg[3], "wb"))
file:write(canvas:newImageData():encode("png"):getString())
file:close()
os.exit(0)
