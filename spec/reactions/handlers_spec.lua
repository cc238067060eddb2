local newJournal = require "reactions.journal"
local support = require "support"
local thud = require "thud"
local raises, rect = support.raises, thud.rect

describe("a handler", function()
  local world, journal, player, zones
  local function data(_, hit) return hit.data end
  local function on(options, events) return world:on("player", "zone", journal:handlers(options, events, data)) end
  before_each(function()
    world, zones = thud.newWorld(), {}
    journal, player = newJournal(world), world:add(rect(8, 8), 0, 0, { layer = "player" })
    for i = 1, 3 do
      zones[i] = world:add(rect(8, 8), i, 0, { layer = "zone", sensor = true, data = i })
    end
  end)

  it("may remove a target, which then gets an exit only if it was entered", function()
    on {
      enter = function(_, hit)
        if hit.data > 1 then return end
        zones[1]:remove()
        zones[2]:remove()
      end,
      exit = function(_, hit) support.holds({ other = zones[1], layer = "zone" }, hit) end,
    }
    assert.equal("enter 1, enter 3", journal:dispatch())
    assert.equal("exit 1, stay 3", journal:dispatch())
  end)

  it("may remove its subject", function()
    on { stay = player.remove, exit = function(body) assert.is_true(body == player and body:isRemoved()) end }
    assert.equal("enter 1, enter 2, enter 3", journal:dispatch())
    assert.equal("stay 1", journal:dispatch())
    assert.equal("exit 1, exit 2, exit 3", journal:dispatch())
    assert.equal("", journal:dispatch())
  end)

  it("may clear the world and fill it again", function()
    on {
      enter = function(_, hit)
        if hit.data ~= 2 then return end
        world:clear()
        world:add(rect(8, 8), 0, 0, { layer = "player" })
        world:add(rect(8, 8), 0, 0, { layer = "zone", data = "new" })
      end,
    }
    assert.equal("enter 1, enter 2", journal:dispatch())
    assert.equal("exit 1, exit 2, enter new", journal:dispatch())
  end)

  it("may remove its rule, whose exits still come", function()
    local rule
    rule = on { enter = function() rule:remove() end, exit = function() rule:remove() end }
    assert.equal("enter 1", journal:dispatch())
    assert.equal("exit 1", journal:dispatch())
    assert.equal("", journal:dispatch())
    assert.matches("thud.Rule %(removed%)", tostring(rule))
  end)

  it("may add a rule and move bodies, which count in the next dispatch", function()
    local rule
    rule = world:on(player, "zone", {
      enter = function()
        rule:remove()
        player:move(-6, 0)
        on(nil, "enter")
      end,
    })
    assert.equal("", journal:dispatch())
    assert.equal("enter 1", journal:dispatch())
  end)

  it("may take its subject out of the rule, and so stop the enters that wait", function()
    on { enter = function(body) body:configure { layer = "ghost" } end }
    assert.equal("enter 1", journal:dispatch())
    assert.equal("exit 1", journal:dispatch())
  end)

  it("may call dispatch, which leaves the work to the one under way", function()
    local function again(_, hit)
      local before = hit.data
      world:dispatch()
      assert.equal(before, hit.data)
    end
    on { enter = again, stay = again }
    assert.equal("enter 1, enter 2, enter 3", journal:dispatch())
    assert.equal("stay 1, stay 2, stay 3", journal:dispatch())
  end)

  it("may dispatch another world, and keeps its own hit", function()
    local other = support.tilemap { "o" }
    other:add(rect(8, 8), 0, 0)
    other:on(nil, "coin", journal:handlers(nil, "enter"))
    on {
      enter = function(_, hit)
        other:dispatch()
        assert.equal("zone", hit.layer)
      end,
    }
    assert.equal("enter 1, enter, enter 2, enter 3", journal:dispatch())
  end)

  it("may raise, and loses no other event", function()
    local failure = {}
    local function fail(_, hit)
      if hit.data == 2 then error(failure) end
    end
    on({ enter = fail, exit = fail }, "enter exit")
    assert.equal(failure, select(2, pcall(world.dispatch, world)))
    assert.equal("enter 1, enter 2", journal:take())
    player:setPosition(50, 0)
    assert.is_false(pcall(world.dispatch, world))
    assert.equal("enter 3, exit 1, exit 2", journal:take())
    assert.equal("exit 3", journal:dispatch())
  end)

  it("may yield, while other dispatches go on", function()
    local function wait(_, hit)
      if hit.data ~= 1 then return end
      coroutine.yield()
      assert.equal(zones[1], hit.other)
    end
    on({ enter = wait }, "enter exit")
    local resume = coroutine.wrap(function() world:dispatch() end)
    resume()
    assert.equal("enter 1", journal:take())
    assert.equal("enter 2, enter 3", journal:dispatch())
    player:remove()
    assert.equal("exit 1, exit 2, exit 3", journal:dispatch())
    resume()
    assert.equal("", journal:take())
  end)

  it("may spoil its hit and collect garbage", function()
    on {
      enter = function(_, hit)
        hit.other, hit.data = nil, "spoilt"
        setmetatable(hit, { __newindex = error })
        zones = nil
        collectgarbage()
      end,
    }
    assert.equal("enter 1, enter 2, enter 3", journal:dispatch())
  end)

  it("that is the only one gets its events", function()
    on(nil, "stay")
    on(nil, "exit")
    assert.equal("", journal:dispatch())
    player:move(-7, 0)
    assert.equal("exit 2, exit 3, stay 1", journal:dispatch())
  end)

  it("is not run, added or removed from a filter", function()
    local rule = on()
    for _, call in ipairs { on, function() world:dispatch() end, function() rule:remove() end } do
      raises("filter", player.move, player, 1, 0, function() call() end)
    end
    assert.equal("enter 1, enter 2, enter 3", journal:dispatch())
  end)
end)

