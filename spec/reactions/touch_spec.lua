local newJournal = require "reactions.journal"
local support = require "support"
local thud = require "thud"
local holds, rect = support.holds, thud.rect

local function side(_, hit) return hit.side end
local function place(_, hit) return ("%d"):format(hit.col or hit.other:getPosition() / 16 + 1) end

for level, build in pairs(support.levels) do
  for name, shape in pairs(support.characters) do
    describe(("a %s among %s"):format(name, level), function()
      local function scene(rows, x, y, options)
        local world = build(rows)
        options = options or {}
        options.layer = "player"
        return world, world:add(shape, x, y, options), newJournal(world)
      end

      it("touches what blocks it for as long as they are flush", function()
        local world, body, journal = scene({ "..#" }, 0, 4)
        world:on("player", "wall", journal:handlers(nil, nil, side))
        body:move(24, 0)
        assert.equal("", journal:dispatch())
        body:move(1, 0)
        assert.equal("enter right", journal:dispatch())
        assert.equal("stay right", journal:dispatch())
        body:move(0, 1)
        assert.equal("stay right", journal:dispatch())
        body:move(-1, 0)
        assert.equal("exit right", journal:dispatch())
        assert.equal("", journal:dispatch())
      end)

      it("touches what it bounced off for one dispatch", function()
        local world, body, journal = scene({ "..#" }, 0, 4, { response = "bounce" })
        world:on("player", "wall", journal:handlers())
        body:move(30, 0)
        assert.equal("enter", journal:dispatch())
        assert.equal("exit", journal:dispatch())
      end)

      it("exits in the dispatch after the move that leaves, even a move in two parts", function()
        local world, body, journal = scene({ "~.." }, 4, 4)
        world:on("player", "water", journal:handlers())
        assert.equal("enter", journal:dispatch())
        body:move(0, 1)
        body:move(30, 0)
        assert.equal("exit", journal:dispatch())
      end)

      it("enters what it was placed in and left before the dispatch", function()
        local world, body, journal = scene({ "~..." }, 50, 4)
        world:on("player", "water", journal:handlers())
        world:dispatch()
        body:setPosition(4, 4)
        body:move(30, 0)
        assert.equal("enter", journal:dispatch())
      end)

      for mask, options in pairs { all = {}, ["only walls"] = { mask = "wall" } } do
        it("meets things in the order of its way, with a mask of " .. mask, function()
          local world, body, journal = scene({ "#o.o~o." }, 100, 4, options)
          world:on("player", "wall", journal:handlers(nil, "enter", place))
          world:on("player", { "coin", "water" }, journal:handlers(nil, "enter", place))
          body:move(-200, 0)
          assert.equal("enter 6, enter 5, enter 4, enter 2, enter 1", journal:dispatch())
        end)
      end

      it("enters what it is pushed out into and then leaves", function()
        local world, body, journal = scene({ "##..", "#o..", "##.." }, 8, 20)
        world:on("player", "coin", journal:handlers())
        assert.equal("", journal:dispatch())
        body:move(30, 0)
        assert.equal("enter", journal:dispatch())
      end)

      it("crosses nothing by a teleport or a check", function()
        local world, body, journal = scene({ ".o." }, 0, 4)
        world:on("player", "coin", journal:handlers())
        body:check(36, 0)
        body:setPosition(36, 4)
        assert.equal("", journal:dispatch())
      end)

      it("stands on one floor from tile to tile, and on slopes", function()
        local world, body, journal = scene({ "......", "../#`.", "######" }, 0, 24)
        world:on("player", "wall", journal:handlers({ group = true, side = "bottom" }, "enter exit"))
        for _ = 1, 40 do
          body:walk(2, 1)
          world:dispatch()
          world:dispatch()
        end
        assert.equal("enter", journal:take())
        body:walk(0, -3)
        assert.equal("exit", journal:dispatch())
      end)

      it("exits one area before it enters the next", function()
        local world, body, journal = scene({ "~.o" }, 4, 4)
        local function layer(_, hit) return hit.layer end
        world:on("player", "coin", journal:handlers(nil, "enter exit", layer))
        world:on("player", "water", journal:handlers(nil, "enter exit", layer))
        world:dispatch()
        body:move(32, 0)
        assert.equal("enter water, exit water, enter coin", journal:dispatch())
      end)
    end)
  end
end

