-- For threads.c: makes every call, and returns a hash of the results, which must be the same on every thread.
local Stage = require "robustness.stage"
local calls = require "robustness.calls"

local hash = 0
for _ = 1, 5 do
  for _, call in ipairs(calls.list) do
    local stage = Stage.new()
    local action, arguments = calls.prepare(call, stage)
    for character in (Stage.written(action(calls.spread(arguments))) .. stage:state()):gmatch(".") do
      hash = (hash * 257 + character:byte()) % 4294967291
    end
  end
end
return ("%d calls: %.0f"):format(#calls.list, hash)
