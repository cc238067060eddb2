-- Paints a world as SVG text.
local Scene = require "thud.draw.scene"
local core = require "thud.native"
local text = require "thud.draw.text"

---@class thud.draw.SvgOptions: thud.draw.Options
---@field scale number? pixels to a unit of the world; by default the picture is 800 to 4,000 pixels long
---@field background thud.draw.Color|false|nil
---@field legend boolean? false leaves out the list of layers
---@field title string?

local BACKGROUND = { 0.09, 0.1, 0.12 }
local MARGIN, LEGEND_ROW, CHARACTER_WIDTH = 12, 20, 8
-- A shot this far from all else, and farther than all that is wide, is left out of the picture.
local STRAY_SHOT = 1000
local STROKES =
  { plain = "", dashed = ' stroke-dasharray="4 3"', faint = ' stroke-opacity="0.4"', bold = ' stroke-width="3"' }

--- With a decimal point in any locale.
---@param value number
---@return string
local function number(value) return (("%.2f"):format(value):gsub(",", "."):gsub("%.?0+$", ""):gsub("^%-0$", "0")) end

---@param color thud.draw.Color
---@return string
local function hex(color)
  local function level(i) return math.floor(color[i] * 255 + 0.5) end
  return ("#%02x%02x%02x"):format(level(1), level(2), level(3))
end

--- Takes in a map's tiles, whose shapes may reach out of it.
---@param map thud.Tilemap
---@param grid table what the core says of the map
---@param include fun(x: number, y: number, width: number, height: number)
local function includeTiles(map, grid, include)
  local overhangs = {}
  ---@type fun(col: integer, row: integer): number[]|false
  local function overhangAt(col, row)
    local look = core.describeTile(map, col, row)
    if not look then return false end
    local x, y, width, height = look.shape:getBounds()
    local isWithin = x >= 0 and y >= 0 and x + width <= grid.tileWidth and y + height <= grid.tileHeight
    return not isWithin and { x, y, width, height }
  end
  for row = 1, grid.rows do
    for col = 1, grid.columns do
      local id = map:get(col, row)
      if id and overhangs[id] == nil then overhangs[id] = overhangAt(col, row) end
      local box = id and overhangs[id]
      if box then
        local left, top = map:getCellBounds(col, row)
        include(left + box[1], top + box[2], box[3], box[4])
      end
    end
  end
end

--- The box round all that will be drawn.
---@param request thud.draw.Request
---@return number[]
local function areaOf(request)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  local function include(x, y, width, height)
    left, top, right, bottom =
      math.min(left, x), math.min(top, y), math.max(right, x + width), math.max(bottom, y + height)
  end
  for _, body in ipairs(request.bodies) do
    local look = core.describeBody(body)
    include(body:getBounds())
    if look.columns then
      includeTiles(body --[[@as thud.Tilemap]], look, include)
    end
  end
  for _, lists in ipairs { request.routes, request.lights } do
    for _, points in ipairs(lists) do
      for i = 1, #points, 2 do
        include(points[i], points[i + 1], 0, 0)
      end
    end
  end
  -- One shot that has missed and flown on must not shrink all else to nothing.
  local reach = left > right and 1e9 or math.max(right - left, bottom - top, STRAY_SHOT)
  local shots = left > right and request.shotsIn(-reach, -reach, reach, reach)
    or request.shotsIn(left - reach, top - reach, right + reach, bottom + reach)
  for i = 1, #shots, 5 do
    include(shots[i] - shots[i + 4], shots[i + 1] - shots[i + 4], 2 * shots[i + 4], 2 * shots[i + 4])
  end
  if left > right then return { 0, 0, 100, 100 } end
  return { left, top, math.max(right - left, 1), math.max(bottom - top, 1) }
end

