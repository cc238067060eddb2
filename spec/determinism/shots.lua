-- The long scene's shots: points that stop, and round ones that fall, bounce and pierce.
return function(scene, frame)
  scene.shots = scene.shots
    or {
      scene.world:newShots(),
      scene.world:newShots {
        radius = 1.5,
        response = "bounce",
        responses = { mover = "cross" },
        bounciness = 0.7,
        ay = 90,
      },
    }
  for kind, shots in ipairs(scene.shots) do
    -- A burst is enough shots for them to lay a grid.
    for _ = 1, kind == 1 and frame % 40 == 0 and 160 or frame % 2 do
      local x, y = scene:point()
      shots:add(x, y, scene.random:number(-300, 300), scene.random:number(-300, 300), 0.3)
    end
    shots:update(1 / 60)
    scene:hits(shots:getHits())
    scene.hash:add(shots:getCount(), shots:get(1))
  end
end
