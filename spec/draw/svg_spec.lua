local draw = require "thud.draw"
local lxp = require "lxp"
local support = require "support"
local thud = require "thud"

--- The picture's elements by name, each with its attributes and text. World units are pixels, from 0, 0.
local function picture(world, options)
  options = options or {}
  options.area, options.scale = options.area or { 0, 0, 100, 100 }, 1
  local found, open = setmetatable({}, { __index = function() return {} end }), nil
  local parser = lxp.new {
    StartElement = function(_, name, element)
      found[name], open, element.text = found[name], element, ""
      table.insert(found[name], element)
    end,
    CharacterData = function(_, text)
      if open then open.text = open.text .. text end
    end,
    EndElement = function() open = nil end,
  }
  assert(parser:parse(draw.svg(world, options)))
  assert(parser:parse())
  return found
end

local function where(elements, attribute)
  local list = {}
  for _, element in ipairs(elements) do
    if element[attribute] then list[#list + 1] = element end
  end
  return list
end

local function edgeCount(path) return select(2, path.d:gsub("L", "")) end

describe("draw.svg", function()
  local world
  before_each(function() world = thud.newWorld() end)

  it("draws the shots in view, a point as a dot, each with a tail", function()
    local points, balls = world:newShots(), world:newShots { radius = 4 }
    points:add(10, 20, 5, 0)
    points:add(500, 20, 5, 0)
    balls:add(50, 60, 0, -3)
    local found = picture(world)
    assert.same({ 1, "50", "60", "4" }, { #found.circle, found.circle[1].cx, found.circle[1].cy, found.circle[1].r })
    assert.same({ 1, "8.5,18.5 11.5,18.5 11.5,21.5 8.5,21.5" }, { #found.polygon, found.polygon[1].points })
    assert.equal("M50,60L50,72M10,20L2,20", found.path[1].d)
    assert.equal(0, #picture(world, { shots = false }).circle)
    assert.equal(points:getCount() + balls:getCount(), 3)
  end)

  it("fits the picture to the shots, but not to a stray one", function()
    local shots = world:newShots()
    world:add(thud.rect(100, 100), 0, 0)
    shots:add(200, 0, 1, 0)
    shots:add(1e6, 0, 1, 0)
    assert.matches('^<svg [^>]* width="224" height="124"', draw.svg(world, { scale = 1, legend = false }))
    assert.equal(2, shots:getCount())
  end)

  it("draws lights beneath the bodies, and leaves out one that shows nothing", function()
    world:addBounds(10, 10, 50, 40)
    local found = picture(world, { lights = { {}, (world:visibilityCone(10, 10, 500, 0, math.pi)) } })
    support.holds({ points = "10,10 60,10 60,50 10,50", fill = "#fff2bf" }, found.polygon[1])
    assert.equal(4, edgeCount(found.path[1]))
    assert.equal(5, #found.polygon)
    support.raises("lights", draw.svg, world, { lights = { 1, 2, 3, 4, 5, 6 } })
  end)

  it("makes room for a light that reaches past the bodies", function()
    local svg = draw.svg(world, { lights = { (world:visibility(0, 0, 300)) }, scale = 1 })
    assert.matches('<svg width="624" height="624"', svg)
  end)

  it("draws shapes where they are, in the colour of their layer", function()
    world:add(thud.rect(10, 20), 5, 6, { layer = "wall" })
    world:add(thud.circle(4), 50, 60, { layer = "ball" })
    world:add(thud.rect(10, 4), 30, 30, { layer = "wall", angle = math.pi / 2 })
    local found = picture(world, { colors = { ball = { 1, 0, 1 } } })
    assert.equal("5,6 15,6 15,26 5,26", found.polygon[1].points)
    assert.matches("26,40", found.polygon[2].points)
    assert.equal(found.polygon[1].fill, found.polygon[2].fill)
    support.holds({ cx = "50", cy = "60", r = "4", fill = "#ff00ff" }, found.circle[1])
    assert.same({ "wall", "ball" }, { found.text[1].text, found.text[2].text })
  end)

  it("keeps a layer's colour when other layers go", function()
    local first = world:add(thud.rect(1, 1), 0, 0, { layer = "a" })
    world:add(thud.rect(1, 1), 0, 0, { layer = "b" })
    local before = picture(world).polygon
    first:remove()
    assert.are_not.equal(before[1].fill, before[2].fill)
    assert.equal(before[2].fill, picture(world).polygon[1].fill)
  end)

  it("outlines a concave polygon without the joints of its parts, and a chain once", function()
    world:add(thud.polygon { 0, 0, 30, 0, 30, 10, 10, 12, 10, 30, 0, 30 }, 0, 0)
    world:add(thud.chain { 0, 50, 10, 55, 20, 50 }, 0, 0)
    world:add(thud.capsule(60, 10, 60, 30, 5), 0, 0)
    local found = picture(world)
    assert.same({ 6, 2 }, { edgeCount(found.path[1]), edgeCount(found.path[2]) })
    assert.matches("60,35 .*60,5 ", found.polygon[#found.polygon].points)
  end)

  it("outlines only the outside where parts meet along less than a whole edge", function()
    local tee = thud.polygon { 0, 0, 30, 0, 30, 10, 20, 10, 20, 30, 10, 30, 10, 10, 0, 10 }
    local plus =
      thud.polygon { 10, 0, 20, 0, 20, 10, 30, 10, 30, 20, 20, 20, 20, 30, 10, 30, 10, 20, 0, 20, 0, 10, 10, 10 }
    local stack = thud.compound { thud.rect(30, 10), thud.rect(10, 10, 10, 20), thud.rect(25, 10, 20, 5) }
    for shape, perimeter in pairs { [tee] = 120, [plus] = 120, [stack] = 160 } do
      for _, angle in ipairs { 0, 0.3, math.pi / 2, 4 } do
        world:clear()
        world:add(shape, 50, 50, { angle = angle })
        local length, lastX, lastY = 0, 0, 0
        for step, x, y in picture(world).path[1].d:gmatch("([ML])([-%d.]+),([-%d.]+)") do
          if step == "L" then length = length + math.sqrt((x - lastX) ^ 2 + (y - lastY) ^ 2) end
          lastX, lastY = x, y
        end
        assert.near(perimeter, length, 0.2)
      end
    end
  end)

  it("makes room for a tile that reaches out of the middle of its map", function()
    local cells = {}
    for i = 1, 21 * 21 do
      cells[i] = i == 221 and "T"
    end
    world:addTilemap { tileSize = 1, columns = 21, cells = cells, tiles = { T = { shape = thud.rect(0, -40, 1, 41) } } }
    assert.matches('points="22,12 23,12 23,53 22,53"', draw.svg(world, { scale = 1 }), 1, true)
  end)

  it("refuses a path that is not of its grid", function()
    local options = { grid = world:newGrid { cellSize = 8, columns = 2, rows = 2 }, paths = { { 1, 1, 3, 1 } } }
    local _, message = pcall(function() draw.svg(world, options) end)
    assert.matches("svg_spec.*options.paths%[1%] must hold cells", message)
  end)

  it("marks blocking faces, sensors and ledges", function()
    world:add(thud.rect(20, 10), 10, 10, { sides = { "top" } })
    world:add(thud.segment(50, 10, 50, 40), 0, 0, { sides = { "left" } })
    world:add(thud.rect(5, 5), 70, 10, { sensor = true })
    world:add(thud.rect(20, 20), 10, 60, { ledge = "down" })
    local paths = picture(world).path
    local bold = where(paths, "stroke-width")
    assert.same({ "M10,10L30,10", "M50,40L50,10" }, { bold[1].d, bold[2].d, bold[3] })
    assert.matches("^M70,10", where(paths, "stroke-dasharray")[1].d)
    assert.matches("^M20,64L20,76", paths[#paths].d)
  end)

  it("draws a wall of tiles as one area, and other tiles by their shapes", function()
    local found = picture((support.tilemap { "###./", "##..o" }))
    assert.same(
      { "0,0 48,0 48,16 0,16", "0,16 32,16 32,32 0,32" },
      { found.polygon[1].points, found.polygon[3].points }
    )
    assert.equal("M0,0L0,16M48,0L48,16M0,0L48,0M32,16L48,16", found.path[1].d)
    assert.matches("80,0", found.polygon[2].points)
    assert.equal("coin", found.text[2].text)
  end)

  it("draws bounds as a band outside them", function()
    world:addBounds(20, 20, 50, 40)
    assert.equal("12,12 78,12 78,20 12,20", picture(world).polygon[1].points)
  end)

  it("marks the hits of the last move", function()
    world:add(thud.rect(40, 10), 0, 50)
    world:add(thud.circle(5), 20, 10):move(0, 99)
    local found = picture(world)
    support.holds({ cx = "20", cy = "50" }, found.circle[2])
    assert.matches("^M20,50L20,36", found.path[#found.path].d)
    assert.equal(1, #picture(world, { hits = false }).circle)
  end)

  it("draws routes, and paths on their grid", function()
    assert.equal("M1,2L30,2L30,40", picture(world, { routes = { { 1, 2, 30, 2, 30, 40 } } }).path[1].d)
    local grid = world:newGrid { cellSize = 10, columns = 5, rows = 5 }
    assert.equal("M5,5L15,5L25,5", picture(world, { grid = grid, paths = { (grid:findPath(1, 1, 3, 1)) } }).path[1].d)
  end)

  it("draws only what is in the mask and the area", function()
    world:add(thud.rect(5, 5), 0, 0, { layer = "a" })
    world:add(thud.rect(5, 5), 0, 0, { layer = "b" })
    world:add(thud.rect(5, 5), 500, 0, { layer = "b" })
    assert.equal(1, #picture(world, { mask = "b" }).polygon)
    local large = support.tilemap { ("#."):rep(5000) }
    assert.is_true(#picture(large).polygon < 10)
  end)

  it("fits the whole world by default, however large or empty", function()
    assert.matches('^<svg [^>]*width="824" height="824"', draw.svg(world))
    world:add(thud.rect(1e7, 5e6), -1e7, 0)
    assert.matches('^<svg [^>]*width="4024" height="2024"', draw.svg(world, { legend = false }))
  end)

  it("fits the tiles that reach out of their map", function()
    local tiles = { T = { shape = thud.rect(0, -34, 16, 50) } }
    world:addTilemap { tileSize = 16, tiles = tiles, rows = { ("."):rep(30), ("."):rep(29) .. "T" } }
    assert.matches('^<svg [^>]*width="504" height="74"', draw.svg(world, { legend = false, scale = 1 }))
  end)

  it("keeps names as text", function()
    local name = '</text><script>"&\27\255ö%s'
    world:add(thud.rect(5, 5), 0, 0, { layer = name, data = { name = "]]><b>" } })
    local found, shown = picture(world, { title = name }), '</text><script>"&\\027\\255ö%s'
    assert.same({ shown, shown, shown .. ": ]]><b>" }, { found.text[1].text, found.title[1].text, found.title[2].text })
    assert.same({}, found.script)
  end)

  it("raises at the caller for a wrong argument", function()
    for pattern, options in pairs {
      ['unknown option "colour"'] = { colour = 1 },
      ["options.colors"] = { colors = { wall = '"/><script>' } },
      ["options.area"] = { area = { 0, 0, 0, 5 } },
      ["options.scale"] = { scale = 0 / 0 },
      ["options.paths"] = { paths = { 1, 1, 2, 1 } },
    } do
      local _, message = pcall(function() draw.svg(world, options) end)
      assert.matches("svg_spec.lua:%d+: draw.svg: " .. pattern, message)
    end
    assert.error_matches(function() draw.svg() end, "world must be")
    assert.error_matches(function() draw.love(world) end, "needs LÖVE")
  end)
end)
