-- The painter behind `draw.love`. It draws with love.graphics, through whatever transform the game has set.
local Scene = require "thud.draw.scene"
local trapezoidsOf = require "thud.draw.trapezoids"

local DASH_PIXELS, MOST_DASHES = 4, 200

--- The size of what is being drawn to. Canvases that are set together all have the same size.
---@return number width
---@return number height
local function targetSize()
  local target = love.graphics.getCanvas()
  if not target then return love.graphics.getDimensions() end
  if type(target) ~= "table" then return target:getDimensions() end
  -- With a depth or stencil canvas, a layer, a face or a mipmap, LÖVE gives a list of tables that each hold a canvas.
  return target[1][1]:getDimensions(target[1].mipmap)
end

--- The part of the world that the screen or canvas shows, and the size of a pixel in it.
---@return number[] area
---@return number pixel
local function visibleArea()
  local graphics = love.graphics
  local width, height = targetSize()
  local x1, y1 = graphics.inverseTransformPoint(0, 0)
  local x2, y2 = graphics.inverseTransformPoint(width, 0)
  local x3, y3 = graphics.inverseTransformPoint(0, height)
  local x4, y4 = graphics.inverseTransformPoint(width, height)
  local left, top = math.min(x1, x2, x3, x4), math.min(y1, y2, y3, y4)
  local area = { left, top, math.max(x1, x2, x3, x4) - left, math.max(y1, y2, y3, y4) - top }
  return area, math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2) / width
end

---@param pixel number
---@return thud.draw.Painter
local function newPainter(pixel)
  local graphics, painter = love.graphics, { pixel = pixel }
  local originX, originY, color = 0, 0, { 1, 1, 1 }

  local function usePen(stroke)
    graphics.setColor(color[1], color[2], color[3], stroke == "faint" and 0.4 or 1)
    graphics.setLineWidth((stroke == "bold" and 3 or 1) * pixel)
  end

  local function line(x1, y1, x2, y2, stroke)
    local dx, dy = x2 - x1, y2 - y1
    if dx == 0 and dy == 0 then return end
    local dashes = stroke == "dashed" and math.ceil(math.sqrt(dx * dx + dy * dy) / (2 * DASH_PIXELS * pixel)) or 1
    local steps = 2 * math.min(dashes, MOST_DASHES) - 1
    for step = 0, steps - 1, 2 do
      local from, to = step / steps, (step + 1) / steps
      graphics.line(x1 + dx * from, y1 + dy * from, x1 + dx * to, y1 + dy * to)
    end
  end

  function painter.begin() end

  function painter.at(x, y, newColor)
    originX, originY, color = x, y, newColor
  end

  function painter.polygon(points, opacity)
    local placed = {}
    for i = 1, #points, 2 do
      placed[i], placed[i + 1] = originX + points[i], originY + points[i + 1]
    end
    graphics.setColor(color[1], color[2], color[3], opacity)
    graphics.polygon("fill", placed)
  end

  function painter.area(points, opacity)
    for _, trapezoid in ipairs(trapezoidsOf(points)) do
      painter.polygon(trapezoid, opacity)
    end
  end

  function painter.circle(x, y, radius, opacity, stroke)
    x, y = originX + x, originY + y
    graphics.setColor(color[1], color[2], color[3], opacity)
    graphics.circle("fill", x, y, radius, 32)
    usePen(stroke)
    if stroke ~= "dashed" then return graphics.circle("line", x, y, radius, 32) end
    local dashes = math.min(MOST_DASHES, math.ceil(math.pi * radius / (DASH_PIXELS * pixel)))
    for dash = 0, dashes - 1 do
      graphics.arc("line", "open", x, y, radius, 2 * dash * math.pi / dashes, (2 * dash + 1) * math.pi / dashes, 2)
    end
  end

  function painter.edges(edges, stroke)
    usePen(stroke)
    for i = 1, #edges, 4 do
      line(originX + edges[i], originY + edges[i + 1], originX + edges[i + 2], originY + edges[i + 3], stroke)
    end
  end

  return painter
end

---@param world thud.World
---@param request thud.draw.Request
---@param options thud.draw.Options
return function(world, request, options)
  local area, pixel = visibleArea()
  -- Under a scale of zero, nothing shows.
  if pixel ~= pixel or pixel == math.huge then return end
  local scene = Scene.new(world, newPainter(pixel), options.area or area, options.colors)
  love.graphics.push("all")
  -- Rough lines are batched with the fills, into a few draw calls.
  love.graphics.setLineStyle("rough")
  local ok, message = pcall(scene.draw, scene, request)
  love.graphics.pop()
  if not ok then error(message, 0) end
end
