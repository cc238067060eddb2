local core = require "thud.core"
local random = require "random"
local support = require "support"
local thud = require "thud"

describe("a group of shots", function()
  local world, shots
  before_each(function()
    world = thud.newWorld()
    shots = world:newShots()
  end)

  local function allData()
    local list = {}
    for i = 1, shots:getCount() do
      list[i] = select(5, shots:get(i))
    end
    return list
  end

  it("gives back any data as it was", function()
    local values = { 0, 7, 2 ^ 31 - 1, 2 ^ 31, 2147483648, -1, 0.5, 3.0, -1 / math.huge, false, "7", {}, print }
    world:add(thud.rect(5, 5), 10, 0)
    for _, value in ipairs(values) do
      shots:add(0, 1, 20, 0, nil, value)
    end
    local flying = allData()
    shots:update(1)
    for i, value in ipairs(values) do
      assert.same({ tostring(value), tostring(value) }, { tostring(flying[i]), tostring((shots:getHit(i))) })
    end
  end)

  it("numbers them oldest first through any run of removals and additions", function()
    local rng, model = random.new(3), {}
    for i = 1, 600 do
      if #model > 0 and rng:chance(0.45) then
        local index = rng:integer(1, #model)
        table.remove(model, index)
        shots:remove(index)
      else
        model[#model + 1] = i
        shots:add(0, 0, 0, 0, nil, i)
      end
      if i % 97 == 0 then shots:update(1) end
      if i % 13 == 0 then assert.equal(table.concat(model, " "), table.concat(allData(), " ")) end
    end
  end)

  it("keeps its hits when what they name is removed, and lets go of all data after that", function()
    local weak = setmetatable({}, { __mode = "v" })
    do
      local kept = { {}, {}, {}, {}, {} }
      for i, value in ipairs(kept) do
        weak[i] = value
      end
      local crate = world:add(thud.rect(5, 5), 10, 0, { data = kept[1] })
      shots:add(0, 1, 20, 0, nil, kept[2])
      shots:add(0, 9, 20, 0, 0.5, kept[3])
      shots:add(0, 9, 20, 0, nil, kept[4])
      shots:add(0, 30, 20, 0, nil, kept[5])
      shots:update(1)
      crate:remove()
      assert.equal(1, shots:removeIn(thud.circle(2), 20, 9))
      shots:clear()
      collectgarbage()
      local shot, other, data = shots:getHit(1)
      assert.is_true(shot == kept[2] and other == crate and data == kept[1])
    end
    shots:update(1)
    collectgarbage()
    collectgarbage()
    assert.is_nil(next(weak))
  end)

  it("names tiles in its list of hits, and reuses that", function()
    shots = support.tilemap({ ".o#" }):newShots { radius = 1 }
    shots:add(0, 8, 100, 0, nil, "arrow")
    shots:update(1)
    local hits, count = shots:getHits()
    assert.equal(2, count)
    support.holds({ shot = "arrow", col = 2, tile = "o", layer = "coin", response = "cross", t = 0.15 }, hits[1])
    support.holds({ shot = "arrow", col = 3, row = 1, side = "right", response = "stop", x = 31, px = 32 }, hits[2])
    shots:add(30, 8, 100, 0)
    shots:update(1)
    assert.equal(hits, (shots:getHits(hits)))
    assert.is_nil(hits[1].shot)
    assert.is_nil(shots:getHit(3))
    hits[1].shot = "arrow"
    world:add(thud.rect(5, 5), 0, 0)
    assert.is_nil(world:collide(thud.rect(5, 5), 1, 1, nil, hits)[1].shot)
  end)

  it("shortens a reused list of positions", function()
    shots:add(1, 2, 0, 0)
    assert.same({ { 1, 2 }, 1 }, { shots:getPositions { 9, 9, 9, 9 } })
  end)

  it("refuses what is wrong, by name, and changes nothing", function()
    shots:add(1, 2, 3, 4)
    for cause, call in pairs {
      ["vx must be"] = function() shots:add(0, 0, 0 / 0, 0) end,
      ["life must be"] = function() shots:add(0, 0, 0, 0, -1) end,
      ["dt must be"] = function() shots:update(-1) end,
      ["vy must be"] = function() shots:set(1, 0, 0, 0, math.huge) end,
      ["there is no shot 2; the count is 1"] = function() shots:remove(2) end,
      ['"stop", "bounce" or "cross"'] = function() world:newShots { responses = { wall = "slide" } } end,
      ["layer"] = function() world:newShots { layer = "bullet" } end,
      ["a filter cannot change"] = function()
        world:add(thud.rect(4, 4), 60, 50)
        world:add(thud.rect(4, 4), 50, 50):move(20, 0, function() shots:update(1) end)
      end,
    } do
      assert.matches(cause, select(2, pcall(call)), 1, true)
    end
    assert.same({ 1, { 1, 2, 3, 4 } }, { shots:getCount(), { shots:get(1) } })
  end)

  it("keeps its world alive, and gives its memory back when it is dropped", function()
    local before = core.nativeBytes(world)
    local function fill()
      local dropped = world:newShots()
      for i = 1, 1000 do
        dropped:add(i, 0, 0, 0)
      end
    end
    fill()
    collectgarbage()
    collectgarbage()
    assert.is_true(core.nativeBytes(world) < before + 1000)
    shots = support.tilemap({ "#" }):newShots()
    collectgarbage()
    shots:add(-5, 5, 10, 0)
    assert.equal(1, shots:update(1))
  end)

  it("refuses more than 2,000,000 shots #native", function()
    for _ = 1, 2000000 do
      shots:add(0, 0, 0, 0)
    end
    assert.error_matches(function() shots:add(0, 0, 0, 0) end, "a group holds at most 2000000 shots")
    shots:remove(1)
    shots:add(0, 0, 0, 0)
    assert.equal(2000000, shots:getCount())
  end)
end)
