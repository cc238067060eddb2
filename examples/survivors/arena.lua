-- The ruin in which the game is played: its map, and how it is drawn.
local thud = require "thud"
local graphics = love.graphics

local TILE = 32
local ROWS = {
  "################################################",
  "#..............................................#",
  "#..............................................#",
  "#...O...O...O......................#####.###...#",
  "#..................................#.......#...#",
  "#...................####.####......#.......#...#",
  "#...O...O...O......................#...........#",
  "#..................................#.......#...#",
  "#..................................###.#####...#",
  "#..............................................#",
  "#.............#######..........O...............#",
  "#.............#.....#..........................#",
  "#....#........#.....#..........................#",
  "#....#........#............O.......O......#....#",
  "#....#........#.....#.....................#....#",
  "#.............###.###.....................#....#",
  "#....#.........................................#",
  "#....#....................................#....#",
  "#....#......................####.###......#....#",
  "#..................O........#......#......#....#",
  "#...........................#......#...........#",
  "#...........................#..................#",
  "#...###.#####...............########...........#",
  "#...#.......#..................................#",
  "#...........#......###.###.............O...O...#",
  "#...#.......#..................................#",
  "#...#########..................................#",
  "#......................................O...O...#",
  "#..............................................#",
  "################################################",
}
local TILES = { ["#"] = true, O = { shape = thud.circle(TILE / 2, TILE / 2, TILE / 2) } }

local arena = { width = TILE * #ROWS[1], height = TILE * #ROWS }

---@param world thud.World
---@return thud.Tilemap
function arena.add(world) return world:addTilemap { tileSize = TILE, layer = "wall", rows = ROWS, tiles = TILES } end

local GRASS, TUFT = { 0.09, 0.13, 0.15 }, { 0.13, 0.2, 0.2 }
local STONE, MORTAR = { 0.36, 0.38, 0.48 }, { 0.22, 0.23, 0.32 }
local scatter = love.math.newRandomGenerator(1)

---@param id string
local function drawTile(id)
  graphics.setColor(id == "." and TUFT or MORTAR)
  if id == "." then
    graphics.rectangle("fill", scatter:random(TILE - 4), scatter:random(TILE - 4), 2, 4)
  elseif id == "O" then
    graphics.circle("fill", TILE / 2, TILE / 2, TILE / 2)
    graphics.setColor(STONE)
    graphics.circle("fill", TILE / 2, TILE / 2 - 2, TILE / 2 - 3)
  else
    graphics.rectangle("fill", 0, 0, TILE, TILE)
    graphics.setColor(STONE)
    graphics.rectangle("fill", 1, 1, TILE - 2, TILE / 2 - 2)
    graphics.rectangle("fill", 0, TILE / 2 + 1, TILE / 2 - 1, TILE / 2 - 2)
    graphics.rectangle("fill", TILE / 2 + 1, TILE / 2 + 1, TILE / 2 - 1, TILE / 2 - 2)
  end
end

-- The map never changes, so it is drawn once.
arena.picture = graphics.newCanvas(arena.width, arena.height)
arena.picture:renderTo(function()
  graphics.clear(GRASS)
  for row, ids in ipairs(ROWS) do
    for col = 1, #ids do
      graphics.push()
      graphics.translate((col - 1) * TILE, (row - 1) * TILE)
      drawTile(ids:sub(col, col))
      graphics.pop()
    end
  end
end)

return arena
