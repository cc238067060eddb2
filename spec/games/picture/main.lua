-- Puts a screenshot of each game, at half size, into one picture: love FOLDER SCREENSHOT_FOLDER PICTURE
local NAMES, WIDTH, HEIGHT, GAP = { "platformer", "room", "breakout", "sokoban" }, 400, 240, 4

function love.errorhandler(message)
  io.stderr:write(message, "\n")
  os.exit(1)
end

local canvas = love.graphics.newCanvas(2 * WIDTH + GAP, 2 * HEIGHT + GAP)
canvas:renderTo(function()
  for i, name in ipairs(NAMES) do
    local file = assert(io.open(("%s/%s.png"):format(arg[2], name), "rb"))
    local image = love.graphics.newImage(love.filesystem.newFileData(file:read("*a"), "screenshot.png"))
    file:close()
    local x, y = (i - 1) % 2 * (WIDTH + GAP), math.floor((i - 1) / 2) * (HEIGHT + GAP)
    love.graphics.draw(image, x, y, 0, WIDTH / image:getWidth())
  end
end)

local file = assert(io.open(arg[3], "wb"))
file:write(canvas:newImageData():encode("png"):getString())
file:close()
os.exit(0)
