local maps = require "tiled.maps"
local tiled = require "thud.tiled"

local GIDS = { 1, 0, 2 + maps.H, 0, 300, 3 + maps.H + maps.V + maps.D }
local NAME = "Höhle 洞 🙂"

local function read(path, options) return assert(tiled.read(path, options)) end
local function gidsOf(path) return read(path).layers[1].chunks[1].gids end

local function json(fields)
  return '{"orientation":"orthogonal","width":3,"height":2,"tilewidth":16,"tileheight":16,\n' .. fields .. "}"
end

local function lua(fields)
  return 'return {\n orientation = "orthogonal", width = 3, height = 2, tilewidth = 16, tileheight = 16,\n'
    .. fields
    .. "}"
end

local SAMPLES = {
  tmx = maps.text(maps.layer(NAME, GIDS)),
  tmj = json(
    ('"layers":[{"type":"tilelayer","name":"%s","width":3,"height":2,"data":[%s]}]'):format(NAME, maps.csv(GIDS))
  ),
  lua = lua(
    ('layers = {{ type = "tilelayer", name = "%s", encoding = "lua",\n data = {%s} }}'):format(NAME, maps.csv(GIDS))
  ),
}

local function utf16(text, isBigEndian)
  local units = { ["ö"] = { 0xF6 }, ["洞"] = { 0x6D1E }, ["🙂"] = { 0xD83D, 0xDE42 } }
  return (
    text:gsub(".[\128-\191]*", function(character)
      local bytes = ""
      for _, unit in ipairs(units[character] or { character:byte() }) do
        local pair = string.char(math.floor(unit / 256), unit % 256)
        bytes = bytes .. (isBigEndian and pair or pair:reverse())
      end
      return bytes
    end)
  )
end

