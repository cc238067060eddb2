-- Stands in for art: draws each tile of the map as the shape that the collision tileset gives it, and the bodies
-- as plain figures.
local graphics = love.graphics
local tileset = assert(require("thud.tiled").read("level.lua")).tilesets[1]

local EARTH, WOOD = { 0.27, 0.5, 0.33 }, { 0.6, 0.42, 0.25 }

local scenery = {}

---@param tile thud.tiled.Tile
local function drawTile(tile)
  local shape, isPlank = tile.shapes[1], tile.class == "face-up"
  graphics.setColor(isPlank and WOOD or EARTH)
  if not shape then
    graphics.rectangle("fill", 0, 0, tile.width, isPlank and 4 or tile.height)
  elseif shape.points then
    graphics.polygon("fill", shape.points)
  else
    graphics.rectangle("fill", shape.x, shape.y, shape.width, shape.height)
  end
end

---@param map thud.Tilemap
function scenery.draw(map)
  local columns, rows = map:getSize()
  for row = 1, rows do
    for col = 1, columns do
      local tile = tileset.tiles[(map:get(col, row) or 0) - tileset.firstGid]
      if tile then
        local x, y = map:getCellBounds(col, row)
        graphics.push()
        graphics.translate(x, y)
        drawTile(tile)
        graphics.pop()
      end
    end
  end
end

--- By layer, how to draw a body that stands at 0, 0 and faces right.
---@type table<string, fun(width: number, height: number)>
local FIGURES = {
  platform = function(width, height)
    graphics.setColor(0.45, 0.35, 0.7)
    graphics.rectangle("fill", 0, 0, width, height)
  end,
  coin = function(width, height)
    graphics.setColor(1, 0.75, 0.1)
    graphics.circle("fill", width / 2, height / 2, width / 2)
  end,
  beetle = function(width, height)
    graphics.setColor(0.15, 0.15, 0.3)
    graphics.ellipse("fill", 0, -height / 2 - 0.5, width / 2, height / 2 - 0.5)
    for x = -4, 4, 3.5 do
      graphics.rectangle("fill", x, -3, 1, 3)
    end
    graphics.setColor(1, 1, 1)
    graphics.rectangle("fill", 2, -6, 2, 2)
  end,
  player = function(width, height)
    graphics.setColor(0.88, 0.25, 0.25)
    graphics.rectangle("fill", -width / 2, -height, width, height)
    graphics.setColor(1, 1, 1)
    graphics.rectangle("fill", 0.5, -11, 3, 3)
  end,
}

---@param body thud.Body
---@param facing number 1 for right, or -1
---@param x number
---@param y number
function scenery.drawBody(body, facing, x, y)
  graphics.push()
  graphics.translate(x, y)
  graphics.scale(facing, 1)
  FIGURES[body:getLayer()](select(3, body:getBounds()))
  graphics.pop()
end

return scenery
