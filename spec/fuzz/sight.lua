-- What must hold of sight in any world.
local core = require "thud.native"
local expect = require "expect"
local thud = require "thud"

local sight = {}

-- Far from the origin, a position is only this exact.
local ROUNDING = 1e-5

--- No body is nearer than the one that is found, and the point is as far as it says.
function sight.nearest(world, x, y, mask)
  local found, distance, px, py = world:nearest(x, y, nil, mask)
  if found then expect.close("the way to the point", distance, math.sqrt((px - x) ^ 2 + (py - y) ^ 2), ROUNDING) end
  for i, body in ipairs((world:getBodies(mask))) do
    local seen = core.describeBody(body)
    if seen.shape and not seen.bounds then
      local own = thud.distance(thud.circle(1e-12), x, y, seen.shape, seen.x, seen.y)
      expect.that(found and distance <= math.max(own, 0) + ROUNDING, "body %d is nearer", i)
    end
  end
end

--- An outline is a clockwise polygon within its radius, or empty.
function sight.outline(world, x, y, size, mask, angle, turn)
  local radius = math.min(math.abs(size) + 1e-9, 2e8)
  local points, count
  if angle then
    points, count = world:visibilityCone(x, y, radius, angle, math.abs(math.fmod(turn, 2 * math.pi)), mask)
    expect.that(count == 0 or (points[1] == x and points[2] == y), "a cone begins away from its eye")
  else
    points, count = world:visibility(x, y, radius, mask)
  end
  expect.that(#points == 2 * count and (count == 0 or count >= 3), "an outline of %d points", count)
  for i = 1, #points, 2 do
    local j = (i + 1) % #points + 1
    local ax, ay, bx, by = points[i] - x, points[i + 1] - y, points[j] - x, points[j + 1] - y
    local a, b = math.sqrt(ax * ax + ay * ay), math.sqrt(bx * bx + by * by)
    expect.that(a <= radius + ROUNDING, "a point lies %g past the rim", a - radius)
    expect.that(ax * by - ay * bx >= -ROUNDING * (a + b), "the outline turns back")
  end
end

local function sees(grid, col, row, otherCol, otherRow)
  local cells = grid:fieldOfView(col, row, 9)
  for i = 1, #cells, 2 do
    if cells[i] == otherCol and cells[i + 1] == otherRow then return true end
  end
  return false
end

--- Two open cells see each other, or neither does.
function sight.fieldOfView(grid, col1, row1, col2, row2)
  local there, back = sees(grid, col1, row1, col2, row2), sees(grid, col2, row2, col1, row1)
  expect.that(there == back or not (grid:isOpen(col1, row1) and grid:isOpen(col2, row2)), "sight is one-sided")
end

return sight
