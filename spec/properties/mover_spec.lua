local Scene = require "scene"
local expect = require "expect"
local figures = require "figures"
local oracle = require "oracle"
local random = require "random"

local FAR = 112

local function clutteredRoom(rng, note)
  local scene, aligned = Scene.new(note, figures.origin(rng)), rng:chance(0.5)
  scene:addRoom(rng:pick(Scene.rooms), FAR)
  for _ = 1, rng:integer(0, 7) do
    local x, y = figures.measure(rng, aligned, 16, FAR), figures.measure(rng, aligned, 16, FAR)
    local angle = rng:chance(0.2) and figures.angle(rng, aligned) or nil
    scene:add(figures.random(rng, aligned, 36), x, y, { fixed = true, angle = angle })
  end
  return scene, aligned
end

-- Moves as games make them: mostly the last one again, so that the body is pressed into whatever it has met.
local function steering(rng, aligned)
  local dx, dy
  return function()
    if not dx or rng:chance(0.4) then
      dx, dy = figures.move(rng, aligned, rng:pick { 0.001, 4, 12, 12, 40, 40, 200, 5000 })
    end
    return dx, dy
  end
end

local function checkHits(hits, response, walking)
  local listed = {}
  for i, hit in ipairs(hits) do
    expect.wellFormed(hit, walking)
    expect.that(i == 1 or hits[i - 1].t <= hit.t, "hit %d is out of order", i)
    local key = ("%s %s %s"):format(tostring(hit.other), tostring(hit.col), tostring(hit.row))
    expect.that(response == "bounce" or not listed[key], "hit %d is listed twice", i)
    listed[key] = true
  end
end

local function checkMove(scene, mover, response, dx, dy)
  local fromX, fromY = mover.x, mover.y
  local foreseen = { mover.body:check(dx, dy) }
  local x, y, n = scene:call(mover, "move", dx, dy)
  local hits = mover.body:getHits()
  expect.identical("check", foreseen, { x, y, n, hits })
  scene:assertClear(mover)
  Scene.assertInRoom(mover, FAR)
  checkHits(hits, response)

  local movedX, movedY, length = mover.x - fromX, mover.y - fromY, math.sqrt(dx * dx + dy * dy)
  expect.that(math.sqrt(movedX ^ 2 + movedY ^ 2) <= length + 1e-5, "it went farther than the move")
  if response ~= "bounce" then expect.that(movedX * dx + movedY * dy >= -1e-5 * length, "it went backwards") end

  local first = hits[1] or { x = x, y = y, t = 1 }
  expect.close("x at the first hit, or at the end", scene.x + fromX + dx * first.t, first.x, 2e-6)
  expect.close("y at the first hit, or at the end", scene.y + fromY + dy * first.t, first.y, 2e-6)
  if n > 0 then
    expect.close(
      "the gap at the first hit",
      0,
      scene:gap(mover.figure, first.x - scene.x, first.y - scene.y, mover),
      2e-6
    )
  end
  if response == "stop" then
    expect.close("the way past the hit", 0, math.abs(x - first.x) + math.abs(y - first.y), 2e-6)
  end
  if not mover.figure.thin then
    local depth = -scene:gap(oracle.swept(mover.figure, dx * first.t, dy * first.t), fromX, fromY, mover)
    expect.that(depth < 2e-6, "it passed %g deep through a solid", depth)
    local clear = n > 0 and scene:gap(oracle.swept(mover.figure, dx, dy), fromX, fromY, mover) > -1e-7
    expect.that(not clear, "it was caught on a clear path")
  end
end

