-- Four threads require thud at the same moment. The dist step packs this game and runs it with no save directory yet.
local THREADS = 4

local WORKER = [[
  love.thread.getChannel("ready"):push(true)
  love.thread.getChannel("go"):demand()
  local thud = require "thud"
  local world = thud.newWorld()
  world:add(thud.rect(8, 8), 20, 0)
  local body = world:add(thud.rect(8, 8), 0, 0)
  for _ = 1, 1000 do
    body:setPosition(0, 0)
    assert(body:move(50, 0) == 12)
  end
]]

local threads = {}
for i = 1, THREADS do
  threads[i] = love.thread.newThread(WORKER)
  threads[i]:start()
  love.thread.getChannel("ready"):demand()
end
for _ = 1, THREADS do
  love.thread.getChannel("go"):push(true)
end
for _, thread in ipairs(threads) do
  thread:wait()
  assert(not thread:getError(), thread:getError())
end
print("every thread ran")
love.event.quit(0)
