local Scene = require "scene"
local expect = require "expect"
local figures = require "figures"
local oracle = require "oracle"
local random = require "random"

local FAR = 96

-- A closed room with a few fixed obstacles, and loose bodies on the layer "loose".
local function crowdedRoom(rng, note, kind, options)
  local scene, aligned, loose = Scene.new(note, figures.origin(rng)), rng:chance(0.5), {}
  scene:addRoom(rng:pick(Scene.rooms), FAR)
  for _ = 1, rng:integer(0, 3) do
    local x, y = figures.measure(rng, aligned, 16, FAR), figures.measure(rng, aligned, 16, FAR)
    scene:add(figures.random(rng, aligned, 24), x, y, { fixed = true })
  end
  for _ = 1, 7 do
    local figure = figures.character(rng, aligned, 16, rng:pick { kind, kind, "box" })
    loose[#loose + 1] = scene:addClear(rng, aligned, figure, FAR, options())
  end
  return scene, aligned, loose
end

local function expectAllClear(scene, loose)
  scene:refresh(loose)
  for _, entry in ipairs(loose) do
    scene:assertClear(entry)
    Scene.assertInRoom(entry, FAR)
  end
end

for _, kind in ipairs { "box", "circle", "capsule" } do
  describe("a " .. kind, function()
    for _, method in ipairs { "move", "walk" } do
      it(("pushed by a %s never ends in a wall or in another"):format(method), function()
        random.rounds(15, function(rng, note)
          local scene, aligned, loose = crowdedRoom(
            rng,
            note,
            kind,
            function() return { layer = "loose", response = rng:pick { "push", "push", "push", "slide", "stop" } } end
          )
          for _ = 1, 25 do
            local pusher, dx, dy = rng:pick(loose), figures.move(rng, aligned, rng:pick { 8, 30, 200 })
            local foreseen = method == "move" and { pusher.body:check(dx, dy) }
            local x, y, n = scene:call(pusher, method, dx, dy)
            if foreseen then expect.identical("check", foreseen, { x, y, n, (pusher.body:getHits()) }) end
            expectAllClear(scene, loose)
          end
        end)
      end)
    end

    it("carried or shoved never ends in a wall, nor in the platform unless it is reported crushed", function()
      random.rounds(20, function(rng, note)
        local scene, aligned, loose = crowdedRoom(rng, note, kind, function() return { layer = "loose" } end)
        local figure = figures.random(rng, aligned, 28, rng:pick { "rect", "rect", "convex", "capsule" })
        local platform = scene:addClear(rng, aligned, figure, FAR, { layer = "platform" })
        if not platform then return end
        for _, entry in ipairs(loose) do
          scene:call(entry, "walk", 0, 60)
        end
        assert(table.remove(scene.solids) == platform)
        for _ = 1, 20 do
          local dx, dy = figures.move(rng, aligned, rng:pick { 4, 12, 30 })
          if math.abs(platform.x + dx - 56) > 40 or math.abs(platform.y + dy - 56) > 40 then
            dx, dy = -dx, -dy
          end
          local wantX, wantY = platform.x + dx, platform.y + dy
          local _, _, crushed = scene:call(platform, "carry", dx, dy, "loose")
          expect.close("the platform's x", wantX, platform.x)
          expect.close("the platform's y", wantY, platform.y)
          expectAllClear(scene, loose)
          local reported = {}
          for _, body in ipairs(crushed or {}) do
            reported[body] = true
          end
          for _, entry in ipairs(loose) do
            local gap = oracle.gap(entry.figure, entry.x, entry.y, platform.figure, platform.x, platform.y, 1)
            expect.that(reported[entry.body] or gap > oracle.SUNK, "%s is %g deep in the platform", entry.name, -gap)
          end
          if crushed then break end
        end
      end)
    end)

    it("separated from a heap never ends in a wall", function()
      random.rounds(15, function(rng, note)
        local scene, aligned, loose = crowdedRoom(rng, note, kind, function() return { layer = "loose" } end)
        for _ = 1, #loose do
          table.remove(scene.solids)
        end
        for _ = 1, 8 do
          local figure = figures.character(rng, aligned, 16, kind)
          local entry = scene:addClear(rng, aligned, figure, FAR, { layer = "loose" })
          loose[#loose + 1] = entry and table.remove(scene.solids)
        end
        for _ = 1, 6 do
          note('world:separate("loose")')
          scene.world:separate("loose")
          expectAllClear(scene, loose)
        end
      end)
    end)
  end)
end
