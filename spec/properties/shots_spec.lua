-- Shots in random levels: they end where circle bodies do, points go as rays do, and the fast paths change nothing.
local core = require "thud.core"
local expect = require "expect"
local random = require "random"
local support = require "support"
local thud = require "thud"

local SHAPES = {
  thud.rect(16, 16),
  thud.rect(3, 40),
  thud.circle(7),
  thud.capsule(0, 0, 20, 12, 3),
  thud.segment(0, 0, 32, 0),
  thud.chain { 0, 0, 16, 16, 32, 0, 32, 24 },
  thud.polygon { 0, 0, 24, 0, 24, 24, 12, 8, 0, 24 },
}
local KINDS =
  { {}, {}, {}, { layer = "mob" }, { layer = "mob", sensor = true }, { sides = { "top" } }, { angle = 0.4 } }
local TILES = { "#", "#", "#", "#", "/", "`", "-", "o" }
local SIDE = 16 * 16

--- Half of all places are whole multiples of 4, so that shots run along seams and into corners.
local function place(rng, origin, isWhole)
  return origin + (isWhole and 4 * rng:integer(-4, SIDE / 4 + 4) or rng:number(-16, SIDE + 16))
end

local function newLevel(rng, origin)
  local world, rows, density = thud.newWorld(), {}, rng:pick { 0.05, 0.15, 0.4 }
  for row = 1, SIDE / 16 do
    rows[row] = ("."):rep(SIDE / 16):gsub(".", function() return rng:chance(density) and rng:pick(TILES) or "." end)
  end
  if rng:chance(0.8) then
    local outside = rng:chance(0.3)
    world:addTilemap {
      x = origin,
      y = origin,
      tileSize = 16,
      layer = "wall",
      rows = rows,
      tiles = support.tiles,
      outside = outside,
    }
  end
  local bodies = {}
  for i = 1, rng:pick { 0, 6, 40 } do
    local isWhole = rng:chance(0.5)
    bodies[i] = world:add(rng:pick(SHAPES), place(rng, origin, isWhole), place(rng, origin, isWhole), rng:pick(KINDS))
  end
  return world, bodies
end

--- x, y, vx and vy
local function aim(rng, origin, speed)
  local isWhole = rng:chance(0.5)
  local function along() return isWhole and speed / 2 * rng:integer(-2, 2) or rng:number(-speed, speed) end
  return place(rng, origin, isWhole), place(rng, origin, isWhole), along(), along()
end

local function state(shots)
  local list = {}
  for i = 1, shots:getCount() do
    list[i] = { shots:get(i) }
  end
  return list
end

--- Two groups with the same options, of which the second never takes a fast path.
local function newTwins(world, options)
  local fast, general = world:newShots(options), world:newShots(options)
  core.generalShots(general)
  return fast, general
end

--- Returns the number of hits.
local function updateTwins(world, fast, general, dt)
  local hits = fast:update(dt)
  general:update(dt)
  expect.identical("the hits", { fast:getHits() }, { general:getHits() })
  expect.identical("the shots", state(fast), state(general))
  core.validate(world)
  return hits
end

--- Tiles of 16 by 12 or more: concave, of very many parts, on another layer, and one that may reach past its cell.
local function addOddMap(rng, world, x, y)
  local grains, rows = {}, {}
  for i = 0, 15 do
    grains[i + 1] = thud.circle(2 + 4 * (i % 4), 1.5 + 3 * math.floor(i / 4), 1)
  end
  local tiles = {
    ["#"] = true,
    v = { shape = thud.polygon { 0, 0, 8, 6, 16, 0, 16, 12, 0, 12 } },
    g = { shape = thud.compound(grains) },
    m = { layer = "mob" },
    o = { shape = thud.circle(8, 6, rng:pick { 5, 5, 5, 11 }) },
  }
  for row = 1, rng:integer(4, 20) do
    rows[row] = ("."):rep(17):gsub(".", function() return rng:chance(0.2) and rng:pick { "#", "v", "g", "m", "o" } end)
  end
  local height, outside = rng:pick { 12, 16, 20.3 }, rng:chance(0.2)
  return world:addTilemap {
    x = x,
    y = y,
    tileWidth = 16,
    tileHeight = height,
    rows = rows,
    tiles = tiles,
    outside = outside,
  }
end

