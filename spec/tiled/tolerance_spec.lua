-- A map that Tiled opens loads as Tiled sees it, unless a file that a collider may need is missing. Where Tiled is
-- installed, each odd map is also compared with the clean copy that Tiled writes of it.
local maps = require "tiled.maps"
local thud = require "thud"
local tiled = require "thud.tiled"

local FILES = "spec/tiled/files/"
local SOLID = maps.properties { solid = true }
local IMAGE = '<image source="sheet.pbm" width="32" height="32"/>'
local SET = maps.tileset({ SOLID }, { tilecount = 4, columns = 2 }, IMAGE)
local BOX = 'x="0" y="0" width="16" height="16"'

local function solidsOf(path, options)
  local world = thud.newWorld()
  local level = assert(tiled.load(world, path, options))
  return maps.picture(world, 3, 2), table.concat(level.warnings, "\n"), level
end

local function assertClean(expected, path)
  local solids, warnings = solidsOf(path)
  assert.same({ expected, "" }, { solids, warnings })
end

local function layer(data, attributes)
  return ('<layer name="a" width="3" height="2" %s>%s</layer>'):format(attributes or "", data)
end
local function csv(text) return '<data encoding="csv">' .. text .. "</data>" end
local function collision(objects) return '<objectgroup name="Collision">' .. objects .. "</objectgroup>" end
local function tmx(body, values) return maps.text(SET .. body, values) end
local GROUND = layer(csv("1,2,1,0,1,0"))

local function json(layers, tileset)
  local head = '{"orientation":"orthogonal","width":3,"height":2,"tilewidth":16,"tileheight":16,"tilesets":[{'
    .. '"firstgid":1,"name":"set","tilewidth":16,"tileheight":16,"image":"sheet.pbm","imagewidth":32,"imageheight":32,'
  tileset = tileset or '"tiles":[{"id":0,"properties":[{"name":"solid","type":"bool","value":true}]}]'
  return head .. tileset .. '}],\n"layers":[' .. layers .. "]}"
end
local function jsonLayer(fields) return '{"type":"tilelayer","name":"a","width":3,"height":2' .. fields .. "}" end
local JSON_GROUND = jsonLayer(',"data":[1,2,1,0,1,0]')

local BASE64 = maps.base64(maps.bytes { 1, 2, 1, 0, 1, 0 })
local function tileWith(content) return maps.text(maps.tileset({ content }, nil, IMAGE) .. GROUND) end
local function withDoctype(entities, text) return (text:gsub("<map", "<!DOCTYPE map [" .. entities .. "]>%0")) end

-- Where no tile collides of itself, a layer that is not named Collision needs none of its cells.
local PLAIN_SET, WALLS = maps.tileset({}, nil, IMAGE), maps.layer("Collision", { 1, 0, 1, 0, 1, 0 })
local function plainJson(layers)
  return json(JSON_GROUND:gsub('"a"', '"Collision"'):gsub("1,2,1", "1,0,1") .. "," .. layers, '"tiles":[]')
end
local function chunked(chunk) return jsonLayer(',"chunks":[' .. chunk .. "]") end
local SHORT_CHUNK = chunked('{"x":0,"y":0,"width":3,"height":2,"data":[1,1]}')
local UNNAMED_BASE64 = layer("<data>" .. BASE64 .. "</data>")
local NO_SIZE = { tilewidth = false, tileheight = 0 }

