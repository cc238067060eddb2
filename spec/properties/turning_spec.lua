local Scene = require "scene"
local expect = require "expect"
local figures = require "figures"
local oracle = require "oracle"
local random = require "random"
local thud = require "thud"

local FAR, TINY_STEPS = 80, 2000

local function room(rng, note, clutter, options)
  local scene, aligned = Scene.new(note, figures.origin(rng)), rng:chance(0.5)
  scene:addRoom(rng:pick(Scene.rooms), FAR)
  for _ = 1, clutter do
    local x, y = figures.measure(rng, aligned, 16, FAR), figures.measure(rng, aligned, 16, FAR)
    scene:add(figures.random(rng, aligned, 24), x, y, options or { fixed = true })
  end
  return scene, aligned
end

local function someTurn(rng, aligned)
  if aligned and rng:chance(0.6) then return rng:pick { -4, -2, -1, -0.5, 0.5, 1, 2, 4 } * math.pi / 2 end
  return rng:number(-1, 1) * rng:pick { 1e-4, 0.05, 0.05, 0.5, 2, 2 * math.pi }
end

local function reachOf(figure)
  local reach = 0
  for _, piece in ipairs(figure) do
    for _, point in ipairs(piece) do
      reach = math.max(reach, math.sqrt(point[1] ^ 2 + point[2] ^ 2) + piece.radius)
    end
  end
  return reach
end

--- Adds a body in a free place, and sends it against something as often as not.
local function addTurner(scene, rng, aligned, kind, options)
  local figure = figures.random(rng, aligned, 24, kind)
  local turner = scene:addClear(rng, aligned, figure, FAR, options)
  if not turner then return nil end
  turner.unturned = figure
  if rng:chance(0.5) then scene:call(turner, "move", figures.move(rng, aligned, 60)) end
  return turner
end

local function turn(scene, turner, da)
  scene.note("%s:turn(%.17g)", turner.name, da)
  local _, _, angle, count = turner.body:turn(da)
  scene:refresh { turner }
  turner.figure = figures.rotated(turner.unturned, angle)
  return angle, count
end

--- A segment that lies all but along a seam can get a little way into it before it is deep in either side.
local function assertInRoom(turner, far)
  local left, top, w, h = oracle.bounds(turner.figure)
  left, top = left + turner.x, top + turner.y
  local margin = math.min(left - 16, top - 16, far - left - w, far - top - h)
  expect.that(margin > (turner.figure.thin and -0.03 or oracle.SUNK), "it is %g out of the room", -margin)
end

local function nameOf(hit) return ("%s %s %s"):format(tostring(hit.other), tostring(hit.col), tostring(hit.row)) end

--- The point of a hit is on the surface of what was hit. A hit names no part of that, so tiles and bounds are left out.
local function assertPointOnOther(hit)
  if hit.col or hit.t == 0 or not hit.other:getShape() then return end
  local apart = thud.distance(thud.circle(1e-9), hit.px, hit.py, hit.other:getShape(), hit.other:getPosition())
  expect.that(apart < 1e-3, "the point of a hit is %g from what was hit", apart)
end

--- The share of a turn at which setting each of many angles first finds the body in each body or tile.
local function firstOverlaps(body, da)
  local start, first, hits = body:getAngle(), {}, {}
  for step = 0, TINY_STEPS do
    body:setAngle(start + da * step / TINY_STEPS)
    for i = 1, select(2, body:getOverlaps(hits)) do
      local name = nameOf(hits[i])
      if hits[i].overlap > 2e-6 then first[name] = first[name] or step / TINY_STEPS end
    end
  end
  body:setAngle(start)
  return first
end

--- Runs `round(rng, note, kind)` for each kind of shape.
local function forEachKind(title, count, round)
  for index, kind in ipairs(figures.kinds) do
    it(title:format(kind), function()
      random.rounds(count, function(rng, note) round(random.new(rng:integer(1, 1e9), index), note, kind) end)
    end)
  end
end

