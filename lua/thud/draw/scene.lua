-- Decides what is drawn for a world. A painter decides how.
local core = require "thud.native"
local figureOf = require "thud.draw.figure"

---@alias thud.draw.Color number[] red, green and blue from 0 to 1
---@alias thud.draw.Stroke "plain"|"dashed"|"faint"|"bold"

--- Its coordinates are from the last `at`.
---@class thud.draw.Painter
---@field pixel number the size of a pixel in the world
---@field begin fun(body: thud.Body?) what follows belongs to this body
---@field at fun(x: number, y: number, color: thud.draw.Color)
---@field polygon fun(points: number[], opacity: number) fills a convex one
---@field area fun(points: number[], opacity: number) fills any polygon
---@field circle fun(x: number, y: number, radius: number, opacity: number, stroke: thud.draw.Stroke)
---@field edges fun(edges: number[], stroke: thud.draw.Stroke) x1, y1, x2, y2 for each

---@class thud.draw.Scene
---@field painter thud.draw.Painter
---@field area number[] x, y, width, height
---@field colors table<string, thud.draw.Color>
---@field assigned table<string, thud.draw.Color>
---@field layers string[] those that were drawn, in order
---@field seen table<string|integer, boolean>
local Scene = {}
Scene.__index = Scene

-- stylua: ignore
local PALETTE = {
  { 0.35, 0.62, 1.00 }, { 1.00, 0.62, 0.20 }, { 0.35, 0.80, 0.42 }, { 0.80, 0.52, 1.00 }, { 0.25, 0.82, 0.85 },
  { 1.00, 0.50, 0.72 }, { 0.75, 0.80, 0.30 }, { 0.78, 0.60, 0.45 }, { 0.62, 0.68, 0.78 }, { 0.55, 0.50, 0.95 },
}
local HIT_COLOR, PATH_COLOR, LIGHT_COLOR = { 1, 0.25, 0.25 }, { 1, 0.88, 0.25 }, { 1, 0.95, 0.75 }
local SHOT_COLOR = { 1, 0.4, 0.85 }
local DIRECTIONS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }
local SOLID_OPACITY, PALE_OPACITY = 0.4, 0.14
-- A tile this many cells outside the area is still drawn, since its shape may reach into it.
local REACH = 8

-- A layer keeps its colour from frame to frame, whichever bodies come and go.
local assignedByWorld = setmetatable({}, { __mode = "k" })

---@param world thud.World
---@param painter thud.draw.Painter
---@param area number[]
---@param colors table<string, thud.draw.Color>?
---@return thud.draw.Scene
function Scene.new(world, painter, area, colors)
  assignedByWorld[world] = assignedByWorld[world] or {}
  local scene =
    { painter = painter, area = area, colors = colors or {}, assigned = assignedByWorld[world], layers = {}, seen = {} }
  return setmetatable(scene, Scene)
end

