local support = require "support"
local thud = require "thud"

--- The rows with a space for each cell that is not seen from there.
local function view(grid, rows, col, row, radius)
  local cells, seen, shown = grid:fieldOfView(col, row, radius or 99), {}, {}
  for i = 1, #cells, 2 do
    seen[cells[i] .. " " .. cells[i + 1]] = true
  end
  for y, line in ipairs(rows) do
    shown[y] = line:gsub("().", function(x) return not seen[x .. " " .. y] and " " end)
  end
  return shown
end

local function gridOf(rows, options)
  local world, map = support.tilemap(rows)
  return map:newGrid(options), world, map
end

describe("field of view", function()
  it("shows all of a plain room with its walls, and nothing beyond", function()
    local grid = gridOf { "######..", "#....#..", "#....#..", "#....#..", "######.." }
    for col = 2, 5 do
      for row = 2, 4 do
        local cells, n = grid:fieldOfView(col, row, 20)
        assert.equal(30, n)
        for i = 1, #cells, 2 do
          assert.is_true(cells[i] <= 6)
        end
      end
    end
  end)

  it("shows both walls of a long corridor, and only their first layer", function()
    local wall, floor, dark = ("#"):rep(60), ("."):rep(60), (" "):rep(60)
    local rows = { wall, wall, floor, wall, wall }
    assert.same({ dark, wall, floor, wall, dark }, view(gridOf(rows), rows, 1, 3))
  end)

  it("lists the cells within the radius, by row", function()
    local grid = gridOf { ".....", ".....", "....." }
    assert.same({ { 2, 1, 1, 2, 2, 2, 3, 2, 2, 3 }, 5 }, { grid:fieldOfView(2, 2, 1) })
    assert.equal(9, select(2, grid:fieldOfView(2, 2, 1.5)))
    assert.same({ { 2, 2 }, 1 }, { grid:fieldOfView(2, 2, 0) })
    assert.equal(15, select(2, grid:fieldOfView(2, 2, 2e8)))
  end)

  it("sees past a corner that the line grazes, but not between two tiles that meet at one", function()
    local apart, pinched = { ".#..", "....", ".#..", "...." }, { ".#..", "#...", "....", "...." }
    assert.equal(".", view(gridOf(apart), apart, 1, 1)[4]:sub(4))
    assert.same({ ".#  ", "#   ", "    ", "    " }, view(gridOf(pinched), pinched, 1, 1))
  end)

  it("is stopped by a thin wall between cells, and by a one-way face from either side", function()
    local rows = { ".", ".", "-", "." }
    local grid, world = gridOf(rows)
    assert.same({ ".", ".", " ", " " }, view(grid, rows, 1, 1))
    assert.same({ " ", " ", "-", "." }, view(grid, rows, 1, 4))
    world:add(thud.segment(0, 0, 16, 0), 0, 16, { fixed = true })
    assert.same({ ".", " ", " ", " " }, view(grid, rows, 1, 1))
  end)

  it("follows edits, and takes bodies for obstacles as the grid does", function()
    local rows = { "....#." }
    local grid, world, map = gridOf(rows)
    world:add(thud.rect(16, 16), 0, 0, { layer = "actor" })
    world:add(thud.rect(16, 16), 32, 0, { layer = "actor" })
    assert.same({ "....# " }, view(grid, rows, 1, 1))
    assert.same({ "...   " }, view(map:newGrid { mask = { "wall", "actor" } }, rows, 1, 1))
    map:set(5, 1, nil)
    assert.same({ "....#." }, view(grid, rows, 1, 1))
  end)

  it(
    "is only the cell itself from inside a wall",
    function() assert.same({ { 2, 1 }, 1 }, { gridOf({ ".#." }):fieldOfView(2, 1, 5) }) end
  )

  it("counts its radius in cells when those are not square", function()
    local grid = thud.newWorld():newGrid { cellWidth = 3, cellHeight = 50, columns = 9, rows = 9 }
    assert.equal(49, select(2, grid:fieldOfView(5, 5, 4)))
  end)

  it("refills `out`, and then makes no garbage", function()
    local grid, out = gridOf { "...", ".#.", "..." }, {}
    assert.equal(out, (grid:fieldOfView(1, 1, 9, out)))
    grid:fieldOfView(1, 1, 0, out)
    assert.same({ 1, 1 }, out)
    support.makesNoGarbage(function() grid:fieldOfView(1, 1, 9, out) end)
  end)

  it("names a wrong argument", function()
    local grid = gridOf { ".." }
    support.raises("outside", grid.fieldOfView, grid, 3, 1, 5)
    support.raises("radius", grid.fieldOfView, grid, 1, 1, -1)
  end)
end)
