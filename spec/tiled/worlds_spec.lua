-- .world files, which put several maps side by side.
local Regex = require "thud.tiled.read.regex"
local dkjson = require "dkjson"
local fault = require "thud.tiled.fault"
local maps = require "tiled.maps"
local support = require "support"
local thud = require "thud"
local tiled = require "thud.tiled"

local EXPORT = [[return { orientation = "orthogonal", width = 3, height = 2, tilewidth = 16, tileheight = 16,
  tilesets = {{ firstgid = 1, tilewidth = 16, tileheight = 16, tiles = {{ id = 0, type = "Wall" }} }},
  layers = {{ type = "tilelayer", name = "%s", data = { %s } }} }]]
local PATTERN = { regexp = "room_(-?\\d+)_(-?\\d+)\\.tmx", multiplierX = 48, multiplierY = 32 }

local function room(name, gids, extra, values)
  return maps.write(name, maps.text(maps.tileset() .. maps.layer("Collision", gids) .. (extra or ""), values))
end

local function at(name, x, y) return { fileName = name, x = x, y = y } end
local function worldFile(fields) return maps.write("all.world", dkjson.encode(fields)) end

local function load(fields, options)
  local world = thud.newWorld()
  local level, message = tiled.load(world, worldFile(fields), options)
  return level or error(message), world
end

local function refused(pattern, fields, options)
  local world = thud.newWorld()
  assert.matches(pattern, select(2, tiled.load(world, worldFile(fields), options)))
  assert.same({}, (world:getBodies()))
end

