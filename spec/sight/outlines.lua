-- Measures the outlines that world:visibility gives.
local outlines = {}

--- Positive for an outline that runs clockwise on screen.
function outlines.area(points)
  local sum = 0
  for i = 3, #points - 2, 2 do
    local ax, ay = points[i] - points[1], points[i + 1] - points[2]
    sum = sum + ax * (points[i + 3] - points[2]) - ay * (points[i + 2] - points[1])
  end
  return sum / 2
end

--- Whether the outline holds a point, and how far that is from it.
function outlines.locate(points, x, y)
  local inside, least = false, math.huge
  for i = 1, #points, 2 do
    local j = (i + 1) % #points + 1
    local ax, ay, bx, by = points[i] - x, points[i + 1] - y, points[j] - x, points[j + 1] - y
    local dx, dy = bx - ax, by - ay
    if (ay > 0) ~= (by > 0) and ax - ay * dx / dy > 0 then inside = not inside end
    local share = math.max(0, math.min(1, -(ax * dx + ay * dy) / (dx * dx + dy * dy)))
    least = math.min(least, (ax + dx * share) ^ 2 + (ay + dy * share) ^ 2)
  end
  return inside, math.sqrt(least)
end

--- The points as sorted text, such as "0,0 16,0", which shows any rounding.
function outlines.corners(points)
  local texts = {}
  for i = 1, #points, 2 do
    texts[#texts + 1] = ("%.17g,%.17g"):format(points[i], points[i + 1])
  end
  table.sort(texts)
  return table.concat(texts, " ")
end

return outlines
