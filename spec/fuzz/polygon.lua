-- Any outline is refused for a true reason, or cut into convex parts that cover just what it does.
local Input = require "fuzz.input"
local core = require "thud.native"
local expect = require "expect"
local thud = require "thud"

local abs, max, sqrt = math.abs, math.max, math.sqrt

local function edge(points, i)
  local j = (i + 1) % #points + 1
  return points[i], points[i + 1], points[j], points[j + 1]
end

local function cross(ax, ay, bx, by, cx, cy) return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax) end

local function areaAndPerimeter(points)
  local area, perimeter = 0, 0
  for i = 1, #points, 2 do
    local ax, ay, bx, by = edge(points, i)
    area = area + cross(points[1], points[2], ax, ay, bx, by) / 2
    perimeter = perimeter + sqrt((bx - ax) ^ 2 + (by - ay) ^ 2)
  end
  return area, perimeter
end

local function distanceToEdge(x, y, ax, ay, bx, by)
  local ex, ey = bx - ax, by - ay
  local squared = ex * ex + ey * ey
  local along = squared > 0 and max(0, math.min(1, ((x - ax) * ex + (y - ay) * ey) / squared)) or 0
  return sqrt((x - ax - along * ex) ^ 2 + (y - ay - along * ey) ^ 2)
end

--- Whether the outline holds the point; nil within `margin` of it.
local function holds(points, x, y, margin)
  local inside = false
  for i = 1, #points, 2 do
    local ax, ay, bx, by = edge(points, i)
    if distanceToEdge(x, y, ax, ay, bx, by) <= margin then return nil end
    if (ay > y) ~= (by > y) and x < ax + (y - ay) / (by - ay) * (bx - ax) then inside = not inside end
  end
  return inside
end

--- Whether every point is clear of every edge but its own two, and no edges cross.
local function isPlainlySimple(points, margin)
  for i = 1, #points, 2 do
    local ax, ay, bx, by = edge(points, i)
    for j = 1, #points, 2 do
      local cx, cy, dx, dy = edge(points, j)
      if j ~= i and j ~= (i + 1) % #points + 1 and distanceToEdge(cx, cy, ax, ay, bx, by) <= margin then
        return false
      end
      local straddled = cross(ax, ay, bx, by, cx, cy) * cross(ax, ay, bx, by, dx, dy) < 0
      if straddled and cross(cx, cy, dx, dy, ax, ay) * cross(cx, cy, dx, dy, bx, by) < 0 then return false end
    end
  end
  return true
end

--- Few random outlines are simple, so crossings are mostly undone by turning the stretch between them round.
local function untangle(corners)
  for _ = 1, 6 do
    local changed = false
    for i = 1, #corners - 2 do
      for j = i + 2, #corners do
        local a, b, c, d = corners[i], corners[i + 1], corners[j], corners[j % #corners + 1]
        if
          cross(a[1], a[2], b[1], b[2], c[1], c[2]) * cross(a[1], a[2], b[1], b[2], d[1], d[2]) < 0
          and cross(c[1], c[2], d[1], d[2], a[1], a[2]) * cross(c[1], c[2], d[1], d[2], b[1], b[2]) < 0
        then
          for k = 1, math.floor((j - i) / 2) do
            corners[i + k], corners[j + 1 - k] = corners[j + 1 - k], corners[i + k]
          end
          changed = true
        end
      end
    end
    if not changed then return end
  end
end

local function readOutline(input)
  local scale, shift = input:pick { 1, 1, 0.1, 1e-3, 1e3, 1e5 }, input:pick { 0, 0, 1000.1, -9e7 }
  local angle, tangled = input:pick { 0, 0, 0.3, math.pi / 4, math.pi / 2 }, input:oneIn(4)
  local corners, points = {}, {}
  while #corners < 3 or (input:more() and #corners < 40) do
    corners[#corners + 1] = { input:number(), input:number() }
  end
  if not tangled then untangle(corners) end
  local cos, sin = scale * math.cos(angle), scale * math.sin(angle)
  for i, corner in ipairs(corners) do
    points[2 * i - 1] = shift + corner[1] * cos - corner[2] * sin
    points[2 * i] = shift + corner[1] * sin + corner[2] * cos
  end
  return points, scale
end

local function checkParts(shape, points, margin)
  local area, perimeter = areaAndPerimeter(points)
  local sum = 0
  for _, part in ipairs(core.describeShape(shape)) do
    local partArea = areaAndPerimeter(part)
    sum = sum + abs(partArea)
    local x, y = 0, 0
    for i = 1, #part, 2 do
      local ax, ay, bx, by = edge(part, i)
      local _, _, cx, cy = edge(part, (i + 1) % #part + 1)
      local dented = cross(ax, ay, bx, by, cx, cy) < 0 and distanceToEdge(bx, by, ax, ay, cx, cy) > margin
      expect.that(not dented or abs(partArea) < margin * perimeter, "a part is not convex at %.17g, %.17g", bx, by)
      x, y = x + 2 * (ax - part[1]) / #part, y + 2 * (ay - part[2]) / #part
    end
    expect.that(holds(points, part[1] + x, part[2] + y, margin) ~= false, "a part lies outside")
  end
  expect.close("the parts' area", abs(area), sum, margin * perimeter)
end

local function checkPoints(shape, points, margin)
  for i = 1, #points, 2 do
    -- Between two corners is where the cuts are.
    for j = i + 4, math.min(i + 8, #points), 2 do
      local x, y = (points[i] + points[j]) / 2, (points[i + 1] + points[j + 1]) / 2
      local inside = holds(points, x, y, margin)
      expect.that(inside == nil or inside == shape:contains(x, y), "contains(%.17g, %.17g) is not %s", x, y, inside)
    end
  end
end

local function check(points, scale)
  local margin = 4e-6 + scale * 1e-9
  local made, shape = pcall(thud.polygon, points)
  if not made then
    expect.that(shape:find("no area") or shape:find("crosses itself"), "%s", shape)
    expect.that(not isPlainlySimple(points, margin), "a simple outline is refused: %s", shape)
    return
  end
  checkParts(shape, points, margin)
  checkPoints(shape, points, margin)
  local turned = shape:translated(-points[1], -points[2]):scaled(-0.5, 0.25):rotated(1)
  local gap = thud.distance(turned, 0, 0, thud.circle(1), 2e7, 0)
  expect.close("its distance once transformed", 2e7, gap, 2 + 100 * scale)
end

return function(bytes)
  local points, scale = readOutline(Input.new(bytes))
  local ok, failure = pcall(check, points, scale)
  if ok then return end
  for i, value in ipairs(points) do
    points[i] = ("%.17g"):format(value)
  end
  error(("%s\nthud.polygon { %s }"):format(failure, table.concat(points, ", ")), 0)
end
