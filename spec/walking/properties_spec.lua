-- The rules of walking, over seeded courses.
local course = require "walking.course"
local expect = require "expect"
local random = require "random"
local thud = require "thud"

local RATES, WIDTH, STEP = course.RATES, course.WIDTH, course.STEP
local SECONDS = 0.5
local STEPPER = { stepHeight = STEP, snap = STEP }

local function anyOptions(rng)
  return {
    stepHeight = rng:pick { 0, STEP, STEP, 10 },
    snap = rng:pick { 0, STEP, STEP, 10 },
    nudge = rng:pick { 0, 0, 0, 3 },
    maxSlope = math.rad(rng:pick { 50, 50, 50, 30, 70 }),
  }
end

--- What a round is played with. `start` and `speed` take a runner toward the far end of the course.
local function draw(rng, note, kind, ground, made)
  local round = { made = made or rng:pick(course.MAKES), way = rng:pick { 1, -1 } }
  round.points = course.layOut(rng, ground, round.made)
  round.shape, round.half = course.character(rng, kind)
  round.start = WIDTH / 2 - round.way * rng:pick { 120, rng:number(70, 140) }
  round.speed = round.way * rng:pick { 60, 120, 300, rng:number(20, 400) }
  note("%s of %s, half width %.17g, from x %.17g at %.17g", ground, round.made, round.half, round.start, round.speed)
  return round
end

local function stage(round, options, angle)
  local level = course.new(angle):build(round.points, round.made)
  return level:addRunner(round.shape, round.start, 0, options), level
end

local function expectClear(runner) expect.that(runner.body:fits(runner.body:getPosition()), "it is in a solid") end

--- Coins by the ground, each with a slightly smaller one inside it. Returns the set of those that the runner enters.
local function scatterCoins(level, seed)
  local rng, met = random.new(seed), {}
  for i = 1, 24 do
    local x = rng:number(0, WIDTH)
    local y = level:highest(x, x) - rng:pick { 0, 1, rng:number(0, 30) }
    level:add(thud.circle(x, y, 1), { sensor = true, layer = "coin", data = i })
    level:add(thud.circle(x, y, 0.8), { sensor = true, layer = "coin", data = -i })
  end
  level.world:on("actor", "coin", { enter = function(_, hit) met[hit.data] = true end })
  return met
end

