local core = require "thud.core"
local expect = require "expect"
local figures = require "figures"
local random = require "random"
local thud = require "thud"

-- The same rect twice: as games make it, and as a shape that takes no fast path.
local function twinRects(rng, aligned, size)
  local x, y = 0, 0
  if rng:chance(0.5) then
    x, y = figures.measure(rng, aligned, -8, 8), figures.measure(rng, aligned, -8, 8)
  end
  local w, h = figures.measure(rng, aligned, 1, size), figures.measure(rng, aligned, 1, size)
  return thud.rect(x, y, w, h), core.generalRect(x, y, w, h), ("rect(%.17g, %.17g, %.17g, %.17g)"):format(x, y, w, h)
end

-- Aligned places are sometimes off by about the tolerance, where the two paths would part first.
local function place(rng, aligned, reach)
  local slip = aligned and rng:chance(0.2) and rng:pick { -2e-6, -5e-7, 5e-7, 2e-6 } or 0
  return figures.measure(rng, aligned, -reach, reach) + slip
end

describe("the rect fast path gives the same bits as the general one", function()
  it("for two shapes", function()
    random.rounds(2500, function(rng, note)
      local aligned, bx, by = rng:chance(0.6), figures.origin(rng)
      local fastA, slowA, sourceA = twinRects(rng, aligned, 20)
      local fastB, slowB, sourceB = twinRects(rng, aligned, 20)
      local ax, ay = bx + place(rng, aligned, 20), by + place(rng, aligned, 20)
      local dx, dy = figures.move(rng, aligned, 40)
      note("a, ax, ay = %s, %.17g, %.17g\nb, bx, by = %s, %.17g, %.17g", sourceA, ax, ay, sourceB, bx, by)
      note("dx, dy = %.17g, %.17g", dx, dy)
      for _, name in ipairs { "overlaps", "touches", "collide", "distance" } do
        local call = thud[name]
        expect.identical(name, { call(fastA, ax, ay, fastB, bx, by) }, { call(slowA, ax, ay, slowB, bx, by) })
      end
      expect.identical(
        "sweep",
        thud.sweep(fastA, ax, ay, dx, dy, fastB, bx, by),
        thud.sweep(slowA, ax, ay, dx, dy, slowB, bx, by)
      )
    end)
  end)

  -- Two worlds, one of each kind of rect, with the same tile map and bodies. `twins` maps the first's to the second's.
  local function twinWorlds(rng, note, aligned, x, y)
    local fast, slow, twins, cells = thud.newWorld(), thud.newWorld(), {}, {}
    for i = 1, 36 do
      cells[i] = rng:pick { 0, 0, 0, 0, 0, 0, 0, 1, 1, 2 }
    end
    local function addMap(world, shape)
      local tiles = { { shape = shape }, { shape = shape, sides = { "top" } } }
      return world:addTilemap { x = x - 48, y = y - 48, tileSize = 16, columns = 6, cells = cells, tiles = tiles }
    end
    local text = "world:addTilemap{ x = %.17g, y = %.17g, tileSize = 16, columns = 6, cells = { %s }, tiles = %s }"
    note(text, x - 48, y - 48, table.concat(cells, ","), '{ true, { sides = { "top" } } }')
    twins[addMap(fast, nil)] = addMap(slow, core.generalRect(0, 0, 16, 16))
    local function add(options)
      local fastShape, slowShape, source = twinRects(rng, aligned, 16)
      local atX, atY = x + place(rng, aligned, 48), y + place(rng, aligned, 48)
      text = "body = world:add(%s, %.17g, %.17g, { sensor = %s, response = %q })"
      note(text, source, atX, atY, tostring(options.sensor), options.response or "slide")
      local body = fast:add(fastShape, atX, atY, options)
      twins[body] = slow:add(slowShape, atX, atY, options)
      return body
    end
    for _ = 1, 8 do
      add { sensor = rng:chance(0.2) }
    end
    local function compare(subject, twin, method, ...)
      expect.identical(method, { subject[method](subject, ...) }, { twin[method](twin, ...) }, twins)
    end
    return fast, slow, twins, add, compare
  end

  it("for queries", function()
    random.rounds(60, function(rng, note)
      local aligned, originX, originY = rng:chance(0.6), figures.origin(rng)
      local fast, slow, twins, _, compare = twinWorlds(rng, note, aligned, originX, originY)
      compare(fast, slow, "overlappingPairs")
      for _ = 1, 15 do
        local x, y = originX + place(rng, aligned, 60), originY + place(rng, aligned, 60)
        local dx, dy = figures.move(rng, aligned, 100)
        local fastShape, slowShape, source = twinRects(rng, aligned, 24)
        note("shape, x, y, dx, dy = %s, %.17g, %.17g, %.17g, %.17g", source, x, y, dx, dy)
        compare(fast, slow, "queryPoint", x, y)
        compare(fast, slow, "queryRect", x, y, 12, 20)
        compare(fast, slow, "queryCircle", x, y, 8)
        for _, method in ipairs { "raycast", "raycastAll", "lineOfSight" } do
          compare(fast, slow, method, x, y, x + dx, y + dy)
        end
        expect.identical("collide", { fast:collide(fastShape, x, y) }, { slow:collide(slowShape, x, y) }, twins)
        expect.identical("sweep", fast:sweep(fastShape, x, y, dx, dy), slow:sweep(slowShape, x, y, dx, dy), twins)
      end
    end)
  end)

  for _, method in ipairs { "move", "walk" } do
    it("for " .. method, function()
      random.rounds(150, function(rng, note)
        local aligned = rng:chance(0.6)
        local _, _, twins, add, compare = twinWorlds(rng, note, aligned, figures.origin(rng))
        local body =
          add { response = rng:pick { "slide", "slide", "slide", "stop", "bounce", "cross", "glide", "push" } }
        for _ = 1, 15 do
          local dx, dy = figures.move(rng, aligned, rng:pick { 4, 16, 40 })
          note("body:%s(%.17g, %.17g) -- from %.17g, %.17g", method, dx, dy, body:getPosition())
          compare(body, twins[body], method, dx, dy)
          compare(body, twins[body], "getHits")
          compare(body, twins[body], "getOverlaps")
          compare(body, twins[body], "velocityAfter", dx, dy)
          compare(body, twins[body], "getTouching", rng:pick { "left", "right", "top", "bottom" })
        end
      end)
    end)
  end
end)
