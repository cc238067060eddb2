local thud = require "thud"
local support = require "support"
local near, finds, raises = support.near, support.finds, support.raises
local box = thud.rect(10, 10)

describe("a mask", function()
  local world, a, b, c, otherA
  before_each(function()
    world = thud.newWorld()
    a, b = world:add(box, 20, 0, { layer = "a" }), world:add(box, 40, 0, { layer = "b" })
    c, otherA = world:add(box, 60, 0, { layer = "c" }), world:add(box, 80, 0, { layer = "a" })
  end)

  it("means the same to every query and to a mover", function()
    for _, case in ipairs {
      { nil, { a, b, c, otherA } },
      { {}, { a, b, c, otherA } },
      { "a", { a, otherA } },
      { "unused", {} },
      { { "unused" }, {} },
      { { "c", "b", "c" }, { b, c } },
      { { except = "a" }, { b, c } },
      { { except = { "a", "b", "unused" } }, { c } },
      { { "a", "b", except = "a" }, { b } },
      { { ignore = a }, { b, c, otherA } },
      { { "a", ignore = a }, { otherA } },
      { { except = "b", ignore = a }, { c, otherA } },
    } do
      local mask, held = case[1], case[2]
      finds(held, world:getBodies(mask))
      finds(held, world:queryRect(0, 0, 100, 10, mask))
      finds(held, world:queryCircle(50, 5, 50, mask))
      finds(held, world:queryShape(thud.segment(0, 5, 100, 5), 0, 0, mask))
      assert.equal(held[1] == a and 1 or 0, #world:queryPoint(25, 5, mask))
      assert.equal(#held, #world:collide(thud.rect(100, 10), 0, 0, mask))
      assert.equal(#held, #world:raycastAll(0, 5, 100, 5, mask))
      assert.equal(held[1], (world:raycast(0, 5, 100, 5, mask) or {}).other)
      assert.equal(held[1], (world:sweep(box, 0, 0, 100, 0, mask) or {}).other)
      assert.equal(#held == 0, world:lineOfSight(0, 5, 100, 5, mask))
      local mover = world:add(box, 0, 0, { mask = mask })
      mover:move(100, 0)
      assert.equal(held[1], (mover:getHit(1)))
      mover:remove()
    end
  end)

  it("is the mover's own: the other's does not count", function()
    a:configure { mask = "nothing" }
    near({ 10, 0 }, world:add(box, 0, 0):move(100, 0))
    near({ 120, 0, 0 }, a:move(100, 0))
  end)

  it("counts a layer that comes into use later", function()
    local named, all = world:add(box, 0, 20, { mask = "later" }), world:add(box, 0, 40, { mask = { except = "a" } })
    local without = world:add(box, 0, 60, { mask = { except = "later" } })
    world:add(thud.rect(10, 100), 20, 20, { layer = "later" })
    near({ 10, 20 }, named:move(50, 0))
    near({ 10, 40 }, all:move(50, 0))
    near({ 50, 60 }, without:move(50, 0))
  end)

  it("does not ignore the body that takes a removed one's place", function()
    local bullet = world:add(box, 0, 0, { mask = { ignore = a } })
    a:remove()
    world:add(box, 20, 0)
    near({ 10, 0 }, bullet:move(100, 0))
  end)

  it("is read anew when its table changes", function()
    local mask = { "b" }
    finds({ b }, world:getBodies(mask))
    mask[1] = "c"
    finds({ c }, world:getBodies(mask))
  end)

  it("is named when it is wrong", function()
    for _, bad in ipairs { 5, true, { 5 }, { "a", {} }, { except = 5 }, { ignore = "a" }, { exept = "a" } } do
      raises("mask", world.getBodies, world, bad)
      raises("mask", world.add, world, box, 0, 0, { mask = bad })
    end
  end)
end)

describe("a world with 64 layers in use", function()
  local world, bodies
  before_each(function()
    world, bodies = thud.newWorld(), {}
    for i = 1, 64 do
      bodies[i] = world:add(box, 20 * i, 0, { layer = "layer" .. i })
    end
  end)

  it("tells them all apart", function()
    for i, body in ipairs(bodies) do
      finds({ body }, world:queryRect(0, 0, 2000, 10, "layer" .. i))
      assert.equal("layer" .. i, body:getLayer())
    end
  end)

  it("refuses one more, and changes nothing", function()
    local twin = world:add(box, 0, 50, { layer = "layer1" })
    raises("64", world.add, world, box, 0, 0, { layer = "extra" })
    raises("64", twin.configure, twin, { layer = "extra", data = "changed" })
    raises("64", world.addTilemap, world, { tileSize = 8, rows = { "#" }, tiles = { ["#"] = { layer = "extra" } } })
    assert.equal(65, #world:getBodies())
    assert.equal("layer1", twin:getLayer())
    assert.is_nil(twin:getData())
  end)

  it("can still be asked about others", function()
    finds({}, world:getBodies("extra"))
    assert.equal(64, #world:getBodies { except = "extra" })
  end)

  it("has room again when a layer's last body goes or changes layer", function()
    bodies[7]:remove()
    local new = world:add(box, 0, 0, { layer = "new" })
    bodies[8]:configure { layer = "new" }
    local newer = world:add(box, 0, 0, { layer = "newer" })
    finds({ bodies[8], new }, world:getBodies("new"))
    finds({ newer }, world:getBodies("newer"))
    finds({}, world:getBodies { "layer7", "layer8" })
  end)

  it("has room for 64 others after clear", function()
    world:clear()
    for i = 1, 64 do
      assert.equal("other" .. i, world:add(box, 0, 0, { layer = "other" .. i }):getLayer())
    end
  end)
end)

describe("layers that come and go", function()
  it("never run out, through bodies, masks, responses, tile maps or refused calls", function()
    local world = thud.newWorld()
    local lasting = world:add(box, 0, 0)
    for i = 1, 200 do
      world:add(box, 0, 0, { layer = "a" .. i, mask = "b" .. i, responses = { ["c" .. i] = "stop" } }):remove()
      world:addTilemap { tileSize = 8, rows = { "#" }, tiles = { ["#"] = { layer = "d" .. i } } }:remove()
      lasting:configure { layer = "e" .. i, mask = "f" .. i }
      assert.is_false(pcall(world.add, world, box, 0, 0, { layer = "g" .. i, response = "wrong" }))
      finds({}, world:getBodies("h" .. i))
    end
    finds({ lasting }, world:getBodies("e200"))
  end)

  it("are not mistaken for one another by masks and responses", function()
    local world = thud.newWorld()
    local old = world:add(box, 20, 0, { layer = "old" })
    local masked = world:add(box, 0, 0, { mask = "old" })
    local crossing = world:add(box, 0, 20, { responses = { old = "cross" } })
    old:remove()
    for i = 1, 200 do
      local wall = world:add(thud.rect(10, 50), 20, 0, { layer = "new" .. i })
      near({ 50, 0, 0 }, masked:check(50, 0))
      near({ 10, 20, 1 }, crossing:check(50, 0))
      wall:remove()
    end
    world:add(thud.rect(10, 50), 20, 0, { layer = "old" })
    near({ 10, 0, 1 }, masked:move(50, 0))
    near({ 50, 20, 1 }, crossing:move(50, 0))
  end)
end)