describe("world:on", function()
  it("names what is wrong, and adds no rule", function()
    local world, map = support.tilemap { "o" }
    local removed, strange = world:add(rect(1, 1), 0, 0), thud.newWorld():add(rect(1, 1), 0, 0)
    removed:remove()
    world:add(rect(8, 8), 0, 0, { layer = "player" })
    local function refuses(word, subject, target, options)
      if type(options) == "table" then options.enter = options.enter or error end
      raises(word, world.on, world, subject, target, options)
    end
    refuses("subject", 5, "coin", {})
    refuses("removed", removed, "coin", {})
    refuses("another world", strange, "coin", {})
    refuses("tile map", map, "player", {})
    refuses("target", "player", map, {})
    refuses("mask", "player", { "coin", value = 5 }, {})
    refuses("key", "player", { [true] = 5 }, {})
    refuses("NaN", "player", { value = 0 / 0 }, {})
    refuses("options", "player", "coin")
    refuses("enter", "player", "coin", { enter = "run" })
    refuses("leave", "player", "coin", { leave = print })
    refuses("when", "player", "coin", { when = "near" })
    refuses("side", "player", "coin", { side = "up" })
    refuses("side|sides", "player", "coin", { side = { "top", "up" } })
    refuses("group", "player", "coin", { group = 1 })
    raises("colon", world.dispatch)
    raises("colon", world:on("other", "coin", {}).remove)
    world:dispatch()
  end)

  it("keeps its layers in use until the rule is removed", function()
    local world, rules = thud.newWorld(), {}
    for i = 1, 32 do
      rules[i] = world:on("subject" .. i, "target" .. i, {})
    end
    raises("64", world.add, world, rect(1, 1), 0, 0)
    rules[1]:remove()
    assert.equal("default", world:add(rect(1, 1), 0, 0):getLayer())
  end)
end)
