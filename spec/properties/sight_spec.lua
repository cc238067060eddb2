local Scene = require "scene"
local expect = require "expect"
local figures = require "figures"
local outlines = require "sight.outlines"
local random = require "random"
local thud = require "thud"

local FAR = 160
local SHARP_TILES = { "#", "#", "#", "#", "/", "`", "7", "a", "b", "c", "d", "_", "T", "-", "o" }
local SHARP_KINDS = { "rect", "segment", "convex", "concave", "chain" }
local SIDES = { { "top" }, { "left" }, { "right", "bottom" }, { "top", "left", "right" } }

local function randomRows(rng, ids, density)
  local rows = {}
  for row = 1, FAR / 16 + 1 do
    local cells = {}
    for col = 1, FAR / 16 + 1 do
      cells[col] = rng:chance(density) and rng:pick(ids) or "."
    end
    rows[row] = table.concat(cells)
  end
  return rows
end

-- Tiles and bodies of every kind, perhaps in a room. An aligned scene is full of seams and of edges in line.
local function clutter(rng, note)
  local scene = Scene.new(note, figures.origin(rng))
  scene.aligned, scene.round = rng:chance(0.6), rng:chance(0.4)
  scene.room = rng:chance(0.6) and rng:pick(Scene.rooms)
  if scene.room then scene:addRoom(scene.room, FAR) end
  local ids = rng:chance(0.3) and { "#" } or scene.round and { "#", "O", "/", "-" } or SHARP_TILES
  local add = rng:pick { scene.addTilemap, scene.addTilemap, scene.addTileBodies }
  add(scene, randomRows(rng, ids, rng:pick { 0.02, 0.1, 0.3 }))
  for _ = 1, rng:pick { 0, 4, 12 } do
    local figure =
      figures.random(rng, scene.aligned, rng:pick { 12, 24, 80 }, not scene.round and rng:pick(SHARP_KINDS))
    local options = { sides = rng:chance(0.15) and rng:pick(SIDES) or nil, sensor = rng:chance(0.1), fixed = true }
    scene:add(figure, figures.measure(rng, scene.aligned, 0, FAR), figures.measure(rng, scene.aligned, 0, FAR), options)
  end
  return scene
end

-- Anywhere, in line with edges, a hair off such a line, or on a surface. Also returns whether rays are a fair measure
-- from there: one may cut a corner by 1e-6, which is a wide angle from 1e-5 away.
local function placeEye(rng, scene)
  local aligned = rng:chance(0.6)
  local hairs = rng:pick { { 0 }, { 0 }, { 0, 1e-9, -4e-7 }, { 0, 1e-5, blurs = true } }
  local function place() return figures.measure(rng, aligned, 16, FAR) + rng:pick(hairs) end
  local x, y = scene.x + place(), scene.y + place()
  local hit = rng:chance(0.25) and scene.world:raycast(x, y, x + rng:number(-99, 99), y + rng:number(-99, 99))
  return hit and hit.x or x, hit and hit.y or y, not hairs.blurs
end

local function look(rng, scene)
  local view = { radius = rng:pick { 20, 70, 150, 400, 1e4 } }
  view.x, view.y, view.suitsRays = placeEye(rng, scene)
  if rng:chance(0.6) then
    scene.note("world:visibility(%.17g, %.17g, %g)", view.x, view.y, view.radius)
    view.points, view.count = scene.world:visibility(view.x, view.y, view.radius)
    return view
  end
  view.angle = figures.angle(rng, rng:chance(0.5))
  view.arc = rng:pick { math.pi / 2, math.pi, 2 * math.pi, rng:number(0.01, 6.28), rng:number(0.01, 1) }
  scene.note("world:visibilityCone(%.17g, %.17g, %g, %.17g, %.17g)", view.x, view.y, view.radius, view.angle, view.arc)
  view.points, view.count = scene.world:visibilityCone(view.x, view.y, view.radius, view.angle, view.arc)
  return view
end

