-- Names that come close to one that makes things collide.
local maps = require "tiled.maps"
local thud = require "thud"
local tiled = require "thud.tiled"

local WALL = maps.layer("Collision", { 1 })

local function warningsOf(body, options)
  local warnings = assert(tiled.load(thud.newWorld(), maps.tmx(body), options)).warnings
  return (table.concat(warnings, "\n"):gsub("[^\n]*%.tmx: ", ""))
end

local function ofTile(values) return warningsOf(maps.tileset { maps.properties(values) } .. WALL) end

describe("a near miss", function()
  teardown(maps.clean)

  it("is warned of, with the name that was meant", function()
    for meant, names in pairs {
      oneway = { "one_way", "One Way", "one-way", "isOneWay", "jumpThrough" },
      solid = { "isSolid", "is_solid", "soild", "sollid", "Solid?" },
      collides = { "collision", "hasCollision", "colides", "Collider", "collison" },
      collideUp = { "collide_up", "collideTop" },
      ge_collide_left = { "geCollideLeft" },
      sensor = { "isSensor", "isTrigger" },
    } do
      for _, name in ipairs(names) do
        local expected = 'tileset "set", tile 0: the property "%s" does nothing; did you mean %s?'
        assert.equal(expected:format(name, meant), ofTile { [name] = true })
      end
    end
    assert.matches("did you mean cost", ofTile { move_cost = 3 })
  end)

  it("is not a word of its own, a value of another kind, or a name beside the right one", function()
    local others = { sold = true, mixed = true, hedge = "up", coat = 2, island = true, isLethal = true }
    assert.equal("", ofTile(others))
    assert.equal("", ofTile { collision = "bounce", trigger = "cutscene", collisiontype = "fixed" })
    assert.equal("", ofTile { isSolid = true, collides = true, ["ge_collide_up-left"] = true, ge_cost_up = 2 })
  end)

  it("is found on groups, layers, objects and shapes, once for each name", function()
    local tileset = maps.tileset { maps.shapes { maps.object({ id = 4 }, maps.properties { isSensor = true }) } }
    local door = maps.object({ id = 7, name = "door" }, maps.properties { is_solid = true, Collision = false })
    local group = "<group>" .. maps.properties { one_way = true } .. maps.objects("o", { door, door }) .. "</group>"
    assert.equal(
      [[
tileset "set", tile 0: object 4: the property "isSensor" does nothing; did you mean sensor?
layer "o": the property "one_way" does nothing; did you mean oneway?
layer "o": object 7 "door": the property "Collision" does nothing; did you mean collides?
layer "o": object 7 "door": the property "is_solid" does nothing; did you mean solid?]],
      warningsOf(tileset .. WALL .. group)
    )
    assert.equal("", warningsOf(maps.tileset() .. WALL .. group, { layers = { o = false } }))
  end)

  it("is the name of a layer on which nothing collides", function()
    for _, name in ipairs { "Colision", "Collision Layer", "colliders", "collision_2", "Collison" } do
      local body = maps.tileset() .. WALL .. maps.layer(name, { 1 })
      assert.matches('did you mean to name it "collision"', warningsOf(body))
      assert.equal("", warningsOf(body, { layers = { [name] = true } }))
    end
  end)

  it(
    "is a property on a tileset instead of its tiles",
    function()
      assert.matches(
        "set them on its tiles",
        warningsOf(maps.tileset({}, nil, maps.properties { solid = true }) .. WALL)
      )
    end
  )
end)
