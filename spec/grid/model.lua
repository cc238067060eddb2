-- Random levels, and a plain model of their grids that asks only `move` and the queries.
local thud = require "thud"

local model = {}

local SIZE = 16
local STRAIGHT = { { 1, 0, "right" }, { 0, 1, "down" }, { -1, 0, "left" }, { 0, -1, "up" } }
local DIAGONAL = { { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } }

model.costs = { water = 3, sand = 1.5 }

local TILES = {
  ["#"] = true,
  ["~"] = { sensor = true, layer = "water" },
  [":"] = { sensor = true, layer = "sand" },
  ["m"] = { sensor = true, cost = 5, data = { cost = 5 } },
  ["-"] = { sides = { "top" } },
  ["["] = { sides = { "left", "bottom" } },
  ["|"] = { shape = thud.segment(0, 0, 0, 16) },
  ["'"] = { shape = thud.circle(0, 0, 1.5) },
  ["/"] = { shape = thud.polygon { 6, 16, 16, 16, 16, 6 } },
  ["v"] = { ledge = "down", data = { ledge = "down" } },
  ["<"] = { ledge = "left", data = { ledge = "left" } },
}

local MIXES = { "#", "#", "##~", "#~~~:m", "##-[", "###v<", "#|'/", "####~:m-[|'/v<" }

-- Each is centred on its position.
local AGENTS = {
  thud.rect(-8, -8, 16, 16),
  thud.rect(-8, -8, 16, 16),
  thud.rect(-3, -5, 6, 10),
  thud.circle(6),
  thud.polygon { -7, 7, 7, 7, 0, -7 },
  thud.segment(-6, 0, 6, 0),
  thud.compound { thud.circle(-4, -4, 3), thud.rect(1, 1, 6, 6) },
  thud.rect(-14, -14, 28, 28),
}

local Level = {}
Level.__index = Level

--- A level of up to `largest` cells a side, with its `world`, `map` and `grid`.
function model.level(rng, largest)
  local self = setmetatable({ rng = rng, bodies = {}, mix = rng:pick(MIXES) }, Level)
  self.columns, self.rows = rng:integer(3, largest), rng:integer(3, largest)
  self.diagonal, self.agent = rng:chance(0.7), rng:pick(AGENTS)
  local cells, density = {}, rng:pick { 0.02, 0.08, 0.2, 0.35 }
  for i = 1, self.columns * self.rows do
    cells[i] = rng:chance(density) and self:randomTile() or "."
  end
  self.world = thud.newWorld()
  self.map = self.world:addTilemap { tileSize = SIZE, columns = self.columns, cells = cells, tiles = TILES }
  self.grid = self.map:newGrid { diagonal = self.diagonal, agent = self.agent, costs = model.costs }
  self.probe = self.world:add(self.agent, 0, 0, { response = "stop" })
  for _ = 1, rng:integer(0, 4) do
    self:edit()
  end
  return self
end

