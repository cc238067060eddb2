-- What a generated loop plays on. Each run of a loop gets a new one.
local thud = require "thud"

local ROOM = {
  "##########",
  "#...o....#",
  "#.--...o.#",
  "#......--#",
  "#..#.....#",
  "#.....o..#",
  "#......../",
  "#`.../#`.#",
  "#####-####",
  "##########",
}

local TILES = {
  ["#"] = true,
  ["-"] = { sides = { "top" }, data = "plank" },
  ["/"] = { shape = thud.polygon { 0, 16, 16, 16, 16, 0 } },
  ["`"] = { shape = thud.polygon { 0, 0, 0, 16, 16, 16 } },
  ["o"] = { sensor = true, layer = "coin", data = 5 },
}

local BOX, BALL = thud.rect(8, 8), thud.circle(4, 4, 4)

local function newRoom()
  local world = thud.newWorld()
  world:addTilemap { tileSize = 16, layer = "wall", rows = ROOM, tiles = TILES }
  world:addBounds(-64, -64, 288, 288, { layer = "wall" })
  world:add(thud.rect(20, 6), 70, 60, { layer = "crate", data = "shelf", fixed = true })
  return world
end

--- There are two worlds, since all worlds of a Lua state share what the direct calls work with.
return function()
  local world, otherWorld = newRoom(), newRoom()
  local shots = world:newShots { response = "bounce" }
  for i = 1, 8 do
    shots:add(24 + 9 * i, 24, 5, 3 * i, nil, i % 3 == 0 and "arrow" or i % 3 == 1 and i or nil)
  end
  shots:update(12) -- so that there are hits to read from the start
  return {
    shots = shots,
    world = world,
    otherWorld = otherWorld,
    hero = world:add(BOX, 20, 20, { stepHeight = 3, snap = 3, data = "hero" }),
    ball = world:add(BALL, 100, 20, { response = "bounce" }),
    crate = world:add(BOX, 70, 90, { layer = "crate", data = false }),
    stranger = otherWorld:add(BALL, 40, 100),
    hit = {},
    otherHit = {},
    list = {},
    otherList = {},
  }
end
