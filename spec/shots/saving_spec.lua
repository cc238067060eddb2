local core = require "thud.core"
local thud = require "thud"

describe("shots in a world that rolls back", function()
  it("come back with their data, their hits, and what they were piercing", function()
    local world = thud.newWorld()
    local crate = world:add(thud.rect(5, 5), 10, 0, { data = "crate" })
    world:add(thud.rect(100, 5), 0, 20, { sensor = true })
    local shots = world:newShots()
    shots:add(0, 1, 20, 0, nil, { name = "spent" })
    shots:add(0, 50, 20, 0, nil, "removed")
    shots:add(1, 21, 20, 0, 2.5, { name = "piercing" })
    assert.equal(2, shots:update(1))
    shots:remove(1)
    local snapshot, sum = world:save(), world:checksum()

    crate:remove()
    shots:update(5)
    local newer = world:newShots()
    newer:add(0, 0, 0, 0)
    assert.are_not.equal(sum, world:checksum())
    collectgarbage()
    world:restore(snapshot)
    core.validate(world)

    assert.same({ sum, 1, 0 }, { world:checksum(), shots:getCount(), newer:getCount() })
    assert.same({ 21, 21, 20, 0, { name = "piercing" } }, { shots:get(1) })
    assert.same({ { name = "spent" }, crate, "crate", 10, 1, -1, 0 }, { shots:getHit(1) })
    assert.same({ 0, 1, 0, 0 }, { shots:update(1), shots:getCount(), shots:update(1), shots:getCount() })
  end)

  it("are in the checksum, whenever a dropped group is collected", function()
    local function sumAfter(vx, collects)
      local world = thud.newWorld()
      world:newShots():add(0, 0, vx, 0)
      if collects then collectgarbage() end
      return world:checksum()
    end
    assert.equal(sumAfter(1, false), sumAfter(1, true))
    assert.are_not.equal(sumAfter(1, false), sumAfter(2, false))
  end)
end)
