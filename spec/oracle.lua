-- Slow geometry to check the core against, by projections and point-to-edge distances.
--
-- A piece is a convex list of points `{ x, y }` with a `radius`. A figure is a list of pieces, which may overlap.

local oracle = {}

--- A gap below this is certainly an overlap, and one above CLEAR certainly is not. Between them, rounding decides.
oracle.SUNK, oracle.CLEAR = -1.05e-6, -0.95e-6

local function distanceToEdge(x, y, from, to)
  local ex, ey, px, py = to[1] - from[1], to[2] - from[2], x - from[1], y - from[2]
  local squared = ex * ex + ey * ey
  local along = squared > 0 and math.max(0, math.min(1, (px * ex + py * ey) / squared)) or 0
  return math.sqrt((px - along * ex) ^ 2 + (py - along * ey) ^ 2)
end

local function cornersToEdges(corners, x, y, edges)
  local least = math.huge
  for _, corner in ipairs(corners) do
    for i, from in ipairs(edges) do
      least = math.min(least, distanceToEdge(corner[1] + x, corner[2] + y, from, edges[i % #edges + 1]))
    end
  end
  return least
end

local function project(piece, ux, uy)
  local low, high = math.huge, -math.huge
  for _, point in ipairs(piece) do
    local along = point[1] * ux + point[2] * uy
    if along < low then low = along end
    if along > high then high = along end
  end
  return low, high
end

local function shadowOverlap(a, x, y, b, ux, uy)
  local lowA, highA = project(a, ux, uy)
  local lowB, highB = project(b, ux, uy)
  local shift = x * ux + y * uy
  return math.min(highA + shift - lowB, highB - lowA - shift)
end

-- The least overlap of the two shadows, across and along each edge of `a`.
local function leastShadowOverlap(a, x, y, b)
  local least = math.huge
  for i, from in ipairs(a) do
    local to = a[i % #a + 1]
    local ex, ey = to[1] - from[1], to[2] - from[2]
    local length = math.sqrt(ex * ex + ey * ey)
    if length > 0 then
      ex, ey = ex / length, ey / length
      least = math.min(least, shadowOverlap(a, x, y, b, ey, -ex), shadowOverlap(a, x, y, b, ex, ey))
    end
  end
  return least
end

local function pieceGap(a, x, y, b)
  local radii = a.radius + b.radius
  local depth = math.min(leastShadowOverlap(a, x, y, b), leastShadowOverlap(b, -x, -y, a))
  if depth > 0 and depth < math.huge then return -depth - radii end
  return math.min(cornersToEdges(a, x, y, b), cornersToEdges(b, -x, -y, a)) - radii
end

--- The distance between two placed figures; if they overlap, minus the depth of the deepest two pieces.
--- Pieces farther apart than `within` may be passed over, which is much quicker.
function oracle.gap(a, ax, ay, b, bx, by, within)
  local x, y, least = ax - bx, ay - by, within or math.huge
  for _, p in ipairs(a) do
    for _, q in ipairs(b) do
      local apart = -math.min(shadowOverlap(p, x, y, q, 1, 0), shadowOverlap(p, x, y, q, 0, 1)) - p.radius - q.radius
      if apart < least then least = math.min(least, pieceGap(p, x, y, q)) end
    end
  end
  return least
end

local function hull(points)
  table.sort(points, function(p, q) return p[1] < q[1] or (p[1] == q[1] and p[2] < q[2]) end)
  local result = {}
  for _, pass in ipairs { { 1, #points, 1 }, { #points, 1, -1 } } do
    local floor = #result
    for i = pass[1], pass[2], pass[3] do
      local r = points[i]
      while #result >= floor + 2 do
        local p, q = result[#result - 1], result[#result]
        if (q[1] - p[1]) * (r[2] - p[2]) - (q[2] - p[2]) * (r[1] - p[1]) > 0 then break end
        result[#result] = nil
      end
      result[#result + 1] = r
    end
    result[#result] = nil
  end
  return result
end

--- All that a figure covers while it moves by dx, dy.
function oracle.swept(figure, dx, dy)
  local result = {}
  for i, piece in ipairs(figure) do
    local points = {}
    for _, point in ipairs(piece) do
      points[#points + 1] = point
      points[#points + 1] = { point[1] + dx, point[2] + dy }
    end
    result[i] = hull(points)
    result[i].radius = piece.radius
  end
  return result
end

--- A figure with each point passed through `transform(x, y)`.
function oracle.mapped(figure, transform)
  local result = {}
  for i, piece in ipairs(figure) do
    result[i] = { radius = piece.radius }
    for j, point in ipairs(piece) do
      result[i][j] = { transform(point[1], point[2]) }
    end
  end
  return result
end

--- x, y, w, h of the box round a figure.
function oracle.bounds(figure)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, piece in ipairs(figure) do
    local lowX, highX = project(piece, 1, 0)
    local lowY, highY = project(piece, 0, 1)
    left, right = math.min(left, lowX - piece.radius), math.max(right, highX + piece.radius)
    top, bottom = math.min(top, lowY - piece.radius), math.max(bottom, highY + piece.radius)
  end
  return left, top, right - left, bottom - top
end

oracle.point = { { { 0, 0 }, radius = 0 } }

--- The side that goes with a normal.
function oracle.side(nx, ny)
  if math.abs(nx) > math.abs(ny) + 1e-9 then return nx > 0 and "left" or "right" end
  return ny > 0 and "top" or "bottom"
end

return oracle
