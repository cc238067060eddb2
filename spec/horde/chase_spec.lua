local thud = require "thud"
local support = require "support"

local near, raises = support.near, support.raises

local function arena(x, y, options)
  local world = thud.newWorld()
  options = options or { agent = thud.circle(4) }
  options.cellSize, options.columns, options.rows = 16, 20, 20
  local field = world:newGrid(options):newFlowField(1, 1)
  field:setTarget(x, y)
  return world, field
end

local function mob(world, x, y, options)
  options = options or {}
  options.layer = "mob"
  return world:add(thud.circle(4), x, y, options)
end

local function run(world, field, frames, distance)
  for _ = 1, frames do
    world:chase("mob", field, distance or 1)
  end
end

describe("a direction", function()
  it("is straight at a target in plain view, and 0, 0 on it", function()
    local _, field = arena(203, 117)
    near({ 0.8, 0.6 }, field:direction(203 - 120, 117 - 90))
    near({ 0, 0 }, field:direction(203, 117))
    near({ 203, 117 }, field:getTarget())
  end)

  it("is nil in a wall, in a closed room and outside the grid, and follows edits", function()
    local _, map = support.tilemap { "..#..", "..#.." }
    local field = map:newGrid({ agent = thud.circle(4) }):newFlowField(1, 1)
    assert.same({}, { (field:direction(40, 8)), (field:direction(70, 8)), (field:direction(-1, 8)) })
    map:set(3, 1, nil)
    near({ -1, 0 }, field:direction(70, 8))
    field:setTarget(40, 24)
    assert.is_nil(field:direction(8, 8))
  end)

  it("leads round costly ground", function()
    local world, field = arena(300, 152, { agent = thud.circle(4), costs = { mud = 9 } })
    world:add(thud.rect(96, 96), 112, 112, { layer = "mud", sensor = true })
    local body = mob(world, 20, 152)
    for _ = 1, 400 do
      run(world, field, 1)
      local x, y = body:getPosition()
      assert.equal(0, select(2, world:queryPoint(x, y, "mud")))
    end
    near({ 300, 152 }, body:getPosition())
  end)

  it("leads to a target where only something smaller than the agent fits", function()
    local world, field = arena(98, 100)
    world:add(thud.rect(20, 100), 100, 50, { fixed = true })
    local body = mob(world, 150, 100)
    run(world, field, 300)
    assert.near(96, body:getPosition(), 1e-6)
    assert.near(100, select(2, body:getPosition()), 0.01)
  end)
end)

describe("a field on a large grid", function()
  it("tells a closed pocket from one with a way out, by a step, a one-way face, a ledge or a narrow gap", function()
    local function roomWith(door)
      local world = thud.newWorld()
      local rows = { "#####", "#...#", "#...#", "##" .. door .. "##" }
      local tiles =
        { ["#"] = true, v = { ledge = "down" }, ["-"] = { sides = { "bottom" } }, ["^"] = { sides = { "top" } } }
      tiles["]"], tiles["["] = { shape = thud.rect(6, 0, 10, 16) }, { shape = thud.rect(10, 16) }
      local map = world:addTilemap { x = 800, y = 800, tileSize = 16, rows = rows, tiles = tiles }
      local grid = world:newGrid { cellSize = 16, columns = 64, rows = 64, agent = thud.circle(3) }
      return grid:newFlowField(1, 1), map
    end
    local function reaches(field) return { field:cost(52, 52) ~= nil, field:direction(824, 824) ~= nil } end
    assert.same({ true, true }, reaches(roomWith(".")))
    assert.same({ true, true }, reaches(roomWith("-")))
    assert.same({ false, false }, reaches(roomWith("^")))
    assert.same({ true, false }, reaches(roomWith("v")))
    local field, map = roomWith("#")
    assert.same({ false, false }, reaches(field))
    map:set(3, 4, nil)
    assert.same({ true, true }, reaches(field))
    map:set(2, 4, "[")
    map:set(3, 4, "]")
    assert.same({ false, true }, reaches(field))
  end)
end)

