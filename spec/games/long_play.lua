-- Presses keys at random in an example game, and writes where all its bodies are and the checksum, one line for each
-- frame. It knows nothing of the level. It stands in for main.lua, which has been renamed to game.lua:
--   love FOLDER on|off FILE
local FRAMES, FRAMES_PER_GAME = 10000, 2500
local KEYS = {
  {},
  { "left" },
  { "right" },
  { "right" },
  { "space" },
  { "down" },
  { "space", "left" },
  { "space", "right" },
  { "space", "right" },
  { "z" },
}

local function play(isCompiled, path)
  local traces = 0
  jit.attach(function(event) traces = traces + (event == "stop" and 1 or 0) end, "trace")
  if not isCompiled then jit.off() end
  local driver = require "driver"
  local isDirect = debug.getinfo(require("thud.core").methods.Body.walk, "S").what == "Lua"
  assert(isDirect == isCompiled, "the direct calls should be on just when the compiler is")

  math.randomseed(1)
  love.math.setRandomSeed(1)
  local hands = love.math.newRandomGenerator(1)
  driver.start(path)
  local file, changes, lastLine = assert(io.open(path, "w")), 0, nil
  for frame = 1, FRAMES do
    if frame % FRAMES_PER_GAME == 0 then driver.tap("r") end
    if hands:random(15) == 1 then driver.hold(unpack(KEYS[hands:random(#KEYS)])) end
    driver.frame()
    local places = {}
    for i, body in ipairs(driver.bodies()) do
      places[i] = ("%a %a %a"):format(body:getAngle(), body:getPosition())
    end
    local line = table.concat(places, ", ")
    file:write(line, ", ", driver.world():checksum(), "\n")
    changes, lastLine = changes + (line ~= lastLine and 1 or 0), line
  end
  file:close()
  assert(changes > FRAMES / 2, "the game mostly stood still")
  assert((traces > 0) == isCompiled, traces .. " traces were compiled")
end

local ok, failure = xpcall(play, debug.traceback, arg[2] == "on", arg[3])
if not ok then io.stderr:write(tostring(failure), "\n") end
os.exit(ok and 0 or 1)
