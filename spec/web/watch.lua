-- Added to an example in the browser. It prints what the test cannot see from outside: the keys that arrive, the time
-- that has been played, and the text on the screen.
local LONGEST_FRAME = 1 / 30

local texts, shown, clock = {}, nil, 0

for _, name in ipairs { "print", "printf" } do
  local show = love.graphics[name]
  love.graphics[name] = function(text, ...)
    table.insert(texts, tostring(text))
    return show(text, ...)
  end
end

local keypressed = love.handlers.keypressed
function love.handlers.keypressed(key, ...)
  print("key " .. key)
  return keypressed(key, ...)
end

local present = love.graphics.present
function love.graphics.present()
  local text = table.concat(texts, " | ") .. " |"
  if text ~= shown then print("screen " .. text) end
  -- Games slow down rather than take longer frames than this.
  texts, shown, clock = {}, text, clock + math.min(love.timer.getDelta(), LONGEST_FRAME)
  print("clock " .. clock)
  return present()
end
