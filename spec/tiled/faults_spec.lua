local maps = require "tiled.maps"
local thud = require "thud"
local tiled = require "thud.tiled"

local BYTES = maps.bytes { 1, 1, 1, 1, 1, 1 }
local HEAD = 'orientation = "orthogonal", width = 3, height = 2, tilewidth = 16, tileheight = 16'
local JSON_HEAD = HEAD:gsub("(%w+) =", '"%1":')

--- Asserts that loading fails with a message that matches, and adds nothing.
local function refused(pattern, source, options)
  local world = thud.newWorld()
  local bystander = world:add(thud.rect(1, 1), 0, 0)
  local level, message = tiled.load(world, source, options)
  assert.is_nil(level)
  assert.matches(pattern, message)
  assert.same({ bystander }, (world:getBodies()))
end

local function afterGoodLayer(body, values)
  return maps.tmx(maps.tileset() .. maps.layer("Collision", { 1 }) .. "\n" .. body, values)
end

describe("a map that cannot be used", function()
  teardown(maps.clean)

  it("is missing, a folder, empty or something else", function()
    refused("none.tmx: cannot be read: No such file", maps.path("none.tmx"))
    refused("cannot be read", maps.path("."))
    refused("empty.tmx: the file is empty", maps.write("empty.tmx", " \n"))
    refused("picture.tmx:1: .*not XML, JSON or Lua", maps.write("picture.tmx", "\137PNG\r\n"))
    refused('expected a Tiled map, but this is a "tileset"', maps.write("set.tsx", maps.tileset()))
    refused("other.json: this is not a Tiled map", maps.write("other.json", '{"name":"x"}'))
    refused("this is not a Tiled map", {})
  end)

  it("is cut short anywhere, in any format", function()
    for name, text in pairs {
      ["cut.tmx"] = maps.text(maps.layer("a", { 1 })):gsub("%s*$", ""),
      ["cut.json"] = "{" .. JSON_HEAD .. ',"layers":[{"type":"tilelayer","name":"a\\"","data":[1,2,3,4,5,6]}]}',
      ["cut.lua"] = "return {" .. HEAD .. ', --[[ a ]] layers = {{ ["name"] = "a\\n", data = {1,2,3,4,5,6} }}}',
    } do
      assert(tiled.read(maps.write(name, text)))
      for length = 1, #text - 1 do
        refused(name .. ":", maps.write(name, text:sub(1, length)))
      end
    end
  end)

  it("has a mistake of syntax, whose line is named", function()
    refused("%.tmx:4: bad XML: mismatched tag", afterGoodLayer("<group></layer>"))
    refused("a.json:3: bad JSON", maps.write("a.json", '{\n"a":1,\n"b":oops}'))
    refused("b.json:2: bad JSON: there is more text", maps.write("b.json", "{" .. JSON_HEAD .. "}\n{}"))
    refused('a.lua:2: expected a value, not "oops', maps.write("a.lua", "return {\n a = oops }"))
  end)

  it("has the wrong number of cells, or one that is not a number", function()
    local function layer(csv)
      return '<layer name="Bad" width="3" height="2"><data encoding="csv">' .. csv .. "</data></layer>"
    end
    refused('%.tmx:4: layer "Bad": the data has 5 cells, but 3 by 2 needs 6', afterGoodLayer(layer("1,1,1,1,1")))
    refused("has 7 cells", afterGoodLayer(layer("1,1,1,1,1,1,1")))
    for _, value in ipairs { "x", "1.5", "nan", "4294967296", "0x10" } do
      refused('column 2, row 2 holds "' .. value .. '"', afterGoodLayer(layer("1,1,1,1," .. value .. ",1")))
    end
    refused(
      'layer "Bad", chunk at %-16, 0: the data has 1 cells',
      afterGoodLayer(layer('<chunk x="-16" y="0">1</chunk>'))
    )
    refused("has 5.75 cells", afterGoodLayer(maps.packedLayer("", BYTES:sub(2))))
    refused('base64 data holds "!"', afterGoodLayer('<layer><data encoding="base64">AAAA!AAA</data></layer>'))
  end)

  for _, method in ipairs { "zlib", "gzip", "zstd" } do
    it("has " .. method .. " data that is cut short, damaged or too long", function()
      local packed = maps.pack(method, BYTES)
      refused(method .. " data .*cut short", afterGoodLayer(maps.packedLayer(method, packed:sub(1, -3))))
      refused(method .. " data .*damaged", afterGoodLayer(maps.packedLayer(method, "junk" .. packed)))
      local surplus = ("\0"):rep(method == "zstd" and 200 or 2 ^ 23)
      refused(method .. " data .*holds more", afterGoodLayer(maps.packedLayer(method, maps.pack(method, surplus))))
    end)
  end

  it("has a field that makes no sense", function()
    refused('orientation must be one of .*, not "round"', maps.tmx("", { orientation = "round" }))
    refused('tilewidth must be a whole number from 1 up, not "0"', afterGoodLayer("", { tilewidth = 0 }))
    refused("tileheight is missing", afterGoodLayer("", { tileheight = false }))
    refused('layer "a": offsetx must be a number', afterGoodLayer(maps.layer("a", { 1 }, {}, { offsetx = "1e999" })))
    refused('compression must be one of .*, not "lz4"', afterGoodLayer(maps.packedLayer("lz4", BYTES)))
    refused("each of layers must be a table, not 3", maps.write("a.lua", "return {" .. HEAD .. ", layers = { 3 } }"))
  end)

  it("refers to a file that is missing or of the wrong kind", function()
    local instance = maps.objects("Things", { maps.object { id = 3, template = "gone.tx" } })
    refused('%.tmx:4: layer "Things", object 3: the template .*gone.tx cannot be read', afterGoodLayer(instance))
    maps.write("other.tmx", maps.text(""))
    refused(
      'other.tmx:2: expected a Tiled tileset, but this is a "map"',
      maps.tmx('<tileset source="other.tmx"/>' .. maps.layer("a", { 1 }))
    )
  end)

  it("has a circular reference", function()
    maps.write("a.tsx", '<tileset source="b.tsj"/>')
    maps.write("b.tsj", '{"source":"./sub/../a.tsx"}')
    refused("circular reference: .*a.tsx %-> .*b.tsj %-> .*a.tsx", maps.tmx('<tileset source="a.tsx"/>'))
    maps.write("self.tx", '<template><object template="self.tx"/></template>')
    refused("circular reference", maps.tmx(maps.objects("o", { maps.object { template = "self.tx" } })))
    maps.write("shaped.tsx", maps.tileset { maps.shapes { maps.object { template = "back.tx" } } })
    maps.write("back.tx", '<template><tileset source="shaped.tsx"/><object gid="1"/></template>')
    refused("circular reference", maps.tmx('<tileset source="shaped.tsx"/>'))
  end)

  it("is past a limit", function()
    local huge = maps.layer("Huge", { 1 }, {}, { width = 100000, height = 100000 })
    refused('layer "Huge": 100000 by 100000 cells take the map past the limit', afterGoodLayer(huge))
    refused(
      "past the limit of 67108864 cells",
      maps.tmx(maps.layer("a", { 1 }, {}, { width = 4096, height = 4096 }):rep(5))
    )
    refused("groups are nested deeper than the limit of 64", maps.tmx(("<group>"):rep(65) .. ("</group>"):rep(65)))
    refused("nested deeper than the limit of 300", maps.tmx(("<a>"):rep(100000)))
    refused("limit of 300", maps.write("deep.lua", "return " .. ("{"):rep(100000)))
    refused("nested too deeply", maps.write("deep.json", ("["):rep(1000000)))

    local file = assert(io.open(maps.path("large.tmx"), "wb"))
    file:seek("set", 300 * 1024 * 1024)
    file:write("x")
    file:close()
    refused("larger than the limit of 256 MiB", maps.path("large.tmx"))
  end)

  it("has entities that would expand without bound, or that stand for another file", function()
    local function with(declarations, body)
      return maps.write("entities.tmx", (maps.text(body):gsub("<map", "<!DOCTYPE map [" .. declarations .. "]>%0")))
    end
    local forward, backward, chain = "", "", ""
    for i = 1, 12 do
      local entity = ('<!ENTITY e%d "%s">'):format(i, i == 1 and "" or ("&e%d;"):format(i - 1):rep(10))
      forward, backward = entity .. forward, backward .. entity
    end
    for i = 1, 300 do
      chain = chain .. ('<!ENTITY e%d "&e%d;">'):format(i, i + 1)
    end
    local TOO_LONG = "entities.tmx:2: its entities may expand past the limit of 16 MiB"
    refused(TOO_LONG, with(backward, "&e12;"))
    refused(TOO_LONG, with(forward .. '<!ATTLIST map a CDATA "&e12;">', ""))
    refused(TOO_LONG, with((backward:gsub("&", "&#38;")), '<group name="&e12;"/>'))
    refused(TOO_LONG, with('<!ENTITY a "' .. ("x"):rep(5000) .. '">', ("&a;"):rep(5000)))
    refused(TOO_LONG, with('<!ENTITY a "&b;"><!ENTITY b "&a;">', "&a;"))
    refused("more than the limit of 256 entities", with(chain, "&e1;"))
    refused("parameter entities are not read", with('<!ENTITY %% a "b">', ""))
    local layer = maps.write("layer.xml", maps.layer("Collision", { 1 }))
    refused(
      '%.tmx:3: the external entity ".*layer.xml" is not read',
      with('<!ENTITY a SYSTEM "' .. layer .. '">', "&a;")
    )
  end)

  it("is a table that holds itself", function()
    local group, value = { type = "group" }, {}
    group.layers, value.again = { group, group }, value
    local map = { width = 1, height = 1, tilewidth = 1, tileheight = 1, layers = { group } }
    refused("groups are nested deeper", map)
    map.layers, map.properties = {}, { loop = value }
    refused("a property is nested deeper", map)
  end)

  it("is Lua that does anything but state data", function()
    for _, text in ipairs {
      "while true do end",
      "return (function() while true do end end)()",
      'return { a = ("x"):rep(1e9) }',
      "return { a = 1 + 1 }",
      "return { a = os }",
      "return {} os.exit(3)",
      "return { [nil] = 1 }",
      string.dump(function() end),
    } do
      refused("code.lua:1: expected", maps.write("code.lua", text))
    end
  end)

  it("has more colliding layers than a world can hold, unless they share one", function()
    local layers, shared = {}, {}
    for i = 1, 70 do
      layers[i], shared["L" .. i] = maps.layer("L" .. i, { 1 }, { solid = true }), { layer = "wall" }
    end
    local path = maps.tmx(maps.tileset() .. table.concat(layers))
    refused('layer "L6%d": .*64', path)
    assert.equal(70, #assert(tiled.load(thud.newWorld(), path, { layers = shared })).tilemaps)
  end)

  it(
    "lacks the floor layer",
    function()
      refused('options.floor names "Grass", .*the layers are "Collision"', afterGoodLayer(""), { floor = "Grass" })
    end
  )
end)

describe("a wrong argument to tiled.load", function()
  it("raises at the caller, and names the argument", function()
    local world = thud.newWorld()
    for pattern, arguments in pairs {
      ["world must be"] = { "map.tmx", "map.tmx" },
      ["source must be"] = { world, 3 },
      ["options must be"] = { world, "map.tmx", true },
      ['unknown option "layer"'] = { world, "map.tmx", { layer = {} } },
      ["options.floor must be a string"] = { world, "map.tmx", { floor = true } },
      ["options.x must be a number within"] = { world, "map.tmx", { x = 0 / 0 } },
      ["options.project must be a path or false"] = { world, "map.tmx", { project = true } },
      ["keyed by layer name"] = { world, "map.tmx", { layers = { "Ground" } } },
      ['layers%["a"%]: must be true, false or'] = { world, "map.tmx", { layers = { a = "yes" } } },
      ['layers%["a"%]: .*sensr'] = { world, "map.tmx", { layers = { a = { sensr = true } } } },
      ['layers%["a"%]: .*sides'] = { world, "map.tmx", { layers = { a = { sides = { "up" } } } } },
    } do
      local _, message = pcall(function() tiled.load(arguments[1], arguments[2], arguments[3]) end)
      assert.matches("faults_spec.lua:%d+: tiled.load: .*" .. pattern, message)
    end
  end)
end)
