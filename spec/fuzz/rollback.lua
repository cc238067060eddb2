-- A world that is saved and restored, at times short of memory, stays just like one that never was.
local Input = require "fuzz.input"
local leaks = require "fuzz.leaks"
local replay = require "saving.replay"

return function(bytes)
  replay.run(Input.new(bytes), leaks.starve)
  leaks.check()
end
