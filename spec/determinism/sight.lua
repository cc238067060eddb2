-- The golden scene's part for sight: what is nearest, outlines, cones and fields of view.

local function addList(hash, list, count)
  hash:add(count)
  for _, value in ipairs(list) do
    hash:add(value)
  end
end

return function(scene, frame)
  local world, hash, random = scene.world, scene.hash, scene.random
  local x, y = scene:point()
  local body, distance, px, py = world:nearest(x, y, frame % 2 == 0 and 60 or nil, frame % 3 == 0 and "mover" or nil)
  hash:add(body and body:getData(), distance, px, py)
  if frame % 10 ~= 0 then return end
  addList(hash, world:visibility(x, y, random:number(20, 300)))
  addList(hash, world:visibilityCone(x, y, 150, random:number(-7, 7), random:number(0.1, 6), "wall"))
  local col, row = scene:cell()
  addList(hash, scene.grid:fieldOfView(col, row, 8.5))
end
