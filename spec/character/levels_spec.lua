-- Pieces of real levels, played frame by frame with gravity.
local thud = require "thud"
local support = require "support"
local near = support.near
local rect = thud.rect

-- Runs a side-view character for some frames, calling `each(frame)` after every one.
local function play(body, frames, vx, each)
  local vy = 0
  for frame = 1, frames do
    vy = vy + 0.3
    body:walk(vx, vy)
    vy = select(2, body:velocityAfter(vx, vy))
    if each then each(frame) end
  end
  return body:getPosition()
end

local function onFloor()
  local world = thud.newWorld()
  world:add(rect(-500, 8, 1000, 50), 0, 0, { fixed = true })
  return world
end

for kind, shape in pairs(support.characters) do
  describe("a " .. kind .. " under gravity", function()
    it("runs up and down stairs of any tread", function()
      for _, tread in ipairs { 3, 4, 8, 16 } do
        for _, speed in ipairs { 0.5, 2, 10 } do
          local world = onFloor()
          for i = 1, 6 do
            world:add(rect(300, 3), 20 + tread * i, 8 - 3 * i)
          end
          local body = world:add(shape, 0, 0, { stepHeight = 3, snap = 3 })
          local function grounded() assert.is_true(body:isBlocked("bottom") or speed > tread) end
          near({ 200, -18 }, play(body, 200 / speed, speed, grounded))
          near({ -100, 0 }, play(body, 300 / speed, -speed, grounded))
        end
      end
    end)

    it("falls down a wall that it presses against as fast as in the open", function()
      for _, build in pairs(support.builders) do
        local world = build { ".#", ".#", ".#", ".#", ".#", ".#" }
        local body = world:add(shape, 8, 4, { stepHeight = 4, snap = 4, nudge = 2 })
        play(body, 20, 2, function(frame) near({ 8, 4 + 0.15 * frame * (frame + 1) }, body:getPosition()) end)
      end
    end)

    it("runs off an edge at full speed and falls", function()
      local body = support.tilemap { "#" }:add(shape, 0, -8, { stepHeight = 4, snap = 4 })
      local _, y = play(body, 40, 1, function(frame) near({ frame }, body:getPosition()) end)
      assert.is_true(y > 30)
    end)

    it("runs over a gap narrower than its feet", function()
      local world = thud.newWorld()
      world:add(thud.compound { rect(30, 10), rect(32, 0, 50, 10) }, 0, 8)
      local body = world:add(shape, 0, 0)
      near({ 60, 0 }, play(body, 120, 0.5, function() assert.is_true(body:isBlocked("bottom")) end))
    end)

    it("takes one-way stairs from their foot, and passes under them from behind", function()
      local world = onFloor()
      world:add(thud.segment(0, 0, 80, -40), 20, 8, { sides = { "top" } })
      assert.is_true(select(2, play(world:add(shape, 0, 0), 40, 2)) < -25)
      near({ -40, 0 }, play(world:add(shape, 120, 0), 80, -2))
    end)

    it("walks up a slope through a one-way platform, and on to one at its top", function()
      local world = onFloor()
      world:add(thud.polygon { 0, 0, 80, -40, 80, 0 }, 20, 8)
      world:add(rect(80, 4), 20, -12, { sides = { "top" } })
      world:add(rect(80, 4), 100, -32, { sides = { "top" } })
      local body = world:add(shape, 0, 0, { stepHeight = 4, snap = 4 })
      near({ 140, -40 }, play(body, 70, 2, function() assert.is_true(body:isBlocked("bottom")) end))
    end)

    it("pushes a crate over a hill", function()
      local world = support.tilemap { "..........", "..../##`..", "##########" }
      -- Narrow, for on the slope the pusher would get under a wide one.
      local crate = world:add(rect(3, 12), 20, 20, { layer = "crate" })
      local body = world:add(shape, 0, 24, { responses = { crate = "push" } })
      play(body, 130, 1, function()
        crate:walk(0, 2)
        assert.equal(0, #crate:getOverlaps() + #body:getOverlaps())
      end)
      assert.is_true(crate:getPosition() > 80)
    end)

    it("stands on a crate without pushing it about", function()
      local world = support.tilemap { ".....", ".....", "#####" }
      local crate = world:add(rect(12, 12), 44, 20, { layer = "crate" })
      play(world:add(shape, 46, -10, { responses = { crate = "push" } }), 30, 0, function() crate:walk(0, 1) end)
      near({ 44, 20 }, crate:getPosition())
    end)

    it("walks along a platform that sways and sinks", function()
      local world = thud.newWorld()
      local platform, body = world:add(rect(200, 8), 0, 8), world:add(shape, 0, 0)
      play(body, 100, 1, function(frame)
        assert.is_true(body:isBlocked("bottom"))
        local x, y = platform:carry(4 * math.cos(frame / 5), 2 + 4 * math.sin(frame / 7))
        near({ x + frame, y - 8 }, body:getPosition())
      end)
    end)

    it("is shoved up a slope by a wall, uncrushed", function()
      local world = onFloor()
      world:add(thud.polygon { 0, 0, 80, -40, 80, 0 }, 20, 8, { fixed = true })
      local wall, body = world:add(rect(10, 100), -10, -92), world:add(shape, 0, 0)
      play(body, 60, 0, function(frame)
        assert.is_nil((select(3, wall:carry(1, 0))))
        near({ frame }, body:getPosition())
      end)
    end)

    it("stays out of a turning plank, and on top of it", function()
      local world = thud.newWorld()
      local plank, body = world:add(rect(-50, 0, 100, 6), 0, 8), world:add(shape, 20, 0, { snap = 2 })
      play(body, 200, 0, function(frame)
        assert.equal(0, #body:getOverlaps())
        support.holds({ other = plank, side = "bottom" }, select(4, body:check(0, 20))[1])
        plank:setAngle(0.4 * math.sin(frame / 20))
      end)
    end)
  end)
end
