local maps = require "tiled.maps"

local GAME = [[
local thud, draw = require "thud", require "thud.draw"
local graphics, world = love.graphics, thud.newWorld()
local tiles = { ["#"] = true, ["-"] = { sides = { "top" } }, o = { sensor = true, shape = thud.circle(8, 8, 6) } }
world:addTilemap { tileSize = 16, layer = "wall", tiles = tiles, rows = { ("."):rep(100) .. "#-o." } }
world:add(thud.circle(4), 1608, -20, { layer = "ball" }):move(0, 50)
world:addBounds(0, -100, 2000, 200)

local canvas = graphics.newCanvas(256, 128)
graphics.setCanvas(canvas)
graphics.clear(0, 0, 0, 1)
graphics.setColor(0, 1, 0, 1)
graphics.setLineWidth(7)
graphics.scale(4)
graphics.translate(-1600, 16)
draw.love(world, { colors = { wall = { 0, 0, 1 }, ball = { 0, 1, 0 } }, routes = { { 1650, -8, 1660, -8 } } })
print(graphics.getLineWidth(), graphics.getLineStyle(), graphics.getStackDepth(), graphics.getColor())
graphics.setCanvas()

local image = canvas:newImageData()
for _, spot in ipairs { { 1608, 8 }, { 1624, 8 }, { 1620, 0 }, { 1656, 8 }, { 1606, -4 }, { 1608, 0 }, { 1655, -8 } } do
  print(("%.1f %.1f %.1f"):format(image:getPixel((spot[1] - 1600) * 4, (spot[2] + 16) * 4)))
end
]]

local TARGETS = [[
local thud, draw = require "thud", require "thud.draw"
local graphics, world = love.graphics, thud.newWorld()
-- It lies beyond the window, so it shows only if the canvas's own size decides what is in view.
world:add(thud.rect(20, 20), 1000, 0, { layer = "wall" })

local function canvas(settings) return graphics.newCanvas(1024, 32, settings or {}) end
local function shows(target, slice, mipmap, ...)
  graphics.setCanvas(...)
  graphics.clear(0, 0, 0, 1)
  draw.love(world, { colors = { wall = { 0, 0, 1 } } })
  graphics.setCanvas()
  print(select(3, target:newImageData(slice, mipmap, 1010, 10, 1, 1):getPixel(0, 0)) > 0)
end

local plain, layered = canvas(), graphics.newCanvas(1024, 32, 2)
local mipmapped = graphics.newCanvas(2048, 64, { mipmaps = "manual" })
shows(plain, nil, 1, plain, canvas())
shows(plain, nil, 1, { plain, depthstencil = canvas { format = "depth24stencil8" } })
shows(plain, nil, 1, { plain, stencil = true })
shows(layered, 2, 1, layered, 2)
shows(mipmapped, nil, 2, mipmapped, 2)
]]

local LIGHTS = [[
local thud, draw = require "thud", require "thud.draw"
local graphics, world = love.graphics, thud.newWorld()
world:addTilemap { tileSize = 16, tiles = { ["#"] = true }, rows = { "....", ".#..", "..#.", "...." } }
local canvas = graphics.newCanvas(256, 64)
graphics.setCanvas(canvas)
graphics.clear(0, 0, 0, 1)
world:add(thud.rect(8, 8), 160, 28)
-- The first eye is where two tiles meet at a corner, so its outline touches itself there.
draw.love(world, { lights = { world:visibility(32, 32, 30), (world:visibility(140, 32, 60)) } })
graphics.setCanvas()
for _, spot in ipairs { { 40, 24 }, { 24, 40 }, { 12, 12 }, { 150, 32 }, { 180, 32 }, { 180, 10 } } do
  print(("%.2f"):format((canvas:newImageData():getPixel(spot[1], spot[2]))))
end
]]

describe("draw.love", function()
  if not (jit and maps.hasProgram("love") and maps.hasProgram("xvfb-run")) then
    return pending("needs LÖVE, xvfb-run and the build for LuaJIT")
  end
  teardown(maps.clean)

  it("draws to two canvases, with a depth and stencil canvas, and to a layer or a mipmap", function()
    local _, output, errors = maps.runLove(TARGETS, {}, true)
    assert.equal(("true\n"):rep(5), output, errors)
  end)

  it("fills a light once, and not its shadows", function()
    local _, output, errors = maps.runLove(LIGHTS, {}, true)
    assert.equal("0.14\n0.14\n0.00\n0.14\n0.00\n0.14\n", output, errors)
  end)

  it("draws through the game's camera, and leaves the graphics state as it was", function()
    local status, output, errors = maps.runLove(GAME, {}, true)
    assert.equal(0, status, errors)
    local lines = {}
    for line in output:gmatch("[^\n]+") do
      lines[#lines + 1] = line
    end
    assert.same({
      "7\tsmooth\t0\t0\t1\t0\t1",
      "0.0 0.0 0.4", -- a solid tile
      "0.0 0.0 0.1", -- a one-way tile
      "0.0 0.0 1.0", -- its blocking face
      "0.0 0.0 0.0", -- an empty cell
      "0.0 0.4 0.0", -- the ball
      "1.0 0.2 0.2", -- its hit
      "1.0 0.9 0.2", -- the route
    }, lines)
  end)
end)
