local core = require "thud.native"
local meter = require "meter"
local newJournal = require "reactions.journal"
local support = require "support"
local thud = require "thud"
local rect = thud.rect

local function collect()
  for _ = 1, 3 do
    collectgarbage()
  end
end

local function nothing() end

--- A value that calls `finalize` when it is collected.
local function finalized(finalize)
  local proxy = rawget(_G, "newproxy")
  local value = proxy and proxy(true) or setmetatable({}, { __gc = finalize })
  getmetatable(value).__gc = finalize
  return value
end

describe("rules and memory", function()
  it("make no garbage in a steady frame", function()
    local world = support.tilemap { "#o~~.#", "######" }
    local body, dx, calls = world:add(rect(8, 8), 20, 8, { layer = "player" }), 5, 0
    local function count() calls = calls + 1 end
    for _, when in ipairs { "touch", "center", "inside" } do
      world:on(body, nil, { when = when, enter = count, stay = count, exit = count })
      world:on("player", { value = 5 }, { when = when, group = true, enter = count })
    end
    local function frame()
      body:move(dx, 1)
      if body:isBlocked("left") or body:isBlocked("right") then dx = -dx end
      world:dispatch()
    end
    support.makesNoGarbage(frame)
    local bytes = core.nativeBytes(world)
    support.makesNoGarbage(frame)
    assert.equal(bytes, core.nativeBytes(world))
    assert.is_true(calls > 8000)
  end)

  it("stay flat while nobody dispatches, and keep what was met", function()
    local world = support.tilemap { "#oo~~#" }
    local body, journal = world:add(rect(8, 8), 20, 4, { layer = "player" }), newJournal(world)
    world:on("player", nil, journal:handlers(nil, "enter", function(_, hit) return hit.col end))
    local function play(frames)
      for _ = 1, frames do
        local passer = world:add(rect(2, 2), 50, 6, { layer = "player", sensor = true })
        body:move(100, 0)
        body:move(-100, 0)
        passer:remove()
      end
      return core.nativeBytes(world)
    end
    assert.equal(play(100), play(2000))
    assert.equal("enter 2, enter 3, enter 4, enter 5, enter 6, enter 1", journal:dispatch())
  end)

  it("let go of a removed body and of its rule once their exits are out", function()
    local world, weak = thud.newWorld(), setmetatable({}, { __mode = "v" })
    world:on("other", nil, {})
    local exits = 0
    local function fill()
      weak.subject, weak.target = world:add(rect(8, 8), 0, 0), world:add(rect(8, 8), 0, 0, { data = {} })
      local function exit(_, hit) exits = exits + (hit.data and 1 or 0) end
      weak.rule, weak.handler, weak.data = world:on(weak.subject, nil, { exit = exit }), exit, weak.target:getData()
      world:dispatch()
      world:clear()
    end
    fill()
    collect()
    world:dispatch()
    assert.equal(1, exits)
    collect()
    assert.is_nil(next(weak))
  end)

  it("give back all that they took when the last is removed", function()
    local world = support.tilemap { "o" }
    local body = world:add(rect(8, 8), 0, 0)
    body:getOverlaps()
    local bytes = core.nativeBytes(world)
    local rule = world:on(nil, "coin", { exit = nothing })
    world:dispatch()
    rule:remove()
    world:dispatch()
    assert.equal(bytes, core.nativeBytes(world))
  end)

  it("go with a dropped world that the handlers name, with events waiting", function()
    local weak = setmetatable({}, { __mode = "v" })
    local function drop()
      local world = support.tilemap { "oo" }
      local body, rule = world:add(rect(8, 8), 12, 0), nil
      rule = world:on(body, { value = 5 }, { enter = function() error { world, body, rule } end })
      assert.is_false((pcall(world.dispatch, world)))
      weak.world, weak.rule = world, rule
    end
    collect()
    local bytes = meter.nativeBytes()
    drop()
    collect()
    assert.is_nil(next(weak))
    assert.is_true(meter.nativeBytes() <= bytes)
  end)

  it("refuse a finalizer whose world has been collected", function()
    local results
    local function drop()
      local world, rule
      local function finalize() results = { { pcall(world.dispatch, world) }, { pcall(rule.remove, rule) } } end
      local keeper = finalized(finalize)
      world = thud.newWorld()
      rule = world:on(nil, nil, { enter = function() return keeper end })
    end
    drop()
    collect()
    assert.matches("collected", results[1][2])
    assert.matches("collected", results[2][2])
  end)

  it("stay in step with finalizers that add, remove and dispatch", function()
    local world = support.tilemap { "oo" }
    local body, rule, enters, exits = nil, nil, 0, 0
    local options = { enter = function() enters = enters + 1 end, exit = function() exits = exits + 1 end }
    local function replace()
      local oldBody = body
      body = world:add(rect(8, 8), 12, 0)
      local newRule = world:on(nil, { value = 5 }, options)
      local oldRule = rule
      rule = newRule
      world:dispatch()
      if oldBody then oldBody:remove() end
      if oldRule then oldRule:remove() end
    end
    for _ = 1, 300 do
      finalized(replace)
      replace()
      collectgarbage("step")
    end
    collect()
    world:clear()
    world:dispatch()
    assert.is_true(enters > 1200)
    assert.equal(enters, exits)
  end)

  it("lose and repeat no event when any allocation fails", function()
    local function play(failing)
      local world, map = support.tilemap { "#o~~o#", "#~~~.#" }
      local enemy = world:add(rect(8, 8), 66, 12, { layer = "enemy", data = { value = 5 } })
      local body = world:add(rect(8, 8), 18, 12, { layer = "player", mask = { "wall", "enemy" } })
      world:addBounds(0, 0, 70, 32, { layer = "edge", sensor = true })
      -- Handlers that allocate nothing, or they would fail themselves.
      local counts, rules, steps = { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }, { false, false, false, false, false }, {}
      for i, rule in ipairs {
        { body, nil, {} },
        { "player", { value = 5 }, {} },
        { "player", "water", { when = "center" } },
        { "player", "water", { when = "inside", group = true } },
        { { "enemy", "edge" }, nil, {} },
      } do
        rule[3].enter = function() counts[i] = counts[i] + 1 end
        rule[3].exit = function() counts[5 + i] = counts[5 + i] + 1 end
        steps[i] = function() rules[i] = world:on(rule[1], rule[2], rule[3]) end
      end
      for _, change in ipairs {
        function() body:move(100, 0) end,
        function() body:setPosition(42, 12) end,
        function() map:set(3, 1, "o") end,
        function() enemy:move(-40, 0) end,
        function() world:add(rect(8, 8), 20, 2, { layer = "player" }) end,
        function() rules[2]:remove() end,
        function() world:clear() end,
      } do
        steps[#steps + 1] = change
        -- Twice, so that what was only crossed has had its exit whether or not one of them is tried again.
        steps[#steps + 1] = function() world:dispatch() end
        steps[#steps + 1] = steps[#steps]
      end

      local refusals = 0
      for i, step in ipairs(steps) do
        local first = i == failing.step and failing.allocation or math.huge
        local refused, ok, failure = meter.starve(first, math.huge, step)
        refusals = refusals + refused
        if not ok then
          assert.matches("memory", failure)
          step()
        end
      end
      return counts, refusals, #steps
    end

    local expected, _, steps = play {}
    local failures = 0
    for step = 1, steps do
      for allocation = 1, math.huge do
        local counts, refusals = play { step = step, allocation = allocation }
        if refusals == 0 then break end
        failures = failures + 1
        for i = 1, 5 do
          assert.equal(counts[i], counts[5 + i])
          assert.equal(expected[i], counts[i])
        end
      end
    end
    assert.is_true(failures > 40)
  end)
end)
