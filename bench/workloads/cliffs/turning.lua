-- Bodies of many parts that are pressed together should cost little more for turning as well.
local crowds = require "scenes.crowds"
local newRandom = require "scenes.random"
local thud = require "thud"

local BLOCK, SPEED, SPIN = 4, 1.5, 0.03

--- A diamond of 41 blocks, round its middle.
---@return thud.Shape
local function diamond()
  local blocks = {}
  for row = -4, 4 do
    for col = math.abs(row) - 4, 4 - math.abs(row) do
      blocks[#blocks + 1] = thud.rect((col - 0.5) * BLOCK, (row - 0.5) * BLOCK, BLOCK, BLOCK)
    end
  end
  return thud.compound(blocks)
end

--- Every body heads for the middle of the crowd.
---@param bench bench.Bench
---@param turn? fun(body: thud.Body, da: number)
---@return bench.Start
local function crowding(bench, turn)
  return function()
    local world, shape, between, side, crowd = thud.newWorld(), diamond(), newRandom(4), bench:size(10, 3), {}
    for i = 0, side * side - 1 do
      local x, y = (i % side - side / 2) * 44 + between(0, 4), (math.floor(i / side) - side / 2) * 44 + between(0, 4)
      crowd[i + 1] = world:add(shape, x, y)
    end
    return function()
      local count = 0
      for i, body in ipairs(crowd) do
        if turn then turn(body, i % 2 == 0 and SPIN or -SPIN) end
        count = count + crowds.headForMiddle(body, SPEED)
      end
      return count
    end
  end
end

---@param bench bench.Bench
return function(bench)
  local ways = {
    { "turning", "turn", function(body, da) body:turn(da) end },
    { "setAngle", "have their angles set", function(body, da) body:setAngle(body:getAngle() + da) end },
  }
  for _, way in ipairs(ways) do
    bench:time {
      name = "cliffs." .. way[1],
      work = "100 bodies of 41 rects each that crowd together and " .. way[2],
      warmup = 80,
      frames = 10,
      target = 10,
      thud = crowding(bench, way[3]),
      twin = { name = "the same, not turning", start = crowding(bench), otherWork = true },
    }
  end
end
