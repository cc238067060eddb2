-- Platforms that turn, and bodies that are attached to one another.
local Scene = require "scene"
local expect = require "expect"
local figures = require "figures"
local random = require "random"
local thud = require "thud"

local FAR = 144

local function pose(entry, scene)
  scene:refresh { entry }
  entry.figure = figures.rotated(entry.unturned, entry.body:getAngle())
end

describe("riders of a platform that turns", function()
  for index, kind in ipairs(figures.kinds) do
    it(("never end in a wall, or in a %s platform unless they are reported crushed"):format(kind), function()
      random.rounds(6, function(rng, note)
        rng = random.new(rng:integer(1, 1e9), index)
        local scene, aligned = Scene.new(note, figures.origin(rng)), rng:chance(0.5)
        scene:addRoom(rng:pick(Scene.rooms), FAR)
        local deck = {}
        for i = 1, rng:integer(1, 2) do
          local figure = figures.random(rng, aligned, 70, kind)
          deck[i] = scene:add(figure, 80, 96, { fixed = true })
          deck[i].unturned = figure
        end
        if deck[2] then
          local x, y = figures.move(rng, aligned, 32)
          note("%s:attach(%s, %.17g, %.17g)", deck[2].name, deck[1].name, x, y)
          deck[2].body:attach(deck[1].body, x, y)
          pose(deck[2], scene)
        end
        local riders = {}
        for _ = 1, rng:integer(1, 5) do
          local rider = scene:addClear(rng, aligned, figures.character(rng, aligned, 16), FAR, { layer = "actor" })
          riders[#riders + 1] = rider
          if rider then rider.method = rng:pick { "move", "walk" } end
        end

        for _ = 1, 12 do
          for _, rider in ipairs(riders) do
            scene:call(rider, rider.method, rng:number(-3, 3), rng:pick { 1, 40 })
          end
          local dx, dy = figures.move(rng, aligned, rng:pick { 0, 4, 12 })
          local da = rng:number(-1, 1) * rng:pick { 0.03, 0.03, 0.3, 3 }
          note("%s:carry(%.17g, %.17g, 'actor', %.17g)", deck[1].name, dx, dy, da)
          local crushed = {}
          for _, body in ipairs(select(3, deck[1].body:carry(dx, dy, "actor", da)) or {}) do
            crushed[body] = true
          end
          scene:refresh(riders)
          for _, member in ipairs(deck) do
            pose(member, scene)
          end
          for _, rider in ipairs(riders) do
            Scene.assertInRoom(rider, FAR)
            if not crushed[rider.body] then scene:assertClear(rider) end
          end
          -- What is left in the platform would only be pushed out of it.
          if next(crushed) then return end
        end
      end)
    end)
  end
end)

describe("in a family that is moved, turned and rebuilt at random", function()
  local function place(scene, rng, figure, options)
    local entry = scene:add(figure, rng:number(32, FAR - 16), rng:number(32, FAR - 16), options)
    entry.unturned = figure
    return entry
  end

  it("each child is where its parent puts it, and each of its enters gets one exit", function()
    local enters = 0
    local rounds = random.rounds(25, function(rng, note)
      local scene, members, open = Scene.new(note, figures.origin(rng)), {}, {}
      scene:addRoom(rng:pick(Scene.rooms), FAR)
      for i = 1, 14 do
        local isMember = i <= 6
        local options = { layer = isMember and "member" or "zone", sensor = rng:chance(0.6), data = i }
        members[i] = place(scene, rng, figures.random(rng, false, 24), options)
        if not isMember then members[i] = nil end
      end
      local function keyOf(body, hit) return body:getData() .. " " .. hit.data end
      scene.world:on("member", { "zone", "member" }, {
        enter = function(body, hit)
          expect.that(not open[keyOf(body, hit)], "a second enter of %s", keyOf(body, hit))
          open[keyOf(body, hit)], enters = true, enters + 1
        end,
        exit = function(body, hit)
          expect.that(open[keyOf(body, hit)], "an exit of %s with no enter", keyOf(body, hit))
          open[keyOf(body, hit)] = nil
        end,
      })

      local function call(entry, method, ...)
        note("%s:%s(%s, %s, %s)", entry.name, method, tostring((...)), tostring((select(2, ...))), "...")
        return pcall(entry.body[method], entry.body, ...)
      end
      for _ = 1, 60 do
        local one, other, dx, dy = rng:pick(members), rng:pick(members), figures.move(rng, false, 40)
        local action = rng:pick { "attach", "attach", "detach", "move", "move", "turn", "carry", "setAngle", "remove" }
        if action == "attach" then
          if call(one, action, other.body, dx, dy) then one.offset = { dx, dy } end
        elseif action == "carry" then
          call(one, action, dx / 4, dy / 4, "member", rng:number(-1, 1))
        elseif action == "turn" or action == "setAngle" then
          call(one, action, rng:number(-3, 3), nil)
        elseif action ~= "remove" or rng:chance(0.1) then
          call(one, action, dx, dy)
        end
        for _, member in ipairs(members) do
          local parent = member.body:getParent()
          if parent then
            local cos, sin, x, y = math.cos(parent:getAngle()), math.sin(parent:getAngle()), parent:getPosition()
            local atX, atY = member.body:getPosition()
            expect.close("a child's x", x + member.offset[1] * cos - member.offset[2] * sin, atX, 1e-7)
            expect.close("a child's y", y + member.offset[1] * sin + member.offset[2] * cos, atY, 1e-7)
          end
        end
        if rng:chance(0.5) then scene.world:dispatch() end
      end
      scene.world:clear()
      scene.world:dispatch()
      expect.that(next(open) == nil, "no exit of %s", tostring(next(open)))
    end)
    assert.is_true(enters > 4 * rounds)
  end)

  it("rules see just what a child passes in hundreds of tiny steps", function()
    random.rounds(25, function(rng, note)
      local scene, zones, seen = Scene.new(note, figures.origin(rng)), {}, {}
      for i = 1, 8 do
        zones[i] = place(scene, rng, figures.random(rng, false, 16), { layer = "zone", sensor = true, data = i })
      end
      local root = scene:add(figures.circle(0, 0, 2), 80, 80, { mask = {} })
      local child = place(scene, rng, figures.random(rng, false, 30), { layer = "child", sensor = true })
      local offsetX, offsetY = figures.move(rng, false, 40)
      child.body:attach(root.body, offsetX, offsetY)
      scene.world:on("child", "zone", { enter = function(_, hit) seen[hit.data] = true end })
      local da, dx, dy = rng:number(-6, 6), 0, 0
      if rng:chance(0.5) then
        root.body:turn(da)
      else
        dx, dy = figures.move(rng, false, 40)
        root.body:carry(dx, dy, {}, da)
      end
      note("offset %.17g, %.17g; dx, dy, da %.17g, %.17g, %.17g", offsetX, offsetY, dx, dy, da)
      scene.world:dispatch()

      local least, steps = {}, 600
      root.body:setPosition(scene.x + 80, scene.y + 80)
      for step = 0, steps do
        root.body:setPosition(scene.x + 80 + dx * step / steps, scene.y + 80 + dy * step / steps)
        root.body:setAngle(da * step / steps)
        local shape, x, y = child.unturned.shape:rotated(da * step / steps), child.body:getPosition()
        for i, zone in ipairs(zones) do
          local overlaps = thud.overlaps(shape, x, y, zone.figure.shape, zone.body:getPosition())
          expect.that(seen[i] or not overlaps, "it missed zone %d at step %d", i, step)
          least[i] = math.min(least[i] or 1, (thud.distance(shape, x, y, zone.figure.shape, zone.body:getPosition())))
        end
      end
      for i in pairs(seen) do
        expect.that(least[i] < 0.6, "it saw zone %d, and comes no nearer than %g", i, least[i])
      end
    end)
  end)
end)
