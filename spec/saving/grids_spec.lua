local thud = require "thud"
local support = require "support"

describe("restore", function()
  local function corridor()
    local world, map = support.tilemap { "......" }
    local function add(col) return world:add(thud.rect(8, 8), col * 16 - 12, 4, { mask = "wall" }) end
    return world, map:newGrid(), add
  end

  it("brings back a field's target", function()
    local world, grid = corridor()
    local field = grid:newFlowField(1, 1)
    field:setTarget(90, 8)
    local snapshot, sum = world:save(), world:checksum()
    field:setGoal(1, 1)
    support.near({ -1, 0 }, field:direction(40, 8))
    assert.are_not.equal(sum, world:checksum())
    world:restore(snapshot)
    support.near({ 1, 0 }, field:direction(40, 8))
    support.near({ 4, 1 }, field:next(3, 1))
    assert.equal(sum, world:checksum())
  end)

  it("gives a field that is made again its old share of the checksum, which no other field has", function()
    local world, grid = corridor()
    local first, snapshot = grid:newFlowField(1, 1), world:save()
    local second = grid:newFlowField(6, 1)
    local sum = world:checksum()
    first:setGoal(6, 1)
    second:setGoal(1, 1)
    assert.are_not.equal(sum, world:checksum())
    world:restore(snapshot)
    grid:newFlowField(6, 1)
    assert.equal(sum, world:checksum())
  end)

  it("brings back a walker in the middle of a step along its path", function()
    local world, grid, add = corridor()
    local walker = grid:newWalker(add(1), { duration = 1 })
    walker:follow(grid:findPath(1, 1, 4, 1))
    walker:update(0.25)
    local snapshot, sum = world:save(), world:checksum()
    walker:update(0.25)
    assert.are_not.equal(sum, world:checksum())
    walker:follow(nil)
    walker:setFacing("up")
    collectgarbage()
    world:restore(snapshot)
    assert.same({ "right", "moved", 0.25 }, { walker:getFacing(), walker:getAction() })
    assert.equal(sum, world:checksum())
    walker:update(9)
    support.near({ 4, 1 }, walker:getCell())
  end)

  it("brings back a walker that was removed, replaced and dropped, so that it holds its cell again", function()
    local world, grid, add = corridor()
    local walker, guard = grid:newWalker(add(1)), add(2)
    local function stand() return grid:newWalker(guard) end
    local old = { stand() }
    local snapshot = world:save()
    table.remove(old):remove()
    stand():remove()
    collectgarbage()
    collectgarbage()
    assert.equal("moved", (walker:step("right")))
    world:restore(snapshot)
    assert.equal("bumped", (walker:step("right")))
  end)

  it("leaves no trace of an undone step in which cells are held", function()
    for _, undoesStep in ipairs { false, true } do
      local world = thud.newWorld()
      local grid = world:newGrid { cellSize = 16, columns = 6, rows = 6 }
      -- Its bounds cover the cell 3, 3, which its shape does not reach.
      grid:newWalker(world:add(thud.polygon { 0, 0, 32, 0, 32, 14, 14, 14, 14, 32, 0, 32 }, 16, 16))
      local walker, snapshot = grid:newWalker(world:add(thud.rect(12, 12), 50, 34)), world:save()
      if undoesStep then walker:step("right") end
      world:restore(snapshot)
      assert.equal("bumped", (walker:step("left")))
    end
  end)

  it("removes a walker that is newer, and gives the body its older one", function()
    local world, grid, add = corridor()
    local body = add(1)
    local older, snapshot = grid:newWalker(body), world:save()
    local newer = grid:newWalker(body)
    world:restore(snapshot)
    support.raises("removed", newer.step, newer, "right")
    assert.equal("moved", (older:step("right")))
  end)
end)
