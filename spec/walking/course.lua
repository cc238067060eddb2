-- Seeded side-view courses, and a runner who plays the guide's loop on them. A course is laid out upright, and may be
-- built turned by any angle: all that goes in and comes out here is in the upright frame.
local thud = require "thud"

local course = {}

local GRAVITY, WIDTH, DEPTH, TILE = 900, 320, 160, 16
course.GRAVITY, course.WIDTH, course.STEP = GRAVITY, WIDTH, 4
course.RATES = { 20, 24, 30, 40, 48, 60, 80, 120, 240 }

--- A box, circle or capsule with the middle of its feet at 0, 0, and half its width.
function course.character(rng, kind)
  local half, tall = rng:pick { 4, 5, 8, rng:number(3, 8) }, rng:pick { 4, rng:number(1, 10) }
  if kind == "box" then return thud.rect(-half, -2 * half - tall, 2 * half, 2 * half + tall), half end
  if kind == "circle" then return thud.circle(0, -half, half), half end
  return thud.capsule(0, -half, 0, -half - tall, half), half
end

--- How ground moves: a function from a time and the length of a frame to that frame's motion.
function course.sway(rng)
  local x, y, pace = rng:pick { 0, rng:number(-200, 200) }, rng:pick { 0, rng:number(-200, 200) }, rng:number(1, 9)
  return function(time, dt) return x * math.cos(pace * time) * dt, y * math.sin(pace * time + 1) * dt end
end

local function either(rng) return rng:pick { 1, -1 } end

-- Each gives the run and the fall of one stretch of ground, and whether level ground must lie on both sides of it.
local STRETCHES = {
  level = function(rng) return rng:number(2, 40), 0 end,
  slope = function(rng)
    local run = rng:number(2, 30)
    return run, run * rng:pick { 1, -1, rng:number(-1.18, 1.18) }
  end,
  step = function(rng) return 0, either(rng) * rng:pick { 4, rng:number(0.01, 4) }, true end,
  riser = function(rng) return 0, either(rng) * rng:number(0.01, 6) end,
  bevel = function(rng)
    local height = rng:number(0.5, 4)
    return height * rng:number(0.01, 0.8), either(rng) * height, true
  end,
  cliff = function(rng) return 0, either(rng) * rng:number(4, 20) end,
  steep = function(rng)
    local height = rng:number(3, 30)
    return height * rng:number(0.1, 0.8), either(rng) * height
  end,
}

--- Which stretches make up each sort of ground. The first two can be run from end to end.
course.GROUNDS = {
  hills = { "level", "slope", "slope" },
  steps = { "level", "slope", "step", "step" },
  bevels = { "level", "slope", "step", "bevel", "bevel" },
  rough = { "level", "slope", "slope", "riser", "riser", "bevel", "cliff", "steep" },
}

local function addStretch(rng, ground, go, y)
  local run, fall, apart = STRETCHES[rng:pick(course.GROUNDS[ground])](rng)
  if y + fall < 16 or y + fall > DEPTH - 16 then fall = -fall end
  if apart then go(17, 0) end
  go(run, fall)
  if apart or run == 0 then go(apart and 17 or rng:number(1, 8), 0) end
end

-- Tiles as the heights of their left and right edges.
local TILE_STRETCHES = {
  hills = { { 0 }, { 0 }, { 16 }, { -16 }, { 8, 8 }, { -8, -8 } },
  steps = { { 0 }, { 16 }, { -16 }, { 8, 8 }, { -8, -8 }, { 0, step = 4 }, { 0, step = -4 } },
  rough = { { 0 }, { 16 }, { -16 }, { 8, 8 }, { -8, -8 }, { 0, step = 8 }, { 0, step = -16 }, { 32 }, { -32 } },
}
TILE_STRETCHES.bevels = TILE_STRETCHES.steps

local function addTileStretch(rng, ground, go, y)
  local stretch = rng:pick(TILE_STRETCHES[ground])
  local way = (y < 52 or y > DEPTH - 52) and (80 - y) * (stretch.step or stretch[1]) < 0 and -1 or 1
  if stretch.step then
    go(TILE, 0)
    go(0, way * stretch.step)
  end
  for _, fall in ipairs(stretch) do
    go(TILE, way * fall)
  end
end

local function eachStretch(points, visit)
  for i = 2, #points do
    if points[i][1] > points[i - 1][1] then visit(points[i - 1][1], points[i - 1][2], points[i][1], points[i][2]) end
  end
end

-- The part of a tile that is below a line from height `left` to `right`, or nil.
local function tileShape(left, right)
  if math.min(left, right) >= TILE then return nil end
  local corners = { { 0, 0 }, { TILE, 0 }, { TILE, TILE }, { 0, TILE } }
  local function below(corner) return corner[2] - left - (right - left) * corner[1] / TILE end
  local points = {}
  for i, from in ipairs(corners) do
    local to = corners[i % 4 + 1]
    local share = below(from) * below(to) < 0 and below(from) / (below(from) - below(to))
    if below(from) >= 0 then table.insert(points, from) end
    if share then table.insert(points, { from[1] + (to[1] - from[1]) * share, from[2] + (to[2] - from[2]) * share }) end
  end
  return points
end