local function expectWellFormed(view)
  local points, turned = view.points, 0
  expect.that(#points == 2 * view.count and (view.count == 0 or view.count >= 3), "%d points", view.count)
  if view.arc and view.count > 0 then
    expect.identical("the first point", { view.x, view.y }, { points[1], points[2] })
  end
  for i = 1, #points, 2 do
    local j = (i + 1) % #points + 1
    local ax, ay, bx, by = points[i] - view.x, points[i + 1] - view.y, points[j] - view.x, points[j + 1] - view.y
    local a, b, cross = math.sqrt(ax * ax + ay * ay), math.sqrt(bx * bx + by * by), ax * by - ay * bx
    expect.that(a <= view.radius + 1e-6, "point %d is past the rim", (i + 1) / 2)
    expect.that(ax ~= bx or ay ~= by, "point %d is repeated", (i + 1) / 2)
    expect.that(cross >= -1e-5 * (a + b), "the outline turns back after point %d", (i + 1) / 2)
    if math.min(a, b) > 1e-2 then
      turned = turned + math.acos(math.max(-1, math.min(1, (ax * bx + ay * by) / a / b)))
    end
  end
  expect.that(turned <= 2 * math.pi + 1e-2, "the outline goes round by %g", turned)
end

local function expectAgreesWithRays(rng, scene, view)
  local curves = 0.005 * view.radius
  for _ = 1, 40 do
    local angle, distance = rng:number(0, 2 * math.pi), rng:next() ^ 2 * math.min(view.radius * 1.05, 2 * FAR)
    local x, y = view.x + distance * math.cos(angle), view.y + distance * math.sin(angle)
    local inside, margin = outlines.locate(view.points, x, y)
    local isInView = distance < view.radius and (not view.arc or math.cos(angle - view.angle) > math.cos(view.arc / 2))
    local seen = isInView and not scene.world:raycast(view.x, view.y, x, y)
    local tolerance = (scene.round or distance > view.radius - curves) and curves or 1e-4
    if inside ~= seen and margin > tolerance and distance > 1e-2 then
      error(("%.17g, %.17g is %s, by %g"):format(x, y, seen and "seen but outside" or "hidden but inside", margin))
    end
  end
end

-- A leak through a seam has no width, so random points miss it. It shows as a point that no ray beside it reaches.
local function expectNoLeak(scene, view)
  local points = view.points
  for i = 1, #points, 2 do
    local dx, dy = points[i] - view.x, points[i + 1] - view.y
    local distance, reached = math.sqrt(dx * dx + dy * dy), false
    -- Halfway to each neighbour and a little nearer, the outline is lit unless this point is the tip of a needle.
    for _, j in ipairs { (i - 3) % #points + 1, (i + 1) % #points + 1 } do
      local ex, ey = points[j] - view.x, points[j + 1] - view.y
      reached = reached or math.abs(dx * ey - dy * ex) > 1e-8 * math.sqrt(ex * ex + ey * ey)
    end
    expect.that(reached or distance < 1e-2, "point %d is the tip of a needle", (i + 1) / 2)
    local x, y = points[i] - scene.x, points[i + 1] - scene.y
    expect.that(not view.isShutIn or math.min(x - 16, y - 16, FAR - x, FAR - y) > -1e-5, "light at %g, %g", x, y)
  end
end

describe("an outline", function()
  it("holds what rays reach, and leaks at no seam", function()
    random.rounds(80, function(rng, note)
      local scene = clutter(rng, note)
      for _ = 1, 8 do
        local view = look(rng, scene)
        local x, y = view.x - scene.x, view.y - scene.y
        view.isShutIn = scene.room and math.min(x - 16, y - 16, FAR - x, FAR - y) > 2e-6
        expectWellFormed(view)
        if view.suitsRays then expectAgreesWithRays(rng, scene, view) end
        expectNoLeak(scene, view)
      end
    end)
  end)

  it("stays inside a turned ring of bricks, from anywhere in line with a seam", function()
    random.rounds(40, function(rng, note)
      local scene, angle, size = Scene.new(note, figures.origin(rng)), rng:number(0, 7), rng:number(3, 20)
      local cos, sin = math.cos(angle), math.sin(angle)
      local function at(col, row) return (col * cos - row * sin) * size, (col * sin + row * cos) * size end
      for col = -1, 5 do
        for row = -1, 5 do
          local x, y = at(col, row)
          -- With no bricks in its corners, the ring is closed there by a single point.
          if (col % 6 == 5) ~= (row % 6 == 5) then
            scene:add(figures.rect(0, 0, size, size), x, y, { angle = angle })
          end
        end
      end
      for _ = 1, 10 do
        local x, y = at(rng:integer(1, 4), rng:pick { rng:integer(1, 4), rng:number(0.001, 4.999), 1e-5 })
        note("world:visibility(%.17g, %.17g, 1000)", scene.x + x, scene.y + y)
        local points, count = scene.world:visibility(scene.x + x, scene.y + y, 1000)
        expect.close("the area", 25 * size * size, outlines.area(points), 1e-3)
        for i = 1, 2 * count, 2 do
          local dx, dy = points[i] - scene.x, points[i + 1] - scene.y
          local col, row = (dx * cos + dy * sin) / size, (dy * cos - dx * sin) / size
          expect.that(math.min(col, row, 5 - col, 5 - row) > -1e-5, "light at cell %g, %g", col, row)
        end
      end
    end)
  end)

  it("has the same bits however the bodies are filed", function()
    random.rounds(10, function(rng)
      local direct, shuffled, moves = thud.newWorld(), thud.newWorld(), {}
      for i = 1, 150 do
        local shape, x, y = figures.random(rng, true, 16).shape, 8 * rng:integer(-40, 40), 8 * rng:integer(-40, 40)
        direct:add(shape, x, y)
        table.insert(moves, rng:integer(1, i), { shuffled:add(shape, rng:number(-1e4, 1e4), 0), x, y })
      end
      for _, move in ipairs(moves) do
        move[1]:setPosition(move[2], move[3])
      end
      for _ = 1, 10 do
        local x, y = 4 * rng:integer(-60, 60), 4 * rng:integer(-60, 60)
        expect.identical("the outline", direct:visibility(x, y, 300), (shuffled:visibility(x, y, 300)))
      end
    end)
  end)
end)

describe("nearest", function()
  -- The nearest of the entries, and of those that are as near but for rounding.
  local function measure(entries, x, y, layer, ignored)
    local speck, least, distances = thud.circle(1e-12), math.huge, {}
    for _, entry in ipairs(entries) do
      if entry.body ~= ignored and (not layer or entry.layer == layer) then
        local distance = math.max(0, (thud.distance(speck, x, y, entry.shape, entry.x, entry.y)))
        distances[entry.body], least = math.min(distances[entry.body] or math.huge, distance), math.min(least, distance)
      end
    end
    return least, distances
  end

  it("agrees with measuring every body and tile", function()
    random.rounds(25, function(rng, note)
      local scene, aligned, entries = Scene.new(note, figures.origin(rng)), rng:chance(0.5), {}
      local spread = rng:pick { 100, 1000, 1e5 }
      local function place(times) return figures.measure(rng, aligned, -spread * times, spread * times) end
      for i = 1, rng:pick { 3, 40, 300 } do
        local figure, layer = figures.random(rng, aligned, rng:pick { 12, 12, 12, 60 }), rng:pick { "a", "a", "a", "b" }
        local body =
          scene:add(figure, place(1), place(1), { layer = i == 2 and "rare" or layer, sensor = i % 9 == 0 }).body
        if rng:chance(0.3) then body:setPosition(scene.x + place(1), scene.y + place(1)) end
        entries[i] = { body = body, shape = figure.shape, layer = body:getLayer() }
        entries[i].x, entries[i].y = body:getPosition()
      end
      local rows = rng:chance(0.5) and randomRows(rng, { "#", "/", "O", "T", "-", "o" }, rng:pick { 0.01, 0.2 })
      local map = rows and scene:addTilemap(rows)
      for row, line in ipairs(rows or {}) do
        for col, id in line:gmatch("()([^.])") do
          local x, y = map:getCellBounds(col, row)
          entries[#entries + 1] = { body = map, shape = Scene.tiles[id].figure.shape, layer = "default", x = x, y = y }
        end
      end
      for _ = 1, 30 do
        local times = rng:pick { 1, 1, 1, 20, 100 / spread }
        local x, y, range =
          scene.x + place(times), scene.y + place(times), rng:chance(0.5) and rng:number(0, spread) or nil
        local layer, ignored = rng:pick { false, false, "a", "b", "rare", "default" }, rng:pick(entries).body
        note("world:nearest(%.17g, %.17g, %s, %s)", x, y, tostring(range), tostring(layer))
        local least, distances = measure(entries, x, y, layer, ignored)
        local body, distance, px, py = scene.world:nearest(x, y, range, { layer or nil, ignore = ignored })
        expect.that(
          (body ~= nil) == (least < (range or math.huge)),
          "it found %s, with one at %g",
          tostring(body),
          least
        )
        if body then
          expect.close("the distance", least, distance)
          expect.close("the distance of that body", least, distances[body])
          expect.close("the way to the point", least, math.sqrt((px - x) ^ 2 + (py - y) ^ 2))
          expect.close("the point's gap", 0, select(2, measure(entries, px, py, layer, ignored))[body])
        end
      end
    end)
  end)
end)

describe("a field of view", function()
  local SIZE = FAR / 16 + 1

  local function cellsSeen(grid, col, row, radius)
    local cells, count = grid:fieldOfView(col, row, radius)
    local seen, last = {}, 0
    expect.that(#cells == 2 * count, "%d numbers for %d cells", #cells, count)
    for i = 1, #cells, 2 do
      local key = cells[i + 1] * 100 + cells[i]
      expect.that(key > last, "the cells are not by row")
      expect.that((cells[i] - col) ^ 2 + (cells[i + 1] - row) ^ 2 <= radius ^ 2, "a cell is out of range")
      seen[key], last = true, key
    end
    return seen
  end

  local function gridOver(rng, scene)
    local agent = rng:pick { false, false, 2, 7 }
    local options = { x = scene.x, y = scene.y, cellSize = 16, columns = SIZE, rows = SIZE, mask = { except = "none" } }
    options.agent = agent and thud.circle(agent) or nil
    scene.note("-- a grid of %d by %d cells from the scene's corner, for a circle of %s", SIZE, SIZE, tostring(agent))
    local grid, cells = scene.world:newGrid(options), {}
    for row = 1, SIZE do
      for col = 1, SIZE do
        local x, y = grid:getCellCenter(col, row)
        cells[#cells + 1] = { col = col, row = row, key = row * 100 + col, x = x, y = y, open = grid:isOpen(col, row) }
      end
    end
    return grid, cells
  end

  it("is mutual between open cells, and agrees with rays between their centres", function()
    random.rounds(30, function(rng, note)
      local scene, radius = clutter(rng, note), rng:pick { 2.5, 5, 100, 100 }
      local grid, cells = gridOver(rng, scene)
      for i, a in ipairs(cells) do
        a.sees = a.open and cellsSeen(grid, a.col, a.row, radius)
        for j = 1, a.open and i or 0 do
          local b = cells[j]
          if b.open then
            local clear = a == b
              or (a.col - b.col) ^ 2 + (a.row - b.row) ^ 2 <= radius ^ 2
                and not (scene.world:raycast(a.x, a.y, b.x, b.y) or scene.world:raycast(b.x, b.y, a.x, a.y))
            local agrees = clear == (a.sees[b.key] or false) and clear == (b.sees[a.key] or false)
            expect.that(agrees, "%d, %d and %d, %d, with clear %s", a.col, a.row, b.col, b.row, tostring(clear))
          end
        end
      end
    end)
  end)

  it("shows each closed cell that a ray ends on, and none that is out of the light", function()
    random.rounds(30, function(rng, note)
      local scene = Scene.new(note, figures.origin(rng))
      scene:addTilemap(randomRows(rng, { "#" }, rng:pick { 0.1, 0.3, 0.5 }))
      local grid, cells = gridOver(rng, scene)
      local eye = rng:pick(cells)
      note("grid:fieldOfView(%d, %d, 100)", eye.col, eye.row)
      local seen, light = cellsSeen(grid, eye.col, eye.row, 100), scene.world:visibility(eye.x, eye.y, 1000)
      for step = 1, eye.open and 300 or 0 do
        local hit = scene.world:raycast(eye.x, eye.y, eye.x + 999 * math.cos(step), eye.y + 999 * math.sin(step))
        expect.that(not hit or seen[hit.row * 100 + hit.col], "a lit wall is missing")
      end
      for _, cell in ipairs(cells) do
        if seen[cell.key] and not cell.open and cell ~= eye then
          local least = math.huge
          for _, corner in ipairs { { -8, -8 }, { 8, -8 }, { 8, 8 }, { -8, 8 } } do
            least = math.min(least, select(2, outlines.locate(light, cell.x + corner[1], cell.y + corner[2])))
          end
          for i = 1, #light, 2 do
            least = math.min(least, math.max(math.abs(light[i] - cell.x), math.abs(light[i + 1] - cell.y)) - 8)
          end
          expect.that(least < 1e-5, "%d, %d is seen in the dark", cell.col, cell.row)
        end
      end
    end)
  end)
end)
