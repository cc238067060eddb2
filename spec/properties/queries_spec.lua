local Scene = require "scene"
local expect = require "expect"
local figures = require "figures"
local random = require "random"
local thud = require "thud"

local LAYERS = { "a", "b", "c" }

-- Bodies of very different sizes, some of them then moved, turned, reshaped, put on another layer or removed.
local function crowd(rng, note)
  local scene, aligned, entries = Scene.new(note, figures.origin(rng)), rng:chance(0.5), {}
  local function place() return figures.measure(rng, aligned, -150, 150), figures.measure(rng, aligned, -150, 150) end
  local function figure() return figures.random(rng, aligned, rng:pick { 12, 12, 24, 24, 60, 300, 5000 }) end
  for i = 1, 30 do
    local x, y = place()
    entries[i] = scene:add(figure(), x, y, { layer = rng:pick(LAYERS), fixed = rng:chance(0.3), mask = "nothing" })
  end
  for _ = 1, 25 do
    local index, change = rng:integer(1, #entries), rng:integer(1, 7)
    local body, name, x, y = entries[index].body, entries[index].name, place()
    if change == 1 then
      note("%s:setPosition(%.17g, %.17g)", name, scene.x + x, scene.y + y)
      body:setPosition(scene.x + x, scene.y + y)
    elseif change == 2 then
      scene:call(entries[index], "move", x / 4, y / 4)
    elseif change == 3 then
      local angle = figures.angle(rng, aligned)
      note("%s:setAngle(%.17g)", name, angle)
      body:setAngle(angle)
    elseif change == 4 then
      local new = figure()
      note("%s:setShape(%s)", name, new.source)
      body:setShape(new.shape)
    elseif change == 5 then
      local options = { layer = rng:pick(LAYERS), fixed = rng:chance(0.5) }
      note("%s:configure{ layer = %q, fixed = %s }", name, options.layer, tostring(options.fixed))
      body:configure(options)
    elseif change == 6 then
      note("%s:remove()", name)
      table.remove(entries, index).body:remove()
    else
      entries[#entries + 1] = scene:add(figure(), x, y, { layer = rng:pick(LAYERS), mask = "nothing" })
    end
  end
  for _, entry in ipairs(entries) do
    entry.shape, entry.atX, entry.atY = entry.body:getShape():rotated(entry.body:getAngle()), entry.body:getPosition()
  end
  return scene, entries, aligned
end

-- A mask, the entries that it holds, and its source.
local function randomMask(rng, entries)
  local one, other, ignored = rng:pick(LAYERS), rng:pick(LAYERS), rng:pick(entries)
  local choice = rng:pick {
    { nil, "nil", function() return true end },
    { one, ("%q"):format(one), function(layer) return layer == one end },
    { { one, other }, ("{ %q, %q }"):format(one, other), function(layer) return layer == one or layer == other end },
    { { except = one }, ("{ except = %q }"):format(one), function(layer) return layer ~= one end },
    {
      { ignore = ignored.body },
      "{ ignore = " .. ignored.name .. " }",
      function(_, entry) return entry ~= ignored end,
    },
  }
  local held = {}
  for _, entry in ipairs(entries) do
    if choice[3](entry.body:getLayer(), entry) then held[#held + 1] = entry end
  end
  return choice[1], held, choice[2]
end

local function bodiesWhere(entries, test)
  local bodies = {}
  for _, entry in ipairs(entries) do
    if test(entry) then bodies[#bodies + 1] = entry.body end
  end
  return bodies
end

local function overlapping(entries, shape, x, y)
  return bodiesWhere(entries, function(entry) return thud.overlaps(shape, x, y, entry.shape, entry.atX, entry.atY) end)
end

-- Runs `ask(world, entries, mask, x, y, aligned)` at several places in a crowd, with the entries that the mask holds.
local function inCrowds(note, rng, ask)
  local scene, entries, aligned = crowd(rng, note)
  for _ = 1, 12 do
    local mask, held, source = randomMask(rng, entries)
    local x, y = scene.x + figures.measure(rng, aligned, -170, 170), scene.y + figures.measure(rng, aligned, -170, 170)
    note("mask, x, y = %s, %.17g, %.17g", source, x, y)
    ask(scene.world, held, mask, x, y, aligned)
  end
end

describe("testing every body agrees with", function()
  it("getBodies, queryPoint, queryRect, queryCircle, queryShape and collide", function()
    random.rounds(30, function(rng, note)
      inCrowds(note, rng, function(world, held, mask, x, y, aligned)
        local w, h = figures.measure(rng, aligned, 1, 90), figures.measure(rng, aligned, 1, 90)
        local probe = figures.random(rng, aligned, 60)
        note("w, h, probe = %.17g, %.17g, %s", w, h, probe.source)
        expect.identical("getBodies", bodiesWhere(held, function() return true end), (world:getBodies(mask)))
        local holding = bodiesWhere(held, function(entry) return entry.shape:contains(x - entry.atX, y - entry.atY) end)
        expect.identical("queryPoint", holding, (world:queryPoint(x, y, mask)))
        expect.identical("queryRect", overlapping(held, thud.rect(w, h), x, y), (world:queryRect(x, y, w, h, mask)))
        expect.identical("queryCircle", overlapping(held, thud.circle(w), x, y), (world:queryCircle(x, y, w, mask)))
        local touched, hit = overlapping(held, probe.shape, x, y), {}
        expect.identical("queryShape", touched, (world:queryShape(probe.shape, x, y, mask)))
        for i, each in ipairs((world:collide(probe.shape, x, y, mask))) do
          expect.wellFormed(each)
          hit[i] = each.other
        end
        expect.identical("collide", touched, hit)
      end)
    end)
  end)

  it("sweep", function()
    random.rounds(30, function(rng, note)
      inCrowds(note, rng, function(world, held, mask, x, y, aligned)
        local probe = figures.random(rng, aligned, 16, rng:pick { "rect", "circle", "capsule", "convex", "compound" })
        local dx, dy = figures.move(rng, aligned, rng:pick { 30, 300, 1e5 })
        if #overlapping(held, probe.shape, x, y) > 0 then return end
        note("world:sweep(%s, x, y, %.17g, %.17g, mask)", probe.source, dx, dy)
        local first
        for _, entry in ipairs(held) do
          local hit = thud.sweep(probe.shape, x, y, dx, dy, entry.shape, entry.atX, entry.atY)
          if hit and (not first or hit.t < first.t) then first = hit end
        end
        local hit = world:sweep(probe.shape, x, y, dx, dy, mask)
        expect.that((hit ~= nil) == (first ~= nil), hit and "a hit where no body is met" or "a body is missed")
        if not hit then return end
        expect.close("x", first.x, hit.x, 2e-6)
        expect.close("y", first.y, hit.y, 2e-6)
      end)
    end)
  end)

  it("raycast, raycastAll and lineOfSight", function()
    -- A ray in general position meets what a speck swept along it meets.
    local speck = thud.circle(1.1e-6)
    random.rounds(30, function(rng, note)
      inCrowds(note, rng, function(world, held, mask, x, y)
        local reach = rng:pick { 30, 300, 1e5 }
        x, y = x + rng:next(), y + rng:next()
        local dx, dy = rng:number(-reach, reach), rng:number(-reach, reach)
        note("world:raycastAll(%.17g, %.17g, %.17g, %.17g, mask)", x, y, x + dx, y + dy)
        local times, count, first, seen = {}, 0, nil, true
        for _, entry in ipairs(held) do
          local holdsStart = entry.shape:contains(x - entry.atX, y - entry.atY)
          local hit = holdsStart and { t = 0 } or thud.sweep(speck, x, y, dx, dy, entry.shape, entry.atX, entry.atY)
          if hit then
            times[entry.body], count = hit.t, count + 1
            if not holdsStart then
              first = math.min(first or 1, hit.t)
              seen = seen and entry.shape:contains(x + dx - entry.atX, y + dy - entry.atY)
            end
          end
        end
        local hits, n = world:raycastAll(x, y, x + dx, y + dy, mask)
        expect.close("the number of hits", count, n)
        for i, hit in ipairs(hits) do
          expect.wellFormed(hit)
          expect.close("t", times[hit.other] or -1, hit.t, 1e-5)
          expect.close("x", x + dx * hit.t, hit.x)
          expect.that(i == 1 or hits[i - 1].t <= hit.t + 1e-6 / reach, "hit %d is out of order", i)
        end
        local nearest = world:raycast(x, y, x + dx, y + dy, mask)
        expect.close("the nearest t", first or -1, nearest and nearest.t or -1, 1e-5)
        expect.that(world:lineOfSight(x, y, x + dx, y + dy, mask) == seen, "lineOfSight should be %s", tostring(seen))
      end)
    end)
  end)

  it("overlappingPairs", function()
    random.rounds(40, function(rng, note)
      local scene, entries = crowd(rng, note)
      local maskA, heldA, sourceA = randomMask(rng, entries)
      local maskB, heldB, sourceB = randomMask(rng, entries)
      note("world:overlappingPairs(%s, %s)", sourceA, sourceB)
      local wanted, count = {}, 0
      for _, a in ipairs(heldA) do
        wanted[a.body] = {}
        for _, b in ipairs(overlapping(heldB, a.shape, a.atX, a.atY)) do
          if b ~= a.body then
            if not (wanted[b] and wanted[b][a.body]) then count = count + 1 end
            wanted[a.body][b] = true
          end
        end
      end
      local list, n = scene.world:overlappingPairs(maskA, maskB)
      expect.close("the number of pairs", count, n)
      expect.close("the length of the list", 2 * n, #list)
      for i = 1, n do
        local a, b = list[2 * i - 1], list[2 * i]
        expect.that(wanted[a] and wanted[a][b], "pair %d is wrong, or listed twice", i)
        wanted[a][b] = nil
        if wanted[b] then wanted[b][a] = nil end
      end
    end)
  end)
end)
