-- A subject with many contacts reviews only those that may have changed. A stay rule makes it review them all, so a
-- world that has one must give the same events otherwise.
local random = require "random"
local thud = require "thud"

local SHAPES = { thud.rect(6, 6), thud.circle(4), thud.compound { thud.rect(12, 3), thud.rect(0, 3, 3, 9) } }
local LAYERS = { "a", "a", "b", "other" }

local function play(rng, reviewsAll)
  local world, bodies, rules, lines, numbers = thud.newWorld(), {}, {}, {}, {}
  local zone = world:add(rng:pick { thud.rect(200, 200), thud.circle(100, 100, 120) }, 0, 0, {
    sensor = true,
    layer = "zone",
  })
  local map =
    world:addTilemap { tileSize = 50, rows = { "~.~", "..." }, tiles = { ["~"] = { layer = "b", sensor = true } } }
  numbers[map] = 0
  if reviewsAll then world:on("zone", "a", { stay = function() end }) end

  local function place() return rng:integer(-4, 22) * 10, rng:integer(-4, 22) * 10 - 6 end
  local function add()
    local x, y = place()
    local options = { layer = rng:pick(LAYERS), response = "cross", data = { lit = rng:chance(0.5) } }
    bodies[#bodies + 1] = world:add(rng:pick(SHAPES), x, y, options)
    numbers[bodies[#bodies]] = #bodies
  end

  local act
  local function addRule(unusual)
    local number, options = #rules + 1, { side = rng:chance(0.2) and { "left", "top" } or nil }
    if unusual then
      options.group, options.when = rng:chance(0.4), rng:pick { "touch", "center", "inside" }
    end
    for _, event in ipairs(rng:pick { { "enter", "exit" }, { "enter", "exit" }, { "enter" }, { "exit" } }) do
      options[event] = function(_, hit)
        local fields =
          { event, number, numbers[hit.other], hit.col or 0, hit.side, hit.t or -1, hit.overlap, hit.px, hit.py }
        lines[#lines + 1] = table.concat(fields, " ")
        if rng:chance(0.03) then act() end
      end
    end
    local target = unusual and rng:pick { "other", { lit = true } } or rng:pick { "a", { "a", "b" } }
    rules[number] = world:on(rng:pick { zone, "zone" }, target, options)
  end

  local function move(body) body:move(rng:integer(-6, 6) * 5, rng:integer(-6, 6) * 5) end
  local usual = {
    move,
    move,
    add,
    function(body) body:move(rng:integer(-300, 300), 0) end,
    function(body) body:setPosition(place()) end,
    function(body) body:remove() end,
    function(body) body:configure { layer = rng:pick(LAYERS) } end,
    function(body) body:setShape(rng:pick(SHAPES)) end,
    function(body) body:setAngle(rng:number(0, 6)) end,
    function(body) body:getData().lit = rng:chance(0.5) end,
  }
  local rare = {
    function() move(zone) end,
    function() zone:setUp(rng:pick { -1, 1 }, rng:pick { -3, 0, 3 }) end,
    function() map:set(rng:integer(1, 3), 2, rng:pick { "~", "." }) end,
    function() addRule(rng:chance(0.5)) end,
    function() rules[math.max(#rules - rng:integer(0, 1), 2)]:remove() end,
    function(body)
      body:attach(zone, place())
      world:dispatch()
      if not body:isRemoved() and body:getParent() then body:detach() end
    end,
  }
  function act(deeds)
    local body = rng:pick(bodies)
    if not body:isRemoved() and not body:getParent() then rng:pick(deeds or usual)(body) end
  end

  for _ = 1, 160 do
    add()
  end
  addRule()
  addRule()
  local snapshot
  for frame = 1, 80 do
    for _ = 1, rng:integer(0, 4) do
      act(rng:chance(0.04) and rare or usual)
    end
    world:dispatch()
    lines[#lines + 1] = "frame " .. frame
    if frame % 20 == 10 then snapshot = world:save() end
    if frame % 20 == 13 then world:restore(snapshot) end
  end
  return lines
end

describe("a zone that holds many bodies", function()
  it("judges the sides of all anew when its up is set, with or without a rollback", function()
    for _, rollsBack in ipairs { false, true } do
      local world, exits, body = thud.newWorld(), 0, nil
      local zone = world:add(thud.rect(400, 400), 0, 0, { sensor = true })
      for i = 1, 60 do
        body = world:add(thud.rect(4, 4), 10 + i * 6, 0, { layer = "a" })
      end
      world:on(zone, "a", { side = "top", exit = function() exits = exits + 1 end })
      world:dispatch()
      if rollsBack then
        local snapshot = world:save()
        body:move(1, 0)
        world:restore(snapshot)
      end
      zone:setUp(1, 0)
      body:move(1, 0)
      world:dispatch()
      assert.equal(60, exits)
    end
  end)

  it("has the same events whether or not it reviews every contact", function()
    random.rounds(20, function(rng)
      local seed = rng:integer(1, 1e9)
      local some, all = play(random.new(seed, 1), false), play(random.new(seed, 1), true)
      assert.is_true(#some > 80)
      for i = 1, math.max(#some, #all) do
        assert(some[i] == all[i], ("event %d is %s, not %s"):format(i, tostring(some[i]), tostring(all[i])))
      end
    end)
  end)
end)