describe("a world file #native", function()
  after_each(maps.clean)

  it("places each of its maps", function()
    local world = thud.newWorld()
    local level = assert(tiled.load(world, "spec/tiled/files/two.world"))
    assert.equal("......../......../......../......../##..#...", maps.picture(world, 8, 5))
    support.holds({ x = 0, y = 64, width = 96, height = 16 }, level)
    assert.same({}, level.warnings)
  end)

  it("gives one level for all, and one for each map", function()
    local door =
      maps.objects("Things", { maps.object({ name = "door", x = 1, y = 2 }, '<polyline points="0,0 5,0"/>') })
    room("a.tmx", { 1 }, maps.properties { music = "a" })
    room("far/b.tmx", { 0, 1 }, door)
    local level, world = load(
      { maps = { at("a.tmx", 0, 0), at("far/b.tmx", 48, -32) }, properties = { { name = "act", value = 2 } } },
      { x = 100, y = 32 }
    )
    local a, b = level.maps[1], level.maps["far/b.tmx"]
    assert.same({ { act = 2 }, { music = "a" }, "a.tmx" }, { level.properties, a.properties, a.name })
    support.holds({ x = 148, y = 0, width = 48, height = 32 }, b)
    assert.same({ 149, 2, 154, 2 }, level:findObject("door").points)
    assert.is_nil(a:findObject("door"))
    support.finds({ a.tilemaps.Collision, b.tilemaps.Collision }, level.tilemaps, 2)
    assert.equal(b.bodies[1], world:queryPoint(172, 8)[1])
    b:remove()
    support.finds(a.bodies, world:getBodies())
    level:remove()
    assert.same({}, (world:getBodies()))
  end)

  it("lets a walker cross from one map to the next without a snag", function()
    room("a.tmx", { 0, 0, 0, 1, 1, 1 })
    local _, world = load { maps = { at("a.tmx", 0, 0), at("a.tmx", 48, 0), at("a.tmx", 96, 0) } }
    for _, shape in pairs(support.characters) do
      local body = world:add(shape, 0, 8)
      for _ = 1, 100 do
        body:walk(1.25, 0.5)
      end
      support.near({ 125, 8 }, body:getPosition())
      body:remove()
    end
  end)

  it("is read as a list, from which a game can load one map at a time", function()
    room("a.tmx", { 1 })
    local list =
      assert(tiled.read(worldFile { maps = { at("gone.tmx"), { fileName = "a.tmx", x = 16, y = 16, width = 48 } } }))
    local entry, world = list.maps[2], thud.newWorld()
    assert.same({ name = "a.tmx", path = maps.path("a.tmx"), x = 16, y = 16, width = 48, height = 0 }, entry)
    assert(tiled.load(world, entry.path, { x = entry.x, y = entry.y }))
    assert.equal(".../.#.", maps.picture(world, 3, 2))
  end)

  it("adds nothing if one map cannot be used", function()
    room("a.tmx", { 1 })
    refused("all.world: .*gone.tmx: cannot be read", { maps = { at("a.tmx"), at("gone.tmx") } })
    refused('a.tmx: layer "Collision": .*1e8', { maps = { at("a.tmx"), at("a.tmx", 1e8) } })
    refused('expected a Tiled map, but this is a "world"', { type = "world", maps = { at("all.world") } })
    refused("fileName is missing", { maps = { { x = 1 } } })
  end)

  it("warns of the whole world, not of each map that has no walls or lacks a layer", function()
    room("a.tmx", { 1 })
    maps.write("b.tmx", maps.text(maps.objects("Things", {})))
    local list = { maps = { at("a.tmx"), at("b.tmx") } }
    assert.same({}, load(list, { layers = { Things = false } }).warnings)
    assert.matches('all.world: options.layers names "Gone"', load(list, { layers = { Gone = true } }).warnings[1])
    assert.matches("the world has no maps", load({ type = "world" }).warnings[1])
  end)

  it("gives each map the classes of its own nearest project", function()
    maps.write("in/game.tiled-project", maps.contents("spec/tiled/files/project/game.tiled-project"))
    maps.write("set.tsx", '<tileset tilewidth="16" tileheight="16"><tile id="0" type="Wall"/></tileset>')
    for _, name in ipairs { "in/a.tmx", "out/a.tmx" } do
      maps.write(name, maps.text('<tileset firstgid="1" source="../set.tsx"/>' .. maps.layer("a", { 1 })))
    end
    local _, world = load { maps = { at("in/a.tmx", 0), at("out/a.tmx", 16), at("in/a.tmx", 32) } }
    assert.equal("#.#", maps.picture(world, 3, 1))
  end)

  it("takes a map's Lua export where the map or its library is absent", function()
    room("a.tmx", { 1 })
    maps.write("a.lua", EXPORT:format("Collision", "0, 1, 0, 0, 0, 0"))
    maps.write("room_1_0.lua", EXPORT:format("Collision", "1, 0, 0, 0, 0, 0"))
    local fields = { maps = { at("a.tmx") }, patterns = { PATTERN } }
    assert.equal("#..#", maps.picture(select(2, load(fields)), 4, 1))
    maps.without({ "lxp" }, function() assert.equal(".#.#", maps.picture(select(2, load(fields)), 4, 1)) end)
    maps.without({ "lxp", "dkjson" }, function()
      local world = thud.newWorld()
      assert(tiled.load(world, fields, { directory = maps.path(".") }))
      assert.equal(".#.#", maps.picture(world, 4, 1))
    end)
  end)

  describe("with patterns", function()
    it("finds maps by their names, by row and then column, after those that are listed", function()
      for _, name in ipairs { "room_10_0", "room_2_0", "room_-1_1", "room_0_-1", "room_5_5", "hall" } do
        room(name .. ".tmx", { 1 })
      end
      local pattern = { regexp = PATTERN.regexp, multiplierX = 48, multiplierY = -32, offsetX = 1, offsetY = 2 }
      local places = {}
      for i, map in ipairs(load({ maps = { at("room_5_5.tmx", 7, 7) }, patterns = { pattern, PATTERN } }).maps) do
        places[i] = ("%s %g %g"):format(map.name, map.x, map.y)
      end
      assert.same({
        "room_5_5.tmx 7 7",
        "room_-1_1.tmx -47 -30",
        "room_2_0.tmx 97 2",
        "room_10_0.tmx 481 2",
        "room_0_-1.tmx 1 34",
      }, places)
    end)

    it("takes each map once, whatever else a loose pattern matches", function()
      room("m0-0.tmx", { 1 })
      for _, name in ipairs { "m0-0.png", "m0-0.tmx.bak", "m0-0.tmx~", "._m0-0.tmx", "m0-0.lua", "m0-0.tsx" } do
        maps.write(name, "junk")
      end
      assert.equal(1, #load({ patterns = { { regexp = "m(\\d)-(\\d)" } } }).maps)
    end)

    it("warns of one that Tiled ignores or that finds nothing, and refuses one that it cannot follow", function()
      room("room_0_0.tmx", { 1 })
      local warnings = load({ patterns = { PATTERN, { regexp = "(\\d+)" }, { regexp = "hall(.)(.)" } } }).warnings
      assert.matches("needs two captures", warnings[1])
      assert.matches("hall.* no map in the world's folder matches it", warnings[2])
      refused('all.world: pattern .*thud cannot read it from "%?<=a', { patterns = { { regexp = "(?<=a)(.)(.)" } } })
      refused("more than the limit of 100000 steps", { patterns = { { regexp = "((.*)*)*!" } } })
      maps.without({ "lfs" }, function() refused("install luafilesystem", { patterns = { PATTERN } }) end)
    end)
  end)

  describe("with options.floor", function()
    local FLOOR = { floor = "Collision", layers = { Collision = false } }

    it("has no wall where maps meet, and is solid where there is no map", function()
      room("a.tmx", { 1, 1, 1, 0, 1, 0 })
      maps.write("b.tmx", maps.text(""))
      local level, world =
        load({ maps = { at("a.tmx", 48, 32), at("a.tmx", 0, 32), at("a.tmx", 16, 0), at("b.tmx", 5) } }, FLOOR)
      assert.equal("#...###/##.####/......#/#.##.##/#######", maps.picture(world, 7, 5))
      assert.matches("b.tmx: .*so it has no floor", level.warnings[1])
      assert.same({ 1, 0 }, { #level.bodies, #level.maps[1].bodies })
    end)

    it("joins isometric and staggered maps too", function()
      for orientation, case in pairs {
        isometric = { x = 24, y = 24, path = { 16, 8, 56, 48 } },
        staggered = { x = 48, y = 0, path = { 8, 9, 88, 9 } },
      } do
        room("a.tmx", { 1, 1, 1, 1, 1, 1 }, "", { orientation = orientation })
        local _, world = load({ maps = { at("a.tmx", 0, 0), at("a.tmx", case.x, case.y) } }, FLOOR)
        local path = case.path
        assert.is_true(world:lineOfSight(path[1], path[2], path[3], path[4]))
        assert.is_false(world:lineOfSight(path[1], path[2], path[3] + 16, path[4] + 16))
      end
    end)

    it("refuses maps that are not on one grid", function()
      room("a.tmx", { 1 })
      refused("needs all maps on one grid", { maps = { at("a.tmx", 0, 0), at("a.tmx", 50, 0) } }, FLOOR)
    end)
  end)

  it("loads inside a .love, with its project, patterns and exports", function()
    if not (rawget(_G, "jit") and maps.hasProgram("love") and maps.hasProgram("zip")) then
      return pending("needs LuaJIT, LÖVE and zip")
    end
    local main = [[
      local thud, tiled = require "thud", require "thud.tiled"
      -- A player has none of the libraries that are installed here.
      package.path, package.cpath = package.path:gsub("[^;]*/usr/[^;]*", ""), ""
      local world = thud.newWorld()
      local level = assert(tiled.load(world, "maps/all.world"))
      for _, map in ipairs(level.maps) do print(map.name, map.x, map.y, #world:queryPoint(map.x + 8, map.y + 8)) end
      print(love.filesystem.getSource():sub(-5), #level.warnings)]]
    local wall = EXPORT:format("Ground", "1, 0, 0, 0, 0, 0")
    local status, output, errors = maps.runLove(main, {
      ["dkjson.lua"] = maps.contents(debug.getinfo(dkjson.decode, "S").source:sub(2)),
      ["game.tiled-project"] = maps.contents("spec/tiled/files/project/game.tiled-project"),
      ["maps/all.world"] = dkjson.encode { maps = { at("../hub.tmx", -48, 0) }, patterns = { PATTERN } },
      ["maps/room_1_2.lua"] = wall,
      ["maps/room_0_0.tmx"] = maps.text(""),
      ["maps/room_0_0.lua"] = wall,
      ["hub.lua"] = wall,
    }, false, true)
    assert.equal(0, status, errors)
    assert.equal("../hub.tmx\t-48\t0\t1\nroom_0_0.tmx\t0\t0\t1\nroom_1_2.tmx\t48\t64\t1\n.love\t0\n", output)
  end)
end)

describe("a world's regular expression", function()
  it("captures what Perl's would", function()
    for _, case in ipairs {
      { "ow-p0*(\\d+)-n0*(\\d+)-o0000\\.tmx", "ow-p0000-n0120-o0000.tmx", { "0", "120" } },
      { "^map_([-+]?[0-9]{1,3})x(\\d{2})\\.(?:tmx|tmj)$", "map_-12x07.tmj", { "-12", "07" } },
      { "^m(\\d)(\\d)\\.tmx$", "m12.tmx.bak" },
      { "(\\d+)\\D+(\\d+)", "area 12, 34", { "12", "34" } },
      { ".*(\\d+)_(\\d+)", "m12_3", { "2", "3" } },
      { ".*?(\\d+)_(\\d+?)", "m12_34", { "12", "3" } },
      { "(?i)ROOM(?<x>\\d)[a-c](?P<y>\\d)", "Room1B2", { "1", "2" } },
      { "room(\\d)(\\d)", "Room12" },
      { "^(?!old)[^_]*_(\\d)(?=_)_(\\d)\\b", "new_1_2.tmx", { "1", "2" } },
      { "^(?!old)[^_]*_(\\d)_(\\d)", "old_1_2.tmx" },
      { "(a)|(b)", "b", { [2] = "b" } },
      { "(?:x*)*(\\w)[\\]\\-.]{2,}(\\S)", "xxa]-.b", { "a", "b" } },
      { "höhle{(.)}(.)", "höhle{1}2", { "1", "2" } },
    } do
      assert.same(case[3], Regex.new(case[1]):match(case[2]), case[1])
    end
  end)

  it("gives a result or a fault however deeply it nests", function()
    local regex = Regex.new(("(?:"):rep(190) .. "(.)" .. (")"):rep(190) .. "*(.)")
    local captures, message = fault.catch(regex.match, regex, ("1"):rep(250))
    assert.truthy(captures and captures[2] == "1" or message:find("too deeply") or message:find("steps"))
  end)

  it("is refused where it is broken, or uses what thud lacks", function()
    for source in ([=[(a a) [a *a a** a++ a\ (a)\1 \p{L} [[:digit:]] (?x)a]=]):gmatch("%S+") do
      assert.matches("thud cannot read it", select(2, fault.catch(Regex.new, source)), source)
    end
  end)
end)
