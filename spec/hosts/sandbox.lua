-- Loads every module and uses each part of thud as a host would allow that has strict globals, and lacks the libraries
-- named by the arguments: lua sandbox.lua MODULES [LIBRARY...]
local modules, print = arg[1], print

for i = 2, #arg do
  _G[arg[i]], package.loaded[arg[i]], package.preload[arg[i]] = nil, nil, nil
end
setmetatable(_G, {
  __index = function(_, name) error("read of the undeclared global " .. name, 2) end,
  __newindex = function(_, name) error("write to the undeclared global " .. name, 2) end,
})

for name in modules:gmatch("%S+") do
  require(name)
end
local bump, draw, thud, tiled = require "thud.bump", require "thud.draw", require "thud", require "thud.tiled"

local world = thud.newWorld()
local layer = { type = "tilelayer", name = "walls", width = 3, height = 1, data = { 0, 0, 1 } }
layer.properties = { collidable = true }
local tileset = { name = "tiles", firstgid = 1, tilewidth = 16, tileheight = 16, tilecount = 1 }
local map = { orientation = "orthogonal", width = 3, height = 1, tilewidth = 16, tileheight = 16 }
map.layers, map.tilesets = { layer }, { tileset }
assert(tiled.load(world, map))

local body, touches = world:add(thud.rect(8, 8), 0, 4), 0
world:on(body, "walls", { enter = function() touches = touches + 1 end })
assert(body:move(100, 0) == 24)
world:dispatch()
assert(touches == 1)
assert(draw.svg(world):find("<svg"))

local items = bump.newWorld()
assert(items:move(items:add("item", 0, 0, 4, 4), 9, 0) == 9 and items.rows[1][1].itemCount == 1)

-- What the host cannot do is refused in thud's own words.
print(select(2, pcall(draw.love, world)))
print(select(2, tiled.load(world, "absent.tmx")))