describe("a field whose target is against a wall", function()
  it("ends its steps in the nearest cell on that side", function()
    local world, field = arena(107, 100)
    world:add(thud.rect(2, 100), 101, 50, { fixed = true })
    near({ 8, 7 }, field:getGoal())
    near({ 8, 7 }, field:next(9, 7))
  end)
end)

describe("a chase", function()
  it("moves each by the distance times its pace, as far as the target, and counts them", function()
    local world, field = arena(160, 160)
    local slow, fast, still =
      mob(world, 60, 160, { pace = 0.5 }), mob(world, 160, 60, { pace = 3 }), mob(world, 260, 160, { pace = 0 })
    assert.equal(3, world:chase("mob", field, 10))
    near({ 65, 90, 260 }, (slow:getPosition()), select(2, fast:getPosition()), (still:getPosition()))
    slow:remove()
    world:chase("mob", field, 1000)
    near({ 160, 160 }, fast:getPosition())
  end)

  it("leaves out fixed bodies and children, and brings children along", function()
    local world, field = arena(160, 160)
    local post, parent, child = mob(world, 20, 20, { fixed = true }), mob(world, 60, 160), mob(world, 0, 0)
    child:attach(parent, 0, 3)
    assert.equal(1, world:chase("mob", field, 2))
    near({ 20, 20 }, post:getPosition())
    near({ 62, 163 }, child:getPosition())
  end)

  it("is stopped by the solids of each body's own mask, and pushes none", function()
    local world, field = arena(160, 160)
    local player = world:add(thud.circle(6), 160, 160, { layer = "player" })
    local brute, ghost = mob(world, 100, 160, { response = "push" }), mob(world, 220, 160, { mask = "wall" })
    run(world, field, 100)
    near({ 150, 160, 160 }, (brute:getPosition()), (ghost:getPosition()), (player:getPosition()))
    assert.equal(0, select(2, brute:getHits()))
  end)

  it("keeps chasers out of each other whatever their masks, sensors too", function()
    local world, field = arena(160, 160)
    local first, second = mob(world, 100, 160, { mask = "wall" }), mob(world, 160, 90, { sensor = true })
    run(world, field, 200)
    local x, y = second:getPosition()
    near({ 160, 160 }, first:getPosition())
    assert.near(8, math.sqrt((x - 160) ^ 2 + (y - 160) ^ 2), 0.2)
  end)

  it("makes the lighter give way in proportion", function()
    local world, field = arena(160, 160)
    local boss, rat = mob(world, 20, 20, { weight = 3 }), mob(world, 24, 20)
    world:chase("mob", field, 0)
    near({ 19, 27 }, (boss:getPosition()), (rat:getPosition()))
  end)

  it("lets a heavy chaser wade to the middle of a crowd, where one of their own weight stays outside", function()
    for weight, wades in pairs { [1] = false, [30] = true } do
      local world, field = arena(160, 160)
      for i = 0, 63 do
        mob(world, 120 + i % 8 * 11, 120 + math.floor(i / 8) * 11)
      end
      local latecomer = mob(world, 10, 160, { weight = weight })
      run(world, field, 400)
      local x, y = latecomer:getPosition()
      assert.equal(wades, (x - 160) ^ 2 + (y - 160) ^ 2 < 8 ^ 2)
    end
  end)

  it("does not squeeze a crowd of mixed weights that has to wait", function()
    local world, field = arena(160, 160)
    for i = 0, 224 do
      mob(world, 90 + i % 15 * 10, 5 + math.floor(i / 15) * 9, { weight = 1 + i % 4 })
    end
    run(world, field, 400, 1.5)
    local depths, list, count = 0, world:overlappingPairs("mob", "mob")
    for i = 1, count do
      local x1, y1 = list[2 * i - 1]:getPosition()
      local x2, y2 = list[2 * i]:getPosition()
      depths = depths + 8 - math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
    end
    assert(depths / count < 0.6, "the mean overlap is " .. depths / count)
  end)

  it("brings in a chaser from outside the grid, and leaves one that is shut out", function()
    local world, field = arena(160, 160)
    world:add(thud.rect(4, 320), 250, 0, { fixed = true })
    local far, shut = mob(world, -50, 160), mob(world, 300, 160)
    run(world, field, 100)
    assert.near(50, far:getPosition(), 1)
    near({ 300, 160 }, shut:getPosition())
  end)

  for name, options in pairs { sensors = { sensor = true }, ["chasers that ignore walls"] = { mask = "player" } } do
    it("brings " .. name .. " through a door, though the crowd presses some into its sides", function()
      local world, field = arena(300, 40)
      world:add(thud.rect(16, 112), 176, 0, { fixed = true })
      world:add(thud.rect(16, 192), 176, 128, { fixed = true })
      local mobs = {}
      for i = 0, 39 do
        mobs[i + 1] = mob(world, 40 + i % 5 * 22, 60 + math.floor(i / 5) * 22, options)
      end
      run(world, field, 400, 2)
      for _, body in ipairs(mobs) do
        assert.is_true(body:getPosition() > 192)
      end
    end)
  end

  it("brings a chaser out of a wall, by the near side or from any depth", function()
    local world, field = arena(300, 40)
    local wall = world:add(thud.rect(144, 320), 96, 0, { fixed = true })
    local shallow, deep = mob(world, 99, 200, { sensor = true }), mob(world, 168, 100)
    run(world, field, 300)
    assert.is_true(shallow:getPosition() < wall:getPosition())
    near({ 300, 40 }, deep:getPosition())
  end)

  it("is seen by rules: what it crosses at any speed, and what stops it", function()
    local world, field = arena(300, 160)
    local events = {}
    local function note(_, hit) events[#events + 1] = hit.layer .. " " .. hit.side end
    world:add(thud.rect(1, 40), 100, 140, { layer = "trap", sensor = true })
    world:add(thud.circle(6), 300, 160, { layer = "player" })
    mob(world, 20, 160)
    world:on("mob", "trap", { enter = note })
    world:on("player", "mob", { enter = note })
    for _ = 1, 2 do
      world:chase("mob", field, 200)
      world:dispatch()
    end
    assert.same({ "trap right", "mob left" }, events)
  end)

  it("is seen by a grid whose mask holds the chasers", function()
    local world, field = arena(200, 8)
    local grid = world:newGrid { cellSize = 16, columns = 4, rows = 1, mask = "mob" }
    mob(world, 8, 8)
    assert.is_true(grid:isOpen(2, 1))
    run(world, field, 16)
    assert.same({ true, false }, { grid:isOpen(1, 1), grid:isOpen(2, 1) })
  end)

  it("refuses a wrong field, distance, pace, weight or target", function()
    local world, field = arena(160, 160)
    raises("another", world.chase, world, "mob", select(2, arena(1, 1)), 1)
    raises("distance", world.chase, world, "mob", field, -1)
    raises("pace", mob, world, 0, 0, { pace = -1 })
    raises("weight", mob, world, 0, 0, { weight = 0 })
    raises("outside", field.setTarget, field, 160, 320)
    near({ 160, 160 }, field:getTarget())
  end)

  it("makes no garbage", function()
    local world, field = arena(160, 160)
    local frame = 0
    for i = 1, 4 do
      mob(world, i * 20, 30)
    end
    support.makesNoGarbage(function()
      frame = frame + 1
      field:setTarget(60 + frame % 40, 60)
      world:chase("mob", field, 1)
    end)
  end)
end)

describe("separate", function()
  it("spreads in all directions what a spawner adds one by one, boxes too", function()
    for _, shape in ipairs { thud.circle(6), thud.rect(-6, -6, 12, 12) } do
      local world = thud.newWorld()
      for frame = 1, 80 do
        if frame <= 30 then world:add(shape, 0, 0) end
        world:separate()
      end
      assert.equal(30, select(2, world:queryCircle(0, 0, 70)))
    end
  end)
end)
