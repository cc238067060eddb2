local maps = require "tiled.maps"
local thud = require "thud"

--- The exit status, standard output and standard error, with the scratch folder left out of paths.
local function run(...)
  local words = { os.getenv("THUD_LUA"), "lua/thud/cli/thud" }
  for _, word in ipairs { ... } do
    words[#words + 1] = maps.quote(word)
  end
  local status, output, errors = maps.run(table.concat(words, " "))
  local folder = maps.path(""):gsub("%p", "%%%0")
  return status, (output:gsub(folder, "")), (errors:gsub(folder, ""))
end

describe("the thud command", function()
  local cave
  setup(function()
    local tileset = maps.tileset {
      maps.shapes { maps.object { width = 8, height = 8 } },
      maps.properties { oneway = true },
      maps.properties { cost = 3 },
    }
    local objects =
      { maps.object { name = "gate", width = 4, height = 4 }, maps.object({ name = "start" }, "<point/>") }
    local layers = maps.layer("Ground", { 1, 1, 2, 3, 4 })
      .. maps.layer("Sky", { 4 }, {}, { parallaxx = 0.5 })
      .. maps.layer("Bushes", { 1 }, { solid = false })
      .. maps.objects("Collision", objects, {}, { visible = 0 })
    cave = maps.write("cave.tmx", maps.text(tileset .. layers))
  end)
  teardown(maps.clean)

  it("says what collides and why", function()
    local report = [[
cave.tmx: orthogonal, 3 x 2 cells, 16 x 16 pixels each

layer "Ground": 5 tiles
  2 solid, by tile shapes
  1 one-way (top), by tile property oneway
  1 sensor, cost 3, by cost
layer "Sky": 1 tile, with parallax, which collision ignores
  nothing collides: no tile shapes, and no name or property that makes it collide
layer "Bushes": 1 tile
  nothing collides: layer property solid is false
layer "Collision": 2 objects, hidden
  1 solid, by layer name: "gate"

1 tile map, 1 other body, 0 warnings
]]
    assert.same({ 0, report, "" }, { run("inspect", cave) })
  end)

  it("takes the options of tiled.load", function()
    local _, report =
      run("inspect", "--solid", "Sky", "--sensor=Bushes", "--ignore", "Ground", "--floor", "Sky", "--", cave)
    assert.matches("nothing collides: options.layers turns it off\n", report)
    assert.matches("1 solid, by options.layers\n  every cell without a tile is solid, by options.floor\n", report)
    assert.matches("1 sensor, by options.layers", report)
  end)

  it("draws to standard output or to a file", function()
    local status, picture, errors = run("svg", cave, "--scale", "2")
    assert.same({ 0, "" }, { status, errors })
    assert.matches('^<svg [^>]*width="120".*>Ground</text>.*</svg>\n$', picture)
    assert.same({ 0, "", "" }, { run("svg", cave, "--scale=2", "-o", maps.path("cave.svg")) })
    assert.equal(picture, maps.contents(maps.path("cave.svg")))
  end)

  it("reads a world, and will not write over one of its maps", function()
    local status, report = run("inspect", "spec/tiled/files/two.world")
    assert.equal(0, status)
    assert.matches("^spec/tiled/files/two.world: a world of 2 maps\n.*automap_tileset.tmx: [^\n]*, at 64, 64\n", report)
    assert.matches("\n2 tile maps, 0 other bodies, 0 warnings\n$", report)
    local world = maps.write("caves.world", '{"maps":[{"fileName":"cave.tmx","x":100}]}')
    assert.matches("^<svg", (select(2, run("svg", world))))
    assert.same({ 1, "", "thud: the output would overwrite cave.tmx\n" }, { run("svg", world, "-o", cave) })
  end)

  it("takes class defaults from the nearest project, another one, or none", function()
    local folder = "spec/tiled/files/project/"
    local copy = maps.write("copy.tmx", maps.contents(folder .. "class_default.tmx"))
    assert.matches("  2 solid", (select(2, run("inspect", folder .. "class_default.tmx"))))
    assert.matches("  1 solid", (select(2, run("inspect", "--no-project", folder .. "class_default.tmx"))))
    assert.matches("  2 solid", (select(2, run("inspect", "--project", folder .. "game.tiled-project", copy))))
  end)

  it("shows its help and version", function()
    assert.same({ 0, "thud " .. thud.version .. "\n", "" }, { run("--version") })
    local status, help = run("svg", "-h")
    assert.equal(0, status)
    assert.matches("^Usage: thud inspect", help)
  end)

  it("exits with 2 for a mistake on the command line", function()
    for pattern, words in pairs {
      ["give a command"] = {},
      ['unknown command "draw"'] = { "draw", cave },
      ["svg needs a map"] = { "svg" },
      ["svg takes one map"] = { "svg", cave, "out.svg" },
      ['unknown option "%-%-loud"'] = { "svg", "--loud" },
      ["%-%-solid needs a value"] = { "svg", cave, "--solid" },
      ["give %-%-project or"] = { "svg", "--project=a", "--no-project", cave },
      ["%-%-scale needs a number"] = { "svg", "--scale=big", cave },
      ["the output would overwrite the map"] = { "svg", "--output=" .. cave:gsub("/", "/./"), cave },
    } do
      local status, output, errors = run((table.unpack or unpack)(words))
      assert.same({ 2, "" }, { status, output })
      assert.matches("^thud: " .. pattern .. ".*thud %-%-help", errors)
    end
  end)

  it("exits with 1 for a bad map, and leaves the output file alone", function()
    local output = maps.write("old.svg", "old")
    local message = "thud: none.tmx: cannot be read: No such file or directory\n"
    assert.same({ 1, "", message }, { run("svg", maps.path("none.tmx"), "-o", output) })
    assert.equal("old", maps.contents(output))
    local status, _, errors = run("svg", cave, "-o", maps.path("none/cave.svg"))
    assert.equal(1, status)
    assert.matches("the output cannot be written: none/cave.svg", errors)
  end)

  it("shows warnings, and with --strict fails on them", function()
    local bare = maps.tmx(maps.tileset() .. maps.layer("Stone", { 1 }))
    local status, report = run("inspect", bare)
    assert.equal(0, status)
    assert.matches("\nwarning: .*nothing collides", report)
    local strictStatus, picture, errors = run("svg", "--strict", bare)
    assert.equal(1, strictStatus)
    assert.matches("^<svg", picture)
    assert.matches("^thud: warning: .*nothing collides", errors)
  end)

  it("lets no name from a map drive the terminal", function()
    local export = [[return { orientation = "orthogonal", width = 1, height = 1, tilewidth = 1, tileheight = 1, %s }]]
    local name = [["\27]0;x\7\r\n\194\155\226\128\174ö"]]
    local layers = ('layers = {{ type = "objectgroup", name = %s }}'):format(name)
    local _, report = run("inspect", maps.write("a.lua", export:format(layers)))
    assert.matches("layer " .. name:gsub("\\7\\r\\n", "\\007\\013\\010"):gsub("\\27", "\\027"), report, 1, true)
    local missing = ("tilesets = {{ filename = %s }}, layers = {{ data = { 1 } }}"):format(name)
    local _, _, errors = run("inspect", maps.write("b.lua", export:format(missing)))
    assert.matches("^[^%c\155]*\n$", errors)
  end)
end)
