-- The long scene's part for turns, families and platforms that turn.
local thud = require "thud"

local ROWS = { "#..o.#", "##--##" }

local function build(scene)
  local world, turning = scene.world, { cars = {} }
  for i = 1, 5 do
    local response = scene.random:pick { "slide", "slide", "stop" }
    local car = scene:place(scene:shape(8, 20), { layer = "mover", response = response })
    local lamp = scene:place(scene:shape(4, 10), { layer = "lamp", sensor = i % 2 == 0, angle = i })
    lamp:attach(car, scene.random:number(-9, 9), scene.random:number(-9, 9))
    turning.cars[i] = { body = car, lamp = lamp, spin = scene.random:number(-0.3, 0.3) }
  end
  turning.wheel = scene:place(thud.rect(-30.5, -2, 61, 4), { layer = "wall", fixed = true })
  scene:place(thud.capsule(0, -20, 0, 20, 2.5), { layer = "wall" }):attach(turning.wheel, 0.5, 0)
  local tiles = { ["#"] = true, ["-"] = { sides = { "top" } }, o = { sensor = true, layer = "water" } }
  turning.ship = world:addTilemap { x = 200, y = 250, tileSize = 12, rows = ROWS, tiles = tiles, layer = "wall" }
  world:on("lamp", { "wall", "mover" }, { enter = function(_, hit) scene:hit(hit) end })
  return turning
end

return function(scene, frame)
  scene.turning = scene.turning or build(scene)
  local turning = scene.turning
  scene:bodies(select(3, turning.wheel:carry(0, 0, "mover", frame % 50 == 0 and 1.3 or 0.021)) or {})
  scene:bodies(select(3, turning.ship:carry(frame % 200 < 100 and 0.9 or -0.9, 0.01, "mover")) or {})
  for _, car in ipairs(turning.cars) do
    scene.hash:add(car.body:turn(frame % 37 == 0 and 20 * car.spin or car.spin))
    scene:hits(car.body:getHits())
    scene.hash:add(car.body:move(scene.random:number(-6, 6), scene.random:number(-4, 6)))
    scene.hash:add(car.lamp:getAngle(), car.lamp:getPosition())
  end
end
