local Scene = require "scene"
local expect = require "expect"
local figures = require "figures"
local random = require "random"

local SOLID_KINDS = { "rect", "rect", "circle", "capsule", "convex", "concave", "compound" }

local function randomRows(rng, ids)
  local rows = { ("#"):rep(8) }
  for row = 2, 7 do
    local line = {}
    for col = 1, 6 do
      line[col] = rng:chance(0.3) and rng:pick(ids) or "."
    end
    rows[row] = "#" .. table.concat(line) .. "#"
  end
  rows[8] = rows[1]
  return rows
end

local function expectSameHits(tileHits, bodyHits)
  expect.close("the number of hits", #bodyHits, #tileHits)
  for i, hit in ipairs(bodyHits) do
    expect.close("col of hit " .. i, hit.data[1], tileHits[i].col)
    expect.close("row of hit " .. i, hit.data[2], tileHits[i].row)
    expect.that(hit.side == tileHits[i].side, "hit %d is on another side", i)
    for _, field in ipairs { "t", "nx", "ny", "x", "y", "overlap" } do
      expect.close(field .. " of hit " .. i, hit[field] or -1, tileHits[i][field] or -1)
    end
  end
end

describe("a tile map and the same tiles as bodies", function()
  local function twinLevels(rng, note)
    local x, y = figures.origin(rng)
    local tiles, bodies = Scene.new(note, x, y, "tiles"), Scene.new(note, x, y, "bodies")
    local rows = randomRows(rng, rng:pick { { "#" }, { "#", "#", "/", "`", "7", "a", "_", "O", "T", "-", "-", "o" } })
    tiles:addTilemap(rows)
    bodies:addTileBodies(rows)
    return tiles, bodies, rng:chance(0.6)
  end

  for _, method in ipairs { "move", "walk" } do
    it(method .. " a body alike", function()
      random.rounds(80, function(rng, note)
        local tiles, bodies, aligned = twinLevels(rng, note)
        local figure = figures.random(rng, aligned, 16, rng:pick(SOLID_KINDS))
        local options = { nudge = rng:pick { 0, 0, 3 }, stepHeight = rng:pick { 0, 8 }, snap = rng:pick { 0, 8 } }
        options.response = method == "move" and rng:pick { "slide", "slide", "stop", "bounce", "glide", "cross" } or nil
        local one = tiles:addClear(rng, aligned, figure, 112, options)
        local other = one and bodies:add(figure, one.x, one.y, options)
        for _ = 1, one and 20 or 0 do
          local dx, dy = figures.move(rng, aligned, rng:pick { 4, 16, 48, 160 })
          local x, y = tiles:call(one, method, dx, dy)
          bodies:call(other, method, dx, dy)
          expect.close("x", other.x, one.x)
          expect.close("y", other.y, one.y)
          expectSameHits(one.body:getHits(), other.body:getHits())
          if options.response ~= "cross" then tiles:assertClear(one) end
          other.body:setPosition(x, y)
        end
      end)
    end)
  end

  it("answer queries alike", function()
    random.rounds(60, function(rng, note)
      local tiles, bodies, aligned = twinLevels(rng, note)
      for _ = 1, 15 do
        local probe = figures.random(rng, aligned, 16, rng:pick(SOLID_KINDS))
        local x, y = figures.measure(rng, aligned, -20, 150), figures.measure(rng, aligned, -20, 150)
        local dx, dy = figures.move(rng, aligned, 200)
        x, y = tiles.x + x, tiles.y + y
        -- Rays skip a body that holds their start, but not a tile.
        local startsFree = #tiles.world:queryCircle(x, y, 0.01) == 0
        note("probe, x, y, dx, dy = %s, %.17g, %.17g, %.17g, %.17g", probe.source, x, y, dx, dy)
        local function compare(method, single, ...)
          note("-- %s", method)
          local a, b = tiles.world[method](tiles.world, ...), bodies.world[method](bodies.world, ...)
          expectSameHits(single and { a } or a, single and { b } or b)
        end
        compare("collide", false, probe.shape, x, y)
        compare("sweep", true, probe.shape, x, y, dx, dy)
        if startsFree then
          compare("raycast", true, x, y, x + dx, y + dy)
          compare("raycastAll", false, x, y, x + dx, y + dy)
        end
      end
    end)
  end)
end)

-- Ways to build a floor whose top runs along y = 0 through each x of `cuts`.
local floors = {}

local function spans(cuts, make)
  local pieces = {}
  for i = 1, #cuts - 1 do
    pieces[i] = make(cuts[i], cuts[i + 1], i)
  end
  return pieces
end

function floors.rects(cuts)
  return spans(cuts, function(from, to, i) return figures.rect(from, 0, to - from, 4 + i % 3 * 8) end)
end

function floors.triangles(cuts)
  return spans(cuts, function(from, to, i) return figures.polygon { from, 0, to, 0, i % 2 == 0 and from or to, 20 } end)
end

function floors.segments(cuts)
  return spans(cuts, function(from, to) return figures.segment(from, 0, to, 0) end)
end

function floors.capsules(cuts)
  return spans(cuts, function(from, to) return figures.capsule(from, 4, to, 4, 4) end)
end

floors["one compound"] = function(cuts) return { figures.compound(floors.rects(cuts)) } end

floors["one chain"] = function(cuts)
  local points = {}
  for i, x in ipairs(cuts) do
    points[2 * i - 1], points[2 * i] = x, 0
  end
  return { figures.chain(points, false) }
end

describe("a floor at any angle moves a body as one slab does, when it is made of", function()
  for name, build in pairs(floors) do
    it(name, function()
      random.rounds(50, function(rng, note)
        local x, y = figures.origin(rng)
        local whole, cut, aligned = Scene.new(note, x, y, "whole"), Scene.new(note, x, y, "cut"), rng:chance(0.5)
        local angle = rng:chance(0.5) and 0 or figures.angle(rng, aligned)
        local cuts = { -1000, -40 }
        while cuts[#cuts] < 40 do
          cuts[#cuts + 1] = cuts[#cuts] + figures.measure(rng, aligned, 1, 16)
        end
        cuts[#cuts + 1] = 1000
        whole:add(figures.rect(-1000, 0, 2000, 50), 0, 0, { angle = angle })
        for _, piece in ipairs(build(cuts)) do
          cut:add(piece, 0, 0, { angle = angle })
        end
        local cos, sin = math.cos(angle), math.sin(angle)
        local function turned(along, down) return along * cos - down * sin, along * sin + down * cos end
        local figure = figures.random(rng, aligned, 16, rng:pick(SOLID_KINDS))
        local options = { response = rng:pick { "slide", "slide", "slide", "stop", "bounce", "glide" } }
        options.nudge = rng:pick { 0, 0, 4 }
        local startX, startY = turned(0, -32)
        local one, other = whole:add(figure, startX, startY, options), cut:add(figure, startX, startY, options)
        for _ = 1, 20 do
          local dx, dy = turned(figures.measure(rng, aligned, -16, 16), figures.measure(rng, aligned, -4, 24))
          whole:call(one, "move", dx, dy)
          cut:call(other, "move", dx, dy)
          expect.close("x", one.x, other.x, 1e-5)
          expect.close("y", one.y, other.y, 1e-5)
          local wantX, wantY = one.body:velocityAfter(dx, dy)
          local gotX, gotY = other.body:velocityAfter(dx, dy)
          expect.close("vx", wantX, gotX, 1e-5)
          expect.close("vy", wantY, gotY, 1e-5)
        end
      end)
    end)
  end
end)
