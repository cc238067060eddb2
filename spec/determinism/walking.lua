-- The golden scene's part for walking: a body that keeps to any surface it meets, and questions about its ground.
local thud = require "thud"

return function(scene, frame)
  local hash, random = scene.hash, scene.random
  if frame % 100 == 1 then
    if scene.climber then scene.climber:remove() end
    local shape = random:pick { thud.circle(4), thud.rect(7, 9), thud.capsule(0, 0, 0, 5, 3) }
    local x, y = scene:point()
    scene.climber = scene.world:add(shape, x, y, { mask = "wall", stepHeight = 3, snap = 3, maxSlope = 1.2, data = 0 })
    scene.climber:setUp(random:number(-1, 1), random:number(-1, 1))
  end
  local body = scene.climber
  local ground, _, nx, ny = body:getGround()
  if ground then body:setUp(nx, ny) end
  local upX, upY = body:getUp()
  hash:add(upX, upY, body:walk(-2 * upY - upX, 2 * upX - upY))
  hash:add(body:isBlocked("bottom"), body:isBlocked("right"), body:velocityAfter(3, 4))
  local x, y = scene:point()
  local endX, endY, count = body:checkWalk(x, y, random:number(-40, 40), random:number(-40, 40))
  hash:add(endX, endY, count)
end
