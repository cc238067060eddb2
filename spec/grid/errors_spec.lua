local thud = require "thud"
local support = require "support"
local near, raises = support.near, support.raises
local NAN = 0 / 0

describe("a wrong argument", function()
  local world, map, grid, body, walker
  before_each(function()
    world, map = support.tilemap { "...", ".#." }
    grid = map:newGrid()
    body = world:add(thud.rect(16, 16), 0, 0)
    walker = grid:newWalker(body)
  end)

  after_each(function() assert.same({ 1, 1, 2, 1, 3, 1, 3, 2 }, (grid:findPath(1, 1, 3, 2))) end)

  it("to newGrid is named", function()
    for name, values in pairs {
      x = { NAN, 2e8, "0" },
      y = { math.huge },
      cellSize = { 0, -1, 1e-9, 1e8 },
      cellWidth = { 0 },
      cellHeight = { NAN },
      columns = { 0, 1.5, 1e9 },
      rows = { -1, "3" },
      diagonal = { 1 },
      agent = { {}, body },
      mask = { 5 },
      costs = { 5, { water = 0.5 }, { water = math.huge }, { 3 } },
      cellsize = { 16 },
    } do
      for _, value in ipairs(values) do
        local options = { cellSize = 16, columns = 4, rows = 4 }
        options[name] = value
        raises(name, world.newGrid, world, options)
      end
    end
    raises("options", world.newGrid, world)
    raises("cellSize", world.newGrid, world, { columns = 4, rows = 4, cellWidth = 2 })
    raises("rows", world.newGrid, world, { cellSize = 16, columns = 4 })
    raises("self", map.newGrid, body)
  end)

  it("that makes a grid too large is refused, with the limit", function()
    raises("16777216", world.newGrid, world, { cellSize = 1, columns = 4097, rows = 4096 })
    raises("16777216", world.newGrid, world, { cellSize = 1, columns = 2 ^ 24, rows = 2 ^ 24 })
  end)

  it("that is outside the grid says so", function()
    local field = grid:newFlowField(1, 1)
    for _, cell in ipairs { { 0, 1 }, { 4, 1 }, { 1, 0 }, { 1, 3 } } do
      local col, row = cell[1], cell[2]
      for _, call in ipairs { grid.isOpen, grid.getCellCenter, grid.getCellBounds, grid.newFlowField } do
        raises("outside the grid", call, grid, col, row)
      end
      for _, call in ipairs { field.next, field.cost, field.setGoal } do
        raises("outside the grid", call, field, col, row)
      end
      raises("col1, row1 .* outside", grid.findPath, grid, col, row, 1, 1)
      raises("col2, row2 .* outside", grid.findPath, grid, 1, 1, col, row)
      raises("x1, y1 .* outside", grid.findRoute, grid, col * 16 - 8, row * 16 - 8, 8, 8)
      raises("x2, y2 .* outside", grid.findRoute, grid, 8, 8, col * 16 - 8, row * 16 - 8)
      raises("outside the grid", walker.follow, walker, { col, row })
    end
    raises("outside the grid", grid.newWalker, grid, world:add(thud.circle(1), -5, 5))
  end)

  it("to a search is named", function()
    local removed, foreign = world:add(thud.circle(1), 0, 0), thud.newWorld():add(thud.circle(1), 0, 0)
    removed:remove()
    for _, find in ipairs { grid.findPath, grid.findRoute } do
      raises("row1|y1", find, grid, 1, NAN, 1, 1)
      raises("options", find, grid, 1, 1, 1, 1, true)
      raises("out", find, grid, 1, 1, 1, 1, nil, 5)
      raises("self", find, 1, 1, 1, 1)
      for name, values in pairs {
        nearest = { "yes" },
        maxCost = { -1, NAN },
        ignore = { body, { map, 5 }, { removed }, { foreign } },
        closest = { true },
      } do
        for _, value in ipairs(values) do
          raises(name, find, grid, 1, 1, 1, 1, { [name] = value })
        end
      end
    end
    assert.is_false(grid:isOpen(2, 2))
  end)

  it("to a walker is named, and it stays as it was", function()
    for _, value in ipairs { 5, map, world:addBounds(0, 0, 99, 99), thud.newWorld():add(thud.circle(1), 1, 1) } do
      raises("body", grid.newWalker, grid, value)
    end
    raises("self", grid.newWalker, body)
    raises("options", grid.newWalker, grid, body, 0.2)
    raises("duration", grid.newWalker, grid, body, { duration = 0 })
    raises("speed", grid.newWalker, grid, body, { speed = 1 })
    raises("self", walker.step, "left")
    raises("direction", walker.step, walker, "top")
    raises("direction", walker.setFacing, walker)
    raises("dt", walker.update, walker, NAN)
    raises("dt", walker.update, walker, -1)
    for _, path in ipairs { "right", { 1 }, { 1, 1.5 }, { 1, 1, 3, 2 }, { col = 2, row = 1 } } do
      raises("path", walker.follow, walker, path)
    end
    assert.is_false(walker:isBusy())
    assert.equal("moved", walker:step("right"))
  end)

  it("is blamed on the game's line", function()
    local _, message = pcall(function() walker:step("top") end)
    assert.matches("errors_spec.lua", message)
  end)
end)

describe("a walker that has lost its body", function()
  it("keeps its getters, stops following, and refuses to step", function()
    for _, lose in ipairs {
      function(_, body) body:remove() end,
      function(walker) walker:remove() end,
      function(_, body, grid) grid:newWalker(body) end,
    } do
      local world, map = support.tilemap { "...." }
      local grid, body = map:newGrid(), world:add(thud.rect(16, 16), 0, 0)
      local walker = grid:newWalker(body)
      walker:follow(grid:findPath(1, 1, 4, 1))
      lose(walker, body, grid)
      walker:update(5)
      near({ 2, 1 }, walker:getCell())
      assert.is_false(walker:isBusy())
      raises("removed", walker.step, walker, "right")
    end
  end)
end)

describe("a filter", function()
  it("may search, but not step a walker", function()
    local world, map = support.tilemap { "..#", "..." }
    local grid, mover = map:newGrid(), world:add(thud.rect(8, 8), 20, 0)
    local walker, cost = grid:newWalker(world:add(thud.rect(16, 16), 0, 16)), nil
    near(
      { 24, 0 },
      mover:move(20, 0, function()
        cost = select(2, grid:findRoute(8, 8, 40, 24))
        return true
      end)
    )
    near({ 3 }, cost)
    raises("filter", mover.move, mover, 20, 0, function() walker:step("right") end)
    raises("filter", mover.move, mover, 20, 0, function() walker:follow { 2, 2 } end)
    assert.is_false(walker:isBusy())
  end)
end)