-- Each case: what is odd, the file's extension and text, its solid cells, and the warning that it gives, if any.
local CASES = {
  { "a layer without data", "tmx", tmx(GROUND .. layer("")), "#.#/.#." },
  {
    "a layer with empty data",
    "tmx",
    tmx(GROUND .. layer('<data encoding="base64" compression="zlib">\n</data>')),
    "#.#/.#.",
  },
  {
    "too few <tile> elements",
    "tmx",
    tmx(layer('<data><tile gid="1"/><tile/><tile gid="1"/></data>')),
    "#.#/...",
    "3 cells of 6",
  },
  { "blanks in CSV", "tmx", tmx(layer(csv("1,,1,\n,1,\n"))), "#.#/.#.", "3 of its cells are blank" },
  {
    "stray characters in base64",
    "tmx",
    tmx(layer('<data encoding="base64">' .. BASE64:gsub("........", "%0\\!") .. "</data>")),
    "#.#/.#.",
  },
  {
    "gzip that is called zlib",
    "tmx",
    tmx(maps.packedLayer("zlib", maps.pack("gzip", maps.bytes { 1, 0, 1, 0, 1, 0 }))),
    "#.#/.#.",
  },
  {
    "an offset that is no number",
    "tmx",
    tmx(layer(csv("1,2,1,0,1,0"), 'offsetx="16,5" id="x"')),
    "#.#/.#.",
    "offsetx must be a number",
  },
  { "a moved layer", "tmx", tmx(layer(csv("1,0,0,0,0,0"), 'x="1" y="1"')), ".../.#." },
  { "no size", "tmx", tmx(GROUND, { width = false, height = false, infinite = 1 }), "#.#/.#." },
  {
    "unknown choices",
    "tmx",
    tmx(GROUND, { staggeraxis = "z", staggerindex = "", hexsidelength = "n/a" }),
    "#.#/.#.",
    "staggeraxis must be",
  },
  {
    "an unknown alignment",
    "tmx",
    tmx(collision('<object gid="1" y="16"/>')):gsub("<tileset", '%0 objectalignment="middle"'),
    "#../...",
    "objectalignment",
  },
  {
    "a tile offset with a fraction",
    "tmx",
    tmx(GROUND):gsub("<image", '<tileoffset x="15.5"/>%0'),
    "#.#/.#.",
    "x must be a whole number",
  },
  { "an isometric grid of no size", "tmx", tmx(GROUND):gsub("<image", '<grid orientation="isometric"/>%0'), "#.#/.#." },
  { "a collection with no tile size", "tmx", tmx('<tileset firstgid="9" name="empty"/>' .. GROUND), "#.#/.#." },
  { "an object with the gid 0", "tmx", tmx(collision("<object gid='0' " .. BOX .. "/>")), "#../..." },
  {
    "odd fields of an object",
    "tmx",
    tmx(collision("<object id='-1' rotation='none' shape='blob' text='hi' " .. BOX .. "/>")),
    "#../...",
    "rotation must be",
  },
  { "unknown elements", "tmx", tmx("<extra>" .. layer(csv("1,1,1,1,1,1")) .. "</extra>" .. GROUND), "#.#/.#." },
  { "a bool that is neither true nor false", "tmx", tileWith(SOLID:gsub("true", "yes")), "#.#/.#." },
  {
    "a value as text beside an empty one",
    "tmx",
    tileWith('<properties><property name="solid" value="">true</property></properties>'),
    "#.#/.#.",
  },
  {
    "a tile's properties on its shapes' group",
    "tmx",
    tileWith("<objectgroup>" .. SOLID .. "</objectgroup>"),
    "#.#/.#.",
  },
  {
    "a tile that is listed twice",
    "tmx",
    tmx(GROUND):gsub("</tileset>", '<tile id="0" probability="2"/>%0'),
    "#.#/.#.",
  },
  { "leftovers after its end", "tmx", tmx(GROUND) .. "p>\n</map>\0\0", "#.#/.#.", "what follows </map> is ignored" },
  {
    "Windows' own encoding",
    "tmx",
    tmx(GROUND):gsub("UTF%-8", "windows-1252"):gsub('"a"', '"H\246hle"'),
    "#.#/.#.",
    "read as Latin%-1",
  },
  { "UTF-8 by another name", "tmx", tmx(GROUND):gsub("UTF%-8", "utf8"), "#.#/.#." },
  {
    "an unused tileset that is damaged",
    "tmx",
    tmx('<tileset firstgid="9" source="cut.tsx"/>' .. GROUND),
    "#.#/.#.",
    "cut.tsx:1: bad XML",
  },
  {
    "an unused tileset that is a map",
    "tmx",
    tmx('<tileset firstgid="9" source="other.tmx"/>' .. GROUND),
    "#.#/.#.",
    'other.tmx:2: expected a Tiled tileset, but this is a "map"',
  },
  {
    "an unused tileset that has no tile size",
    "tmx",
    tmx('<tileset firstgid="9" source="sizeless.tsx"/>' .. GROUND),
    "#.#/.#.",
    "sizeless.tsx:1: .*tilewidth is missing",
  },
  {
    "no tile size, and only objects that collide",
    "tmx",
    maps.text(PLAIN_SET .. GROUND .. collision("<object " .. BOX .. "/><object gid='1' x='32' y='32'/>"), NO_SIZE),
    "#../..#",
    "^[^\n]*tilewidth is missing$",
  },
  {
    "base64 that names no encoding, where nothing can collide",
    "tmx",
    maps.text(PLAIN_SET .. WALLS .. UNNAMED_BASE64),
    "#.#/.#.",
    'layer "a": the data looks like base64, but names no encoding',
  },
  {
    "entities",
    "tmx",
    withDoctype(
      [[<!ENTITY w "3"><!ENTITY cells "&row;,0,1,0"><!ENTITY row "1,2,1"><!ENTITY unused SYSTEM "none.xml">]]
        .. [[<!ENTITY data '<data encoding="csv">&cells;</data>'>]],
      tmx('<layer name="a" width="&w;" height="2">&data;</layer>')
    ),
    "#.#/.#.",
  },
  {
    "a place and a size that are no numbers",
    "tmx",
    tmx(collision('<object x="16,5" y="16" width="16" height="16"/><object gid="1" x="32" y="16" width="wide"/>')),
    "..#/#..",
    'x must be a number, not "16,5".*width must be a number',
  },
  {
    "a JSON place that is no number",
    "json",
    json('{"type":"objectgroup","name":"Collision","objects":[{"x":[],"polygon":[{"x":"a"},{"x":20},{"y":20}]}]}'),
    "#../...",
    "x must be a number",
  },
  { "a short chunk where nothing can collide", "json", plainJson(SHORT_CHUNK), "#.#/.#.", "chunk at 0, 0: .* 2 cells" },
  { "a chunk that is no table", "json", plainJson(chunked("3")), "#.#/.#.", "each of chunks must be a table" },
  {
    "a chunk of a negative size",
    "json",
    plainJson(chunked('{"width":-1,"height":1,"data":[1]}')),
    "#.#/.#.",
    "the data has 1 cells",
  },
  {
    "layers and objects that are no lists",
    "json",
    json(
      JSON_GROUND
        .. ',{"type":"group","layers":'
        .. jsonLayer(',"data":[1,1,1,1,1,1]')
        .. '},{"type":"objectgroup","name":"Collision","objects":{"width":48,"height":32}}'
    ),
    "#.#/.#.",
    "layers must be a list.*objects must be a list",
  },
  {
    "tilesets that are no list, and unused",
    "json",
    json('{"type":"objectgroup","name":"Collision","objects":[{"width":16,"height":16}]}'):gsub("%[(%b{})%]", "%1", 1),
    "#../...",
    "tilesets must be a list",
  },
  { "a JSON layer without data", "json", json(JSON_GROUND .. "," .. jsonLayer(',"data":null')), "#.#/.#." },
  { "JSON data with a start", "json", json(jsonLayer(',"startx":1,"starty":1,"data":[1,0,0,0,0,0]')), ".../.#." },
  { "a JSON size with a fraction", "json", json(JSON_GROUND):gsub('"tilewidth":16', '"tilewidth":15.9'), "#.#/.#." },
  {
    "a JSON field that is no table",
    "json",
    json(JSON_GROUND):gsub('"image"', '"tileoffset":0,"properties":"",%0'),
    "#.#/.#.",
    "tileoffset must be a table",
  },
  { "a JSON bool as text", "json", json(JSON_GROUND):gsub("true", '"on"'), "#.#/.#." },
  {
    "old JSON's types",
    "json",
    json(JSON_GROUND, '"tileproperties":{"0":{"solid":2}},"tilepropertytypes":{"0":{"solid":"bool"}}'),
    "#.#/.#.",
  },
  {
    "a JSON point without its zeros",
    "json",
    json(
      '{"type":"objectgroup","name":"Collision","objects":[{"ellipse":0,"text":"a","polygon":[{},{"x":20},{"y":20}]}]}'
    ),
    "#../...",
  },
  {
    "JavaScript round it",
    "js",
    '(function(name,data){\n f(name,data);\n})("a",\n' .. json(JSON_GROUND) .. ");",
    "#.#/.#.",
  },
}