describe("a turn, beside thousands of tiny ones,", function()
  forEachKind(
    "stops a %s flush, before the first overlap and no sooner than one threatens",
    4,
    function(rng, note, kind)
      local scene, aligned = room(rng, note, rng:integer(0, 5))
      local turner = addTurner(scene, rng, aligned, kind, { response = "stop" })
      if not turner then return end
      local da, first = someTurn(rng, aligned), math.huge
      for _, t in pairs(firstOverlaps(turner.body, da)) do
        first = math.min(first, t)
      end
      local x, y = turner.x, turner.y
      local angle, count = turn(scene, turner, da)
      expect.close("how far it was shifted", 0, math.abs(turner.x - x) + math.abs(turner.y - y), 0)
      scene:assertClear(turner)
      expect.that(angle / da <= first, "it turned by %g of the arc, and overlaps at %g", angle / da, first)
      if count == 0 then return expect.close("the angle", da, angle, 0) end
      expect.close("the gap", 0, scene:gap(turner.figure, x, y, turner), 2e-6)
      for _, hit in ipairs((turner.body:getHits())) do
        expect.wellFormed(hit)
        expect.close("t", angle, hit.t * da, 1e-9)
        assertPointOnOther(hit)
      end
      -- Segments are stopped before they overlap.
      if turner.figure.thin then return end
      local deepest = 0
      for step = 1, 60 do
        local later = angle + (da - angle) * 0.8 ^ (step - 1)
        deepest = math.min(deepest, (scene:gap(figures.rotated(turner.unturned, later), x, y, turner)))
        if deepest < -5e-7 then return end
      end
      error(("it was stopped by what it would go only %g into"):format(-deepest))
    end
  )

  forEachKind("lists all that a %s crosses, each when it is first touched", 3, function(rng, note, kind)
    local scene, aligned = room(rng, note, 6)
    local figure = figures.random(rng, aligned, 36, kind)
    local x, y = figures.measure(rng, aligned, 16, FAR), figures.measure(rng, aligned, 16, FAR)
    local turner, da = scene:add(figure, x, y, { sensor = true }), someTurn(rng, aligned)
    turner.unturned = figure
    local first = firstOverlaps(turner.body, da)
    expect.close("the angle", da, turn(scene, turner, da), 0)
    for _, hit in ipairs((turner.body:getHits())) do
      expect.wellFormed(hit)
      expect.that(hit.t <= (first[nameOf(hit)] or 1), "a hit at %g overlaps at %s", hit.t, tostring(first[nameOf(hit)]))
      first[nameOf(hit)] = nil
      assertPointOnOther(hit)
      local there = figures.rotated(figure, da * hit.t)
      expect.that(scene:gap(there, x, y, turner) < 2e-6, "it touches nothing at %g", hit.t)
      if hit.t > 0 then
        local apart = thud.distance(thud.circle(1e-9), hit.px, hit.py, there.shape, scene.x + x, scene.y + y)
        expect.that(apart < 1e-3, "the point of a hit is %g from the body", apart)
      end
    end
    expect.that(next(first) == nil, "it missed %s", tostring(next(first)))
  end)

  -- Among clutter, a corner that is just caught or just missed sends the two different ways.
  forEachKind("shifts a %s off the walls of a room to the same place", 3, function(rng, note, kind)
    local scene, aligned = room(rng, note, 0)
    local turner = addTurner(scene, rng, aligned, kind)
    if not turner then return end
    local body, da = turner.body, someTurn(rng, aligned)
    local fromX, fromY = body:getPosition()
    for _ = 1, TINY_STEPS do
      body:turn(da / TINY_STEPS)
    end
    local wantedAngle, wantedX, wantedY = body:getAngle(), body:getPosition()
    body:setAngle(0)
    body:setPosition(fromX, fromY)
    expect.close("the angle", wantedAngle, turn(scene, turner, da), 1e-4)
    local x, y = body:getPosition()
    expect.close("x", wantedX, x, 1e-3)
    expect.close("y", wantedY, y, 1e-3)
  end)
end)

describe("in a closed, cluttered room", function()
  forEachKind("no mix of turns and moves takes a %s into a solid or out", 10, function(rng, note, kind)
    local scene, aligned = room(rng, note, rng:integer(0, 7))
    local response = rng:pick { "slide", "slide", "slide", "stop", "bounce", "push" }
    local turner = addTurner(scene, rng, aligned, kind, { response = response })
    local da = someTurn(rng, aligned)
    for _ = 1, turner and 16 or 0 do
      if rng:chance(0.4) then
        scene:call(turner, rng:pick { "move", "move", "walk" }, figures.move(rng, aligned, rng:pick { 4, 40, 500 }))
      else
        if rng:chance(0.4) then da = someTurn(rng, aligned) end
        local x, y, before = turner.x, turner.y, turner.body:getAngle()
        local angle, count = turn(scene, turner, da)
        local share, shifted = (angle - before) / da, math.sqrt((turner.x - x) ^ 2 + (turner.y - y) ^ 2)
        expect.that(share >= 0 and share <= 1 + 1e-12 / math.abs(da), "it turned by %g of the arc", share)
        expect.that(count > 0 or (angle == before + da and shifted == 0), "it was hindered, and lists no hit")
        expect.that(shifted <= reachOf(turner.unturned) * math.abs(da) * share + 1e-4, "it was shifted by %g", shifted)
        for _, hit in ipairs((turner.body:getHits())) do
          expect.wellFormed(hit, true)
        end
      end
      scene:assertClear(turner)
      assertInRoom(turner, FAR)
    end
  end)

  forEachKind("push-out after setAngle never takes a %s through a thin wall", 6, function(rng, note, kind)
    local scene, aligned, far = Scene.new(note, figures.origin(rng)), rng:chance(0.5), 48
    scene:addRoom(rng:pick { "segments", "chain" }, far)
    local figure = figures.random(rng, aligned, 40, kind)
    local turner = scene:addClear(rng, aligned, figure, far)
    local _, _, w, h = oracle.bounds(figure)
    for _ = 1, turner and math.max(w, h) <= 32 and 12 or 0 do
      local angle, method = turner.body:getAngle() + rng:number(-0.1, 0.3), rng:pick { "move", "separate" }
      note("%s:setAngle(%.17g)", turner.name, angle)
      turner.body:setAngle(angle)
      turner.figure = figures.rotated(figure, angle)
      local x, y = turner.x, turner.y
      scene:call(turner, method, 0, 0)
      if turner.x ~= x or turner.y ~= y then assertInRoom(turner, far) end
    end
  end)
end)
