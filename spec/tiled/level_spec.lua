local maps = require "tiled.maps"
local support = require "support"
local thud = require "thud"
local tiled = require "thud.tiled"

local near, holds = support.near, support.holds

local function load(body, values, options)
  local world = thud.newWorld()
  return world, assert(tiled.load(world, maps.tmx(body, values), options))
end

local function bodyOf(values, content, mapValues)
  local _, level = load(maps.objects("Collision", { maps.object(values, content) }), mapValues)
  assert.same({}, level.warnings)
  return level.objects[1].body
end

describe("a level", function()
  teardown(maps.clean)

  it("has one tile map for a layer, whose ids are gids", function()
    local tileset = maps.tileset { maps.properties { solid = true }, "", maps.properties { solid = true, door = true } }
    local world, level =
      load(tileset .. maps.layer("a", { 1 + maps.H, 2 }) .. maps.layer("a", { 1 }) .. maps.layer("b", { 2 }))
    local map = level.tilemaps.a
    assert.same({ 2, 2, true }, { #level.tilemaps, #world:getBodies(), map == level.tilemaps[1] })
    assert.same({ 1 + maps.H, 2 }, { map:get(1, 1), map:get(2, 1), map:get(3, 1) })
    holds({ x = 0, y = 0, width = 48, height = 32 }, level)
    map:set(3, 2, 3)
    assert.is_true(world:raycast(40, 60, 40, 0).data.door)
  end)

  it("lets any tile be set on a layer that collides as a whole", function()
    local tileset = maps.tileset { "", maps.properties { solid = false }, maps.properties { solid = false } }
    local world, level = load(tileset .. maps.layer("Roof", { 1, 2 }, { oneway = true, zone = "top" }))
    for value, blocks in pairs { [5] = true, [1 + maps.H] = true, [0] = false, [2] = false, [3] = false } do
      level.tilemaps.Roof:set(3, 2, value)
      local hit = world:raycast(40, 0, 40, 60)
      assert.equal(blocks and "top" or nil, hit and hit.data.zone)
      assert.is_true(world:lineOfSight(40, 60, 40, 0))
    end
    assert.is_true(world:lineOfSight(24, -8, 24, 60))
  end)

  it("warns of a cost that no path can have, and loads the rest", function()
    local ship = maps.object({ id = 1, width = 8, height = 8 }, maps.properties { cost = 5e9, solid = true })
    local _, level = load(maps.objects("Shop", { ship }))
    assert.same({ 1, 1 }, { #level.bodies, #level.warnings })
    assert.matches("object 1: the property cost must be a number from 1 to 1e9", level.warnings[1])
  end)

  it("is the same on every Lua, however a number is written", function()
    local function shape(value)
      local text = '<properties><property name="n" type="float" value="%s"/></properties>'
      return maps.object({ width = 4, height = 4 }, text:format(value))
    end
    local solid = '<properties><property name="solid" type="float" value="1.0"/></properties>'
    local _, level = load(
      maps.tileset { maps.shapes { shape("1"), shape("1.0") } }
        .. maps.layer("a", { 1 })
        .. maps.objects("o", { maps.object({ x = "-0", rotation = "-0.0", width = 1, height = 1 }, solid) })
    )
    local object = level.objects[1]
    assert.same({ 1, 2, {} }, { #level.tilemaps, #level.bodies, level.warnings })
    assert.same({ math.huge, math.huge }, { 1 / object.x, 1 / object.angle })
  end)

  it("gives a tile the properties of its tile, layer and groups", function()
    local tileset = '<tileset firstgid="5" tilewidth="16" tileheight="16"><tile id="2" type="spike">%s</tile></tileset>'
    local layer = maps.layer("Traps", { 7 }, { hurts = 1, zone = "cave" })
    local world = load(
      tileset:format(maps.properties { hurts = 5 })
        .. ("<group>%s%s</group>"):format(maps.properties { solid = true, zone = "all" }, layer)
    )
    local hit = world:raycast(8, -8, 8, 8)
    holds({ layer = "Traps", tile = 7 }, hit)
    assert.same({ class = "spike", id = 2, hurts = 5, zone = "cave", solid = true }, hit.data)
  end)

  it("lists every object where it lies in the world", function()
    local _, level = load(maps.objects("Things", {
      maps.object({ id = 1, name = "start", type = "spawn", x = 10, y = 20 }, "<point/>"),
      maps.object({ id = 2, name = "patrol", x = 1, y = 2, rotation = 90 }, '<polyline points="0,0 8,0"/>'),
      maps.object({ id = 3, name = "box", width = 4, height = 4 }, maps.properties { solid = true, name = "Bob" }),
    }, {}, { offsetx = 100 }))
    holds({ class = "spawn", layer = "Things", x = 110, y = 20, shape = "point" }, level:findObject("start"))
    assert.is_nil(level:findObject("start").body)
    assert.same({ 101, 2, 101, 10 }, level:findObject("patrol").points)
    assert.same({ solid = true, name = "Bob", class = "", id = 3 }, level:findObject("box").body:getData())
    assert.is_nil(level:findObject("nobody"))
  end)

  it("gives an object the shape that fits it best", function()
    for _, case in ipairs {
      { "rect", "", 8, 20 },
      { "circle", "<ellipse/>", 8, 8 },
      { "polygon", "<ellipse/>", 8, 20 },
      { "capsule", "<capsule/>", 8, 20 },
      { "capsule", "<capsule/>", 20, 8 },
      { "circle", "<capsule/>", 8, 8 },
      { "segment", "", 0, 20 },
      { "segment", '<polyline points="0,0 0,0 8,20"/>', 8, 20 },
      { "chain", '<polyline points="0,0 8,0 8,20 0,0"/>', 8, 20 },
      { "polygon", '<polygon points="0,0 8,0 2,2 0,20"/>', 8, 20 },
      { "rect", "<text>hi</text>" .. maps.properties { solid = true }, 8, 20 },
    } do
      local body = bodyOf({ x = 5, y = 6, width = case[3], height = case[4] }, case[2])
      assert.equal(case[1], body:getShape():getType())
      near({ 5, 6, case[3], case[4] }, body:getBounds())
    end
  end)

  it("leaves out points and labels on a collision layer, without a warning", function()
    local objects = { maps.object({}, "<point/>"), maps.object {}, maps.object({ width = 9, height = 9 }, "<text/>") }
    local _, level = load(maps.tileset() .. maps.objects("Collision", objects) .. maps.layer("Collision", { 1 }))
    assert.same({ 1, 3, {} }, { #level.bodies, #level.objects, level.warnings })
  end)

  it("warns of each unusable object, and loads the rest", function()
    local crossed = '<polygon points="0,0 8,8 8,0 0,8"/>'
    local tileset =
      maps.tileset { maps.shapes { maps.object({ id = 9 }, crossed), maps.object { template = "gone.tx" } } }
    local _, level = load(tileset .. maps.objects("Collision", {
      maps.object({ id = 1, name = "bow" }, crossed),
      maps.object { id = 2, gid = 99, width = 8, height = 8 },
      maps.object { id = 3, x = "left", width = 8, height = 8 },
      maps.object({ id = 4 }, "<point/>" .. maps.properties { solid = true }),
      maps.object({ id = 5, width = 8, height = 8 }, maps.properties { ledge = "north" }),
    }) .. maps.layer("Tiles", { 1, 1 + maps.H, 50, 50 }))
    local expected = {
      'tile 0, object 0: the template "gone.tx" cannot be read',
      'layer "Collision", object 3: x must be a number',
      'layer "Collision": object 1 "bow": its polygon is unusable: .*cross',
      "object 2: no tileset has its gid, 99",
      "object 4: it is a point",
      'object 5: the property ledge must be down, up, left or right, not "north"',
      'tileset "set", tile 0: object 9: its polygon is unusable',
      'layer "Tiles": no tileset has the gid in 2 of its cells: 50',
    }
    assert.equal(#expected, #level.warnings, table.concat(level.warnings, "\n"))
    for i, pattern in ipairs(expected) do
      assert.matches("%.tmx.*" .. pattern, level.warnings[i])
    end
    assert.same({ level.objects[3].body, level.objects[5].body }, level.bodies)
  end)

  it("warns of a layer in the options that the map lacks", function()
    local _, level = load(maps.tileset() .. maps.layer("Collision", { 1 }), nil, { layers = { Grund = true } })
    assert.matches('names "Grund", which the map lacks; the layers are "Collision"', level.warnings[1])
  end)

  it("gives the options of a layer to its bodies", function()
    local options = { layers = { a = { layer = "crate", mask = "wall", fixed = false, data = { weight = 3 } } } }
    local world, level = load(maps.objects("a", { maps.object { width = 8, height = 8 } }), nil, options)
    local crate = level.objects[1].body
    world:add(thud.rect(8, 8), 10, 0)
    assert.same({ "crate", 3, 30 }, { crate:getLayer(), crate:getData().weight, (crate:move(30, 0)) })
  end)

  it("is removed whole, also when the game has removed some of it", function()
    local objects = maps.objects("Collision", { maps.object { width = 8, height = 8 } })
    local world, level = load(maps.tileset() .. maps.layer("Collision", { 1 }) .. objects)
    local player = world:add(thud.rect(1, 1), 0, 0)
    level.objects[1].body:remove()
    level:remove()
    level:remove()
    assert.same({ player }, (world:getBodies()))
  end)

  it("spends nothing on the gaps between far islands", function()
    local chunks = {}
    for i, place in ipairs { { -1000000, -1000000 }, { -999998, -1000000 }, { 1000000, 1000000 } } do
      chunks[i] = ('<chunk x="%d" y="%d" width="2" height="1">1,1</chunk>'):format(place[1], place[2])
    end
    local layer = '<layer name="Collision"><data encoding="csv">' .. table.concat(chunks) .. "</data></layer>"
    local world, level = load(maps.tileset() .. layer, { infinite = 1 })
    assert.same({ 4, 2, 2 }, { level.tilemaps[1]:getSize(), (level.tilemaps[2]:getSize()), #level.tilemaps })
    holds({ x = -16000000, width = 32000032 }, level)
    assert.same({ level.tilemaps[2] }, (world:queryPoint(16000020, 16000008)))
  end)

  it("takes more kinds of tile than one tile map holds", function()
    local gids = {}
    for i = 1, 260 * 260 do
      gids[i] = i
    end
    local layer = maps.layer("Collision", gids, {}, { width = 260, height = 260 })
    local world = load(maps.tileset({}, { tilecount = #gids }) .. layer)
    assert.same({ 1, #gids }, { world:raycast(8, -8, 8, 8).tile, world:raycast(4152, 4200, 4152, 0).tile })
  end)

  describe("places what only newer versions of Tiled draw:", function()
    local HALF = maps.shapes { maps.object { width = 16, height = 8 } }
    local function boundsOf(world)
      local wide, tall = thud.rect(2000, 1), thud.rect(1, 2000)
      local left, right = world:sweep(tall, -1000, -1000, 2000, 0).x + 1, world:sweep(tall, 1000, -1000, -2000, 0).x
      local top, bottom = world:sweep(wide, -1000, -1000, 0, 2000).y + 1, world:sweep(wide, -1000, 1000, 0, -2000).y
      return left, top, right - left, bottom - top
    end

    it("tiles at the size of the grid, stretched or fitted", function()
      for mode, bounds in pairs { stretch = { 2, 0, 8, 8 }, ["preserve-aspect-fit"] = { 2, 4, 8, 4 } } do
        local values = { tilewidth = 32, tilerendersize = "grid", fillmode = mode }
        near(bounds, boundsOf((load(maps.tileset({ HALF }, values, '<tileoffset x="4"/>') .. maps.layer("a", { 1 })))))
      end
    end)

    it("a part of an image as a tile", function()
      local tile =
        '<tile id="0" x="3" y="3" width="10" height="20"><image source="a.png" width="64" height="64"/></tile>'
      near({ 0, -4, 10, 20 }, boundsOf((load(maps.tileset({}, nil, tile) .. maps.layer("Collision", { 1 })))))
    end)

    it("an oblique map", function()
      local values = { orientation = "oblique", skewx = 8, skewy = 4 }
      near(
        { 40, 24, 24, 20 },
        boundsOf((load(maps.tileset() .. maps.layer("Collision", { 0, 0, 0, 0, 0, 1 }), values)))
      )
      near({ 48, 24, 16, 8 }, boundsOf((load(maps.tileset { HALF } .. maps.layer("a", { 0, 0, 0, 0, 0, 1 }), values))))
      near({ 40, 24, 24, 20 }, bodyOf({ x = 32, y = 16, width = 16, height = 16 }, "", values):getBounds())
    end)

    it("shapes in a tileset's isometric grid", function()
      local grid = '<grid orientation="isometric" width="32" height="16"/>'
      local tileset = maps.tileset(
        { maps.shapes { maps.object { width = 16, height = 16 } } },
        { tilewidth = 32, tileheight = 40 },
        grid
      )
      local world = load(tileset .. maps.layer("a", { 1 }), { orientation = "isometric", tilewidth = 32 })
      near({ 16, 0, 32, 16 }, boundsOf(world))
      assert.equal(0, #world:queryPoint(18, 2))
    end)
  end)
end)
