local expect = require "expect"
local figures = require "figures"
local oracle = require "oracle"
local random = require "random"
local thud = require "thud"

local function placePair(rng, note, kindA, kindB)
  local aligned = rng:chance(0.5)
  local a, b = figures.random(rng, aligned, 24, kindA), figures.random(rng, aligned, 24, kindB)
  local bx, by = figures.origin(rng)
  local ax, ay = bx + figures.measure(rng, aligned, -20, 20), by + figures.measure(rng, aligned, -20, 20)
  note("local a, ax, ay = %s, %.17g, %.17g", a.source, ax, ay)
  note("local b, bx, by = %s, %.17g, %.17g", b.source, bx, by)
  return a, ax, ay, b, bx, by, aligned
end

-- A thin shape along a joint of the other is inside it, though it has no depth in any one piece.
local function mayLieInJoint(a, b) return (a.thin and #b > 1) or (b.thin and #a > 1) end

local function distanceTo(x, y, figure, atX, atY) return oracle.gap(oracle.point, x, y, figure, atX, atY) end

local function checkOverlap(a, ax, ay, b, bx, by)
  local gap = oracle.gap(a, ax, ay, b, bx, by)
  local overlaps = thud.overlaps(a.shape, ax, ay, b.shape, bx, by)
  local hit = thud.collide(a.shape, ax, ay, b.shape, bx, by)
  expect.that(overlaps == (hit ~= nil), "overlaps and collide disagree")
  expect.that(overlaps == thud.overlaps(b.shape, bx, by, a.shape, ax, ay), "overlaps depends on the order")
  expect.that(thud.touches(a.shape, ax, ay, b.shape, bx, by) == (gap <= 1e-6), "touches is wrong at a gap of %g", gap)
  if math.abs(gap) > 1e-6 or not mayLieInJoint(a, b) then
    expect.that(overlaps == (gap < -1e-6), "overlaps is wrong at a gap of %g", gap)
  end
  if not hit then return end
  expect.wellFormed(hit)
  local leftA, topA, widthA, heightA = oracle.bounds(a)
  local leftB, topB, widthB, heightB = oracle.bounds(b)
  local apartX, apartY =
    ax - bx + leftA - leftB + (widthA - widthB) / 2, ay - by + topA - topB + (heightA - heightB) / 2
  expect.close("overlapX", (widthA + widthB) / 2 - math.abs(apartX), hit.overlapX)
  expect.close("overlapY", (heightA + heightB) / 2 - math.abs(apartY), hit.overlapY)
  expect.that(distanceTo(hit.px, hit.py, a, ax, ay) <= hit.overlap + 1e-6, "the contact point is far from a")
  expect.that(distanceTo(hit.px, hit.py, b, bx, by) <= hit.overlap + 1e-6, "the contact point is far from b")
  if #a == 1 and #b == 1 then
    expect.close("overlap", -gap, hit.overlap)
    expect.close(
      "the gap once freed",
      0,
      oracle.gap(a, ax + hit.nx * hit.overlap, ay + hit.ny * hit.overlap, b, bx, by)
    )
  end
end

local function checkDistance(a, ax, ay, b, bx, by)
  local gap = oracle.gap(a, ax, ay, b, bx, by)
  local distance, x1, y1, x2, y2 = thud.distance(a.shape, ax, ay, b.shape, bx, by)
  expect.close("the distance", math.max(gap, 0), distance)
  if gap < oracle.CLEAR then return end
  expect.close("the distance between the nearest points", distance, math.sqrt((x1 - x2) ^ 2 + (y1 - y2) ^ 2))
  expect.close("the first point's distance from a", 0, distanceTo(x1, y1, a, ax, ay))
  expect.close("the second point's distance from b", 0, distanceTo(x2, y2, b, bx, by))
end

local function checkSweep(a, ax, ay, dx, dy, b, bx, by)
  local start = oracle.gap(a, ax, ay, b, bx, by)
  if start < oracle.CLEAR or (start < 1e-6 and a.thin and b.thin) or (start < 1e-6 and mayLieInJoint(a, b)) then
    return
  end
  local function gapAlong(share) return oracle.gap(oracle.swept(a, dx * share, dy * share), ax, ay, b, bx, by, 1) end
  local hit, deepest = thud.sweep(a.shape, ax, ay, dx, dy, b.shape, bx, by), gapAlong(1)
  if not hit then return expect.that(deepest > oracle.SUNK, "no hit, though the path is %g deep", -deepest) end
  -- Parallel segments are stopped before they share a line, where neither could tell which side it came from.
  local flushMayHit = mayLieInJoint(a, b) or (a.thin and b.thin and math.abs(gapAlong(1 + 1e-3)) > 1e-6)
  expect.that(deepest < (flushMayHit and 1e-6 or oracle.CLEAR), "a hit, though the path clears by %g", deepest)
  expect.wellFormed(hit)
  expect.close("x", ax + dx * hit.t, hit.x)
  expect.close("y", ay + dy * hit.t, hit.y)
  expect.close("the gap on the way to the hit", 0, gapAlong(hit.t))
  expect.close("the gap at the hit", 0, oracle.gap(a, hit.x, hit.y, b, bx, by))
  expect.close("overlap", -(1 - hit.t) * (dx * hit.nx + dy * hit.ny), hit.overlap)
  expect.that(hit.overlap > 0, "the normal does not oppose the move")
  expect.close("the contact point's distance from a", 0, distanceTo(hit.px, hit.py, a, hit.x, hit.y), 2e-6)
  expect.close("the contact point's distance from b", 0, distanceTo(hit.px, hit.py, b, bx, by), 2e-6)
  if #a == 1 and #b == 1 then
    expect.close("the gap a step along the normal", 1, oracle.gap(a, hit.x + hit.nx, hit.y + hit.ny, b, bx, by))
  end
end

describe("against a slow method,", function()
  for first, kindA in ipairs(figures.kinds) do
    for second, kindB in ipairs(figures.kinds) do
      local function rounds(check)
        random.rounds(25, function(rng, note) check(random.new(rng:integer(1, 1e9), first * 10 + second), note) end)
      end

      it(("%s and %s agree on overlap and distance"):format(kindA, kindB), function()
        rounds(function(rng, note)
          local a, ax, ay, b, bx, by = placePair(rng, note, kindA, kindB)
          checkOverlap(a, ax, ay, b, bx, by)
          checkDistance(a, ax, ay, b, bx, by)
        end)
      end)

      it(("%s swept at %s agrees"):format(kindA, kindB), function()
        rounds(function(rng, note)
          local a, ax, ay, b, bx, by, aligned = placePair(rng, note, kindA, kindB)
          local dx, dy = figures.move(rng, aligned, rng:pick { 40, 40, 40, 4000 })
          local back = rng:pick { 0, 0.5, 1, 1 }
          note("thud.sweep(a, %.17g, %.17g, %.17g, %.17g, b, bx, by)", ax - dx * back, ay - dy * back, dx, dy)
          checkSweep(a, ax - dx * back, ay - dy * back, dx, dy, b, bx, by)
        end)
      end)
    end
  end

  it("any shape agrees on its bounds and on the points it holds, also when moved and scaled", function()
    random.rounds(300, function(rng, note)
      local figure = figures.random(rng, rng:chance(0.5), 24)
      local dx, dy, scale = rng:number(-9, 9), rng:number(-9, 9), rng:number(0.5, 2)
      local sx, sy = scale * rng:pick { 1, -1 }, scale * rng:pick { 1, -1 }
      note("local shape = %s:scaled(%.17g, %.17g):translated(%.17g, %.17g)", figure.source, sx, sy, dx, dy)
      local shape = figure.shape:scaled(sx, sy):translated(dx, dy)
      figure = oracle.mapped(figure, function(x, y) return x * sx + dx, y * sy + dy end)
      for _, piece in ipairs(figure) do
        piece.radius = piece.radius * scale
      end
      local want, got = { oracle.bounds(figure) }, { shape:getBounds() }
      for i = 1, 4 do
        expect.close("bounds value " .. i, want[i], got[i])
      end
      for _ = 1, 10 do
        local x, y = want[1] + rng:number(-1, want[3] + 1), want[2] + rng:number(-1, want[4] + 1)
        local inside = distanceTo(x, y, figure, 0, 0) < -1e-6
        expect.that(shape:contains(x, y) == inside, "contains(%.17g, %.17g) should be %s", x, y, tostring(inside))
      end
    end)
  end)
end)