local function flat(points)
  local list = {}
  for i, point in ipairs(points) do
    list[2 * i - 1], list[2 * i] = point[1], point[2]
  end
  return list
end

local function eachTile(points, visit)
  eachStretch(points, function(x1, y1, _, y2)
    for top = 0, math.max(y1, y2) + 2 * TILE, TILE do
      local shape = tileShape(y1 - top, y2 - top)
      if shape then visit(flat(shape), x1, top) end
    end
  end)
end

local Course = {}
Course.__index = Course

local BUILDERS = {
  polygons = function(self, options)
    eachStretch(
      self.points,
      function(x1, y1, x2, y2) self:add(thud.polygon { x1, y1, x2, y2, x2, DEPTH, x1, DEPTH }, options) end
    )
  end,
  ["a chain"] = function(self, options) self:add(thud.chain(flat(self.points)), options) end,
  ["a concave polygon"] = function(self, options)
    local points = flat(self.points)
    for _, value in ipairs { points[#points - 1], DEPTH, 0, DEPTH } do
      points[#points + 1] = value
    end
    self:add(thud.polygon(points), options)
  end,
  ["tile bodies"] = function(self, options)
    eachTile(self.points, function(shape, x, y) self:add(thud.polygon(shape):translated(x, y), options) end)
  end,
  tiles = function(self)
    local span, tiles, cells = WIDTH + 4 * TILE, {}, {}
    eachTile(self.points, function(shape, x, y)
      local id, middleX, middleY = table.concat(shape, " "), self:toWorld(x + TILE / 2, y + TILE / 2)
      tiles[id] = tiles[id] or { shape = thud.polygon(shape):translated(-8, -8):rotated(self.angle):translated(8, 8) }
      cells[#cells + 1] = { math.ceil((middleX + span) / TILE), math.ceil((middleY + span) / TILE), id }
    end)
    local rows = {}
    for row = 1, 2 * span / TILE do
      rows[row] = ("."):rep(2 * span / TILE)
    end
    local map = self.world:addTilemap { x = -span, y = -span, tileSize = TILE, rows = rows, tiles = tiles }
    for _, cell in ipairs(cells) do
      map:set(cell[1], cell[2], cell[3])
    end
  end,
}

course.MAKES = { "polygons", "a chain", "a concave polygon", "tile bodies", "tiles" }

--- The outline of a course, as a list of points from left to right.
function course.layOut(rng, ground, made)
  local add = made:find("tile") and addTileStretch or addStretch
  local points, x, y = { { 0, 80 } }, 0, 80
  local function go(run, fall)
    x, y = x + run, y + fall
    points[#points + 1] = { x, y }
  end
  while x < WIDTH do
    add(rng, ground, go, y)
  end
  return points
end

--- An empty course, turned clockwise by `angle`. Quarter turns are exact.
function course.new(angle)
  angle = angle or 0
  local function exact(value) return math.abs(value) < 1e-15 and 0 or value end
  local self = { world = thud.newWorld(), angle = angle, cos = exact(math.cos(angle)), sin = exact(math.sin(angle)) }
  self.bodies = {}
  return setmetatable(self, Course)
end

function Course:toWorld(x, y) return x * self.cos - y * self.sin, x * self.sin + y * self.cos end

function Course:fromWorld(x, y) return x * self.cos + y * self.sin, y * self.cos - x * self.sin end

function Course:add(shape, options)
  local body = self.world:add(shape:rotated(self.angle), 0, 0, options or { fixed = true })
  self.bodies[#self.bodies + 1] = body
  return body
end

function Course:build(points, made, options)
  self.points = points
  BUILDERS[made](self, options)
  return self
end

--- The y of the highest ground between two values of x.
function Course:highest(from, to)
  local top = math.huge
  eachStretch(self.points, function(x1, y1, x2, y2)
    if x2 < from or x1 > to then return end
    for _, x in ipairs { math.max(x1, from), math.min(x2, to) } do
      top = math.min(top, y1 + (y2 - y1) * (x - x1) / (x2 - x1))
    end
  end)
  return top
end

local Runner = {}
Runner.__index = Runner

function Course:addRunner(shape, x, y, options)
  local body = self.world:add(shape:rotated(self.angle), self:toWorld(x, y))
  body:configure { layer = "actor", up = { self:toWorld(0, -1) } }
  body:configure(options or {})
  return setmetatable({ course = self, body = body, vx = 0, vy = 0, x = x, y = y }, Runner)
end

function Runner:locate()
  self.x, self.y = self.course:fromWorld(self.body:getPosition())
  return self.x, self.y
end

function Runner:walk(dx, dy)
  self.body:walk(self.course:toWorld(dx, dy))
  self.grounded = self.body:isBlocked("bottom")
  return self:locate()
end

--- Drops it until it rests, which may take a slide.
function Runner:land()
  for _ = 1, 200 do
    if not self.grounded then self:walk(0, 300) end
  end
  return self
end

--- One frame of the guide's loop.
function Runner:step(vx, dt)
  self.vy = self.vy + GRAVITY * dt
  self:walk(vx * dt, self.vy * dt)
  self.vx, self.vy = self.course:fromWorld(self.body:velocityAfter(self.course:toWorld(vx, self.vy)))
  return self.x, self.y
end

return course