describe("in a closed, cluttered room", function()
  for number, response in ipairs { "slide", "stop", "bounce", "glide" } do
    for index, kind in ipairs(figures.kinds) do
      it(("a %s mover set to %s stays in and clear, and check foresees its moves"):format(kind, response), function()
        random.rounds(5, function(rng, note)
          rng = random.new(rng:integer(1, 1e9), number * 10 + index)
          local scene, aligned = clutteredRoom(rng, note)
          local options = { response = response, bounciness = rng:pick { 1, 1, 0.5, 0 } }
          options.angle = rng:chance(0.2) and figures.angle(rng, aligned) or nil
          local mover = scene:addClear(rng, aligned, figures.random(rng, aligned, 16, kind), FAR, options)
          local steer = steering(rng, aligned)
          for _ = 1, mover and 16 or 0 do
            checkMove(scene, mover, response, steer())
          end
        end)
      end)
    end
  end

  for _, method in ipairs { "move", "walk" } do
    it(("%s with nudge, stepHeight and snap keeps any shape in and clear"):format(method), function()
      random.rounds(60, function(rng, note)
        local scene, aligned = clutteredRoom(rng, note)
        local options = { nudge = rng:pick { 0, 4 }, stepHeight = rng:pick { 0, 4, 20 }, snap = rng:pick { 0, 4, 20 } }
        local mover = scene:addClear(rng, aligned, figures.random(rng, aligned, 16), FAR, options)
        local steer = steering(rng, aligned)
        for _ = 1, mover and 25 or 0 do
          scene:call(mover, method, steer())
          scene:assertClear(mover)
          Scene.assertInRoom(mover, FAR)
          checkHits(mover.body:getHits(), "slide", method == "walk")
        end
      end)
    end)
  end

  it("a sliding body comes to rest only where no way leads on", function()
    random.rounds(60, function(rng, note)
      local scene, aligned = clutteredRoom(rng, note)
      local figure = figures.random(rng, aligned, 16, rng:pick { "rect", "circle", "capsule", "convex", "compound" })
      local mover = scene:addClear(rng, aligned, figure, FAR)
      for _ = 1, mover and 4 or 0 do
        local dx, dy = figures.move(rng, aligned, 40)
        local length, resting = math.sqrt(dx * dx + dy * dy), false
        for _ = 1, length > 1 and 12 or 0 do
          local x, y = mover.x, mover.y
          scene:call(mover, "move", dx, dy)
          local still = math.abs(mover.x - x) + math.abs(mover.y - y) < 1e-8
          expect.that(still or not resting, "it stirred after coming to rest")
          resting = still
        end
        for degrees = -80, resting and 80 or -90, 20 do
          local cos, sin = math.cos(math.rad(degrees)) / length, math.sin(math.rad(degrees)) / length
          local path = oracle.swept(figure, dx * cos - dy * sin, dx * sin + dy * cos)
          expect.that(
            scene:gap(path, mover.x, mover.y, mover) < -1e-7,
            "it is caught, with a way open at %d°",
            degrees
          )
        end
      end
    end)
  end)

  it("an idle walker never rises, and once on ground never moves", function()
    random.rounds(100, function(rng, note)
      local scene, aligned = clutteredRoom(rng, note)
      local figure = figures.character(rng, aligned, 16, rng:pick { "box", "circle", "capsule" })
      local options = { nudge = rng:pick { 0, 4 }, stepHeight = rng:pick { 0, 4 }, snap = rng:pick { 0, 4 } }
      local mover, gravity = scene:addClear(rng, aligned, figure, FAR, options), rng:pick { 4, 8, 30 }
      for _ = 1, mover and 30 or 0 do
        local x, y, stood = mover.x, mover.y, mover.body:isBlocked("bottom")
        scene:call(mover, "walk", 0, gravity)
        expect.that(mover.y >= y - 1e-8, "it rose by %g", y - mover.y)
        if stood then
          expect.close("the way it crept", 0, math.abs(mover.x - x) + math.abs(mover.y - y), 1e-8)
          expect.that(mover.body:isBlocked("bottom"), "it lost its footing")
        end
      end
    end)
  end)

  it("a body put down anywhere is freed nearby or left where it is, and never leaves", function()
    random.rounds(300, function(rng, note)
      local scene, aligned = clutteredRoom(rng, note)
      local figure = figures.random(rng, aligned, 16, rng:pick { "rect", "circle", "capsule", "convex", "compound" })
      local left, top, w, h = oracle.bounds(figure)
      local x = figures.measure(rng, aligned, 16 - left, FAR - left - w)
      local y = figures.measure(rng, aligned, 16 - top, FAR - top - h)
      local mover = scene:add(figure, x, y)
      local wasClear = scene:gap(figure, x, y, mover) > oracle.CLEAR
      scene:call(mover, "move", 0, 0)
      local moved = math.sqrt((mover.x - x) ^ 2 + (mover.y - y) ^ 2)
      expect.that(moved <= (wasClear and 1e-8 or math.max(w, h) + 1e-6), "it was moved by %g", moved)
      if moved > 1e-8 then scene:assertClear(mover) end
      Scene.assertInRoom(mover, FAR)
    end)
  end)
end)

describe("a convex body sunk in one convex solid", function()
  it("leaves by the shortest way", function()
    random.rounds(300, function(rng, note)
      local scene, aligned = Scene.new(note, figures.origin(rng)), rng:chance(0.3)
      local kinds = { "rect", "circle", "capsule", "convex" }
      scene:add(figures.random(rng, aligned, 30, rng:pick(kinds)), 0, 0)
      local x, y = figures.measure(rng, aligned, -12, 12), figures.measure(rng, aligned, -12, 12)
      local mover = scene:add(figures.random(rng, aligned, 16, rng:pick(kinds)), x, y)
      local depth = math.max(0, -scene:gap(mover.figure, x, y, mover))
      local _, _, w, h = oracle.bounds(mover.figure)
      local method = rng:pick { "move", "separate" }
      if math.abs(depth - math.max(w, h)) < 1e-5 then return end
      scene:call(mover, method, 0, 0)
      local stuck = method == "move" and depth > math.max(w, h)
      expect.close("the way out", stuck and 0 or depth, math.sqrt((mover.x - x) ^ 2 + (mover.y - y) ^ 2))
      if not stuck then scene:assertClear(mover) end
    end)
  end)
end)
