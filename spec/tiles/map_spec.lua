local thud = require "thud"
local support = require "support"
local near, holds, finds, lists, raises = support.near, support.holds, support.finds, support.lists, support.raises
local rect = thud.rect
local box = rect(8, 8)

describe("a tile map", function()
  local world
  before_each(function() world = thud.newWorld() end)

  it("is the same from strings, lists of ids or one list of cells", function()
    for _, case in ipairs {
      { "#", { rows = { "..#", "#.." } } },
      { 7, { rows = { { 0, 0, 7 }, { 7, 0, 0 } } } },
      { "wall", { rows = { { "air", "air", "wall" }, { "wall", "air", "air" } } } },
      { 70000, { columns = 3, cells = { 0, 0, 70000, 70000, 0, 0 } } },
    } do
      local id, options = case[1], case[2]
      options.tileSize, options.tiles = 16, { [id] = true }
      local map = world:addTilemap(options)
      assert.same({ 3, 2 }, { map:getSize() })
      assert.equal(id, map:get(3, 1))
      lists(
        { { col = 3, row = 1, tile = id }, { col = 1, row = 2, layer = "default" } },
        (world:collide(rect(48, 32), 0, 0))
      )
      map:remove()
    end
  end)

  it("is placed by x and y, with tiles of any width and height", function()
    local map = world:addTilemap {
      x = -100,
      y = 50,
      tileWidth = 10,
      tileHeight = 4,
      rows = { "..", ".#" },
      tiles = { ["#"] = true },
    }
    near({ -100, 50 }, map:getPosition())
    near({ -100, 50, 20, 8 }, map:getBounds())
    near({ -90, 54, 10, 4 }, map:getCellBounds(2, 2))
    assert.same({ 1, 1 }, { map:cellAt(-100, 50) })
    assert.same({ 1, 1 }, { map:cellAt(-90.001, 53.999) })
    assert.same({ 2, 2 }, { map:cellAt(-90, 54) })
    near({ -88, 46 }, world:add(box, -88, 0):move(0, 100))
  end)

  it("takes its tiles along when it is put elsewhere", function()
    local map = world:addTilemap { tileSize = 16, rows = { "#" }, tiles = { ["#"] = true } }
    map:setPosition(100, 0)
    finds({}, world:queryPoint(8, 8))
    near({ 92, 0 }, world:add(box, 0, 0):move(200, 0))
  end)

  it("gives hits the tile's own data and layer, and the map's layer where it names none", function()
    local map
    world, map = support.tilemap { ".o#" }
    local body = world:add(box, 0, 4)
    body:move(100, 0)
    lists({
      { other = map, col = 2, row = 1, tile = "o", layer = "coin", data = support.tiles.o.data, response = "cross" },
      { other = map, col = 3, row = 1, tile = "#", layer = "wall", response = "slide" },
    }, (body:getHits()))
    assert.same({ support.tiles.o.data, 2, 1 }, { select(6, body:getHit(1)) })
    assert.same({ "o", support.tiles.o.data }, { map:tileAt(20, 4) })
    assert.equal("1 3", body:getHits()[2].row .. " " .. body:getHits()[2].col)
  end)

  it("is masked tile by tile", function()
    local map
    world, map = support.tilemap { ".o#" }
    finds({ map }, world:queryPoint(20, 8, "coin"))
    finds({}, world:queryPoint(20, 8, "wall"))
    near({ 100, 4, 1 }, world:add(box, 0, 4, { mask = "coin" }):move(100, 0))
    near({ 100, 4, 0 }, world:add(box, 0, 4, { mask = { "wall", "coin", ignore = map } }):move(100, 0))
  end)

  it("is listed once by queries, and tile by tile, row first, by collide", function()
    local map
    world, map = support.tilemap { "##.", "##." }
    finds({ map }, world:getBodies())
    finds({ map }, world:queryRect(0, 0, 48, 32))
    finds({}, world:queryRect(32, 0, 16, 32))
    lists(
      { { col = 1, row = 1 }, { col = 2, row = 1 }, { col = 1, row = 2 }, { col = 2, row = 2 } },
      (world:collide(box, 12, 12))
    )
  end)

  it("holds the points on its joints, but not on its outline", function()
    local map
    world, map = support.tilemap { "##", "##", "#." }
    finds({ map }, world:queryPoint(16, 8))
    finds({ map }, world:queryPoint(16, 16))
    finds({}, world:queryPoint(16, 0))
    finds({}, world:queryPoint(16, 32))
  end)

  it("counts an edit at once, and takes nil as empty even when all else is solid", function()
    local map = world:addTilemap { tileSize = 16, rows = { "..." }, default = true, tiles = { ["."] = false } }
    local body = world:add(box, 0, 4)
    map:set(2, 1, "never seen")
    assert.equal("never seen", map:get(2, 1))
    near({ 8, 4 }, body:check(30, 0))
    map:set(2, 1, nil)
    assert.is_nil(map:get(2, 1))
    near({ 30, 4, 0 }, body:check(30, 0))
  end)

  it("remembers ids that do not collide, and has none past its edge", function()
    local map = world:addTilemap { tileSize = 16, rows = { "ab" }, tiles = { a = true } }
    assert.equal("b", map:get(2, 1))
    assert.equal("b", (map:tileAt(20, 0)))
    finds({}, world:queryPoint(20, 8))
    assert.is_nil(map:get(3, 1))
    assert.is_nil(map:get(1, 0))
    assert.is_nil((map:tileAt(-1, 0)))
  end)

  it("loses one tile to removeHit, while the hit keeps its id", function()
    local map
    world, map = support.tilemap { ".oo" }
    local body = world:add(box, 0, 4)
    body:move(100, 0)
    world:removeHit(body:getHits()[1])
    assert.is_nil(map:get(2, 1))
    assert.equal("o", map:get(3, 1))
    assert.is_false(map:isRemoved())
    holds({ tile = "o", layer = "coin", col = 2 }, body:getHits()[1])
  end)

  it("finds a tile whose shape reaches far past its cell", function()
    local tiles = { T = { shape = rect(4, -200, 8, 216) }, W = { shape = rect(0, 0, 300, 4) } }
    local map = world:addTilemap { tileSize = 16, rows = { "T..", "..." }, tiles = tiles }
    near({ -4, -190 }, world:add(box, -50, -190, { mask = { "default" } }):move(100, 0))
    holds({ col = 1, row = 1, x = 12 }, world:raycast(50, -100, -50, -100))
    map:set(3, 2, "W")
    finds({ map }, world:queryPoint(320, 18))
    map:set(1, 1, nil)
    finds({}, world:queryPoint(8, -100))
  end)

  it("takes any shape for a tile, and lists the tile once", function()
    local tiles =
      { u = { shape = thud.compound { rect(4, 16), rect(12, 0, 4, 16) } }, c = { shape = thud.circle(8, 8, 4) } }
    world:addTilemap { tileSize = 16, rows = { "u.c" }, tiles = tiles }
    near({ 4, 50, 0 }, world:add(box, 4, -20):move(0, 70))
    near({ 0, -4, 1 }, world:add(rect(16, 4), 0, -20):move(0, 70))
    holds({ y = 4 }, world:raycast(40, -20, 40, 20))
  end)

  it("is solid all the way past its edge with outside", function()
    local map = world:addTilemap { tileSize = 16, rows = { "..", ".#" }, tiles = { ["#"] = true }, outside = true }
    local body = world:add(box, 4, 4)
    near({ 24, 0 }, body:move(1e6, -1e6))
    near({ 24, 8 }, body:move(5, 100))
    near({ 0, 24 }, world:add(box, 4, 16):move(-100, 100))
    finds({ map }, world:queryPoint(-5e7, 5e7))
    finds({ map }, world:queryPoint(32, 24))
    holds({ other = map, x = 0, nx = 1 }, world:raycast(8, 8, -100, 8))
  end)

  it("lies over another as a second layer, with no seam between them", function()
    local first = world:addTilemap { tileSize = 16, rows = { "#.#." }, tiles = { ["#"] = true } }
    local second = world:addTilemap { tileSize = 16, rows = { ".#.#" }, tiles = { ["#"] = true } }
    local body = world:add(box, 0, -8)
    near({ 28, -8 }, body:move(28, 5))
    body:move(0, 1)
    lists({ { other = first, col = 3 }, { other = second, col = 2 } }, (body:getHits()))
  end)

  it("has no seams when its tile size is not exact in binary", function()
    world:addTilemap { x = 0.3, y = 0.7, tileSize = 0.1, rows = { ("#"):rep(500) }, tiles = { ["#"] = true } }
    local body = world:add(rect(0.1, 0.1), 0.3, 0.6)
    for frame = 1, 480 do
      near({ 0.3 + frame * 0.1, 0.6 }, body:move(0.1, 0.1))
    end
  end)

  it("may be large, and is crossed in one move", function()
    local rows, line = {}, ("."):rep(2048)
    for row = 1, 2048 do
      rows[row] = line
    end
    local map = world:addTilemap { tileSize = 16, rows = rows, tiles = { ["#"] = true } }
    map:set(2048, 2048, "#")
    holds({ col = 2048, row = 2048 }, world:raycast(20, 21, 1e6, 1e6 + 1))
    near({ 2047 * 16 - 8, 2047 * 16 - 7 }, world:add(box, 0, 1, { response = "stop" }):move(1e6, 1e6))
  end)
end)

