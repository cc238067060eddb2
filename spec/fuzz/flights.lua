-- What must hold after any update of shots.
local expect = require "expect"

local flights = {}

function flights.update(shots, dt)
  local before = shots:getCount()
  local count = shots:update(dt)
  local hits, listed = shots:getHits()
  expect.that(count == listed, "update counted %d hits, and getHits %d", count, listed)
  local hasStopped = false
  for _, hit in ipairs(hits) do
    expect.wellFormed(hit)
    hasStopped = hasStopped or hit.response == "stop"
  end
  expect.that(shots:getCount() <= before - (hasStopped and 1 or 0), "a shot that was stopped is still there")
  for i = 1, shots:getCount() do
    local x, y, vx, vy = shots:get(i)
    expect.that(math.abs(x) <= 1e8 and math.abs(y) <= 1e8, "shot %d is at %g, %g", i, x, y)
    expect.that(math.abs(vx) + math.abs(vy) < math.huge, "shot %d flies at %g, %g", i, vx, vy)
  end
end

return flights
