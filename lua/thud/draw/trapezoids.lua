-- Cuts a polygon into trapezoids, for LÖVE, which fills only convex ones. love.math.triangulate will not do: it raises
-- for an outline that touches itself, as that of an eye between two corners does.

--- Where an edge is at that height.
---@param edge number[] x1, y1, x2, y2
---@param y number
---@return number
local function xAt(edge, y) return edge[1] + (edge[3] - edge[1]) * (y - edge[2]) / (edge[4] - edge[2]) end

---@param a number[] x at the top of a band, and at its bottom
---@param b number[]
---@return boolean
local function isLeftOf(a, b) return a[1] + a[2] < b[1] + b[2] end

--- Between the heights of two points, the edges run straight across, and every second gap between them is inside.
---@param points number[] x1, y1, x2, y2, ...
---@return number[][] trapezoids four points each
return function(points)
  local edges, heights, trapezoids = {}, {}, {}
  for i = 1, #points, 2 do
    local following = (i + 1) % #points + 1
    edges[#edges + 1] = { points[i], points[i + 1], points[following], points[following + 1] }
    heights[#heights + 1] = points[i + 1]
  end
  table.sort(heights)
  for band = 2, #heights do
    local top, bottom, sides = heights[band - 1], heights[band], {}
    for _, edge in ipairs(top < bottom and edges or {}) do
      if (edge[2] <= top) ~= (edge[4] <= top) then sides[#sides + 1] = { xAt(edge, top), xAt(edge, bottom) } end
    end
    table.sort(sides, isLeftOf)
    for i = 2, #sides, 2 do
      local left, right = sides[i - 1], sides[i]
      trapezoids[#trapezoids + 1] = { left[1], top, right[1], top, right[2], bottom, left[2], bottom }
    end
  end
  return trapezoids
end
