-- Rows as they come out of files and long strings give the same map as clean ones.
local support = require "support"
local thud = require "thud"

local BOM = "\239\187\191"

local function load(rows, tiles, default)
  local world = thud.newWorld()
  return world:addTilemap { tileSize = 16, rows = rows, tiles = tiles or { ["#"] = true }, default = default }, world
end

--- The ids by row, with false for none.
local function idsOf(rows, tiles)
  local map, ids = load(rows, tiles), {}
  local columns, count = map:getSize()
  for row = 1, count do
    ids[row] = {}
    for col = 1, columns do
      ids[row][col] = map:get(col, row) or false
    end
  end
  return ids
end

describe("rows of text", function()
  local CLEAN = { { "#", "é", "#" }, { " ", ".", "#" } }

  it("are the same when cut from a Windows file", function()
    assert.same({ 3, 2 }, { load({ BOM .. "###\r", "#.#\r" }):getSize() })
    assert.same(CLEAN, idsOf { BOM .. "#é#\r", " .#\r", "" })
    assert.same(CLEAN, idsOf { BOM .. "#é#\r\n", BOM .. " .#\n", "\r" })
    assert.same(CLEAN, idsOf { BOM, "#é#", " .#", "\26" })
  end)

  it("may be one string with line breaks", function()
    assert.same({ 3, 2 }, { load("###\r\n#.#\r\n"):getSize() })
    for _, ending in ipairs { "\n", "\r\n", "\r", "\r\r\n" } do
      for _, form in ipairs { "#é#| .#", "#é#| .#|", BOM .. "||#é#| .#|||", "#é#| .#|\26", "#é#| .#|  |\t|" } do
        local text = form:gsub("|", ending)
        assert.same(CLEAN, idsOf(text))
        assert.same(CLEAN, idsOf { text })
      end
    end
  end)

  it("keep a last row of spaces", function()
    assert.same({ { "#", "#" }, { " ", " " } }, idsOf("##\n  "))
    assert.same({ { "é", "é" }, { " ", " " } }, idsOf("éé\n  "))
    assert.same({ { "#", false }, { " ", " " } }, idsOf { { "#", false }, "  " })
  end)

  it("do not turn a carriage return into a wall where all else is solid", function()
    local _, world = load({ "..\r", "..\r" }, { ["."] = false }, true)
    assert.is_true(world:lineOfSight(0, 8, 100, 8))
  end)

  it("keep any byte that is the id of a tile", function()
    local tiles = { ["\n"] = true, ["\r"] = true, ["\26"] = true, ["\0"] = false }
    assert.same({ { "\255", "\254", "\0", "\r", "\n", "\26" } }, idsOf({ "\255\254\0\r\n\26" }, tiles))
  end)

  it("match a digit to a tile of that number", function()
    local _, world = load({ "001" }, { [1] = true })
    assert.equal(24, (world:add(thud.rect(8, 8), 0, 4):move(100, 0)))
    assert.same({ { 0, ".", 1 } }, idsOf({ "0.1" }, { [1] = true }))
    assert.equal("1", tostring(load({ "1" }, { [1] = true }):get(1, 1)))
  end)

  it(
    "leave a digit as it is among tiles that are characters",
    function()
      assert.same({ { "#", "1", 2, "3" } }, idsOf({ "#123" }, { ["#"] = true, [2] = true, ["3"] = true, [3] = false }))
    end
  )

  it("match ids in lists by either spelling", function()
    assert.same({ { 12, 0, 2 ^ 31 + 1 } }, idsOf({ { "12", "0", "2147483649" } }, { [12] = true }))
    assert.same({ { "12", 0, 1.5 } }, idsOf({ { 12, 0, 1.5 } }, { ["12"] = true }))
    local map = thud.newWorld():addTilemap { tileSize = 1, columns = 1, cells = { "4" }, tiles = { [4] = true } }
    assert.equal(4, map:get(1, 1))
  end)

  it("may be CSV where tiles are numbered", function()
    local expected = { { 0, 12, -1 }, { 12, false, 3 } }
    for _, text in ipairs { "0,12,-1\n12,,3\n   ", "0,12,-1,\r\n12,,3\r\n", BOM .. "0; 12; -1\n12; ; 3\n" } do
      assert.same(expected, idsOf(text, { [12] = true }))
    end
    assert.same({ { "#", ",", ";" } }, idsOf("#,;"))
  end)

  it("raise for what cannot be read one way only", function()
    support.raises("row 2 has 0 cells", load, "##\n\n##")
    support.raises("row 2 has 1 cells", load, "##\r\n#\r\n")
    support.raises("UTF%-16", load, "\255\254#\0#\0")
    support.raises("at least one cell", load, BOM .. "\r\n\r\n")
  end)
end)