describe("a map that Tiled opens", function()
  local hasTiled = maps.hasProgram("tiled")
  setup(function()
    maps.write("sheet.pbm", "P1 32 32\n" .. ("0 "):rep(32 * 32))
    maps.write("cut.tsx", "<tileset")
    maps.write("other.tmx", maps.text(""))
    maps.write("sizeless.tsx", "<tileset>" .. IMAGE .. "</tileset>")
  end)
  teardown(maps.clean)

  for i, case in ipairs(CASES) do
    it("loads with " .. case[1], function()
      local solids, warnings = solidsOf(maps.write(("odd%d.%s"):format(i, case[2]), case[3]))
      assert.equal(case[4], solids)
      assert.matches(case[5] or "^$", warnings)
    end)
  end

  it("gives in each of those cases the world of Tiled's own copy", function()
    -- It starts Tiled for every case, and its result does not depend on the Lua.
    if not hasTiled or _VERSION ~= "Lua 5.4" then return pending("needs Tiled, and runs on Lua 5.4 only") end
    for i, case in ipairs(CASES) do
      local path, copy = maps.write(("odd%d.%s"):format(i, case[2]), case[3]), maps.path("copy.tmx")
      maps.runTiled(("tiled --export-map tmx %s %s"):format(maps.quote(path), maps.quote(copy)))
      assert.equal(case[4], (solidsOf(copy)), case[1])
    end
  end)

  it("takes the size of a collection's image from the image if the file has none", function()
    maps.write("wide.png", maps.contents(FILES .. "t.png"))
    local tileset =
      '<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><image source="wide.png"/></tile>'
    assert.equal("###/...", (solidsOf(maps.tmx(tileset .. "</tileset>" .. maps.layer("Collision", { 1 })))))
  end)

  it("ignores spaces round a property's name", function()
    local solids, warnings, level = solidsOf(FILES .. "name_space.tmx")
    assert.same({ "##./...", "" }, { solids, warnings })
    assert.is_true(select(2, level.tilemaps.Ground:tileAt(24, 8))["solid "])
  end)

  it("knows Tiled's own automapping tileset", function()
    assertClean("#../...", FILES .. "automap_tileset.tmx")
    local rules = '<tileset firstgid="9" source=":/automap-tiles.tsx"/>' .. layer(csv("9,13,1,0,0,0"))
    assertClean("..#/...", maps.write("rules.tmx", tmx(rules)))
  end)

  it("takes a map that names itself as its tileset for a file of the wrong kind", function()
    local path = maps.write("itself.tmx", tmx('<tileset firstgid="9" source="itself.tmx"/>' .. GROUND))
    assert.matches('but this is a "map"', (select(2, solidsOf(path))))
  end)

  describe("without what the colliders of a layer may need", function()
    local ISOMETRIC = { orientation = "isometric", tileheight = false }
    local THINGS = maps.objects("a", { "<object " .. BOX .. "/>" })
    local SHAPED_SET = maps.tileset({ maps.shapes { "<object " .. BOX .. "/>" } }, nil, IMAGE)
    -- Each case: what the layer "a" lacks, the file's extension and text, and the cause.
    local LACKS = {
      { "a size for its cells", "tmx", tmx(GROUND, NO_SIZE), "tilewidth is missing" },
      { "a size to project its objects by", "tmx", tmx(THINGS, ISOMETRIC), "tileheight is missing" },
      { "the cells of a chunk", "json", json(SHORT_CHUNK), "the data has 2 cells" },
      { "an encoding for its cells", "tmx", maps.text(SHAPED_SET .. UNNAMED_BASE64), "names no encoding" },
      { "a list of tilesets", "json", json(JSON_GROUND):gsub("%[(%b{})%]", "%1", 1), "tilesets must be a list" },
      {
        "a tileset of the right kind",
        "tmx",
        maps.text('<tileset firstgid="1" source="other.tmx"/>' .. GROUND),
        "expected a Tiled tileset",
      },
    }

    for _, lack in ipairs(LACKS) do
      it("is refused for lack of " .. lack[1] .. ", unless that layer is turned off", function()
        local path, world = maps.write("lacking." .. lack[2], lack[3]), thud.newWorld()
        if hasTiled and _VERSION == "Lua 5.4" then
          maps.runTiled(("tiled --export-map tmx %s %s"):format(maps.quote(path), maps.quote(maps.path("copy.tmx"))))
        end
        assert.matches(lack[4], select(2, tiled.load(world, path)))
        assert.matches(lack[4], select(2, tiled.read(path)))
        local level = assert(tiled.load(world, path, { layers = { a = false } }))
        assert.matches(lack[4], level.warnings[1])
        assert.same({}, (world:getBodies()))
        assert.is_true(level.width >= 0 and level.height >= 0)
      end)
    end

    it("is refused if the layer that has lost cells is made to collide, or is the floor", function()
      local path = maps.write("lost.json", plainJson(SHORT_CHUNK))
      for _, options in ipairs { { layers = { a = true } }, { floor = "a", layers = { a = false } } } do
        assert.matches("the data has 2 cells", select(2, tiled.load(thud.newWorld(), path, options)))
      end
    end)
  end)

  describe("without one of its files", function()
    local GONE = '<tileset firstgid="9" source="gone.tsx"/>'

    it("warns of a missing tileset that no tile uses", function()
      local solids, warnings = solidsOf(FILES .. "unused_missing.tmx")
      assert.equal("#../...", solids)
      assert.matches("unused_missing.tmx:4: the tileset .*gone.tsx cannot be read", warnings)
    end)

    for what, body in pairs {
      ["a cell"] = GONE .. maps.layer("Decor", { 0, 12 + maps.H }),
      ["an object"] = GONE .. maps.objects("Decor", { maps.object { gid = 9 } }),
      ["an object's template"] = maps.objects("Decor", { maps.object { template = "lost.tx" } }),
      ["an object that is its instance"] = maps.objects("Decor", { maps.object { template = "gone.tx" } }),
    } do
      it("is refused if " .. what .. " uses it, unless that layer is turned off", function()
        maps.write("lost.tx", "<template>" .. GONE .. '<object gid="9"/></template>')
        local path, world = maps.write("needy.tmx", tmx(GROUND .. body)), thud.newWorld()
        assert.matches("gone.ts?x cannot be read", select(2, tiled.load(world, path)))
        assert.matches("gone.ts?x cannot be read", select(2, tiled.read(path)))
        assert.same({}, (world:getBodies()))
        local solids, warnings = solidsOf(path, { layers = { Decor = false } })
        assert.equal("#.#/.#.", solids)
        assert.matches("^[^\n]*gone.ts?x cannot be read[^\n]*$", warnings)
      end)
    end
  end)
end)

describe("the manual's export command", function()
  if not maps.hasProgram("tiled") then return pending("needs Tiled") end
  teardown(maps.clean)

  for _, page in ipairs { "docs/tiled.md", "docs/guide.md", "examples/platformer/main.lua" } do
    it("keeps the collider of a template whose tileset the map does not list: " .. page, function()
      local command, export = maps.contents(page):match("(tiled [^\n]*%-%-export%-map lua) "), maps.path("export.lua")
      maps.runTiled(("%s %stemplate_only_tileset.tmx %s"):format(command, FILES, maps.quote(export)))
      maps.without({ "lxp", "dkjson", "lfs" }, function() assertClean("#../...", export) end)
    end)
  end
end)