---@param layer string
---@return thud.draw.Color
function Scene:colorOf(layer)
  local assigned = self.assigned
  if not self.seen[layer] then
    self.seen[layer], self.layers[#self.layers + 1] = true, layer
  end
  if not assigned[layer] then
    local count = 0
    for _ in pairs(assigned) do
      count = count + 1
    end
    assigned[layer] = PALETTE[count % #PALETTE + 1]
  end
  return self.colors[layer] or assigned[layer]
end

---@param x number
---@param y number
---@param width number
---@param height number
---@return number[]
local function corners(x, y, width, height) return { x, y, x + width, y, x + width, y + height, x, y + height } end

--- An arrow from x, y, as edges.
---@param x number
---@param y number
---@param dx number
---@param dy number
---@return number[]
local function arrow(x, y, dx, dy)
  local tipX, tipY, backX, backY = x + dx, y + dy, x + dx * 0.6, y + dy * 0.6
  -- stylua: ignore
  return {
    x, y, tipX, tipY,
    backX - dy * 0.35, backY + dx * 0.35, tipX, tipY,
    backX + dy * 0.35, backY - dx * 0.35, tipX, tipY,
  }
end

---@param look table what the core says of a body or a tile
---@return boolean
local function isOneWay(look) return look.sides ~= nil and #look.sides < 4 end

--- A line has both of its faces in one place, so a tick points to the side that blocks.
---@param edges number[]
function Scene:markFaces(edges)
  local painter, ticks = self.painter, {}
  for i = 1, #edges, 4 do
    local nx, ny = edges[i + 3] - edges[i + 1], edges[i] - edges[i + 2]
    local length = math.sqrt(nx * nx + ny * ny)
    if length > 8 * painter.pixel then
      local x, y, scale = (edges[i] + edges[i + 2]) / 2, (edges[i + 1] + edges[i + 3]) / 2, 5 * painter.pixel / length
      local count = #ticks
      ticks[count + 1], ticks[count + 2], ticks[count + 3], ticks[count + 4] = x, y, x + nx * scale, y + ny * scale
    end
  end
  painter.edges(edges, "bold")
  painter.edges(ticks, "plain")
end

---@param look table
---@param x number
---@param y number
function Scene:drawShape(look, x, y)
  local painter, figure = self.painter, figureOf(look.shape)
  local opacity = (look.sensor or isOneWay(look)) and PALE_OPACITY or SOLID_OPACITY
  local stroke = look.sensor and "dashed" or isOneWay(look) and "faint" or "plain"
  painter.at(x, y, self:colorOf(look.layer))
  for _, points in ipairs(figure.polygons) do
    painter.polygon(points, opacity)
  end
  for _, circle in ipairs(figure.circles) do
    painter.circle(circle[1], circle[2], circle[3], opacity, stroke)
  end
  painter.edges(figure.outline, stroke)
  if isOneWay(look) then
    for _, side in ipairs(look.sides) do
      self:markFaces(figure.faces[side])
    end
  end
  if look.ledge then
    local left, top, width, height = look.shape:getBounds()
    local length, direction = math.max(0.6 * math.min(width, height), 6 * painter.pixel), DIRECTIONS[look.ledge]
    local dx, dy = direction[1] * length, direction[2] * length
    painter.edges(arrow(left + (width - dx) / 2, top + (height - dy) / 2, dx, dy), "plain")
  end
end

--- A band round a box, for what is solid outside it.
---@param look table
---@param x number
---@param y number
---@param width number
---@param height number
function Scene:drawSurround(look, x, y, width, height)
  local painter, band = self.painter, 8 * self.painter.pixel
  local opacity = look.sensor and PALE_OPACITY or SOLID_OPACITY
  painter.at(x, y, self:colorOf(look.layer))
  painter.polygon(corners(-band, -band, width + 2 * band, band), opacity)
  painter.polygon(corners(-band, height, width + 2 * band, band), opacity)
  painter.polygon(corners(-band, 0, band, height), opacity)
  painter.polygon(corners(width, 0, band, height), opacity)
  local edges = { 0, 0, width, 0, width, 0, width, height, width, height, 0, height, 0, height, 0, 0 }
  painter.edges(edges, look.sensor and "dashed" or "plain")
end

--- Gives what a cell looks like. Plain full cells of one layer share a look, marked `merges`.
---@param map thud.Tilemap
---@param grid table what the core says of the map
---@return fun(col: integer, row: integer): table|false
local function lookFinder(map, grid)
  local byId, merged = {}, {}
  return function(col, row)
    local id = map:get(col, row)
    if not id then return false end
    if byId[id] ~= nil then return byId[id] end
    local look = core.describeTile(map, col, row) or false
    if look and look.shape:getType() == "rect" and not (isOneWay(look) or look.ledge) then
      local x, y, width, height = look.shape:getBounds()
      if x == 0 and y == 0 and width == grid.tileWidth and height == grid.tileHeight then
        local key = tostring(look.sensor) .. look.layer
        merged[key], look.merges = merged[key] or look, true
        look = merged[key]
      end
    end
    byId[id] = look
    return look
  end
end

--- Fills a run of alike cells at once, and strokes only where they end, so that a wall is drawn as one area.
---@param grid table
---@param rows table[] the looks of the row above, of this row and of the one below, by column
---@param first integer
---@param last integer
---@param y number
function Scene:drawRun(grid, rows, first, last, y)
  local look, width, height = rows[2][first], grid.tileWidth, grid.tileHeight
  local right = (last - first + 1) * width
  local edges = { 0, 0, 0, height, right, 0, right, height }
  for side = 0, 1 do
    local beside = rows[1 + 2 * side]
    for col = first, last do
      if beside[col] ~= look then
        local count = #edges
        if col == first or beside[col - 1] == look then
          edges[count + 1], edges[count + 2], count = (col - first) * width, side * height, count + 4
        end
        edges[count - 1], edges[count] = (col - first + 1) * width, side * height
      end
    end
  end
  self.painter.at(grid.x + (first - 1) * width, y, self:colorOf(look.layer))
  self.painter.polygon(corners(0, 0, right, height), look.sensor and PALE_OPACITY or SOLID_OPACITY)
  self.painter.edges(edges, look.sensor and "dashed" or "plain")
end

---@param map thud.Tilemap
---@param grid table
function Scene:drawTilemap(map, grid)
  local area, width, height, lookAt = self.area, grid.tileWidth, grid.tileHeight, lookFinder(map, grid)
  local firstCol = math.max(1, math.floor((area[1] - grid.x) / width) + 1 - REACH)
  local lastCol = math.min(grid.columns, math.ceil((area[1] + area[3] - grid.x) / width) + REACH)
  local firstRow = math.max(1, math.floor((area[2] - grid.y) / height) + 1 - REACH)
  local lastRow = math.min(grid.rows, math.ceil((area[2] + area[4] - grid.y) / height) + REACH)
  local function looksOf(row)
    local looks = {}
    for col = firstCol, row <= lastRow and lastCol or 0 do
      looks[col] = lookAt(col, row)
    end
    return looks
  end
  local rows = { {}, {}, looksOf(firstRow) }
  for row = firstRow, lastRow do
    rows[1], rows[2], rows[3] = rows[2], rows[3], looksOf(row + 1)
    local looks, y, runStart = rows[2], grid.y + (row - 1) * height, firstCol
    for col = firstCol, lastCol do
      local look = looks[col]
      if look ~= looks[col - 1] then runStart = col end
      if look and not look.merges then
        self:drawShape(look, grid.x + (col - 1) * width, y)
      elseif look and look ~= looks[col + 1] then
        self:drawRun(grid, rows, runStart, col, y)
      end
    end
  end
  if grid.outside then self:drawSurround(grid, grid.x, grid.y, grid.columns * width, grid.rows * height) end
end

---@param body thud.Body
function Scene:drawBody(body)
  local look, area = core.describeBody(body), self.area
  self.painter.begin(body)
  if look.columns then
    return self:drawTilemap(body --[[@as thud.Tilemap]], look)
  end
  local x, y, width, height = body:getBounds()
  if look.bounds then return self:drawSurround(look, x, y, width, height) end
  local isInView = x <= area[1] + area[3] and x + width >= area[1] and y <= area[2] + area[4] and y + height >= area[2]
  if isInView then self:drawShape(look, look.x, look.y) end
end

--- A dot at each contact of a body's last move, and an arrow along its normal.
---@param body thud.Body
function Scene:drawHits(body)
  local painter = self.painter
  if not body:getHit(1) then return end
  for _, hit in ipairs((body:getHits())) do
    painter.at(hit.px or hit.x, hit.py or hit.y, HIT_COLOR)
    painter.circle(0, 0, 2 * painter.pixel, 1, "plain")
    painter.edges(arrow(0, 0, hit.nx * 14 * painter.pixel, hit.ny * 14 * painter.pixel), "plain")
  end
end

---@param points number[] x1, y1, x2, y2, ...
---@param closed boolean whether the last joins the first
---@return number[] edges
local function edgesThrough(points, closed)
  local edges = {}
  for i = 1, closed and #points or #points - 2, 2 do
    local count, following = #edges, (i + 1) % #points + 1
    edges[count + 1], edges[count + 2] = points[i], points[i + 1]
    edges[count + 3], edges[count + 4] = points[following], points[following + 1]
  end
  return edges
end

---@param points number[] an outline
function Scene:drawLight(points)
  if #points < 6 then return end
  self.painter.at(0, 0, LIGHT_COLOR)
  self.painter.area(points, PALE_OPACITY)
  self.painter.edges(edgesThrough(points, true), "faint")
end

---@param points number[] x1, y1, x2, y2, ...
function Scene:drawRoute(points)
  local painter = self.painter
  painter.at(0, 0, PATH_COLOR)
  painter.edges(edgesThrough(points, false), "bold")
  for i = 1, #points, 2 do
    painter.circle(points[i], points[i + 1], (i == #points - 1 and 4 or 2) * painter.pixel, 1, "plain")
  end
end

--- Each shot at its size, but at least as a dot, with a short tail that shows where it comes from.
---@param shots number[] x, y, vx, vy and radius for each
function Scene:drawShots(shots)
  local painter, dot, tails = self.painter, 1.5 * self.painter.pixel, {}
  local square = corners(-dot, -dot, 2 * dot, 2 * dot)
  for i = 1, #shots, 5 do
    local x, y, vx, vy, radius = shots[i], shots[i + 1], shots[i + 2], shots[i + 3], shots[i + 4]
    painter.at(x, y, SHOT_COLOR)
    if radius > dot then
      painter.circle(0, 0, radius, SOLID_OPACITY, "plain")
    else
      painter.polygon(square, 1)
    end
    local speed, count = math.sqrt(vx * vx + vy * vy), #tails
    if speed > 0 then
      local time = (radius + 8 * painter.pixel) / speed
      tails[count + 1], tails[count + 2], tails[count + 3], tails[count + 4] = x, y, x - vx * time, y - vy * time
    end
  end
  painter.at(0, 0, SHOT_COLOR)
  painter.edges(tails, "faint")
end

---@param request thud.draw.Request
function Scene:draw(request)
  for _, points in ipairs(request.lights) do
    self:drawLight(points)
  end
  for _, body in ipairs(request.bodies) do
    self:drawBody(body)
  end
  self.painter.begin(nil)
  local area = self.area
  self:drawShots(request.shotsIn(area[1], area[2], area[1] + area[3], area[2] + area[4]))
  for _, points in ipairs(request.routes) do
    self:drawRoute(points)
  end
  for _, body in ipairs(request.hits and request.bodies or {}) do
    self:drawHits(body)
  end
end

return Scene
