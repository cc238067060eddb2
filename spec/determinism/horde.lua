-- The horde's part of the long scene: mixed chasers follow a target through offset doors, and a pile is separated.
local thud = require "thud"

local SHAPES = { thud.circle(4.3), thud.circle(2.1), thud.rect(7.7, 6.1), thud.capsule(0, 0, 3.3, 1.2, 2.9) }

return function(hash, random)
  local world = thud.newWorld()
  for _, wall in ipairs { { 70.3, 0, 41.7 }, { 70.3, 63.1, 97 }, { 131.9, 0, 100.2 }, { 131.9, 121.4, 39 } } do
    world:add(thud.rect(5.5, wall[3]), wall[1], wall[2], { layer = "wall", fixed = true })
  end
  world:add(thud.rect(22, 9), 100, 60, { layer = "wall", fixed = true, angle = 0.7 })
  world:add(thud.circle(17), 30, 110, { layer = "mud", sensor = true, cost = 2.5 })
  local grid = world:newGrid { cellSize = 15.7, columns = 13, rows = 10, agent = thud.circle(5) }
  local field, mobs = grid:newFlowField(1, 1), {}
  world:on("mob", "mud", { enter = function(body, hit) hash:add(body:getData(), hit.x, hit.y) end })
  for i = 1, 40 do
    local options = { layer = "mob", data = i, pace = random:number(0.5, 2), weight = random:pick { 1, 1, 3.5 } }
    mobs[i] = world:add(random:pick(SHAPES), 20.5, 30.5, options)
  end
  hash:add(world:separate("mob"))
  for frame = 1, 200 do
    local x, y = random:number(0, 204), random:number(0, 156)
    if frame % 50 == 1 then field:setTarget(random:number(140, 204), y) end
    hash:add(world:chase("mob", field, frame % 20 == 0 and 6.1 or 1.3))
    world:dispatch()
    hash:add(field:direction(x, y))
    hash:add(mobs[frame % #mobs + 1]:getPosition())
    if frame % 10 == 0 then hash:add(select(2, grid:findRoute(x, y, field:getTarget()))) end
  end
end
