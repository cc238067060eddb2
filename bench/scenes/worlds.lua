-- A level as each library holds it.
local levels = require "scenes.levels"
local thud = require "thud"

local TILE = levels.TILE
local worlds = {}

worlds.TILES = {
  ["#"] = true,
  ["/"] = { shape = thud.polygon { 0, TILE, TILE, TILE, TILE, 0 } },
  ["\\"] = { shape = thud.polygon { 0, 0, 0, TILE, TILE, TILE } },
  ["o"] = { sensor = true, layer = "coin" },
  ["~"] = { sensor = true, layer = "water" },
}

worlds.WALL = { layer = "wall", fixed = true }

---@param rows string[]
---@param x? number
---@param y? number
---@return thud.World world
---@return thud.Tilemap map
function worlds.tilemap(rows, x, y)
  local world = thud.newWorld()
  return world, world:addTilemap { x = x, y = y, tileSize = TILE, layer = "wall", rows = rows, tiles = worlds.TILES }
end

--- One body for each solid tile.
---@param level bench.Level
---@param copies? integer the level is repeated this many times across and down, with the middle one at the origin
---@return thud.World
function worlds.bodies(level, copies)
  copies = copies or 1
  local world, tile, boxes = thud.newWorld(), thud.rect(TILE, TILE), levels.tileBoxes(level)
  local first = -math.floor(copies / 2)
  for down = first, first + copies - 1 do
    for across = first, first + copies - 1 do
      local x, y = across * level.columns * TILE, down * #level.rows * TILE
      for _, box in ipairs(boxes) do
        world:add(tile, x + box.x, y + box.y, worlds.WALL)
      end
    end
  end
  return world
end

---@param bump table bump.lua or thud.bump
---@param cellSize? number
---@param boxes bench.Box[]
---@return table world
function worlds.bump(bump, cellSize, boxes)
  local world = bump.newWorld(cellSize)
  for _, box in ipairs(boxes) do
    world:add({ isWall = true }, box.x, box.y, box.w, box.h)
  end
  return world
end

--- For a world that is too slow to build in every round.
---@param build fun(): thud.World
---@return fun(): thud.World get the one world, without the runners of the round before
function worlds.kept(build)
  local world
  return function()
    world = world or build()
    for _, body in ipairs((world:getBodies("runner"))) do
      body:remove()
    end
    return world
  end
end

return worlds
