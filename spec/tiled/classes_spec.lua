-- The defaults of custom classes, from Tiled's project file.
local dkjson = require "dkjson"
local maps = require "tiled.maps"
local thud = require "thud"
local tiled = require "thud.tiled"

local ANYTHING = { "property", "map", "layer", "object", "tile", "tileset" }

--- Members are given as name = value, or as a list of entries.
local function class(name, members, useAs)
  local list = {}
  for key, value in pairs(members) do
    list[#list + 1] = type(key) == "number" and value or { name = key, value = value }
  end
  return { name = name, type = "class", useAs = useAs or ANYTHING, members = list }
end

local function project(classes) return dkjson.encode { folders = { "." }, propertyTypes = classes } end

local WALLS = project { class("Wall", { solid = true }) }
local TILES = '<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0" type="Wall"/>%s</tileset>'
local WALL_MAP = maps.text(TILES:format("") .. maps.layer("a", { 1 }))

local function load(path, options)
  local world = thud.newWorld()
  local level = assert(tiled.load(world, path, options))
  return maps.picture(world, 3, 2), table.concat(level.warnings, "\n"), level
end

local function loadWith(classes, body, values)
  maps.write("game.tiled-project", project(classes))
  return load(maps.tmx(body, values))
end

describe("the defaults of a class #native", function()
  after_each(maps.clean)

  it(
    "come from the project file",
    function() assert.equal("##./...", (load("spec/tiled/files/project/class_default.tmx"))) end
  )

  it("come from the nearest project file above the map", function()
    maps.write("far.tiled-project", project { class("Wall", { solid = false }) })
    maps.write("my game/My Game.Tiled-Project", "\239\187\191" .. WALLS)
    maps.write("my game/._My Game.tiled-project", "\0\5\22\7")
    local solids, warnings = load(maps.write("my game/maps/deep/a.tmx", WALL_MAP))
    assert.same({ "#../...", "" }, { solids, warnings })
    assert.equal(".../...", (load(maps.write("other/a.tmx", WALL_MAP))))
  end)

  it("are found above the current folder", function()
    maps.write("game.tiled-project", WALLS)
    maps.write("maps/a.tmx", WALL_MAP)
    local script = maps.quote('print(require("thud.tiled").read("a.tmx").tilesets[1].tiles[0].properties.solid)')
    local _, output = maps.run(("cd %s && %s -e %s"):format(maps.path("maps"), os.getenv("THUD_LUA"), script))
    assert.equal("true\n", output)
  end)

  it("come from options.project, or from nowhere", function()
    maps.write("near/game.tiled-project", WALLS)
    local path, alone = maps.write("near/a.tmx", WALL_MAP), maps.write("alone/a.tmx", WALL_MAP)
    assert.equal(".../...", (load(path, { project = false })))
    assert.equal("#../...", (load(alone, { project = maps.path("near/game.tiled-project") })))
    local _, message = tiled.load(thud.newWorld(), path, { project = "none.tiled-project" })
    assert.matches("^none.tiled%-project: the project cannot be read", message)
  end)

  it("apply to maps, layers, groups, tilesets, shapes and objects, below what those set themselves", function()
    local shape = maps.shapes { maps.object { class = "Thing", width = 4, height = 4 } }
    local tileset = maps.tileset({ shape }, { class = "Thing" })
    local objects = maps.objects("o", { maps.object({ type = "Thing" }, maps.properties { a = 2 }) })
    local group = '<group class="Thing">' .. maps.layer("l", { 1 }, {}, { class = "Thing" }) .. objects .. "</group>"
    maps.write("game.tiled-project", project { class("Thing", { a = 1, b = "x" }) })
    local map = assert(tiled.read(maps.tmx(tileset .. group, { class = "Thing" })))
    local layer, set = map.layers[1], map.tilesets[1]
    for _, owner in ipairs { map, layer, layer.group, set, set.tiles[0].shapes[1] } do
      assert.same({ a = 1, b = "x" }, owner.properties)
    end
    assert.same({ a = 2, b = "x" }, map.layers[2].objects[1].properties)
  end)

  it("make a layer collide, and let a tile opt out", function()
    local tiles = maps.tileset { "", maps.properties { solid = false } }
    local layer = maps.layer("a", { 1, 2, 1 }, {}, { class = "Wall" })
    assert.equal("#.#/...", (loadWith({ class("Wall", { solid = true }) }, tiles .. layer)))
  end)

  it("apply only to what the class is meant for", function()
    local classes = { class("Wall", { solid = true }, { "object" }), class("Wall", { solid = false }, { "object" }) }
    local object = maps.objects("o", { maps.object { class = "Wall", x = 16, width = 16, height = 16 } })
    assert.equal(".#./...", (loadWith(classes, TILES:format("") .. maps.layer("a", { 1 }) .. object)))
  end)

  it("reach an object through its tile or template, unless it has a class of its own", function()
    maps.write("wall.tx", '<template><object type="Wall" width="16" height="16"/></template>')
    local tiles = TILES:format('<tile id="1" type="Ghost">' .. maps.properties { solid = true } .. "</tile>")
    local objects = maps.objects("o", {
      maps.object { gid = 1, y = 16 },
      maps.object { gid = 1, x = 16, y = 16, class = "Plain" },
      maps.object { template = "wall.tx", x = 32 },
      maps.object { gid = 2, y = 32 },
      maps.object { template = "wall.tx", x = 16, y = 16, class = "Plain" },
    })
    local classes = { class("Wall", { solid = true }), class("Ghost", { solid = false }), class("Plain", {}) }
    assert.equal("#.#/#..", (loadWith(classes, tiles .. objects)))
  end)

  it("fill in the members of a property, and are not shared between objects", function()
    local function ofClass(name, of, value) return { name = name, type = "class", propertyType = of, value = value } end
    local loot = { name = "loot", type = "list", value = { ofClass(nil, "Stats", { hp = 1 }) } }
    local classes =
      { class("Enemy", { ofClass("stats", "Stats", { speed = 9 }), loot }), class("Stats", { hp = 5, speed = 2 }) }
    local own = '<properties><property name="stats" type="class" propertytype="Stats">%s</property></properties>'
    local objects = { maps.object { type = "Enemy" }, maps.object { type = "Enemy" } }
    objects[3] = maps.object({}, own:format(maps.properties { hp = 7 }))
    local _, _, level = loadWith(classes, maps.objects("o", objects))
    level.objects[1].properties.stats.hp = 0
    assert.same({ stats = { hp = 5, speed = 9 }, loot = { { hp = 1, speed = 2 } } }, level.objects[2].properties)
    assert.same({ stats = { hp = 7, speed = 2 } }, level.objects[3].properties)
  end)

  it("let the shapes of a tile stay one collider", function()
    local shape = maps.object { class = "Part", width = 4, height = 4 }
    local classes = { class("Part", { { name = "look", type = "class", value = { colour = "red" } } }) }
    local _, _, level = loadWith(classes, maps.tileset { maps.shapes { shape, shape } } .. maps.layer("a", { 1 }))
    assert.equal(1, #level.tilemaps)
  end)

  it("come from the object types file of an older project", function()
    for name, text in pairs {
      ["types.xml"] = '<objecttypes><objecttype name="Wall"><property name="solid" type="bool" default="true"/>'
        .. "</objecttype></objecttypes>",
      ["types.json"] = '[{"name":"Wall","properties":[{"name":"solid","type":"bool","value":true}]}]',
    } do
      maps.write("tiled/" .. name, text)
      maps.write("game.tiled-project", dkjson.encode { objectTypesFile = "tiled/" .. name })
      assert.equal("#../...", (load(maps.write("a.tmx", WALL_MAP))))
    end
  end)

  it("end for a class that holds itself, or that doubles at every level", function()
    local function member(name, of) return { name = name, type = "class", propertyType = of, value = {} } end
    local body = TILES:format("") .. maps.layer("a", { 1 })
    assert.equal("#../...", (loadWith({ class("Wall", { member("me", "Wall"), solid = true }) }, body)))
    local classes = {}
    for i = 1, 50 do
      classes[i] = class("C" .. i, { member("a", "C" .. i + 1), member("b", "C" .. i + 1) })
    end
    assert.matches(
      "more than the limit of 16384 values; classes have no defaults",
      (select(2, loadWith(classes, body)))
    )
  end)

  describe("are missed with a warning", function()
    it("if the project file is damaged, but not by a map without classes", function()
      maps.write("game.tiled-project", WALLS:sub(1, -5))
      assert.matches(
        "game.tiled%-project:1: bad JSON.*classes have no defaults",
        (select(2, load(maps.write("a.tmx", WALL_MAP))))
      )
      assert.equal("", (select(2, load(maps.tmx(maps.tileset() .. maps.layer("Collision", { 1 }))))))
    end)

    it("if they are in a second project file of the folder", function()
      maps.write("a.tiled-project", WALLS)
      maps.write("b.tiled-project", WALLS)
      assert.matches("a.tiled%-project: .* not b.tiled%-project", (select(2, load(maps.write("a.tmx", WALL_MAP)))))
    end)

    it("if the class is spelt in another way", function()
      local solids, warnings =
        loadWith({ class("wall ", { solid = true }) }, TILES:format("") .. maps.layer("a", { 1 }))
      assert.equal(".../...", solids)
      assert.matches('has no class "Wall"; did you mean "wall "', warnings)
    end)

    it("if a library is missing", function()
      maps.write("game.tiled-project", WALLS)
      local path = maps.write("a.tmx", WALL_MAP)
      local advised = { lfs = "install luafilesystem.*options.project", dkjson = "install dkjson.*Resolve" }
      for name, advice in pairs(advised) do
        maps.without({ name }, function() assert.matches(advice, (select(2, load(path)))) end)
      end
      maps.without(
        { "lfs" },
        function() assert.equal("#../...", (load(path, { project = maps.path("game.tiled-project") }))) end
      )
    end)
  end)
end)
