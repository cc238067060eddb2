-- A shape as areas to fill and edges to stroke.
local core = require "thud.native"
local outerEdges = require "thud.draw.joints"

---@class thud.draw.Figure
---@field polygons number[][] convex
---@field circles number[][] x, y, radius
---@field outline number[] x1, y1, x2, y2 for each edge, but for those of circles
---@field faces table<string, number[]> the edges by the side that they face

local ARC_STEPS = 32

--- The outline of a convex part, clockwise on screen. A segment has two edges, one for each of its faces.
---@param part table
---@return number[]
local function ringOf(part)
  local radius, count, ring = part.radius or 0, #part, {}
  if radius > 0 and count <= 4 then
    local ends = { { part[count - 1], part[count] }, { part[1], part[2] } }
    local dx, dy = ends[1][1] - part[1], ends[1][2] - part[2]
    local length = math.sqrt(dx * dx + dy * dy)
    dx, dy = length > 0 and dx / length or 1, length > 0 and dy / length or 0
    for half, centre in ipairs(ends) do
      for step = 0, ARC_STEPS / 2 do
        local angle = 2 * math.pi * step / ARC_STEPS + (half - 1.5) * math.pi
        local cos, sin = math.cos(angle), math.sin(angle)
        ring[#ring + 1] = centre[1] + radius * (dx * cos - dy * sin)
        ring[#ring + 1] = centre[2] + radius * (dy * cos + dx * sin)
      end
    end
    return ring
  end
  local area = 0
  for i = 3, count - 2, 2 do
    area = area + (part[i] - part[1]) * (part[i + 3] - part[2]) - (part[i + 2] - part[1]) * (part[i + 1] - part[2])
  end
  for i = 1, count, 2 do
    local from = area < 0 and count - i or i
    ring[i], ring[i + 1] = part[from], part[from + 1]
  end
  return ring
end

---@param list number[]
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
local function addEdge(list, x1, y1, x2, y2)
  local count = #list
  list[count + 1], list[count + 2], list[count + 3], list[count + 4] = x1, y1, x2, y2
end

---@param shape thud.Shape
---@return thud.draw.Figure
local function build(shape)
  local figure = { polygons = {}, circles = {}, outline = {}, faces = { left = {}, right = {}, top = {}, bottom = {} } }
  local parts, rings = core.describeShape(shape), {}
  for i, part in ipairs(parts) do
    rings[i] = ringOf(part)
    if #part == 2 then
      table.insert(figure.circles, { part[1], part[2], part.radius })
    elseif #rings[i] > 4 then
      table.insert(figure.polygons, rings[i])
    end
  end
  for _, edge in ipairs(outerEdges(rings)) do
    local x1, y1, x2, y2 = edge[1], edge[2], edge[3], edge[4]
    local nx, ny = y2 - y1, x1 - x2
    local side = ny < 0 and "top" or "bottom"
    if math.abs(nx) > math.abs(ny) * (1 + 1e-9) then side = nx < 0 and "left" or "right" end
    addEdge(figure.faces[side], x1, y1, x2, y2)
    local isWayBack = #rings[edge.ring] == 4 and edge.at == 3
    if #parts[edge.ring] > 2 and not isWayBack then addEdge(figure.outline, x1, y1, x2, y2) end
  end
  return figure
end

local built = setmetatable({}, { __mode = "k" })

---@param shape thud.Shape
---@return thud.draw.Figure
return function(shape)
  built[shape] = built[shape] or build(shape)
  return built[shape]
end
