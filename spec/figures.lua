-- Shapes for the property specs. Each is a figure for the oracle that also holds the same `shape` for thud, and the
-- Lua `source` that makes that shape.
local oracle = require "oracle"
local thud = require "thud"

local unpack = table.unpack or unpack
local figures = {}

local function listed(numbers)
  local texts = {}
  for i, number in ipairs(numbers) do
    texts[i] = ("%.17g"):format(number)
  end
  return table.concat(texts, ", ")
end

local function piece(coordinates, radius)
  local result = { radius = radius or 0 }
  for i = 1, #coordinates, 2 do
    result[#result + 1] = { coordinates[i], coordinates[i + 1] }
  end
  return result
end

local function boxPiece(x, y, w, h) return piece { x, y, x + w, y, x + w, y + h, x, y + h } end

local function simple(kind, arguments, only)
  return { only, shape = thud[kind](unpack(arguments)), source = ("thud.%s(%s)"):format(kind, listed(arguments)) }
end

function figures.rect(x, y, w, h) return simple("rect", { x, y, w, h }, boxPiece(x, y, w, h)) end

function figures.circle(x, y, r) return simple("circle", { x, y, r }, piece({ x, y }, r)) end

function figures.capsule(x1, y1, x2, y2, r)
  return simple("capsule", { x1, y1, x2, y2, r }, piece({ x1, y1, x2, y2 }, r))
end

function figures.segment(...)
  local figure = simple("segment", { ... }, piece { ... })
  figure.thin = true
  return figure
end

--- A concave polygon needs `pieces`: convex ones that cover it.
function figures.polygon(points, pieces)
  local figure = pieces or { piece(points) }
  figure.shape, figure.source = thud.polygon(points), ("thud.polygon{ %s }"):format(listed(points))
  return figure
end

function figures.chain(points, closed)
  local figure = { shape = thud.chain(points, closed), thin = true }
  figure.source = ("thud.chain({ %s }, %s)"):format(listed(points), tostring(closed))
  for i = 1, closed and #points or #points - 2, 2 do
    local j = (i + 1) % #points + 1
    figure[#figure + 1] = piece { points[i], points[i + 1], points[j], points[j + 1] }
  end
  return figure
end

function figures.compound(members)
  local figure, shapes, sources = {}, {}, {}
  for i, member in ipairs(members) do
    shapes[i], sources[i], figure.thin = member.shape, member.source, figure.thin or member.thin
    for _, each in ipairs(member) do
      figure[#figure + 1] = each
    end
  end
  figure.shape, figure.source = thud.compound(shapes), ("thud.compound{ %s }"):format(table.concat(sources, ", "))
  return figure
end

function figures.rotated(figure, angle)
  local cos, sin = math.cos(angle), math.sin(angle)
  local result = oracle.mapped(figure, function(x, y) return x * cos - y * sin, x * sin + y * cos end)
  result.shape, result.thin = figure.shape:rotated(angle), figure.thin
  result.source = ("%s:rotated(%.17g)"):format(figure.source, angle)
  return result
end

--- A number in that range: if `aligned`, a multiple of 4, so that shapes often lie exactly flush or corner to corner.
function figures.measure(rng, aligned, low, high)
  if aligned then return 4 * rng:integer(math.ceil(low / 4), math.floor(high / 4)) end
  return rng:number(low, high)
end

--- A move of up to `reach` each way, often along an axis or a diagonal.
function figures.move(rng, aligned, reach)
  local dx, dy = figures.measure(rng, aligned, -reach, reach), figures.measure(rng, aligned, -reach, reach)
  return unpack(rng:pick { { dx, dy }, { dx, dy }, { dx, dy }, { dx, 0 }, { 0, dy }, { dx, dx }, { dx, -dx } })
end

--- Where a round takes place: at the origin, or millions of units from it.
function figures.origin(rng)
  if rng:chance(0.6) then return 0, 0 end
  return 16 * rng:integer(-500000, 500000), 16 * rng:integer(-500000, 500000)
end

local function ring(rng, count, radius)
  local points, phase = {}, rng:number(0, 7)
  for i = 1, count do
    local angle, reach = phase + (i + rng:number(-0.2, 0.2)) * 2 * math.pi / count, radius()
    points[2 * i - 1], points[2 * i] = reach * math.cos(angle), reach * math.sin(angle)
  end
  return points
end

local function line(rng, aligned, size)
  local x, y = figures.measure(rng, aligned, -size / 2, 0), figures.measure(rng, aligned, -size / 2, 0)
  local dx, dy = 0, 0
  while math.abs(dx) + math.abs(dy) < 1 do
    dx, dy = figures.move(rng, aligned, size)
  end
  return x, y, x + dx, y + dy
end

local makers = {}

function makers.rect(rng, aligned, size)
  local function measure(low, high) return figures.measure(rng, aligned, low, high) end
  return figures.rect(measure(-size / 2, 0), measure(-size / 2, 0), measure(1, size), measure(1, size))
end

function makers.circle(rng, aligned, size)
  local function measure(low, high) return figures.measure(rng, aligned, low, high) end
  return figures.circle(measure(-4, 4), measure(-4, 4), measure(0.5, size / 2))
end

function makers.capsule(rng, aligned, size)
  local x1, y1, x2, y2 = line(rng, aligned, size * 0.7)
  return figures.capsule(x1, y1, x2, y2, figures.measure(rng, aligned, 0.5, math.max(4, size / 4)))
end

function makers.segment(rng, aligned, size) return figures.segment(line(rng, aligned, size)) end

function makers.convex(rng, aligned, size)
  if not aligned then
    local radius = rng:number(2, size / 2)
    return figures.polygon(ring(rng, rng:integer(3, 8), function() return radius end))
  end
  local w, h = figures.measure(rng, true, 4, size / 2), figures.measure(rng, true, 4, size / 2)
  return figures.polygon(rng:pick {
    { 0, 0, w, h, 0, h },
    { w, 0, 0, h, w, h },
    { 0, -h, w, 0, 0, h, -w, 0 },
    { -w, 0, w, 0, 0, h },
  })
end

function makers.concave(rng, aligned, size)
  if aligned or rng:chance(0.3) then
    local w, h = figures.measure(rng, aligned, 9, size), figures.measure(rng, aligned, 8, size)
    local cup = { 0, 0, 4, 0, 4, h - 4, w - 4, h - 4, w - 4, 0, w, 0, w, h, 0, h }
    return figures.polygon(cup, { boxPiece(0, 0, 4, h), boxPiece(w - 4, 0, 4, h), boxPiece(0, h - 4, w, 4) })
  end
  local star, fan = ring(rng, rng:integer(5, 8), function() return rng:number(size / 8, size / 2) end), {}
  for i = 1, #star, 2 do
    local j = (i + 1) % #star + 1
    fan[#fan + 1] = piece { 0, 0, star[i], star[i + 1], star[j], star[j + 1] }
  end
  return figures.polygon(star, fan)
end

function makers.chain(rng, aligned, size)
  local points = ring(rng, rng:integer(3, 5), function() return rng:number(size / 4, size / 2) end)
  if aligned then
    local w, h = figures.measure(rng, true, 4, size / 2), figures.measure(rng, true, 4, size / 2)
    points = rng:pick { { -w, 0, 0, h, w, 0 }, { -w, 0, -w, h, 0, h, w, h, w, 0 } }
  end
  return figures.chain(points, rng:chance(0.3))
end

function makers.compound(rng, aligned, size)
  local members = {}
  for i = 1, rng:integer(2, 3) do
    members[i] = makers[rng:pick { "rect", "rect", "circle", "capsule", "convex" }](rng, aligned, size)
  end
  return figures.compound(members)
end

figures.kinds = { "rect", "circle", "capsule", "segment", "convex", "concave", "chain", "compound" }

--- An angle for a round: for an aligned one, a multiple of a quarter turn.
function figures.angle(rng, aligned) return aligned and rng:integer(-2, 4) * math.pi / 2 or rng:number(-7, 7) end

--- A figure about `size` across (12 or more), of that kind or of any, and sometimes turned.
function figures.random(rng, aligned, size, kind)
  local figure = makers[kind or rng:pick(figures.kinds)](rng, aligned, size)
  return rng:chance(0.3) and figures.rotated(figure, figures.angle(rng, aligned)) or figure
end

--- A box, circle or capsule at most `size` across, with its top-left corner at 0, 0.
function figures.character(rng, aligned, size, kind)
  local w, h = figures.measure(rng, aligned, 3, size), figures.measure(rng, aligned, 3, size)
  if kind == "box" then return figures.rect(0, 0, w, h) end
  local r = math.min(w, h) / 2
  if kind == "circle" then return figures.circle(r, r, r) end
  r = math.min(r, size / 4)
  return figures.capsule(r, r, r, size - r, r)
end

return figures
