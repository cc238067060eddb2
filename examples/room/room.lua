-- The room: what each character of its map is, and how it is drawn.
local thud = require "thud"
local graphics = love.graphics

local ROWS = {
  "#########################",
  "##F..........OO.......7##",
  "#F..k........OO........7#",
  "#.......##..............#",
  "#.......##L.............#",
  "#.......###########L....#",
  "#vvvvvvv####X#######....#",
  "#.......7###D######F....#",
  "#.......................#",
  "#...............OOO.....#",
  "#.........S.....OOO.....#",
  "#L.....................J#",
  "##L...................J##",
  "#########################",
}
local CORNERS = {
  F = { 0, 0, 16, 0, 0, 16 },
  ["7"] = { 0, 0, 16, 0, 16, 16 },
  L = { 0, 0, 16, 16, 0, 16 },
  J = { 16, 0, 16, 16, 0, 16 },
}
local TILES = {
  ["#"] = true,
  O = { layer = "pit" },
  v = { layer = "ledge", ledge = "down" },
  S = { layer = "sign", data = { text = "The key lies beyond the slime. Come back by the ledge." } },
  D = { layer = "door" },
  X = { layer = "stairs", sensor = true },
  k = { layer = "key", sensor = true, shape = thud.circle(8, 8, 6) },
}
for id, points in pairs(CORNERS) do
  TILES[id] = { shape = thud.polygon(points) }
end

local room = {}

---@param world thud.World
---@return thud.Tilemap
function room.add(world) return world:addTilemap { tileSize = 16, layer = "wall", rows = ROWS, tiles = TILES } end

local WALL, BLACK, GOLD = { 0.24, 0.3, 0.42 }, { 0.05, 0.05, 0.08 }, { 1, 0.9, 0.25 }
local WOOD, PALE, SHADE = { 0.5, 0.3, 0.15 }, { 0.92, 0.85, 0.68 }, { 0.45, 0.38, 0.27 }
-- Each picture is a list of rectangles: colour, x, y, width, height.
local PICTURES = {
  ["#"] = { { WALL, 0, 0, 16, 16 } },
  O = { { BLACK, 0, 0, 16, 16 } },
  v = { { SHADE, 0, 0, 16, 16 }, { PALE, 0, 0, 16, 3 }, { WOOD, 7, 6, 2, 10 } },
  S = { { WOOD, 6, 10, 4, 6 }, { WOOD, 0, 0, 16, 12 }, { PALE, 3, 3, 10, 2 }, { PALE, 3, 7, 7, 2 } },
  D = { { WOOD, 0, 0, 16, 16 }, { GOLD, 5, 5, 6, 7 }, { BLACK, 7, 7, 2, 3 } },
  X = { { BLACK, 0, 0, 16, 16 }, { SHADE, 2, 3, 12, 3 }, { PALE, 1, 8, 14, 3 }, { PALE, 0, 13, 16, 3 } },
  k = { { GOLD, 1, 4, 6, 7 }, { GOLD, 7, 6, 8, 2 }, { GOLD, 12, 8, 2, 3 }, { SHADE, 3, 6, 2, 3 } },
}

---@param map thud.Tilemap
function room.draw(map)
  local columns, rows = map:getSize()
  for row = 1, rows do
    for col = 1, columns do
      local id, x, y = map:get(col, row), map:getCellBounds(col, row)
      graphics.push()
      graphics.translate(x, y)
      graphics.setColor(WALL)
      if CORNERS[id] then graphics.polygon("fill", CORNERS[id]) end
      for _, part in ipairs(PICTURES[id] or {}) do
        graphics.setColor(part[1])
        graphics.rectangle("fill", unpack(part, 2))
      end
      graphics.pop()
    end
  end
end

return room
