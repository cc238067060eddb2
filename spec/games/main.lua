-- Plays an example game, whose own main.lua has been renamed to game.lua: love FOLDER NAME SCREENSHOT_FOLDER
local ok, failure = xpcall(function()
  local name, screenshots = arg[2], arg[3]
  local driver = require "driver"
  driver.start(("%s/%s"):format(screenshots, name))
  require("plays." .. name)
  driver.checkColliderKey()
end, debug.traceback)

if not ok then io.stderr:write(tostring(failure), "\n") end
os.exit(ok and 0 or 1)