for _, kind in ipairs { "box", "circle", "capsule" } do
  describe("a " .. kind .. " on a seeded course", function()
    it("runs the same path at any frame rate, on the ground, and meets the same sensors", function()
      random.rounds(20, function(rng, note)
        local round, seed = draw(rng, note, kind, rng:pick { "hills", "steps" }), rng:integer(1, 1e6)
        local function play(rate)
          local runner, level = stage(round, STEPPER)
          runner:land()
          local met, from = scatterCoins(level, seed), runner.x
          for frame = 1, rate * SECONDS do
            expect.close("x", from + round.speed * frame / rate, (runner:step(round.speed, 1 / rate)))
            expect.that(runner.grounded, "at %d frames a second it is in the air at x %.17g", rate, runner.x)
            expect.close("vx", round.speed, runner.vx)
            level.world:dispatch()
          end
          return runner.y, met
        end
        local fineY, fine = play(240)
        local coarseY, coarse = play(rng:pick { 4, 20, 20, rng:pick(RATES) })
        expect.close("y", fineY, coarseY, 1e-4)
        for i = 1, 24 do
          expect.that((fine[i] or not coarse[-i]) and (coarse[i] or not fine[-i]), "coin %d is met at one rate", i)
        end
      end)
    end)

    it("keeps its footing over steps that are not upright", function()
      random.rounds(15, function(rng, note)
        local round, rate = draw(rng, note, kind, "bevels"), rng:pick(RATES)
        local runner = stage(round, STEPPER):land()
        for _ = 1, rate * SECONDS do
          local from = runner.x
          local gain = (runner:step(round.speed, 1 / rate) - from - round.speed / rate) * round.way
          expect.that(runner.grounded, "it is in the air at x %.17g", runner.x)
          expect.that(gain > -1e-6 and gain < STEP, "it gains %g on its run at x %.17g", gain, from)
        end
      end)
    end)

    it("keeps its footing on rough ground at a low frame rate as far as at 240", function()
      random.rounds(30, function(rng, note)
        local round, options = draw(rng, note, kind, "rough"), anyOptions(rng)
        local function lastOnGround(rate)
          local runner = stage(round, options):land()
          for _ = 1, rate * SECONDS do
            local from = runner.x
            runner:step(round.speed, 1 / rate)
            if not runner.grounded then return from * round.way, runner.x * round.way end
          end
          return runner.x * round.way
        end
        local fine, fineFell = lastOnGround(240)
        local coarse, coarseFell = lastOnGround(rng:pick(RATES))
        expect.that(not coarseFell or coarseFell > fine - 1e-4, "it fell at %.17g, not %.17g", coarseFell, fine)
        -- Each step that is not upright may give it a little more than its run.
        if not (fineFell or coarseFell) then
          expect.close("x", fine, coarse, 3 * options.stepHeight + 3 * options.snap + 6)
        end
      end)
    end)

    it("rises only as far as ground holds it up, and every call agrees on what is ground", function()
      random.rounds(30, function(rng, note)
        local round, rate = draw(rng, note, kind, "rough"), rng:pick(RATES)
        local runner, level = stage(round, anyOptions(rng))
        local body, vx = runner.body, 0
        runner:walk(0, level:highest(runner.x - round.half, runner.x + round.half) - rng:number(0, 3))
        for frame = 1, 80 do
          if frame % 10 == 1 then vx = rng:pick { 0, 1, 1, -1 } * rng:number(10, 400) end
          if math.abs(runner.x + vx / rate - WIDTH / 2) > WIDTH / 2 - 20 then vx = -vx end
          if runner.grounded and rng:chance(0.05) then runner.vy = -rng:number(50, 300) end
          local x, y, vy = runner.x, runner.y, runner.vy + course.GRAVITY / rate
          local foreseen =
            { body:checkWalk(x, y, vx * (1 / rate), (runner.vy + course.GRAVITY * (1 / rate)) * (1 / rate)) }
          runner:step(vx, 1 / rate)
          note("from %.17g, %.17g by %.17g, %.17g", x, y, vx / rate, vy / rate)
          local hits, count = body:getHits()
          expect.identical("checkWalk", foreseen, { runner.x + 0, runner.y + 0, count, hits })
          expectClear(runner)
          expect.that(runner.vx == vx or runner.vx == 0, "vx became %g", runner.vx)
          expect.that(runner.vy == 0 or math.abs(runner.vy - vy) < 1e-9, "vy became %g", runner.vy)
          expect.that(runner.grounded == (body:getTouching("bottom") ~= nil), "getTouching disagrees")
          expect.that(runner.grounded == (body:getGround() ~= nil), "getGround disagrees")
          if vy >= 0 then
            local top =
              level:highest(math.min(x, runner.x) - round.half - 1e-5, math.max(x, runner.x) + round.half + 1e-5)
            expect.that(runner.y >= math.min(y, top) - 1e-5, "it was thrown up to %.17g", runner.y)
            expect.that(not runner.grounded or runner.vy == 0, "it keeps falling on the ground")
            expect.that(runner.grounded or runner.y ~= y or runner.x ~= x, "it hangs in the air")
          end
        end
      end)
    end)

    it("lands on hills, solid or one-way, at any speed, and stays on them", function()
      random.rounds(30, function(rng, note)
        local made, rate = rng:pick { "polygons", "a chain" }, rng:pick(RATES)
        local round = draw(rng, note, kind, "hills", made)
        local level =
          course.new():build(round.points, made, { fixed = true, sides = rng:pick { { "top" }, false } or nil })
        local y = level:highest(round.start - round.half, round.start + round.half) - rng:number(0, 4)
        local runner, landed = level:addRunner(round.shape, round.start, y), false
        runner.vy = rng:pick { 0, 200, 2000 }
        for frame = 1, rate * SECONDS do
          expect.close("x", round.start + round.speed * frame / rate, (runner:step(round.speed, 1 / rate)))
          expect.that(runner.grounded or not landed, "it is in the air again at x %.17g", runner.x)
          landed = runner.grounded
        end
        runner:walk(0, 300)
        expect.that(runner.grounded, "it fell through")
      end)
    end)

    it("falls down what is too steep at the same pace at any frame rate, and stands in a wedge", function()
      random.rounds(12, function(rng, note)
        local shape, vx = course.character(rng, kind), rng:pick { 0, 0, 120, -120 }
        local left, right = rng:number(0.2, 0.8), rng:pick { 0, rng:number(0.05, 0.8) }
        local function timeToRest(rate)
          local level = course.new()
          level:add(thud.chain { -300 * left, -300, 0, 0, 300 * right, -300 })
          local runner = level:addRunner(shape, -200 * left + 9, -200)
          for frame = 1, 3 * rate do
            runner:step(math.min(vx, 0), 1 / rate)
            if runner.grounded then
              local x, y = runner.x, runner.y
              runner:step(vx, 1 / rate)
              expect.close("how far it crept", 0, math.abs(runner.x - x) + math.abs(runner.y - y), 1e-5)
              expect.that(runner.grounded and runner.vx == 0 and runner.vy == 0, "it does not rest")
              expect.close("y after a jump", y - 5, select(2, runner:walk(0, -5)))
              return frame / rate
            end
          end
          error("it never stood")
        end
        note("slopes %.17g and %.17g", left, right)
        local rate = rng:pick(RATES)
        expect.close("the time", timeToRest(240), timeToRest(rate), 3 / rate + 0.02)
      end)
    end)

    it("never gains speed by a bounce, and is reflected by a single one", function()
      random.rounds(20, function(rng, note)
        local round, rate, bounciness = draw(rng, note, kind, "rough"), rng:pick(RATES), rng:pick { 1, 1, 0.5, 0 }
        local runner, level =
          stage(round, { response = "bounce", bounciness = bounciness, stepHeight = rng:pick { 0, 4 } })
        level:add(thud.chain { 1, 200, 1, -80, WIDTH - 1, -40, WIDTH - 1, 200 })
        local body, vx, vy = runner.body, round.speed, 300
        for _ = 1, 60 do
          vy = vy + course.GRAVITY / rate
          runner:walk(vx / rate, vy / rate)
          local afterX, afterY = body:velocityAfter(vx, vy)
          expect.that(afterX ^ 2 + afterY ^ 2 <= (vx ^ 2 + vy ^ 2) * (1 + 1e-9), "it gained speed")
          local hits, count = body:getHits()
          if count == 1 and hits[1].response == "bounce" and not body:getGround() then
            local into = (1 + bounciness) * (vx * hits[1].nx + vy * hits[1].ny)
            expect.close("vx", vx - into * hits[1].nx, afterX)
            expect.close("vy", vy - into * hits[1].ny, afterY)
          end
          expectClear(runner)
          vx, vy = afterX, afterY
        end
      end)
    end)

    it("walks a turned course as the upright one", function()
      random.rounds(20, function(rng, note)
        local round, options, rate = draw(rng, note, kind, "rough"), anyOptions(rng), rng:pick(RATES)
        local angle = rng:integer(1, 3) * math.pi / 2
        if round.made ~= "tiles" and rng:chance(0.3) then angle = rng:number(-3, 3) end
        round.start = round.start + 0.123
        local upright, turned, vx = stage(round, options):land(), stage(round, options, angle):land(), round.speed
        for frame = 1, 60 do
          if frame % 15 == 0 then vx = rng:number(-200, 200) end
          if upright.grounded and rng:chance(0.05) then
            upright.vy = -rng:number(50, 300)
            turned.vy = upright.vy
          end
          note("turned by %g, from %.17g, %.17g at %.17g, %.17g", angle, upright.x, upright.y, vx, upright.vy)
          upright:step(vx, 1 / rate)
          turned:step(vx, 1 / rate)
          for _, field in ipairs { "x", "y", "vx", "vy" } do
            expect.close(field, upright[field], turned[field], 1e-4)
          end
          for _, side in ipairs { "left", "right", "top", "bottom" } do
            expect.that(upright.body:isBlocked(side) == turned.body:isBlocked(side), "isBlocked differs for %s", side)
            expect.that(not upright.body:getTouching(side) == not turned.body:getTouching(side), "getTouching differs")
          end
        end
      end)
    end)
  end)

  describe("a " .. kind .. " on moving ground", function()
    it("walks over it as over still ground, whichever moves first", function()
      random.rounds(20, function(rng, note)
        local round = draw(rng, note, kind, rng:pick { "hills", "steps" }, rng:pick { "a chain", "a concave polygon" })
        local rate, motion, first = rng:pick(RATES), course.sway(rng), rng:chance(0.5)
        local still = stage(round, STEPPER):land()
        local rider, level = stage(round, STEPPER, rng:integer(0, 3) * math.pi / 2)
        local speed, ground = rng:pick { 0, round.speed }, level.bodies[1]
        rider:land()
        for frame = 1, rate * SECONDS do
          if first then rider:step(speed, 1 / rate) end
          local dx, dy = level:toWorld(motion(frame / rate, 1 / rate))
          local x, y, crushed = ground:carry(dx, dy, "actor")
          x, y = level:fromWorld(x, y)
          if not first then rider:step(speed, 1 / rate) end
          still:step(speed, 1 / rate)
          expect.that(not crushed and rider.grounded, "it is crushed, or in the air")
          expect.close("x", still.x + x, (rider:locate()), 1e-4)
          expect.close("y", still.y + y, rider.y, 1e-4)
        end
      end)
    end)

    it("keeps its footing on a plank that tilts as it travels, and its place at any frame rate", function()
      random.rounds(8, function(rng, note)
        local shape, angle = course.character(rng, kind), rng:integer(0, 3) * math.pi / 2
        local speed, tilt, first = rng:pick { 0, rng:number(-80, 80) }, rng:number(0, 0.7), rng:chance(0.5)
        local plank = rng:pick {
          thud.rect(-200, 0, 400, 8),
          thud.chain { -200, 0, -20, 0, 7, 0, 200, 0 },
          thud.compound { thud.rect(-200, 0, 203, 8), thud.rect(3, 0, 197, 8) },
        }
        note("a %s that tilts by %.17g, at %.17g", plank:getType(), tilt, speed)
        local function play(rate)
          local level = course.new(angle)
          local ground, rider = level:add(plank), level:addRunner(shape, 5, -1, STEPPER):land()
          for frame = 1, rate do
            if first then rider:step(speed, 1 / rate) end
            local dx, dy = level:toWorld(30 / rate, 40 * math.sin(5 * frame / rate) / rate)
            local da = tilt * math.sin(6 * frame / rate) - ground:getAngle()
            expect.that(not select(3, ground:carry(dx, dy, "actor", da)), "it is crushed")
            expect.that(rider.body:getGround(), "the plank has left it")
            if not first then rider:step(speed, 1 / rate) end
            expect.that(rider.grounded, "it is in the air")
          end
          return (rider:locate())
        end
        -- A run is level, so how much of the plank it covers depends on the tilt at which each frame finds that.
        expect.close("x", play(240), play(20), 1e-4 + 0.06 * math.abs(speed))
      end)
    end)

    it("is picked up by rising hills without slipping", function()
      random.rounds(20, function(rng, note)
        local round = draw(rng, note, kind, "hills", rng:pick { "a chain", "a concave polygon" })
        local runner, level = stage(round, rng:pick { {}, STEPPER })
        local rise = rng:pick { 1, 7.5, 150 }
        runner:walk(0, 0)
        for _ = 1, 150 / rise do
          expect.that(not select(3, level.bodies[1]:carry(0, -rise, "actor")), "it is crushed")
        end
        expect.close("x", round.start, (runner:locate()))
        expect.that(runner.y < 0, "it was not lifted")
        expectClear(runner)
      end)
    end)

    it(
      "is neither shoved, pushed nor carried up what is too steep, and does not slip when it is pressed down",
      function()
        random.rounds(30, function(rng, note)
          local level, shape = course.new(rng:integer(0, 3) * math.pi / 2), course.character(rng, kind)
          local how, pace = rng:pick { "shove", "push", "carry", "press" }, rng:number(0.3, 15)
          local slope = how == "press" and rng:number(-1.1, 1.1) or 0
          note("%s at %.17g", how, pace)
          local floor = level:add(thud.polygon { -300, -300 * slope, 40, 40 * slope, 40, 400, -300, 400 })
          level:add(thud.polygon { 30, 0, 30 + 200 * rng:number(0.1, 0.8), -200, 300, 0 })
          local runner = level:addRunner(shape, 0, -20):land()
          local y, dx, dy = runner.y, level:toWorld(how == "press" and 0 or pace, how == "press" and pace or 0)
          local block = how == "press" and thud.rect(-20, -60, 40, 10) or thud.rect(-30, -40, 20, 39)
          local mover = how == "carry" and floor or level:add(block, { response = "push", mask = "actor" })
          for _ = 1, 60 / pace do
            if how == "push" or (how == "press" and pace > 7) then
              mover:move(dx, dy)
            elseif select(3, mover:carry(dx, dy, "actor")) then
              break
            end
            expect.close("y", y, select(2, runner:locate()), 1e-5)
          end
          expect.that((runner:locate() > 10) ~= (how == "press") and runner.x > -1e-6, "it ends at x %g", runner.x)
        end)
      end
    )
  end)
