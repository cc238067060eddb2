-- Bodies of many parts that press toward one point, for the specs of wedging and for its guard in steps.
local thud = require "thud"

local diamonds = {}

--- A diamond of 41 blocks of 4, round its middle. It is 36 from tip to tip, and about 28 from side to side.
function diamonds.shape()
  local blocks = {}
  for row = -4, 4 do
    for col = math.abs(row) - 4, 4 - math.abs(row) do
      blocks[#blocks + 1] = thud.rect(col * 4 - 2, row * 4 - 2, 4, 4)
    end
  end
  return thud.compound(blocks)
end

--- Packs a square of bodies for that many frames, setting the angle of each on by `spin` in every one. Returns the
--- least distance that there ever was between two of them.
function diamonds.crowd(shape, side, spin, frames)
  local world, crowd, least = thud.newWorld(), {}, math.huge
  for i = 0, side * side - 1 do
    local col, row = i % side - side / 2, math.floor(i / side) - side / 2
    crowd[i + 1] = world:add(shape, col * 38 + i % 5 * 0.3, row * 38 + i % 3 * 0.4)
  end
  local xs, ys = {}, {}
  for frame = 1, frames do
    for i, body in ipairs(crowd) do
      if spin ~= 0 then body:setAngle(frame * (i % 2 == 0 and spin or -spin)) end
      local x, y = body:getPosition()
      local scale = 1.5 / math.max(math.sqrt(x * x + y * y), 1.5)
      xs[i], ys[i] = body:move(-x * scale, -y * scale)
      for j = 1, i - 1 do
        least = math.min(least, (xs[i] - xs[j]) ^ 2 + (ys[i] - ys[j]) ^ 2)
      end
    end
  end
  return math.sqrt(least)
end

return diamonds
