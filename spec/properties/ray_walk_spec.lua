-- A ray over a lone map of whole tiles takes a fast path, with or without bodies on it.
-- Tiles of the same size given as shapes do not.
local core = require "thud.core"
local expect = require "expect"
local random = require "random"
local thud = require "thud"

local function randomRows(rng)
  local rows, columns, density = {}, rng:integer(1, 30), rng:pick { 0.03, 0.2, 0.6 }
  for row = 1, rng:integer(1, 30) do
    local cells = {}
    for col = 1, columns do
      cells[col] = rng:chance(density) and rng:pick { "#", "#", "#", "#", "=", "o", "-" } or rng:pick { ".", " " }
    end
    rows[row] = table.concat(cells)
  end
  return rows
end

local function build(layout, shape)
  local world = thud.newWorld()
  local options = {
    layer = "wall",
    tiles = {
      ["#"] = { shape = shape },
      ["="] = { shape = shape, layer = "glass", data = "pane" },
      ["o"] = { shape = shape, sensor = true },
      ["-"] = { shape = shape, sides = { "top" } },
      [" "] = false,
    },
  }
  for name, value in pairs(layout) do
    options[name] = value
  end
  return world, world:addTilemap(options)
end

describe("a ray that steps from cell to cell", function()
  it("gives the same bits as the general one", function()
    local hits = 0
    random.rounds(60, function(rng, note)
      local width, height = rng:pick { 16, 16, 0.1, 7.3 }, rng:pick { 16, 16, 1, 100 }
      local x, y = rng:pick { 0, -33.3, 5e7 }, rng:pick { 0, 12, -9e6 }
      local rows = randomRows(rng)
      local layout = { x = x, y = y, tileWidth = width, tileHeight = height, rows = rows, outside = rng:chance(0.3) }
      note("-- tiles of %g by %g at %g, %g:\n%s", width, height, x, y, table.concat(rows, "\n"))
      local fast, fastMap = build(layout)
      local general, generalMap = build(layout, core.generalRect(0, 0, width, height))
      local function place(origin, size, count)
        local cell = rng:chance(0.3) and rng:integer(-2, 2 * count + 2) / 2 or rng:number(-1, count + 1)
        return origin + cell * size + rng:pick { 0, 0, 0, 5e-7, -2e-6 }
      end
      local out, twins = {}, { [fastMap] = generalMap }
      for _ = 1, rng:pick { 0, 0, 1, 40 } do
        local shape = rng:pick { thud.rect(width, height), thud.circle(width / 2), thud.segment(0, 0, width, 0) }
        local left, top = place(x, width, #rows[1]), place(y, height, #rows)
        twins[fast:add(shape, left, top, { layer = "wall" })] = general:add(shape, left, top, { layer = "wall" })
      end
      for _ = 1, 150 do
        local x1, y1 = place(x, width, #rows[1]), place(y, height, #rows)
        local x2, y2 = place(x, width, #rows[1]), place(y, height, #rows)
        x2, y2 = rng:chance(0.1) and x1 or x2, rng:chance(0.1) and y1 or y2
        local mask = rng:pick { false, "wall", "glass" } or nil
        local call = ("raycast(%.17g, %.17g, %.17g, %.17g, %s)"):format(x1, y1, x2, y2, tostring(mask))
        local hit = fast:raycast(x1, y1, x2, y2, mask, out)
        expect.identical(call, { hit }, { general:raycast(x1, y1, x2, y2, mask) }, twins)
        -- Unlike a ray, sight also passes a body that holds its end.
        local seen = not hit or (hit.other ~= fastMap and general:lineOfSight(x1, y1, x2, y2, mask))
        expect.that(fast:lineOfSight(x1, y1, x2, y2, mask) == seen, "lineOfSight disagrees with %s", call)
        hits = hits + (hit and 1 or 0)
      end
    end)
    assert.is_true(hits > 0)
  end)
end)