end

describe("a nudge", function()
  it("never pins a body that comes straight at a doorway", function()
    random.rounds(400, function(rng, note)
      local level, nudge = course.new(rng:integer(0, 3) * math.pi / 2), rng:number(1, 5)
      local shape =
        rng:pick { thud.rect(12, 12), thud.circle(6, 6, 6), thud.capsule(5, 6, 7, 6, 6), thud.capsule(8, 4, 8, 8, 4) }
      level:add(thud.rect(32, -200, 16, 232))
      level:add(thud.rect(32, 48, 16, 200))
      local dx = rng:pick { 1, 2, rng:number(0.3, 9) }
      local dy = dx * rng:pick { 0, rng:number(-0.9, 0.9) }
      -- Its straight line clips a side of the doorway by less than its nudge.
      local clip = rng:number(0, nudge)
      local y = rng:pick { 32 - clip, 36 + clip }
      local body = level:addRunner(shape, 10, y - 10 * dy / dx, { nudge = nudge }).body
      local method = rng:pick { "move", "walk" }
      note("%s %ss by %.17g, %.17g, to meet the wall at y %.17g", shape:getType(), method, dx, dy, y)
      for _ = 1, 150 / dx do
        local from = level:fromWorld(body:getPosition())
        body[method](body, level:toWorld(dx, dy))
        -- Once its middle is all but level with the corner, nothing holds a round one back.
        local gain = level:fromWorld(body:getPosition()) - from
        expect.that(from < 24 or gain > dx / 4, "it gains only %.17g from x %.17g", gain, from)
      end
      local x, endY = level:fromWorld(body:getPosition())
      -- A round one that has missed the doorway slides on along the wall.
      local missed = shape:getType() ~= "rect" and math.abs(endY - 34) > 8
      expect.that(x > 48 or missed, "it is stuck at %.17g, %.17g", x, endY)
    end)
  end)
end)
