local maps = require "tiled.maps"
local support = require "support"
local thud = require "thud"
local tiled = require "thud.tiled"

local H, V, D = maps.H, maps.V, maps.D
local ALL = "left right top bottom"
local WHOLE = maps.shapes { maps.object { width = 16, height = 16 } }

local function load(body, options, values)
  local world = thud.newWorld()
  return world, assert(tiled.load(world, maps.tmx(body, values), options))
end

--- The faces of the first cell that stop a ray, or "sensor".
local function blocking(world)
  local faces = {}
  for _, ray in ipairs { { "left", -8, 8 }, { "right", 24, 8 }, { "top", 8, -8 }, { "bottom", 8, 24 } } do
    if world:raycast(ray[2], ray[3], 8, 8) then faces[#faces + 1] = ray[1] end
  end
  if #faces == 0 and #world:collide(thud.rect(2, 2), 7, 7) > 0 then return "sensor" end
  return table.concat(faces, " ")
end

local function ofTile(properties, gid, layerProperties, options)
  local tileset = maps.tileset { type(properties) == "table" and maps.properties(properties) or properties }
  return blocking((load(tileset .. maps.layer("Ground", { gid or 1 }, layerProperties), options)))
end

local function square(properties, values)
  values = values or {}
  values.width, values.height = 16, 16
  return maps.object(values, maps.properties(properties or {}))
end

describe("what collides in a map", function()
  teardown(maps.clean)

  it("is marked in any spelling and letter case, on a tile, object, layer or group", function()
    local values = { [true] = ALL, ["true"] = ALL, True = ALL, [false] = "", ["false"] = "", FALSE = "" }
    for _, name in ipairs { "collidable", "collides", "collide", "solid", "ge_collide", "SOLID" } do
      for value, expected in pairs(values) do
        local marked = { [name] = value }
        local group = "<group>" .. maps.properties(marked) .. maps.objects("a", { square() }) .. "</group>"
        assert.equal(expected, ofTile(marked))
        assert.equal(expected, ofTile({}, 1, marked))
        assert.equal(expected, blocking((load(maps.objects("a", { square(marked) })))))
        assert.equal(expected, blocking((load(group))))
      end
    end
  end)

  it("is all of a layer or group named collision, hidden or not", function()
    for name, expected in pairs { collision = ALL, COLLISIONS = ALL, Collisionless = "" } do
      assert.equal(expected, blocking((load(maps.tileset() .. maps.layer(name, { 1 }, {}, { visible = 0 })))))
      assert.equal(
        expected,
        blocking((load(('<group name="%s">%s</group>'):format(name, maps.objects("a", { square() })))))
      )
    end
  end)

  it("has the faces that are named", function()
    for properties, expected in pairs {
      [{ collideUp = true }] = "top",
      [{ collideDown = true, COLLIDELEFT = "true" }] = "left bottom",
      [{ ge_collide_right = true, ge_collide = false }] = "right",
      [{ ge_collide_up = true, ge_collide = true }] = ALL,
      [{ ge_collide_up = false, solid = true }] = ALL,
      [{ oneway = true, solid = true }] = "top",
      [{ collides = true, collideDown = false }] = "left right top",
      [{ collides = true, collideUp = false, collideDown = false, collideLeft = false, collideRight = false }] = ALL,
      [{ collideUp = false }] = "",
      [{ sensor = true }] = "sensor",
      [{ sensor = true, collidable = false }] = "",
    } do
      assert.equal(expected, ofTile(properties), maps.properties(properties))
    end
  end)

  it("turns a tile's faces with the tile, but not a layer's", function()
    for flips, expected in pairs { [H] = "top", [V] = "bottom", [D] = "left", [D + H] = "right", [D + V] = "left" } do
      assert.equal(expected, ofTile({ collideUp = true }, 1 + flips))
      assert.equal("top", ofTile({}, 1 + flips, { oneway = true }))
    end
    local tileset = maps.tileset { maps.properties { oneway = true } }
    assert.equal("right", blocking((load(tileset .. maps.objects("a", { square({}, { gid = 1, rotation = 90 }) })))))
  end)

  it("has ledges, which flip too", function()
    local tileset = maps.tileset { maps.properties { ledge = "Down" } }
    for gid, lands in pairs { [1] = { true, false }, [1 + V] = { false, true } } do
      local world = load(tileset .. maps.layer("a", { gid }))
      local above, below =
        world:add(thud.rect(8, 8), 4, -8, { mask = "a" }), world:add(thud.rect(8, 8), 4, 16, { mask = "a" })
      assert.equal(ALL, blocking((load(tileset .. maps.layer("a", { gid })))))
      assert.same(lands, { above:findLanding(0, 40) ~= nil, below:findLanding(0, -40) ~= nil })
    end
  end)

  it("follows the nearest setting", function()
    assert.equal("", ofTile({ solid = false }, 1, { collides = true }))
    assert.equal(ALL, ofTile({ solid = true }, 1, { collides = false }))
    assert.equal("", ofTile(WHOLE, 1, { collides = false }))
    assert.equal(ALL, ofTile({ oneway = false }, 1, { oneway = true }))
    assert.equal(ALL, ofTile({ solid = false }, 1, {}, { layers = { ground = true } }))
    assert.equal("top", ofTile({ oneway = true }, 1, {}, { layers = { Ground = true } }))
    assert.equal("left", ofTile({ oneway = true }, 1, {}, { layers = { Ground = { sides = { "left" } } } }))
    assert.equal("sensor", ofTile(WHOLE, 1, {}, { layers = { Ground = { sensor = true } } }))
    assert.equal("", ofTile({ solid = true, cost = 3 }, 1, {}, { layers = { Ground = false } }))
    local tileset = maps.tileset { maps.properties { collides = true } }
    assert.equal("", blocking((load(tileset .. maps.objects("a", { square({ solid = false }, { gid = 1, y = 16 }) })))))
    local group = '<group name="g">' .. maps.properties { solid = true } .. "%s</group>"
    assert.equal("", blocking((load(group:format(maps.objects("a", { square() }, { solid = false }))))))
    assert.equal("", blocking((load(group:format(maps.objects("a", { square() })), { layers = { g = false } }))))
  end)

  it("keeps apart the shapes of a tile that differ, with what blocks first", function()
    local tileset = maps.tileset {
      maps.shapes {
        maps.object({ width = 16, height = 4 }, maps.properties { sensor = true, hurts = 2 }),
        maps.object { y = 8, width = 4, height = 8 },
        maps.object({ x = 12, y = 8, width = 4, height = 8 }, maps.properties { collidable = true }),
        maps.object({ y = 4, width = 16, height = 4 }, maps.properties { collidable = false }),
      },
    }
    local world, level =
      load(tileset .. maps.layer("a", { 1 }) .. maps.objects("b", { maps.object { gid = 1, x = 100 } }))
    assert.same({ 2, 2 }, { #level.tilemaps, #level.objects[1].bodies })
    local hit = world:raycast(14, -8, 14, 40)
    assert.same({ 8, true }, { hit.y, hit.other == level.tilemaps.a })
    assert.equal(level.objects[1].body, world:raycast(102, -40, 102, 40).other)
    assert.equal(2, world:collide(thud.rect(1, 1), 8, 1)[1].data.hurts)
    assert.same({}, (world:collide(thud.rect(1, 1), 8, 5)))
  end)

  it("gives a cost to paths, also where nothing blocks", function()
    local tileset = maps.tileset { maps.properties { cost = 3 }, maps.properties { ge_cost = "5", ge_collide = false } }
    local mud = maps.objects("b", { square({ cost = 7 }, { x = 48 }) })
    local world = load(tileset .. maps.layer("a", { 0, 1, 2 }) .. mud)
    assert.is_true(world:lineOfSight(8, 8, 90, 8))
    local grid = world:newGrid { cellSize = 16, columns = 5, rows = 1 }
    assert.equal(3 + 5 + 7 + 1, select(2, grid:findPath(1, 1, 5, 1)))
  end)

  it("is scenery unless it says it is not fixed", function()
    local world, level = load(maps.objects("Collision", { square({ fixed = false }), square({}, { y = 32 }) }))
    for i, expected in ipairs { 10, 0 } do
      world:add(thud.rect(8, 8), -8, (i - 1) * 32, { response = "push" }):move(10, 0)
      assert.equal(expected, (level.objects[i].body:getPosition()))
    end
  end)

  describe("with options.floor", function()
    it("is every cell that has no floor, and all beyond the map", function()
      local layers = maps.layer("Floor", { 1, 2, 0 }) .. maps.layer("Floor", { 0, 0, 0, 0, 1 })
      local world, level = load(maps.tileset() .. layers, { floor = "floor" })
      local body = world:add(thud.rect(16, 16), 0, 0)
      support.near({ 0, 0 }, body:move(-9, 0))
      support.near({ 0, 0 }, body:move(0, 99))
      support.near({ 16, 0 }, body:move(99, 0))
      assert.equal("Floor", body:getHits()[1].layer)
      support.near({ 16, 16 }, body:move(0, 99))
      assert.same({}, level.warnings)
    end)

    it("is the same on an isometric map", function()
      local values = { orientation = "isometric", tilewidth = 32 }
      local world = load(maps.tileset() .. maps.layer("Floor", { 1, 1 }), { floor = "Floor" }, values)
      assert.is_true(world:lineOfSight(32, 8, 48, 16))
      support.near({ 56, 20 }, world:raycast(32, 8, 64, 24).x, world:raycast(32, 8, 64, 24).y)
      support.near({ 24 }, world:raycast(32, 8, 16, 0).x)
    end)
  end)
end)
