-- The scene's rollbacks: it goes down a path that it then takes back, and hashes the checksums on the way.
local thud = require "thud"

local function stray(scene)
  local world, random, hash = scene.world, scene.random, scene.hash
  for _, body in ipairs((world:getBodies("mover"))) do
    if not body:isRemoved() and not body:getParent() then
      hash:add(body:move(random:number(-20, 20), random:number(-20, 20)))
      if random:chance(0.1) then body:remove() end
    end
  end
  local x, y = scene:point()
  world:add(thud.circle(9), x, y, { layer = "stray", responses = { mover = "push", wall = "bounce" } }):move(30, 7)
  local col, row = scene:cell()
  scene.map:set(col, row, "an id of its own")
  hash:add((scene.walker:step("down")))
  world:dispatch()
end

return function(scene, frame)
  local world = scene.world
  if frame % 5 == 0 then scene.hash:add(world:checksum()) end
  if frame % 40 ~= 0 then return end
  local checksum = world:checksum()
  scene.snapshot = world:save(scene.snapshot)
  stray(scene)
  scene.hash:add(world:checksum())
  world:restore(scene.snapshot)
  assert(world:checksum() == checksum, "the restore did not bring the checksum back")
end
