-- Takes out of the edges of a shape's parts the stretches along which two parts lie flush: those are inside the shape.

--- x1, y1, x2, y2.
---@class thud.draw.Edge
---@field [integer] number
---@field ring integer which outline it is from
---@field at integer where it starts in that outline
---@field line number its line's distance from a fixed point, by which edges that may lie flush sort together
---@field length number
---@field joints number[][] from and to, as distances along it

local FLUSH, SAME_LINE = 1e-6, 1e-4
-- Off every round number, so that few lines share a distance from it.
local FIXED_X, FIXED_Y = -3.1416, -7.3891

---@param rings number[][]
---@return thud.draw.Edge[]
local function edgesOf(rings)
  local edges = {}
  for index, ring in ipairs(rings) do
    for at = 1, #ring, 2 do
      local after = at + 2 > #ring and 1 or at + 2
      local x1, y1, x2, y2 = ring[at], ring[at + 1], ring[after], ring[after + 1]
      local length = math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
      if length > FLUSH then
        local line = math.abs((x1 - FIXED_X) * (y2 - y1) - (y1 - FIXED_Y) * (x2 - x1)) / length
        edges[#edges + 1] = { x1, y1, x2, y2, ring = index, at = at, line = line, length = length, joints = {} }
      end
    end
  end
  return edges
end

--- How far along an edge a point is, if it is on the edge's line.
---@param edge thud.draw.Edge
---@param x number
---@param y number
---@return number?
local function distanceAlong(edge, x, y)
  local dx, dy = (edge[3] - edge[1]) / edge.length, (edge[4] - edge[2]) / edge.length
  x, y = x - edge[1], y - edge[2]
  return math.abs(x * dy - y * dx) <= FLUSH and x * dx + y * dy or nil
end

--- Notes the stretch of `edge` along which `other` runs the opposite way.
---@param edge thud.draw.Edge
---@param other thud.draw.Edge
local function noteJoint(edge, other)
  local from = distanceAlong(edge, other[3], other[4])
  local to = from and from < edge.length and distanceAlong(edge, other[1], other[2])
  if to and to > from and to > 0 then table.insert(edge.joints, { from, to }) end
end

--- Adds what is left of an edge between its joints.
---@param list thud.draw.Edge[]
---@param edge thud.draw.Edge
local function addRemains(list, edge)
  local function pointAt(distance)
    local share = distance / edge.length
    return edge[1] * (1 - share) + edge[3] * share, edge[2] * (1 - share) + edge[4] * share
  end
  table.insert(edge.joints, { edge.length, edge.length })
  table.sort(edge.joints, function(a, b) return a[1] < b[1] end)
  local done = 0
  for _, joint in ipairs(edge.joints) do
    if joint[1] - done > FLUSH then
      local piece = { ring = edge.ring, at = edge.at }
      piece[1], piece[2] = pointAt(done)
      piece[3], piece[4] = pointAt(joint[1])
      list[#list + 1] = piece
    end
    done = math.max(done, joint[2])
  end
end

---@param rings number[][] clockwise; one of two points is a segment, which has no joints
---@return thud.draw.Edge[] edges in the order of the rings
return function(rings)
  local edges, byLine, outer = edgesOf(rings), {}, {}
  for _, edge in ipairs(edges) do
    if #rings[edge.ring] > 4 then byLine[#byLine + 1] = edge end
  end
  table.sort(byLine, function(a, b) return a.line < b.line end)
  for i, edge in ipairs(byLine) do
    for j = i + 1, #byLine do
      if byLine[j].line > edge.line + SAME_LINE then break end
      noteJoint(edge, byLine[j])
      noteJoint(byLine[j], edge)
    end
  end
  for _, edge in ipairs(edges) do
    addRemains(outer, edge)
  end
  return outer
end