describe("a subject that rests", function()
  local world, body, journal
  before_each(function()
    world = thud.newWorld()
    body, journal = world:add(rect(8, 8), 0, 0, { layer = "player", data = "me" }), newJournal(world)
  end)

  it("is told from its own side of what runs into it", function()
    local enemy = world:add(rect(8, 8), 30, 2, { layer = "enemy", data = "foe" })
    world:on(
      "player",
      "enemy",
      journal:handlers {
        enter = function(subject, hit)
          assert.equal(body, subject)
          holds({ other = enemy, data = "foe", layer = "enemy", side = "right", otherSide = "left" }, hit)
          holds({ nx = -1, ny = 0, x = 0, y = 0, px = 8, t = 0.55, overlap = 18, response = "slide" }, hit)
        end,
      }
    )
    enemy:move(-40, 0)
    assert.equal("enter", journal:dispatch())
    enemy:move(1, 0)
    assert.equal("exit", journal:dispatch())
  end)

  it("is crossed by what does not notice it", function()
    world:on(body, "enemy", journal:handlers(nil, nil, side))
    world:add(thud.circle(2), 4, -50, { layer = "enemy", mask = "wall" }):move(0, 100)
    assert.equal("enter top", journal:dispatch())
    assert.equal("exit top", journal:dispatch())
  end)

  it("is not hit by a shot that passed before it came", function()
    world:on("player", "enemy", journal:handlers())
    world:add(rect(2, 2), 50, -50, { layer = "enemy", mask = "wall" }):move(0, 100)
    body:move(48, 0)
    assert.equal("", journal:dispatch())
  end)

  it("touches a platform that shoves it, and what it is shoved through", function()
    local function layer(_, hit) return hit.layer .. " " .. hit.side end
    world:add(rect(1, 8), 12, 0, { layer = "laser", sensor = true })
    world:on("player", nil, journal:handlers(nil, "enter", layer))
    world:add(rect(8, 8), -10, 0, { layer = "piston" }):carry(30, 0, "player")
    assert.equal("enter piston left, enter laser right", journal:dispatch())
  end)

  it("crosses what it is pushed through", function()
    world:add(rect(1, 8), 12, 0, { layer = "laser", sensor = true })
    world:on("player", "laser", journal:handlers())
    world:add(rect(8, 8), -10, 0, { response = "push", mask = "player" }):move(30, 0)
    assert.equal("enter", journal:dispatch())
  end)

  it("follows every change of what is near it", function()
    world:on("player", "zone", journal:handlers(nil, "enter exit"))
    local zone = world:add(rect(30, 2), -20, 2, { layer = "zone", sensor = true })
    local changes = {
      function() end,
      function() zone:setAngle(math.pi / 2) end,
      function() zone:setAngle(0) end,
      function() zone:setShape(rect(2, 2)) end,
      function() zone:setPosition(2, 2) end,
      function() zone:configure { layer = "other" } end,
      function() zone:configure { layer = "zone" } end,
      function() body:configure { layer = "ghost" } end,
      function() body:configure { layer = "player" } end,
      function() zone:remove() end,
    }
    for i, change in ipairs(changes) do
      change()
      assert.equal(i % 2 == 1 and "enter" or "exit", journal:dispatch())
      assert.equal("", journal:dispatch())
    end
  end)

  it("follows edits of a tile map, where another id is another tile", function()
    local map = world:addTilemap { tileSize = 16, rows = { ".." }, tiles = support.tiles }
    world:on("player", { "coin", "water" }, journal:handlers(nil, "enter exit", function(_, hit) return hit.tile end))
    assert.equal("", journal:dispatch())
    map:set(1, 1, "o")
    assert.equal("enter o", journal:dispatch())
    map:set(1, 1, "~")
    assert.equal("exit o, enter ~", journal:dispatch())
    map:setPosition(-17, 0)
    assert.equal("exit ~", journal:dispatch())
    map:setPosition(0, 0)
    assert.equal("enter ~", journal:dispatch())
    map:remove()
    assert.equal("exit ~", journal:dispatch())
  end)

  it("gets the hit of an overlap", function()
    world:add(rect(8, 8), 5, 1, { layer = "zone", sensor = true })
    world:on(
      "player",
      "zone",
      journal:handlers {
        enter = function(_, hit)
          holds({ side = "right", overlap = 3, overlapX = 3, overlapY = 7, x = 0, y = 0 }, hit)
          assert.is_nil(hit.t)
        end,
      }
    )
    assert.equal("enter", journal:dispatch())
  end)
end)