describe("shots", function()
  it("give the same bits by the fast paths as by the general way", function()
    local hits = 0
    local rounds = random.rounds(24, function(rng, note)
      local origin, speed = rng:pick { 0, 0, -1000.5, 9e7 }, rng:pick { 4, 8, 8, 40, 400 }
      local world, bodies = newLevel(rng, origin)
      local options = {
        radius = rng:pick { 0, 0, 2, 4, 0.01, 20 },
        mask = rng:pick { false, false, "wall", "mob" } or nil,
        response = rng:pick { "stop", "stop", "stop", "bounce", "cross", "cross" },
        responses = rng:pick { {}, { mob = "stop" }, { mob = "cross", coin = "bounce" } },
        ay = rng:pick { 0, 0, 2 },
      }
      note("-- radius %g, %s, speed %g at %g", options.radius, options.response, speed, origin)
      local fast, general = newTwins(world, options)
      local strays = rng:pick { 0.01, 0.01, 0.3 }
      for frame = 1, 4 do
        for i = 1, frame == 1 and rng:pick { 60, 300, 300 } or 30 do
          local x, y, vx, vy = aim(rng, origin, rng:chance(0.02) and 10 * speed or speed)
          local life = rng:chance(0.2) and rng:number(0, 3) or nil
          x = rng:chance(strays) and x - rng:pick { 300, 5000, 1e6 } or x
          fast:add(x, y, vx, vy, life, i)
          general:add(x, y, vx, vy, life, i)
        end
        if #bodies > 0 then rng:pick(bodies):setPosition(place(rng, origin), place(rng, origin)) end
        hits = hits + updateTwins(world, fast, general, rng:pick { 1, 1, 0.3 })
      end
    end)
    assert.is_true(hits > 1000 / 24 * rounds)
  end)

  it("give the same bits by the fast paths on maps of any kind, up to the end of the range", function()
    local hits = 0
    local rounds = random.rounds(24, function(rng)
      local world, origin = thud.newWorld(), rng:pick { 0, -77.7, 1e8 - 600, -1e8 + 16 }
      local map = addOddMap(rng, world, origin + rng:number(0, 90), origin + rng:number(0, 90))
      if rng:chance(0.3) then addOddMap(rng, world, origin + 100, origin + 40) end
      world:add(thud.rect(20, 20), origin + 50, origin + 50):attach(map, 30, 30)
      local mask = rng:pick { false, false, "default", { ignore = map } } or nil
      local fast, general = newTwins(world, { radius = rng:pick { 0, 2 }, mask = mask, ax = rng:pick { 0, -1 } })
      for _ = 1, 3 do
        for i = 1, rng:integer(200, 300) do
          local x, y, vx, vy = aim(rng, origin, rng:chance(0.01) and rng:pick { 3e6, 2e7, 1e12 } or 6)
          fast:add(x, y, vx, vy, nil, i)
          general:add(x, y, vx, vy, nil, i)
        end
        hits = hits + updateTwins(world, fast, general, 1)
      end
    end)
    assert.is_true(hits > 40 * rounds)
  end)

  it("end where circle bodies do, with their hits and their velocities", function()
    local compared = 0
    local rounds = random.rounds(20, function(rng, note)
      local world, radius = newLevel(rng, 0), rng:pick { 0.5, 2, 8 }
      local response, bounciness = rng:pick { "stop", "bounce" }, rng:pick { 1, 0.5, 0 }
      local shots = world:newShots { radius = radius, response = response, bounciness = bounciness }
      local options, shape = { response = response, bounciness = bounciness }, thud.circle(radius)
      local starts = {}
      while #starts < 150 do
        local start = { aim(rng, 0, rng:pick { 8, 40, 300 }) }
        if select(2, world:queryShape(shape, start[1], start[2])) == 0 or rng:chance(0.01) then
          starts[#starts + 1] = start
          shots:add(start[1], start[2], start[3], start[4], nil, start)
        end
      end
      shots:update(1)
      for _, hit in ipairs((shots:getHits())) do
        hit.shot.hits = hit.shot.hits or {}
        table.insert(hit.shot.hits, hit)
      end
      for _, shot in ipairs(state(shots)) do
        shot[5].after = shot
      end

      for _, start in ipairs(starts) do
        local x, y, vx, vy = start[1], start[2], start[3], start[4]
        local body = world:add(shape, x, y, options)
        if body:fits(x, y) then
          note("-- %s of radius %g from %.17g, %.17g by %.17g, %.17g", response, radius, x, y, vx, vy)
          local endX, endY, count = body:move(vx, vy)
          local hits, stopped = start.hits or {}, false
          expect.that(#hits == count, "%d hits, where the body has %d", #hits, count)
          for i, want in ipairs((body:getHits())) do
            -- Next to a seam, the body's point of contact is the corner, which is flush with it too.
            for _, key in ipairs { "px", "py" } do
              expect.close(key, want[key], hits[i][key], 1e-2)
              want[key] = hits[i][key]
            end
            want.shot, stopped = start, stopped or want.response == "stop"
            for key in pairs(want) do
              expect.that(want[key] == hits[i][key], "hit %d differs in %s", i, key)
            end
          end
          local endVx, endVy = body:velocityAfter(vx, vy)
          local after = start.after and { start.after[1], start.after[2], start.after[3], start.after[4] }
          expect.identical("the end", not stopped and { endX, endY, endVx, endVy } or nil, after)
          compared = compared + count
        end
        body:remove()
      end
    end)
    assert.is_true(compared > 25 * rounds)
  end)

  it("stop as points where rays do", function()
    local compared = 0
    local rounds = random.rounds(20, function(rng, note)
      local world = newLevel(rng, 0)
      local shots, probe = world:newShots(), thud.circle(1e-4)
      for _ = 1, 150 do
        local x, y, vx, vy = aim(rng, 0, rng:pick { 40, 300 })
        -- A ray ignores a body that it starts on, and a segment that it ends on.
        if select(2, world:queryShape(probe, x, y)) + select(2, world:queryShape(probe, x + vx, y + vy)) == 0 then
          note("-- from %.17g, %.17g by %.17g, %.17g", x, y, vx, vy)
          shots:clear()
          shots:add(x, y, vx, vy)
          local hits, count = shots:getHits(shots:update(1) and nil)
          local ray, last = world:raycast(x, y, x + vx, y + vy), shots:getCount() == 0 and hits[count]
          -- A ray also passes the very end of a segment.
          local isAtEnd = last and not last.col and ("segment chain"):find(last.other:getShape():getType())
          -- And it is stopped by the corner of a one-way tile whose top is covered.
          local isAtCovered = ray and ray.tile == "-" and ray.ny == 0
          if not (isAtEnd and (not ray or ray.t > last.t)) and not isAtCovered then
            expect.that((ray ~= nil) == (last ~= false), "only one of them is stopped")
            expect.close("t", ray and ray.t or 1, last and last.t or 1, 1e-5)
            compared = compared + (ray and 1 or 0)
          end
        end
      end
    end)
    assert.is_true(compared > 15 * rounds)
  end)

  it("never leave a closed room, however they bounce", function()
    random.rounds(16, function(rng, note)
      local kind, radius = rng:pick { "tiles", "bodies", "chain" }, rng:pick { 0, 0, 2 }
      local rows = { "########", "#......#", "#.##...#", "#......#", "#..#...#", "#......#", "########" }
      local world = kind == "tiles" and support.tilemap(rows)
        or kind == "bodies" and support.bodies(rows)
        or thud.newWorld()
      if kind == "chain" then world:add(thud.chain({ 16, 16, 112, 16, 112, 96, 64, 80, 16, 96 }, true), 0, 0) end
      local bounciness, gravity = rng:pick { 1, 1, 0.5, 0 }, rng:pick { 0, 0, 3 }
      note("-- %s, radius %g, bounciness %g, gravity %g", kind, radius, bounciness, gravity)
      local shots = world:newShots { radius = radius, response = "bounce", bounciness = bounciness, ay = gravity }
      for _ = 1, 40 do
        local _, _, vx, vy = aim(rng, 0, rng:pick { 8, 32 })
        shots:add(rng:pick { 80, 96, 72 }, rng:pick { 32, 48, 56 }, vx, vy, nil, math.sqrt(vx * vx + vy * vy))
      end
      for _ = 1, 40 do
        shots:update(1)
      end
      expect.that(shots:getCount() == 40, "some have ended")
      for i = 1, 40 do
        local x, y, vx, vy, speed = shots:get(i)
        expect.that(x >= 16 and x <= 112 and y >= 16 and y <= 96, "shot %d is at %.17g, %.17g", i, x, y)
        expect.that(select(2, world:queryPoint(x, y)) == 0, "shot %d is inside a wall at %.17g, %.17g", i, x, y)
        if bounciness == 1 and gravity == 0 then expect.close("the speed", speed, math.sqrt(vx * vx + vy * vy)) end
      end
    end)
  end)
end)
