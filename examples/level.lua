-- Drops a player into a small level, walks it to the right, and prints what it hits.
local thud = require "thud"

local rows = {
  "#..............#",
  "#..............#",
  "#......o.......#",
  "#..../####.....#",
  "##########...o.#",
  "################",
}

local world = thud.newWorld()
world:addTilemap {
  tileSize = 16,
  layer = "wall",
  rows = rows,
  tiles = {
    ["#"] = true,
    ["/"] = { shape = thud.polygon { 0, 16, 16, 16, 16, 0 }, layer = "slope" },
    ["o"] = { sensor = true, layer = "coin" },
  },
}
local player = world:add(thud.rect(12, 12), 20, 0, { layer = "player" })

print(table.concat(rows, "\n"))

local SPEED, GRAVITY = 2, 0.5
local fall, coins = 0, 0
local before = {}
for frame = 1, 120 do
  local x, y = player:walk(SPEED, fall + GRAVITY)
  fall = select(2, player:velocityAfter(0, fall + GRAVITY))

  -- The floor is hit on every frame, so print only what the last frame did not hit.
  local now = {}
  for _, hit in ipairs((player:getHits())) do
    local what = ("%s on its %s"):format(hit.layer, hit.side)
    if not (before[what] or now[what]) then
      print(("frame %3d  at %5.1f, %4.1f  hit %s, tile %d, %d"):format(frame, x, y, what, hit.col, hit.row))
    end
    now[what] = true
    if hit.layer == "coin" then
      world:removeHit(hit)
      coins = coins + 1
    end
  end
  before = now
end

local x, y = player:getPosition()
print(("stopped at %g, %g with %d coins"):format(x, y, coins))
