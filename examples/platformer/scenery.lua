-- Stands in for art: draws each tile of the map as the shape that the collision tileset gives it.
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

return scenery
