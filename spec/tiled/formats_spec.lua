-- One map, exported by Tiled itself into each format, gives one world.
local core = require "thud.core"
local maps = require "tiled.maps"
local thud = require "thud"
local tiled = require "thud.tiled"

local function spelled(look)
  if look and look.shape then look.shape = core.describeShape(look.shape) end
  return look
end

local function snapshot(source)
  local level = assert(tiled.load(thud.newWorld(), source))
  local facts = { level.x, level.y, level.width, level.height, level.properties, level.warnings }
  for _, body in ipairs(level.bodies) do
    local look = spelled(core.describeBody(body))
    facts[#facts + 1] = { look, body:getData() }
    for row = 1, look.rows or 0 do
      for col = 1, look.columns do
        local x, y = body:getCellBounds(col, row)
        facts[#facts + 1] = { spelled(core.describeTile(body, col, row)), body:tileAt(x + 1, y + 1) }
      end
    end
  end
  for _, object in ipairs(level.objects) do
    facts[#facts + 1] =
      { object.name, object.class, object.layer, object.x, object.y, object.properties, #object.bodies }
  end
  return facts, #level.bodies
end

local function writeMap(values, data)
  maps.write("sheet.pbm", "P1 32 32\n" .. ("0 "):rep(32 * 32))
  local shapes = maps.shapes {
    maps.object({ id = 1, x = 1.5, y = 2, rotation = 15 }, '<polygon points="0,0 12,1 3,4 2,11.25"/>'),
    maps.object({ id = 2, x = 8, y = 8, width = 6, height = 6 }, "<ellipse/>" .. maps.properties { sensor = true }),
  }
  local tiles = { shapes, maps.properties { collideUp = true, note = "two&#10;lines" }, maps.properties { cost = 2.5 } }
  local head = '<tileoffset x="1" y="2"/><image source="sheet.pbm" width="32" height="32"/>'
  maps.write("set.tsx", maps.tileset(tiles, { firstgid = false, tilecount = 4, columns = 2 }, head))
  local crate = maps.object({ name = "crate", gid = 2, width = 20, height = 10 }, maps.properties { fixed = false })
  maps.write("crate.tx", '<template><tileset firstgid="1" source="set.tsx"/>' .. crate .. "</template>")
  local link = '<properties><property name="to" type="object" value="2"/></properties>'
  local objects = maps.objects("Collision", {
    maps.object({ id = 1, name = "a &quot;door&quot; ö", type = "door", x = 3, y = 4, width = 5, height = 6 }, link),
    maps.object({ id = 2, x = 30, y = 4, width = 9, height = 6, rotation = -30 }, "<ellipse/>"),
    maps.object({ id = 3, x = 7, y = 7 }, '<polyline points="0,0 5,5 9,-2"/>'),
    maps.object({ id = 4, name = "start", x = 9, y = 9 }, "<point/>"),
    maps.object { id = 5, template = "crate.tx", x = 40, y = 40 },
    maps.object { id = 6, gid = maps.csv { 1 + maps.V }, x = 60, y = 40, width = 32, height = 24, rotation = 45 },
  }, { zone = "cave" }, { id = 3, visible = 0 })
  local layer = '<layer id="2" name="Ground" width="3" height="2" offsetx="0.5">' .. data .. "</layer>"
  local group = '<group id="1" name="All" offsety="-3">' .. layer .. objects .. "</group>"
  return maps.tmx(maps.properties { gravity = 9.5 } .. '<tileset firstgid="1" source="set.tsx"/>' .. group, values)
end

local GIDS = { 1, 2 + maps.V, 3, 4, 0, 1 + maps.D + maps.H }

describe("the same map", function()
  if not maps.hasProgram("tiled") then return pending("needs Tiled") end
  teardown(maps.clean)

  local packed = maps.base64(maps.pack("zlib", maps.bytes(GIDS)))
  for name, case in pairs {
    orthogonal = { {}, '<data encoding="csv">' .. maps.csv(GIDS) .. "</data>" },
    isometric = { { orientation = "isometric" }, '<data encoding="base64" compression="zlib">' .. packed .. "</data>" },
    infinite = {
      { infinite = 1 },
      '<data encoding="csv"><chunk x="-16" y="0" width="16" height="16">' .. (maps.csv(GIDS) .. ",0,0,")
        :rep(32)
        :sub(1, -2) .. "</chunk></data>",
    },
  } do
    it("gives the same world as TMX, JSON and Lua: " .. name, function()
      local path = writeMap(case[1], case[2])
      local expected, bodies = snapshot(path)
      assert.is_true(bodies >= 8)
      for _, export in ipairs { { "json", "" }, { "lua", "" }, { "lua", "--embed-tilesets" } } do
        local output = maps.path("export." .. export[1])
        maps.runTiled(
          ("tiled %s --export-map %s %s %s"):format(export[2], export[1], maps.quote(path), maps.quote(output))
        )
        assert.same(expected, (snapshot(output)))
      end
      assert.same(expected, (snapshot(dofile(maps.path("export.lua")))))
    end)
  end
end)