describe("a wrong tile map", function()
  it("is refused by the name of the option, and adds nothing", function()
    local world = thud.newWorld()
    for _, case in ipairs {
      { "tileSize", { tileSize = 0 } },
      { "tileSize", { tileSize = 0 / 0 } },
      { "tileSize|tileWidth", {}, "tileSize" },
      { "tileHeight", { tileWidth = 4 }, "tileSize" },
      { "x", { x = 2e8 } },
      { "rows|cells", {}, "rows" },
      { "rows", { rows = 5 } },
      { "rows?", { rows = {} } },
      { "rows?", { rows = { "#", 5 } } },
      { "columns", { cells = { 1 } }, "rows" },
      { "columns", { columns = 0, cells = { 1 } }, "rows" },
      { "columns", { columns = 1.5, cells = { 1, 1, 1 } }, "rows" },
      { "cells|columns", { columns = 2, cells = { 1, 1, 1 } }, "rows" },
      { "tiles", { tiles = 5 } },
      { "tiles?", { tiles = { ["#"] = "solid" } } },
      { "shape", { tiles = { ["#"] = { shape = {} } } } },
      { "sides", { tiles = { ["#"] = { sides = { "up" } } } } },
      { "senser", { tiles = { ["#"] = { senser = true } } } },
      { "outside", { outside = "yes" } },
      { "default", { default = 5 } },
      { "tilesize", { tilesize = 16 } },
    } do
      local options = { tileSize = 16, rows = { "#" }, tiles = { ["#"] = true } }
      for key, value in pairs(case[2]) do
        options[key] = value
      end
      if case[3] then options[case[3]] = nil end
      raises(case[1], world.addTilemap, world, options)
    end
    finds({}, world:getBodies())
  end)

  it("is refused past 2^26 cells", function()
    local world, rows, line = thud.newWorld(), {}, ("."):rep(8192)
    for row = 1, 8193 do
      rows[row] = line
    end
    raises("cells", world.addTilemap, world, { tileSize = 1, rows = rows, tiles = {} })
  end)

  it("edit is refused, and changes nothing", function()
    local world, map = support.tilemap { "#." }
    raises("col|column", map.set, map, 3, 1, "#")
    raises("row", map.set, map, 1, 0, "#")
    raises("col|column", map.set, map, 1.5, 1, ".")
    raises("id", map.set, map, 1, 1, 0 / 0)
    raises("row", map.get, map, 1, "first")
    raises("x", map.cellAt, map, 0 / 0, 0)
    raises("y", map.tileAt, map, 0, math.huge)
    raises("map|tilemap", map.get, world:add(box, 50, 50), 1, 1)
    assert.same({ "#", "." }, { map:get(1, 1), (map:get(2, 1)) })
    map:remove()
    raises("removed", map.set, map, 1, 1, ".")
  end)
end)
