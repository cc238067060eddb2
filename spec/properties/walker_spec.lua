local Scene = require "scene"
local expect = require "expect"
local figures = require "figures"
local oracle = require "oracle"
local random = require "random"

local WIDTH, DEPTH = 320, 128

-- Stretches of ground: their tiles, and by how many rows they rise.
local STRETCHES = { { "#", 0 }, { "##", 0 }, { "/", 1 }, { "`", -1 }, { "ab", 1 }, { "cd", -1 } }

local function hillRows(rng)
  local columns, level = {}, 4
  while #columns < WIDTH / 16 do
    local stretch = rng:pick(STRETCHES)
    local after = level - stretch[2]
    if after >= 1 and after < DEPTH / 16 then
      local top = math.min(level, after)
      for id in stretch[1]:gmatch(".") do
        columns[#columns + 1] = ("."):rep(top) .. id .. ("#"):rep(DEPTH / 16 - top - 1)
      end
      level = after
    end
  end
  local rows = {}
  for row = 1, DEPTH / 16 do
    rows[row] = ""
    for _, column in ipairs(columns) do
      rows[row] = rows[row] .. column:sub(row, row)
    end
  end
  return rows
end

-- The points of a line of hills no steeper than 49 degrees, and `make(x1, y1, x2, y2)` for each stretch.
local function hillLine(rng, make, steepest)
  steepest = steepest or 1.15
  local points, stretches = { 0, 64 }, {}
  while points[#points - 1] < WIDTH do
    local x, y, run = points[#points - 1], points[#points], rng:number(2, 40)
    local nextY = math.max(16, math.min(DEPTH - 16, y + run * rng:pick { 0, 1, -1, rng:number(-steepest, steepest) }))
    points[#points + 1], points[#points + 2] = x + run, nextY
    stretches[#stretches + 1] = make(x, y, x + run, nextY)
  end
  return points, stretches
end

local function column(x1, y1, x2, y2) return figures.polygon { x1, y1, x2, y2, x2, DEPTH, x1, DEPTH } end

local function addEach(scene, list, sides)
  for _, figure in ipairs(list) do
    local entry = scene:add(figure, 0, 0, { fixed = true, sides = sides })
    if sides then table.insert(scene.solids, entry) end
  end
end

local terrains = {
  tiles = function(scene, rng) scene:addTilemap(hillRows(rng)) end,
  ["a body for each tile"] = function(scene, rng) scene:addTileBodies(hillRows(rng)) end,
  polygons = function(scene, rng) addEach(scene, select(2, hillLine(rng, column))) end,
  segments = function(scene, rng) addEach(scene, select(2, hillLine(rng, figures.segment))) end,
  -- A face steeper than 45 degrees is not a top.
  ["one-way segments"] = function(scene, rng)
    local _, segments = hillLine(rng, figures.segment, 1)
    addEach(scene, segments, { "top" })
  end,
  ["one-way polygons"] = function(scene, rng) addEach(scene, select(2, hillLine(rng, column, 1)), { "top" }) end,
  ["a chain"] = function(scene, rng) addEach(scene, { figures.chain(hillLine(rng, column), false) }) end,
  ["a concave polygon"] = function(scene, rng)
    local points, columns = hillLine(rng, column)
    for _, value in ipairs { points[#points - 1], DEPTH, 0, DEPTH } do
      points[#points + 1] = value
    end
    addEach(scene, { figures.polygon(points, figures.compound(columns)) })
  end,
}

local function dropWalker(scene, rng, aligned, kind, options)
  local x = figures.measure(rng, aligned, 40, WIDTH - 60)
  local walker = scene:add(figures.character(rng, aligned, 16, kind), x, -20, options)
  scene:call(walker, "walk", 0, 200)
  return walker, x
end

local function expectStanding(scene, walker)
  expect.that(walker.body:isBlocked("bottom"), "it left the ground")
  expect.close("the gap to the ground", 0, scene:gap(walker.figure, walker.x, walker.y, walker), -oracle.SUNK)
end

for _, kind in ipairs { "box", "circle", "capsule" } do
  describe("a walking " .. kind, function()
    for name, build in pairs(terrains) do
      it("keeps its speed and footing, and stands still when idle, on hills of " .. name, function()
        random.rounds(8, function(rng, note)
          local scene, aligned = Scene.new(note, figures.origin(rng)), rng:chance(0.5)
          build(scene, rng)
          local options = rng:pick { {}, {}, { stepHeight = 4, snap = 4 }, { nudge = 3 } }
          local walker, startX = dropWalker(scene, rng, aligned, kind, options)
          if not options.nudge then expect.close("x after landing", startX, walker.x) end
          local dx, gravity = 0, rng:pick { 0.01, 0.25, 4, 30 }
          for frame = 1, 70 do
            if frame % 7 == 1 then dx = rng:pick { 0, 0.25, 1, 1, 2, 6 } * figures.measure(rng, aligned, -4, 4) end
            if walker.x + dx < 8 or walker.x + dx > WIDTH - 24 then dx = -dx end
            local x, y = walker.x, walker.y
            scene:call(walker, "walk", dx, gravity)
            expect.close("x", x + dx, walker.x)
            if dx == 0 then expect.close("y when idle", y, walker.y, 1e-8) end
            expectStanding(scene, walker)
            expect.that(not walker.body:isBlocked("left") and not walker.body:isBlocked("right"), "it met a wall")
            local vx, vy = walker.body:velocityAfter(dx * 60, gravity * 60)
            expect.close("vx", dx * 60, vx)
            expect.close("vy", 0, vy)
          end
        end)
      end)
    end

    it("keeps its speed and footing over steps within stepHeight and snap", function()
      random.rounds(25, function(rng, note)
        local scene, aligned, x, y = Scene.new(note, figures.origin(rng)), rng:chance(0.5), 0, 64
        while x < WIDTH do
          local run = figures.measure(rng, aligned, 24, 40)
          scene:add(figures.rect(0, 0, run, 80), x, y, { fixed = true })
          x, y = x + run, y + figures.measure(rng, aligned, -4, 4)
        end
        local walker = dropWalker(scene, rng, aligned, kind, { stepHeight = 4, snap = 4 })
        local dx = rng:pick { 0.5, 1, 2, 4, rng:number(0.2, 6) } * (walker.x < WIDTH / 2 and 1 or -1)
        for _ = 1, math.min(60, 120 / math.abs(dx)) do
          x = walker.x
          scene:call(walker, "walk", dx, 0.5)
          expect.close("x", x + dx, walker.x)
          expectStanding(scene, walker)
        end
      end)
    end)
  end)
end