function Level:randomTile()
  local at = self.rng:integer(1, #self.mix)
  return self.mix:sub(at, at)
end

function Level:randomCell() return self.rng:integer(1, self.columns), self.rng:integer(1, self.rows) end

function Level:randomPoint()
  return self.rng:number(0, self.columns * SIZE - 0.01), self.rng:number(0, self.rows * SIZE - 0.01)
end

--- Changes some tiles, or adds, moves or removes a body.
function Level:edit()
  local rng, kind = self.rng, self.rng:integer(1, 5)
  if kind <= 2 then
    local col, row = self:randomCell()
    local id = kind == 1 and self:randomTile() or "."
    for c = col, math.min(self.columns, col + rng:integer(0, 5)) do
      for r = row, math.min(self.rows, row + rng:integer(0, 3)) do
        self.map:set(c, r, id)
      end
    end
  elseif kind == 3 or #self.bodies == 0 then
    local shape = rng:pick { thud.rect(2, 40), thud.circle(9), thud.segment(0, 0, 50, 30), thud.rect(60, 45) }
    local x, y = self:randomPoint()
    local options = rng:pick { { fixed = true }, { fixed = true, sensor = true, layer = "water" } }
    self.bodies[#self.bodies + 1] = self.world:add(shape, x, y, options)
  elseif kind == 4 then
    rng:pick(self.bodies):setPosition(self:randomPoint())
  else
    table.remove(self.bodies):remove()
  end
  self.known = {}
end

local function center(col, row) return (col - 0.5) * SIZE, (row - 0.5) * SIZE end

function Level:isOpen(col, row)
  return col >= 1 and row >= 1 and col <= self.columns and row <= self.rows and self.probe:fits(center(col, row))
end

--- The first solid that the agent meets on that line, or nil.
function Level:blocker(x1, y1, x2, y2, filter)
  self.probe:setPosition(x1, y1)
  local _, _, _, hits = self.probe:check(x2 - x1, y2 - y1, filter)
  for _, hit in ipairs(hits) do
    if hit.response ~= "cross" then return hit end
  end
end

function Level:canMove(col, row, cols, rows, filter)
  if not (self:isOpen(col, row) and self:isOpen(col + cols, row + rows)) then return false end
  local x, y = center(col, row)
  return not self:blocker(x, y, x + cols * SIZE, y + rows * SIZE, filter)
end

function Level:cellCost(col, row)
  local cost = 1
  for _, hit in ipairs((self.world:collide(thud.rect(SIZE, SIZE), (col - 1) * SIZE, (row - 1) * SIZE))) do
    cost = math.max(cost, model.costs[hit.layer] or 1, hit.data and hit.data.cost or 1)
  end
  return cost
end

-- A ledge fills a cell here, so the jump is from just before it to just past it.
function Level:leapLength(col, row, cols, rows, name)
  local x, y = center(col, row)
  local first = self:blocker(x, y, x + cols * SIZE, y + rows * SIZE)
  if not (first and first.data and first.data.ledge == name) then return nil end
  local length = select(3, self.agent:getBounds()) > SIZE and 4 or 2
  local function filter(_, _, data) return not (data and data.ledge == name) end
  return self:canMove(col, row, cols * length, rows * length, filter) and length or nil
end

--- Every way on from a cell: a list of `col`, `row`, `cost` and `leap`.
function Level:steps(col, row)
  self.known = self.known or {}
  local key = self:key(col, row)
  if self.known[key] then return self.known[key] end
  local steps = {}
  self.known[key] = steps
  if not self:isOpen(col, row) then return steps end
  for _, way in ipairs(STRAIGHT) do
    local cols, rows = way[1], way[2]
    if self:canMove(col, row, cols, rows) then
      steps[#steps + 1] = { col = col + cols, row = row + rows, cost = self:cellCost(col + cols, row + rows) }
    else
      local length = self:leapLength(col, row, cols, rows, way[3])
      steps[#steps + 1] = length
        and { col = col + cols * length, row = row + rows * length, cost = length, leap = true }
    end
  end
  for _, way in ipairs(self.diagonal and DIAGONAL or {}) do
    local cols, rows = way[1], way[2]
    if
      self:canMove(col, row, cols, rows)
      and self:canMove(col, row, cols, 0)
      and self:canMove(col + cols, row, 0, rows)
      and self:canMove(col, row, 0, rows)
      and self:canMove(col, row + rows, cols, 0)
    then
      local cost = math.sqrt(2) * self:cellCost(col + cols, row + rows)
      steps[#steps + 1] = { col = col + cols, row = row + rows, cost = cost }
    end
  end
  return steps
end

--- The step from one cell to another, or nil.
function Level:step(col, row, toCol, toRow)
  for _, step in ipairs(self:steps(col, row)) do
    if step.col == toCol and step.row == toRow then return step end
  end
end

function Level:key(col, row) return (row - 1) * self.columns + col end

--- Dijkstra's search: every cell that can be reached, as `col`, `row` and `cost`, by key.
function Level:reach(col, row)
  local settled, queue = {}, { self:isOpen(col, row) and { col = col, row = row, cost = 0 } or nil }
  while #queue > 0 do
    local cheapest = 1
    for i = 2, #queue do
      if queue[i].cost < queue[cheapest].cost then cheapest = i end
    end
    local cell = table.remove(queue, cheapest)
    if not settled[self:key(cell.col, cell.row)] then
      settled[self:key(cell.col, cell.row)] = cell
      for _, step in ipairs(self:steps(cell.col, cell.row)) do
        if not settled[self:key(step.col, step.row)] then
          queue[#queue + 1] = { col = step.col, row = step.row, cost = cell.cost + step.cost }
        end
      end
    end
  end
  return settled
end

return model
