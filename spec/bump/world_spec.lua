local bump = require "thud.bump"
local random = require "random"

describe("a world of thud.bump", function()
  local world
  before_each(function()
    world = bump.newWorld(32)
    world:add("c", 40, 0, 10, 10)
    world:add("a", 0, 0, 10, 10)
    world:add("b", 10, 0, 10, 10)
  end)

  it("lists its items oldest first", function()
    world:remove("a")
    world:add(false, 0, 0, 1, 1)
    assert.same({ { "c", "b", false }, 3 }, { world:getItems() })
    assert.equal(3, world:countItems())
    assert.same({ false, true }, { world:hasItem("a"), world:hasItem(false) })
    assert.same({ { false }, 1 }, { world:queryPoint(0.5, 0.5) })
  end)

  it("finds what overlaps, and not what touches", function()
    assert.same({ { "c", "a", "b" }, 3 }, { world:queryRect(5, 5, 40, 1) })
    assert.same({ { "b" }, 1 }, { world:queryRect(10, 0, 30, 10) })
    assert.same({ { "a" }, 1 }, { world:queryRect(0, 0, 50, 10, function(item) return item == "a" end) })
    assert.same({ {}, 0 }, { world:queryPoint(10, 5) })
  end)

  it("follows a resize", function()
    world:update("a", 0, 0, 10, 100)
    assert.same({ "a" }, (world:queryPoint(5, 90)))
    world:update("a", 0, 0, nil, 1e-9)
    assert.same({}, (world:queryPoint(5, 90)))
    assert.same({ "a" }, (world:queryRect(4, -1, 2, 2)))
  end)

  it("lists what a segment crosses, nearest first", function()
    assert.same({ { "c", "b", "a" }, 3 }, { world:querySegment(60, 9, 5, 1) })
    assert.same({}, (world:querySegment(2, 2, 8, 8)))
    local crossing = { item = "c", ti1 = 0.25, ti2 = 0.5, x1 = 40, y1 = 5, x2 = 50, y2 = 5 }
    assert.same({ { crossing }, 1 }, { world:querySegmentWithCoords(30, 5, 70, 5) })
  end)

  it("finds by its index what testing every item finds", function()
    random.rounds(20, function(rng)
      local scale = rng:pick { 1e-3, 1, 1e3, 1e6, 1e9 }
      local function at() return scale * rng:integer(-20, 20) end
      local function size() return scale * rng:integer(1, 12) end
      local crowded = bump.newWorld()
      for item = 1, 40 do
        crowded:add(item, at(), at(), size(), size())
      end
      for _ = 1, 20 do
        crowded:update(rng:integer(1, 40), at(), at(), rng:chance(0.5) and size() or nil)
        local x, y, w, h, goalX, goalY = at(), at(), size(), size(), at(), at()
        local inRect, met, crossed = {}, 0, 0
        for item = 1, 40 do
          local ix, iy, iw, ih = crowded:getRect(item)
          if bump.rect.isIntersecting(x, y, w, h, ix, iy, iw, ih) then inRect[#inRect + 1] = item end
          if bump.rect.detectCollision(x, y, w, h, ix, iy, iw, ih, goalX, goalY) then met = met + 1 end
          local enter, leave = bump.rect.getSegmentIntersectionIndices(ix, iy, iw, ih, x, y, goalX, goalY)
          if enter and (enter % 1 ~= 0 or leave % 1 ~= 0) then crossed = crossed + 1 end
        end
        assert.same(inRect, (crowded:queryRect(x, y, w, h)))
        assert.equal(met, (select(2, crowded:project(nil, x, y, w, h, goalX, goalY))))
        assert.equal(crossed, (select(2, crowded:querySegment(x, y, goalX, goalY))))
      end
    end)
  end)

  it("converts and counts cells", function()
    assert.same({ 2, 0 }, { world:toCell(32, -1) })
    assert.same({ 32, -32 }, { world:toWorld(2, 0) })
    assert.equal(2, world:countCells())
    world:remove("c")
    collectgarbage()
    assert.equal(1, world:countCells())
  end)

  it("offers the cells that a debug overlay reads, as they are at each read", function()
    local function cells(from)
      local found = {}
      for row, line in pairs(from.rows) do
        for col, cell in pairs(line) do
          assert.same({ col, row, cell.itemCount > 0 or nil }, { cell.x, cell.y, from.nonEmptyCells[cell] })
          if cell.itemCount > 0 then found[col .. "," .. row] = { cell.itemCount, cell.items } end
        end
      end
      return found
    end
    local small = bump.newWorld(10)
    assert.same({}, cells(small))
    small:add("a", -5, 0, 15, 10)
    small:add("b", 2, 2, 2, 2)
    assert.same({ ["0,1"] = { 1, { a = true } }, ["1,1"] = { 2, { a = true, b = true } } }, cells(small))
    small:move("b", 2, 22, function() end)
    assert.same({ 1, { b = true } }, cells(small)["1,3"])
    small:remove("a")
    assert.same({ ["1,3"] = { 1, { b = true } } }, cells(small))
    assert.is_nil(small.columns)
  end)

  it("makes no cells until they are read", function()
    world:add("vast", -1e7, -1e7, 2e7, 2e7)
    assert.is_true(world:hasItem("vast"))
    world:remove("vast")
    assert.equal(2, world:countCells())
  end)

  it("lets go of a removed item", function()
    local seen = setmetatable({}, { __mode = "k" })
    local function visit()
      local item = world:add({}, 0, 20, 10, 10)
      seen[item] = true
      world:move("a", 0, 50)
      world:countCells()
      world:remove(item)
    end
    visit()
    collectgarbage()
    assert.is_nil(next(seen))
  end)

  it("names a bad argument at the caller's line, and stays as it was", function()
    local cases = {
      ["cellSize must be a positive number"] = function() bump.newWorld(0) end,
      ["item must not be nil"] = function() world:add(nil, 0, 0, 1, 1) end,
      ["item a is already"] = function() world:add("a", 5, 5, 1, 1) end,
      ["x must be a finite number"] = function() world:add("d", 0 / 0, 0, 1, 1) end,
      ["h must be a positive number, got nil"] = function() world:add("d", 0, 0, 1) end,
      ["w must be a positive number, got 0"] = function() world:update("a", 5, 5, 0) end,
      ["goalY must be a finite number, got inf"] = function() world:move("a", 0, math.huge) end,
      ["y2 must be a finite number, got string"] = function() world:querySegment(0, 0, 1, "1") end,
      ["argument 8 must be a number"] = function() bump.rect.detectCollision(0, 0, 1, 1, 0, 0, 1) end,
      ["item d is not in the world"] = function() world:remove("d") end,
    }
    for message, call in pairs(cases) do
      assert.matches("world_spec%.lua:%d+: " .. message, (select(2, pcall(call))))
    end
    assert.same({ { "c", "a", "b" }, 3 }, { world:getItems() })
    assert.same({ 0, 0, 10, 10 }, { world:getRect("a") })
  end)
end)