describe("tiled.read", function()
  teardown(maps.clean)

  describe("decodes cells", function()
    for _, method in ipairs { "zlib", "gzip", "zstd" } do
      it("packed with " .. method, function()
        local packed = maps.pack(method, maps.bytes(GIDS))
        assert.same(GIDS, gidsOf(maps.tmx(maps.packedLayer(method, packed))))
      end)
    end

    it("in base64 that is broken into lines", function()
      local text = maps.base64(maps.bytes(GIDS)):gsub(".....", "%0\r\n   ")
      assert.same(GIDS, gidsOf(maps.tmx('<layer name="a"><data encoding="base64">\n ' .. text .. "\n</data></layer>")))
    end)

    it("in base64 of every length of padding", function()
      for _, gids in ipairs { { 7 }, { 7, maps.H + 8 }, { 7, 8, 2 ^ 32 - 1 } } do
        local layer = '<layer name="a" width="%d" height="1"><data encoding="base64">%s</data></layer>'
        assert.same(gids, gidsOf(maps.tmx(layer:format(#gids, maps.base64(maps.bytes(gids))))))
      end
    end)

    it("that are each an element", function()
      local cells =
        '<tile gid="1"/><tile/><tile gid="2147483650"></tile>\n<tile gid="0"/><tile gid="300"/><tile gid="3"/>'
      assert.same({ 1, 0, 2 + maps.H, 0, 300, 3 }, gidsOf(maps.tmx("<layer><data>" .. cells .. "</data></layer>")))
    end)

    it("that are each an element of a chunk, before a layer of text", function()
      local chunk = '<chunk x="%d" y="0" width="1" height="1"> <tile gid="%d"/> </chunk>'
      local chunks = "<layer><data>" .. chunk:format(0, 4) .. chunk:format(1, 5) .. "</data></layer>"
      local layers = read(maps.tmx(chunks .. maps.layer("a", GIDS))).layers
      assert.same({ { 5 }, GIDS }, { layers[1].chunks[2].gids, layers[2].chunks[1].gids })
    end)

    it("in CSV with blank lines, spaces and a last comma", function()
      local layer = '<layer><data encoding="csv">\n\n1, 2 ,3,\r\n\r\n\t4,5,6,\n\n</data></layer>'
      assert.same({ 1, 2, 3, 4, 5, 6 }, gidsOf(maps.tmx(layer)))
    end)

    it(
      "that another tool wrote as signed numbers",
      function() assert.equal(2 + maps.H, gidsOf(maps.tmx(maps.layer("a", { 2 - maps.H })))[1]) end
    )

    it("in a long JSON list, and keeps a short list in a property", function()
      local gids = {}
      for i = 1, 200 do
        gids[i] = i * 7919 % 1000 + (i % 3 == 0 and maps.H or 0)
      end
      local layer = '"layers":[{"type":"tilelayer","width":20,"height":10,"data" : [\n%s\n]}]'
      assert.same(gids, gidsOf(maps.write("long.json", json(layer:format(maps.csv(gids))))))
    end)

    it("in chunks, which JSON's startx does not move", function()
      local layer =
        '"layers":[{"type":"tilelayer","startx":-16,"chunks":[{"x":-4,"y":8,"width":2,"height":1,"data":[5,6]}]}]'
      local map = read(maps.write("chunks.tmj", json(layer)))
      assert.same({ { x = -4, y = 8, columns = 2, rows = 1, gids = { 5, 6 } } }, map.layers[1].chunks)
      assert.is_true(map.infinite)
    end)

    it("of an infinite layer that has none", function()
      local path = maps.tmx('<layer width="3" height="2"><data encoding="csv"/></layer>', { infinite = 1 })
      assert.same({}, read(path).layers[1].chunks)
    end)
  end)

  for extension, text in pairs(SAMPLES) do
    it("reads ." .. extension .. " however it was saved", function()
      local reference = read(maps.write("plain." .. extension, text))
      assert.same({ NAME, GIDS }, { reference.layers[1].name, reference.layers[1].chunks[1].gids })
      assert.same(read(maps.write("plain.tmx", SAMPLES.tmx)), reference)
      for name, saved in pairs {
        bom = "\239\187\191" .. text,
        crlf = text:gsub("\n", "\r\n"),
        padded = "\n\n " .. text .. "\n\n",
        little = "\255\254" .. utf16(text),
        big = "\254\255" .. utf16(text, true),
        unmarked = utf16(text),
        declared = "\255\254" .. utf16((text:gsub("UTF%-8", "UTF-16"))),
      } do
        assert.same(reference, read(maps.write(name .. " map." .. extension:upper(), saved)), name)
      end
    end)
  end

  it("reads a DOCTYPE, and Latin-1 where it is declared", function()
    local text = maps.text(maps.layer("H\246hle", GIDS)):gsub("UTF%-8", "ISO-8859-1")
    text = text:gsub("<map", '<!DOCTYPE map SYSTEM "map.dtd">\n<map')
    assert.equal("Höhle", read(maps.write("doctype.tmx", text)).layers[1].name)
  end)

  it("flattens groups, adding offsets and multiplying parallax", function()
    local inner = maps.layer("a", { 1 }, {}, { offsetx = 0.5, parallaxx = 0.5 }) .. '<imagelayer name="sky"/>'
    local group = '<group name="g" offsetx="4" offsety="-2" parallaxx="0.5" visible="0">%s%s</group>'
    local layers = read(maps.tmx(group:format(maps.properties { solid = true }, inner) .. maps.objects("o", {}))).layers
    assert.same({ "tiles", "image", "objects" }, { layers[1].kind, layers[2].kind, layers[3].kind })
    local layer = layers[1]
    assert.same(
      { 4.5, -2, 0.25, false, {} },
      { layer.offsetX, layer.offsetY, layer.parallaxX, layer.visible, layer.properties }
    )
    assert.same({ "g", { solid = true } }, { layer.group.name, layer.group.properties })
  end)

  it("gives properties the same values in each format", function()
    local expected = { n = 3, f = 0.5, no = false, text = "a\nb", to = 7, box = { on = true }, list = { 1, { "x" } } }
    local xml = [[<properties><property name="n" type="int" value="3"/><property name="f" type="float" value="0.5"/>
      <property name="no" type="bool" value="false"/><property name="text">a
b</property><property name="to" type="object" value="7"/>
      <property name="box" type="class">
        <properties><property name="on" type="bool" value="true"/></properties></property>
      <property name="list" type="list">
        <item type="int" value="1"/><item type="list"><item value="x"/></item></property>
      </properties>]]
    assert.same(expected, read(maps.tmx(xml)).properties)
    local array = [["properties":[{"name":"n","value":3},{"name":"f","value":0.5},{"name":"no","value":false},
      {"name":"text","value":"a\nb"},{"name":"to","type":"object","value":7},{"name":"box","value":{"on":true}},
      {"name":"list","value":[{"type":"int","value":1},{"type":"list","value":[{"type":"string","value":"x"}]}]}] ]]
    assert.same(expected, read(maps.write("p.json", json(array))).properties)
    local keyed = [[properties = { ["n"] = 0x3, f = 5e-1; no = false, ['text'] = "\97\n\x62", -- a comment
      to = { id = 7 }, --[=[ another ]=] box = { on = true }, list = { 1, { [=[x]=] } }, gone = nil }]]
    assert.same(expected, read(maps.write("p.lua", lua(keyed))).properties)
  end)

  it("reads the tiles of JSON from before Tiled 1.2", function()
    local set = [["tilesets":[{"firstgid":1,"tilewidth":16,"tileheight":16,"tileproperties":{"2":{"solid":"true"}},
      "tiles":{"10":{"type":"post","objectgroup":{"objects":[{"x":1,"y":2,"width":3,"height":4}]}}}}] ]]
    local tiles = read(maps.write("old.json", json(set))).tilesets[1].tiles
    assert.same({ { solid = "true" }, "post", 3 }, { tiles[2].properties, tiles[10].class, tiles[10].shapes[1].width })
  end)

  it("follows paths from the file that holds them, into either format", function()
    maps.write("my sets/rocks.TSJ", '{"name":"rocks","tilewidth":8,"tileheight":24,"tiles":[{"id":1,"class":"rock"}]}')
    local tileset = '<tileset firstgid="5" source="..\\my sets\\rocks.TSJ"/>'
    maps.write("kit/rock.tx", "<template>" .. tileset .. '<object name="stone" gid="6"/></template>')
    local layer =
      '"layers":[{"type":"objectgroup","objects":[{"id":4,"template":"..\\/kit\\/.\\/rock.tx","x":1,"y":2}]}]'
    local object = read((maps.write("levels/one.tmj", json(layer)):gsub("/levels/", "\\levels\\"))).layers[1].objects[1]
    assert.same(
      { "stone", "rock", "rocks", 1, 8, 24 },
      { object.name, object.class, object.tileset.name, object.tileId, object.width, object.height }
    )
  end)

  it("puts an object over its template, and that over its tile", function()
    maps.write("set.tsx", maps.tileset { maps.properties { a = "tile", b = "tile", c = "tile" } })
    local template = { name = "crate", type = "box", gid = 1, width = 8, height = 9, rotation = 30, x = 99, id = 99 }
    local content = maps.object(template, maps.properties { a = "template", b = "template" })
    maps.write("crate.tx", '<template><tileset firstgid="1" source="set.tsx"/>' .. content .. "</template>")
    local objects = read(maps.tmx(maps.objects("o", {
      maps.object({ id = 1, template = "crate.tx", width = 5 }, maps.properties { a = "object" }),
      maps.object { id = 2, template = "crate.tx", name = "big", class = "chest", width = 5, height = 6, rotation = 0 },
    }))).layers[1].objects
    local function facts(o) return { o.id, o.x, o.name, o.class, o.width, o.height, o.rotation } end
    assert.same({ 1, 0, "crate", "box", 8, 9, 30 }, facts(objects[1]))
    assert.same({ a = "object", b = "template", c = "tile" }, objects[1].properties)
    assert.same({ 2, 0, "big", "chest", 5, 6, 0 }, facts(objects[2]))
  end)

  it("reads a table, leaves it as it was, and finds its tilesets in a directory", function()
    maps.write("sets/a.tsx", maps.tileset({}, { name = "from file" }))
    local function export()
      local layers = { { type = "tilelayer", data = { 1, 2, 3, 4, 5, 6 } } }
      local tilesets = { { name = "a", firstgid = 1, filename = "a.tsx", exportfilename = "missing.lua" } }
      return { width = 3, height = 2, tilewidth = 16, tileheight = 16, layers = layers, tilesets = tilesets }
    end
    local source = export()
    local map = read(source, { directory = maps.path("sets") })
    map.layers[1].chunks[1].gids[1] = 9
    assert.equal("from file", map.tilesets[1].name)
    assert.same(export(), source)
  end)

  describe("with no libraries", function()
    local LIBRARIES = { "lxp", "dkjson", "zlib", "thud.zstd" }
    local function packed(method)
      local bytes = maps.bytes(GIDS)
      local layer = 'layers = {{ type = "tilelayer", encoding = "base64", compression = "%s", data = "%s" }}'
      return lua(layer:format(method, maps.base64(method == "" and bytes or maps.pack(method, bytes))))
    end

    it("reads a Lua export, and its tileset's", function()
      maps.write("set.lua", 'return { name = "exported", tilewidth = 16, tileheight = 16 }')
      local listed =
        lua('tilesets = {{ name = "set", firstgid = 1, filename = "set.tsx", exportfilename = "set.lua" }}')
      local paths = { maps.write("a.lua", SAMPLES.lua), maps.write("b.lua", packed("")), maps.write("c.lua", listed) }
      maps.without(
        LIBRARIES,
        function()
          assert.same(
            { GIDS, GIDS, "exported" },
            { gidsOf(paths[1]), gidsOf(paths[2]), read(paths[3]).tilesets[1].name }
          )
        end
      )
    end)

    it("says what to install, or how to export instead", function()
      for text, advice in pairs {
        [SAMPLES.tmx] = "luarocks install luaexpat.*as Lua",
        [SAMPLES.tmj] = "luarocks install dkjson.*as Lua",
        [packed("gzip")] = "luarocks install lua%-zlib.*CSV",
        [packed("zstd")] = "luarocks install thud%-tiled.*CSV",
      } do
        local path = maps.write("needy", text)
        maps.without(LIBRARIES, function() assert.matches("needy: .*" .. advice, select(2, tiled.read(path))) end)
      end
    end)

    it("reads through LÖVE's files, and unpacks with love.data", function()
      if not maps.hasProgram("love") then return pending("needs LÖVE") end
      local main = [[
        local tiled = require "thud.tiled"
        package.cpath = ""
        for _, name in ipairs { "zlib", "gzip" } do
          print(assert(tiled.read("maps\\..\\maps\\" .. name .. ".lua")).layers[1].chunks[1].gids[5])
        end
        print(select(2, tiled.read("maps/cut.lua")))
        print(select(2, tiled.read("maps/none.lua")))]]
      local cut = packed("zlib"):gsub('............"%s*}}', '" }}')
      local files = { ["maps/zlib.lua"] = packed("zlib"), ["maps/gzip.lua"] = packed("gzip"), ["maps/cut.lua"] = cut }
      local status, output, errors = maps.runLove(main, files)
      assert.equal(0, status, errors)
      assert.matches("^300\n300\nmaps/cut.lua: .*damaged or cut short\nmaps/none.lua: .*no such file", output)
    end)
  end)
end)
