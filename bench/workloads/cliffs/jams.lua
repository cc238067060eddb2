-- A body that can get nowhere should cost little more than one that can.
local crowds = require "scenes.crowds"
local newRandom = require "scenes.random"
local thud = require "thud"
local worlds = require "scenes.worlds"

local RADIUS, SPACING, SPEED = 8, 20, 2

--- A square of circles that all head for its middle.
---@param side integer
---@param response string
---@return bench.Start
local function crowding(side, response)
  return function()
    local world, ball, between, crowd = thud.newWorld(), thud.circle(RADIUS), newRandom(7), {}
    for i = 0, side * side - 1 do
      local col, row = i % side - side / 2, math.floor(i / side) - side / 2
      local x, y = col * SPACING + between(0, 2), row * SPACING + between(0, 2)
      crowd[i + 1] = world:add(ball, x, y, { response = response })
    end
    return function()
      local hits = 0
      for _, body in ipairs(crowd) do
        hits = hits + crowds.headForMiddle(body, SPEED)
      end
      return hits
    end
  end
end

--- A car of 40 by 18 that drives up and down a street 32 wide, and steers into the kerb.
---@param bench bench.Bench
---@param angle number
---@return bench.Start
local function driving(bench, angle)
  return function()
    local block, street = ("#"):rep(40), ("."):rep(40)
    local world = worlds.tilemap { block, block, block, street, street, block, block, block }
    local car, moves = world:add(thud.rect(-20, -9, 40, 18), 100, 64, { angle = angle }), bench:size(100, 5)
    return function()
      local travelled = 0
      for sense = 1, -1, -2 do
        for _ = 1, moves do
          local from = car:getPosition()
          travelled = travelled + math.abs(car:move(1.3 * sense, 0.5) - from)
        end
      end
      return travelled
    end
  end
end

---@param bench bench.Bench
return function(bench)
  for _, crowd in ipairs { { name = "cliffs.crowd", side = 7, target = 20 }, { name = "cliffs.throng", side = 10 } } do
    local side = bench:size(crowd.side, 3)
    bench:time {
      name = crowd.name,
      work = ('%d circles with `"push"` that crowd toward one point'):format(crowd.side * crowd.side),
      warmup = 40,
      frames = 40,
      target = crowd.target,
      thud = crowding(side, "push"),
      twin = { name = 'the same with `"slide"`', start = crowding(side, "slide"), otherWork = true },
    }
  end
  bench:time {
    name = "cliffs.wedged",
    work = "200 moves of a 40×18 rect at 0.9 rad, wedged in a street of tiles 32 wide",
    warmup = 2,
    frames = 10,
    target = 50,
    thud = driving(bench, 0.9),
    twin = { name = "at 0.2 rad, which fits", start = driving(bench, 0.2), otherWork = true },
  }
end