--- What a viewer shows when the pointer rests on a body.
---@param body thud.Body
---@return string
local function caption(body)
  local words, data = { body:getLayer() }, body:getData()
  for _, key in ipairs(type(data) == "table" and { "class", "name" } or {}) do
    local word = rawget(data, key)
    if type(word) == "string" and word ~= "" and word ~= words[#words] then words[#words + 1] = word end
  end
  return text.xml(table.concat(words, ": "))
end

--- Writes pixels, not world units, so that strokes keep their width at any scale and far places their precision.
---@param lines string[]
---@param area number[]
---@param scale number
---@param margin number
---@return thud.draw.Painter
local function newPainter(lines, area, scale, margin)
  local painter = { pixel = 1 / scale }
  local originX, originY, color = 0, 0, ""
  local waiting, isOpen = nil, false

  local function toX(x) return number((originX + x - area[1]) * scale + margin) end
  local function toY(y) return number((originY + y - area[2]) * scale + margin) end
  local function write(format, ...)
    if waiting then
      lines[#lines + 1], waiting, isOpen = ("<g><title>%s</title>"):format(caption(waiting)), nil, true
    end
    lines[#lines + 1] = format:format(...)
  end

  function painter.begin(body)
    if isOpen then lines[#lines + 1] = "</g>" end
    waiting, isOpen = body, false
  end

  function painter.at(x, y, newColor)
    originX, originY, color = x, y, hex(newColor)
  end

  function painter.polygon(points, opacity)
    local corners = {}
    for i = 1, #points, 2 do
      corners[#corners + 1] = toX(points[i]) .. "," .. toY(points[i + 1])
    end
    local format = '<polygon points="%s" fill="%s" fill-opacity="%s" shape-rendering="crispEdges"/>'
    write(format, table.concat(corners, " "), color, number(opacity))
  end

  painter.area = painter.polygon

  function painter.circle(x, y, radius, opacity, stroke)
    local format = '<circle cx="%s" cy="%s" r="%s" fill="%s" fill-opacity="%s" stroke="%s"%s/>'
    write(format, toX(x), toY(y), number(radius * scale), color, number(opacity), color, STROKES[stroke])
  end

  function painter.edges(edges, stroke)
    local steps, last = {}, nil
    for i = 1, #edges, 4 do
      local from, to = toX(edges[i]) .. "," .. toY(edges[i + 1]), toX(edges[i + 2]) .. "," .. toY(edges[i + 3])
      steps[#steps + 1], last = (from ~= last and "M" .. from or "") .. "L" .. to, to
    end
    if last then write('<path d="%s" fill="none" stroke="%s"%s/>', table.concat(steps), color, STROKES[stroke]) end
  end

  return painter
end

--- Lists the layers below the picture.
---@param lines string[]
---@param scene thud.draw.Scene
---@param width number
---@param top number
---@return number bottom
local function writeLegend(lines, scene, width, top)
  local x, y = MARGIN, top
  for _, layer in ipairs(scene.layers) do
    local color, length = hex(scene:colorOf(layer)), 32 + CHARACTER_WIDTH * text.length(text.printable(layer))
    if x > MARGIN and x + length > width then
      x, y = MARGIN, y + LEGEND_ROW
    end
    local entry = '<rect x="%s" y="%s" width="12" height="12" fill="%s"/>'
      .. '<text x="%s" y="%s" fill="%s" font-family="monospace" font-size="13">%s</text>'
    lines[#lines + 1] =
      entry:format(number(x), number(y + 4), color, number(x + 17), number(y + 15), color, text.xml(layer))
    x = x + length
  end
  return #scene.layers > 0 and y + LEGEND_ROW + 4 or top
end

---@param world thud.World
---@param request thud.draw.Request
---@param options thud.draw.SvgOptions
---@return string
return function(world, request, options)
  local area, margin = options.area or areaOf(request), options.area and 0 or MARGIN
  local length = math.max(area[3], area[4])
  local scale = options.scale or length < 800 and math.ceil(800 / length) or math.min(1, 4000 / length)
  local width, height = math.ceil(area[3] * scale) + 2 * margin, math.ceil(area[4] * scale) + 2 * margin

  -- The inner element clips the drawing, which keeps it off the legend.
  local lines = { "", ('<svg width="%s" height="%s" stroke-linejoin="round">'):format(number(width), number(height)) }
  local scene = Scene.new(world, newPainter(lines, area, scale, margin), area, options.colors)
  scene:draw(request)
  lines[#lines + 1] = "</svg>"
  if options.legend ~= false then height = writeLegend(lines, scene, width, height) end
  lines[#lines + 1] = "</svg>\n"

  local root = '<svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" viewBox="0 0 %s %s">'
  local head = { root:format(number(width), number(height), number(width), number(height)) }
  if options.title then head[#head + 1] = ("<title>%s</title>"):format(text.xml(options.title)) end
  if options.background ~= false then
    head[#head + 1] = ('<rect width="100%%" height="100%%" fill="%s"/>'):format(hex(options.background or BACKGROUND))
  end
  lines[1] = table.concat(head, "\n")
  return table.concat(lines, "\n")
end