describe("a rule's subject and target", function()
  local world, journal
  local function names(body, hit) return body:getData().name .. hit.data.name end
  local function add(name, layer, data)
    data = data or {}
    data.name = name
    return world:add(rect(8, 8), 0, 0, { layer = layer, sensor = true, data = data })
  end
  before_each(function()
    world = thud.newWorld()
    journal = newJournal(world)
  end)

  it("may be the same layer, which tells both bodies, in the order that they were added", function()
    world:on("ball", "ball", journal:handlers(nil, "enter", names))
    local a, b = add("a", "ball"), add("b", "ball")
    b:move(1, 0)
    a:move(1, 0)
    assert.equal("enter ab, enter ba", journal:dispatch())
  end)

  it("may be masks of every form", function()
    local a, b = add("a", "one"), add("b", "two")
    add("c", "three")
    world:on({ except = "three", ignore = a }, nil, journal:handlers(nil, "enter", names))
    assert.equal("enter ba, enter bc", journal:dispatch())
    world:on({ "one", "later" }, { ignore = b }, journal:handlers(nil, "enter", names))
    assert.equal("enter ac", journal:dispatch())
  end)

  it("may be one body, whatever its layer becomes", function()
    local a = add("a", "one")
    world:on(a, "two", journal:handlers(nil, "enter", names))
    a:configure { layer = "three" }
    a:configure { layer = "one" }
    world:on(a, "four", journal:handlers(nil, "enter", names))
    a:configure { layer = "three" }
    world:dispatch()
    add("d", "four")
    assert.equal("enter ad", journal:dispatch())
    add("b", "two")
    add("c", "one")
    assert.equal("enter ab", journal:dispatch())
  end)

  it("may be bounds, or the outside of a map", function()
    local bounds = world:addBounds(-20, -20, 40, 40, { layer = "edge" })
    world:addTilemap { x = -16, y = -16, tileSize = 32, rows = { "." }, tiles = {}, outside = true, layer = "void" }
    local ball = world:add(rect(4, 4), 0, 0, { layer = "ball", mask = "edge" })
    world:on(bounds, "ball", journal:handlers(nil, "enter exit", side))
    world:on("ball", "void", journal:handlers(nil, "enter exit", side))
    ball:move(50, 0)
    assert.equal("enter left, enter right", journal:dispatch())
    ball:setPosition(0, 0)
    assert.equal("exit left, exit right", journal:dispatch())
  end)

  it("need every value of a table, each of its own type", function()
    local long, key = ("x"):rep(100), {}
    world:on("player", { kind = long, level = 2, open = false, key = key }, journal:handlers(nil, "enter", names))
    add("p", "player")
    add("a", "thing", { kind = ("x"):rep(50) .. ("x"):rep(50), level = 2.0, open = false, key = key })
    add("b", "thing", { kind = long .. "y", level = 2, open = false, key = key })
    add("c", "thing", { kind = long, level = "2", open = false, key = key })
    add("d", "thing", { kind = long, level = 2, key = key })
    add("e", "thing", { kind = long, level = 2, open = false, key = {} })
    world:add(rect(8, 8), 0, 0, { data = "text" })
    world:add(rect(8, 8), 0, 0)
    assert.equal("enter pa", journal:dispatch())
  end)

  it("find values in a class, and call no metamethod", function()
    local Enemy = { hostile = true }
    local Bat = setmetatable({}, { __index = Enemy })
    local loop = {}
    world:on("player", { hostile = true }, journal:handlers(nil, "enter", names))
    add("p", "player")
    add("a", "thing", setmetatable({}, { __index = Bat }))
    add("b", "thing", setmetatable({}, { __index = error }))
    add("c", "thing", setmetatable(loop, { __index = loop }))
    assert.equal("enter pa", journal:dispatch())
  end)

  it("follow values that change while nothing moves", function()
    local trap, wanted = {}, { armed = true }
    world:on("player", wanted, journal:handlers(nil, "enter exit"))
    wanted.armed = "no longer read"
    add("p", "player")
    add("t", "trap", trap)
    for _, step in ipairs { { false, "" }, { true, "enter" }, { true, "" }, { false, "exit" } } do
      trap.armed = step[1]
      assert.equal(step[2], journal:dispatch())
    end
  end)

  it("find their own among many rules, which fire in the order that they were made", function()
    for id = 1, 300 do
      local target = id % 2 == 0 and { id = id % 100 } or { ["key" .. id % 100] = true }
      world:on("player", target, journal:handlers(nil, "enter", function() return id end))
    end
    add("p", "player")
    add("a", "thing", { id = 42, key7 = true })
    assert.equal("enter 7, enter 42, enter 107, enter 142, enter 207, enter 242", journal:dispatch())
  end)

  it("are met by the side that the move gives, not that of the overlap it ends in", function()
    local player = world:add(rect(8, 8), 7, -10, { layer = "player" })
    add("e", "enemy")
    world:on("player", "enemy", journal:handlers({ side = "bottom" }, "enter", side))
    world:on("player", "enemy", journal:handlers({ side = { "left", "right" } }, "enter", side))
    player:move(0, 6)
    assert.equal("enter bottom", journal:dispatch())
    player:move(0, -6)
    assert.equal("", journal:dispatch())
  end)

  it("are not told of moves from before the rule", function()
    add("z", "zone")
    world:on("player", "zone", {})
    world:add(rect(2, 2), -20, 0, { layer = "player" }):move(50, 0)
    world:on("player", "zone", journal:handlers())
    assert.equal("", journal:dispatch())
  end)
end)
