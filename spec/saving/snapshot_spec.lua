local core = require "thud.native"
local random = require "random"
local support = require "support"
local thud = require "thud"

local BOX = thud.rect(8, 8)

local function collect()
  for _ = 1, 4 do
    collectgarbage()
  end
end

describe("a snapshot", function()
  it("keeps a removed body and its data, and lets both go when it is dropped", function()
    local world, seen = thud.newWorld(), setmetatable({}, { __mode = "v" })
    local snapshots = {}
    local function addSaveAndRemove()
      seen.data = {}
      seen.body = world:add(thud.circle(3), 0, 0, { data = seen.data })
      seen.shape = seen.body:getShape()
      snapshots.early = world:save()
      seen.body:remove()
    end
    addSaveAndRemove()
    snapshots.late = world:save()
    collect()
    assert.is_not_nil(seen.body and seen.data and seen.shape)
    snapshots.early = nil
    collect()
    assert.is_nil(next(seen))
    world:restore(snapshots.late)
    assert.same({}, (world:getBodies()))
  end)

  describe("that the data of a removed body refers to", function()
    local function tieKnot(seen)
      local world = thud.newWorld()
      seen.data = {}
      seen.world, seen.body = world, world:add(BOX, 0, 0, { data = seen.data })
      seen.data.snapshot = world:save()
      seen.body:remove()
      return world
    end

    it("goes with that body once the data lets go of it", function()
      local seen = setmetatable({}, { __mode = "v" })
      local world = tieKnot(seen)
      seen.data.snapshot = nil
      collect()
      assert.same({ world = world }, seen)
    end)

    it("goes with its world", function()
      local seen = setmetatable({}, { __mode = "v" })
      tieKnot(seen)
      collect()
      assert.is_nil(next(seen))
    end)
  end)

  it("keeps data and handlers that were replaced, until it is reused", function()
    local world, seen = thud.newWorld(), setmetatable({}, { __mode = "v" })
    local body = world:add(BOX, 0, 0)
    local function saveAndReplace()
      seen.data = {}
      seen.handler = function() return seen, body end
      body:configure { data = seen.data }
      local rule = world:on(nil, nil, { enter = seen.handler })
      local snapshot = world:save()
      body:configure { data = "new" }
      rule:remove()
      return snapshot
    end
    local snapshot = saveAndReplace()
    collect()
    assert.is_not_nil(seen.data and seen.handler)
    assert.equal(snapshot, world:save(snapshot))
    collect()
    assert.is_nil(next(seen))
  end)

  it("gives back all its memory, in whatever order several are dropped", function()
    local world, map = support.tilemap { "....", "####" }
    local body = world:add(BOX, 4, 0, { angle = 0.1 })
    local function play(order)
      local snapshots = {}
      for i = 1, #order do
        body:move(0.5, 9)
        body:setAngle(i / 10)
        map:set(1, 1, i % 2 == 0 and "o" or nil)
        snapshots[i] = world:save()
      end
      world:restore(snapshots[1])
      for _, i in ipairs(order) do
        snapshots[i] = nil
        collect()
        core.validate(world)
      end
      return core.nativeBytes(world)
    end
    play { 1, 2, 3, 4 }
    local bytes = play { 1, 2, 3, 4 }
    assert.same({ bytes, bytes }, { play { 4, 3, 2, 1 }, play { 2, 4, 1, 3 } })
  end)

  it("takes memory for what changed, not for the world", function()
    local world = thud.newWorld()
    local map = world:addTilemap { tileSize = 16, rows = (("."):rep(256) .. "\n"):rep(256) }
    local body = world:add(BOX, -50, 0)
    for i = 1, 2000 do
      world:add(BOX, i * 10, -100)
    end
    local snapshots = { world:save() }
    local before = core.nativeBytes(world)
    for i = 2, 11 do
      body:move(0, 1)
      map:set(i, 20 * i, "#")
      snapshots[i] = world:save()
    end
    assert.is_true(core.nativeBytes(world) - before < #snapshots * 1500)
  end)

  it("makes no garbage when it is reused", function()
    local world = support.tilemap { "....", "####" }
    local body, ring, frame = world:add(BOX, 4, 8), {}, 0
    support.makesNoGarbage(function()
      frame = frame + 1
      body:move(frame % 2 - 0.5, 1)
      ring[frame % 8] = world:save(ring[frame % 8])
      if frame % 9 == 0 then world:restore(ring[(frame - 4) % 8]) end
    end)
  end)

  it("keeps its world alive, and goes with it", function()
    local seen = setmetatable({}, { __mode = "k" })
    local function saveIntoData()
      local world = thud.newWorld()
      local body = world:add(BOX, 0, 0)
      local snapshot = world:save()
      body:configure { data = snapshot }
      seen[world] = true
      return snapshot
    end
    local kept = { saveIntoData() }
    collect()
    next(seen):restore(kept[1])
    kept[1] = nil
    collect()
    assert.is_nil(next(seen))
  end)
end)

describe("restore", function()
  it("leaves a newer body removed, with its last values, and brings it back later", function()
    local world = thud.newWorld()
    local early = world:save()
    local body = world:add(BOX, 1, 2, { layer = "new", data = "data" })
    local late = world:save()
    body:move(10, 0)
    world:restore(early)
    assert.same(
      { true, "new", "data", 11, 2 },
      { body:isRemoved(), body:getLayer(), body:getData(), body:getPosition() }
    )
    support.raises("removed", body.move, body, 1, 1)
    world:restore(late)
    support.near({ 2, 2 }, body:move(1, 0))
  end)

  it("gives a removed body the last values that the snapshot saw", function()
    local world, snapshots = thud.newWorld(), {}
    local body = world:add(BOX, 1, 2)
    snapshots.present = world:save()
    body:remove()
    snapshots.removed = world:save()
    world:restore(snapshots.present)
    body:setPosition(50, 60)
    body:remove()
    snapshots.present = nil
    collect()
    world:restore(snapshots.removed)
    support.near({ 1, 2 }, body:getPosition())
  end)

  it("brings back a removed rule with its contacts, and takes away a newer one", function()
    local world, events = thud.newWorld(), {}
    local function note(name)
      return function() events[#events + 1] = name end
    end
    local body = world:add(BOX, 0, 0)
    world:add(BOX, 4, 4, { sensor = true, layer = "zone" })
    local rule = world:on(body, "zone", { enter = note "enter", exit = note "exit" })
    world:dispatch()
    local snapshot = world:save()
    rule:remove()
    world:dispatch()
    world:on(body, "zone", { enter = note "newer" })
    world:restore(snapshot)
    world:dispatch()
    body:move(-30, 0)
    world:dispatch()
    assert.same({ "enter", "exit", "exit" }, events)
  end)

  it("brings back the events that waited when a handler saved", function()
    local world, met, snapshot = thud.newWorld(), {}, nil
    local body = world:add(BOX, 0, 0)
    for i = 1, 3 do
      world:add(BOX, 10 * i, 0, { sensor = true, layer = "coin", data = i })
    end
    world:on(body, "coin", {
      enter = function(_, hit)
        met[#met + 1] = hit.data
        snapshot = snapshot or world:save()
      end,
    })
    body:move(50, 0)
    world:dispatch()
    world:restore(snapshot)
    assert.same({ 1, 2, 3 }, met)
    world:dispatch()
    assert.same({ 1, 2, 3, 2, 3 }, met)
  end)

  it("brings back a tile that reaches far past its cell", function()
    local world = thud.newWorld()
    local tiles = { a = { shape = thud.rect(90, 4) }, b = { shape = thud.rect(4, 90) } }
    local map = world:addTilemap { tileSize = 16, rows = { "a." }, tiles = tiles }
    local wide = world:save()
    map:set(1, 1, "b")
    local tall = world:save()
    for _, case in ipairs { { wide, 1, 0 }, { tall, 0, 1 }, { wide, 1, 0 } } do
      world:restore(case[1])
      assert.equal(case[2], select(2, world:collide(BOX, 70, 0)))
      assert.equal(case[3], select(2, world:collide(BOX, 0, 70)))
      assert.equal(1, select(2, world:collide(BOX, 0, 0)))
    end
  end)

  it("raises from a filter or a handler, and not after a handler has raised", function()
    local world = thud.newWorld()
    local body, snapshot = world:add(BOX, 0, 0), nil
    world:add(BOX, 10, 0)
    world:on(body, nil, { enter = function() return world:restore(snapshot) end })
    snapshot = world:save()
    support.raises("filter", body.move, body, 5, 0, function() world:restore(snapshot) end)
    support.raises("filter", body.move, body, 5, 0, function() world:save() end)
    body:move(5, 0)
    support.raises("handler", world.dispatch, world)
    world:restore(snapshot)
    support.near({ 0, 0 }, body:getPosition())
  end)

  it("raises from the last exit of the last rule", function()
    local world = thud.newWorld()
    local body = world:add(BOX, 0, 0)
    world:add(BOX, 1, 1, { sensor = true })
    local snapshot = world:save()
    local rule = world:on(body, nil, { exit = function() world:restore(snapshot) end })
    world:dispatch()
    rule:remove()
    support.raises("handler", world.dispatch, world)
  end)

  it("scrubs back and forth through a long history, while snapshots come and go", function()
    random.rounds(10, function(generator)
      local world, bodies, history = thud.newWorld(), {}, {}
      local at = 1
      for step = 1, 300 do
        local choice = step <= 40 and 1 or generator:integer(1, 12)
        if choice == 1 then
          local body = bodies[generator:integer(1, 8)]
          if body and not body:isRemoved() then
            body:setPosition(step, 0)
          else
            bodies[#bodies % 8 + 1] = world:add(BOX, step, 0)
          end
          local reused = #history >= 40 and table.remove(history, generator:integer(1, #history)).snapshot or nil
          history[#history + 1] = { snapshot = world:save(reused), checksum = world:checksum() }
          at = #history
        else
          at = math.max(1, math.min(#history, at + generator:integer(-4, 2)))
          world:restore(history[at].snapshot)
          assert.equal(history[at].checksum, world:checksum())
        end
        core.validate(world)
      end
    end)
  end)

  it("names another world's snapshot, also as `out`", function()
    local world, other = thud.newWorld(), thud.newWorld():save()
    support.raises("another world", world.restore, world, other)
    support.raises("another world", world.save, world, other)
    support.raises("snapshot", world.restore, world, {})
  end)
end)

describe("the checksum", function()
  local function newScene()
    local world, map = support.tilemap { "....", "-###" }
    local body = world:add(BOX, 4, 8, { layer = "player", mask = { "wall", "coin" } })
    local other = world:add(BOX, 40, 0, { layer = "coin", sensor = true })
    return { world = world, map = map, body = body, other = other }
  end

  local CHANGES = {
    function() end,
    function(scene) scene.body:setPosition(4, 8 - 2 ^ -48) end,
    function(scene) scene.body:setPosition(-4, 8) end,
    function(scene) scene.body:setPosition(8, 4) end,
    function(scene) scene.body:move(0, 1) end,
    function(scene) scene.body:walk(0, 1) end,
    function(scene) scene.body:dropThrough() end,
    function(scene) scene.body:setAngle(1) end,
    function(scene) scene.body:setUp(1, 0) end,
    function(scene) scene.body:setShape(thud.rect(8, 7)) end,
    function(scene) scene.body:configure { layer = "hero" } end,
    function(scene) scene.body:configure { mask = { except = { "wall", "coin" } } } end,
    function(scene) scene.body:configure { responses = { wall = "stop", coin = "push" } } end,
    function(scene) scene.body:configure { responses = { wall = "push", coin = "stop" } } end,
    function(scene) scene.body:configure { snap = 1 } end,
    function(scene) scene.other:attach(scene.body, 36, -8) end,
    function(scene) scene.other:remove() end,
    function(scene) scene.world:add(BOX, 0, 0):remove() end,
    function(scene) scene.map:set(1, 1, "x") end,
    function(scene) scene.map:set(1, 1, "y") end,
    function(scene) scene.map:set(2, 1, "x") end,
    function(scene) scene.map:configure { sensor = true } end,
    function(scene) scene.world:on("player", "coin", { enter = print }) end,
    function(scene) scene.world:on("player", "wall", { enter = print }) end,
  }

  it("is 16 hex digits that tell apart any two states, whether or not it was asked before", function()
    local changeOf = {}
    for i, change in ipairs(CHANGES) do
      local asked, fresh = newScene(), newScene()
      asked.world:checksum()
      change(asked)
      change(fresh)
      local checksum = asked.world:checksum()
      assert.matches("^" .. ("[0-9a-f]"):rep(16) .. "$", checksum)
      assert.equal(fresh.world:checksum(), checksum)
      assert.is_nil(changeOf[checksum], "change " .. i)
      changeOf[checksum] = i
    end
  end)

  it("tells which map was edited, and which bodies have rules", function()
    local seen = {}
    local function expectNew(world)
      assert.is_nil(seen[world:checksum()])
      seen[world:checksum()] = true
    end
    local row = ("."):rep(256)
    for place = 0, 7 do
      local world, maps = thud.newWorld(), {}
      for i = 1, 2 do
        maps[i] = world:addTilemap { tileSize = 16, rows = { row, row, row, row } }
      end
      maps[place % 2 + 1]:set(1, math.floor(place / 2) + 1, "#")
      expectNew(world)
    end
    for first = 1, 7 do
      local world, bodies = thud.newWorld(), {}
      for i = 1, 8 do
        bodies[i] = world:add(BOX, 0, 0)
      end
      world:on(bodies[first], "coin", { enter = print })
      world:on(bodies[first + 1], "coin", { enter = print })
      expectNew(world)
    end
  end)

  it("leaves out data, and the order in which layers and tiles were first named", function()
    local plain, other = newScene(), newScene()
    local snapshot = other.world:save()
    other.body:configure { layer = "z", mask = { "y", "x" } }
    other.map:set(1, 1, "z")
    other.world:restore(snapshot)
    other.body:configure { data = {} }
    for _, scene in ipairs { plain, other } do
      scene.body:configure { layer = "x" }
      scene.map:set(1, 1, "x")
    end
    assert.equal(plain.world:checksum(), other.world:checksum())
  end)
end)
