-- Random scenes, whose events must be those that trying every subject against every body and tile would give.
local figures = require "figures"
local oracle = require "oracle"
local random = require "random"
local thud = require "thud"

local LAYERS, KINDS, SIZE, TILE = { "red", "green", "blue" }, { "box", "circle", "capsule" }, 96, 16
local CELLS = SIZE / TILE

local function gap(figure, x, y, other) return oracle.gap(figure, x, y, other.figure, other.x, other.y, 1) end

--- What of a thing counts for a rule, and where that is.
local function probe(rule, thing)
  if rule.when == "touch" then return thing.figure, thing.x, thing.y end
  local x, y, w, h = oracle.bounds(thing.figure)
  return oracle.point, thing.x + x + w / 2, thing.y + y + h / 2
end

local function applies(rule, subject, target)
  if subject == target or not subject.body or subject.removed or target.removed then return false end
  if rule.subject and rule.subject ~= subject.layer and rule.subject ~= subject.body then return false end
  if type(rule.target) == "table" then return target.data.mark == rule.target.mark end
  return not rule.target or rule.target == target.layer
end

local Model = {}
Model.__index = Model

function Model:addBody(solid)
  local rng = self.rng
  local figure = figures.character(rng, false, 20, rng:pick(KINDS))
  local thing = { figure = figure, layer = rng:pick(LAYERS), x = rng:number(0, SIZE), y = rng:number(0, SIZE) }
  thing.name, thing.data = "body " .. #self.things, { mark = rng:integer(1, 2) }
  local mask = not solid and rng:chance(0.5) and rng:pick(LAYERS) or nil
  local options = { layer = thing.layer, mask = mask, sensor = not solid, data = thing.data }
  thing.body = self.world:add(figure.shape, thing.x, thing.y, options)
  self.things[#self.things + 1], self.bodies[#self.bodies + 1], self.byKey[thing.body] = thing, thing, thing
end

function Model:setTile(col, row, id)
  local cell = row * 100 + col
  local old = self.cells[cell]
  if old and old.layer == id then return end
  if old then old.removed = true end
  self.map:set(col, row, id)
  self.cells[cell] = nil
  if not id then return end
  -- A tile that is put back before the dispatch is the same tile.
  local name = ("%s tile %d"):format(id, cell)
  local thing = self.byKey[name]
  if not thing then
    thing = { name = name, layer = id, data = self.tiles[id].data, figure = figures.rect(0, 0, TILE, TILE) }
    thing.x, thing.y = (col - 1) * TILE, (row - 1) * TILE
    self.things[#self.things + 1], self.byKey[name] = thing, thing
  end
  thing.removed, self.cells[cell] = false, thing
end

function Model:thingOf(hit)
  return self.byKey[hit.col and ("%s tile %d"):format(hit.tile, hit.row * 100 + hit.col) or hit.other]
end

local function contactName(rule, subject, target)
  return ("rule %d, %s, %s"):format(rule.number, subject.name, rule.group and "group" or target.name)
end

function Model:addRule(whens)
  local rng, thing = self.rng, self.rng:pick(self.bodies)
  local rule = { number = #self.rules + 1, when = rng:pick(whens), group = rng:chance(0.3), stays = rng:chance(0.3) }
  rule.subject = rng:pick { false, rng:pick(LAYERS), not thing.removed and thing.body } or nil
  rule.target = rng:pick { false, rng:pick(LAYERS), rng:pick(LAYERS), { mark = rng:integer(1, 2) } } or nil
  local options = { when = rule.when, group = rule.group }
  for _, event in ipairs { "enter", "exit", rule.stays and "stay" or nil } do
    options[event] = function(body, hit)
      local line = event .. " " .. contactName(rule, self.byKey[body], self:thingOf(hit))
      self.events[#self.events + 1], self.reported[line] = line, true
    end
  end
  rule.handle = self.world:on(rule.subject, rule.target, options)
  self.rules[rule.number] = rule
end

function Model:meet(rule, subject, target, fromWithin, turned)
  table.insert(self.met, { rule = rule, subject = subject, target = target, fromWithin = fromWithin, turned = turned })
end

function Model:sweep(rule, subject, target, dx, dy)
  if not subject.body or subject == target or subject.removed or target.removed then return end
  local figure, x, y = probe(rule, subject)
  if gap(oracle.swept(figure, dx, dy), x, y, target) < 0 then
    self:meet(rule, subject, target, gap(figure, x, y, target) < 0)
  end
end

--- A sensor goes straight, so the model can tell for itself what it crosses.
function Model:moveSensor(thing, dx, dy)
  for _, rule in ipairs(self.rules) do
    for _, other in ipairs(self.things) do
      self:sweep(rule, thing, other, dx, dy)
      self:sweep(rule, other, thing, -dx, -dy)
    end
  end
  thing.x, thing.y = thing.body:move(dx, dy)
end

function Model:moveSolid(thing, dx, dy)
  local x, y = thing.x, thing.y
  thing.x, thing.y = thing.body:move(dx, dy)
  local hits, count = thing.body:getHits()
  for _, hit in ipairs(hits) do
    local other = self:thingOf(hit)
    local fromWithin = hit.response == "cross"
      and math.max(gap(thing.figure, x, y, other), gap(thing.figure, hit.x, hit.y, other)) < -1e-6
    for _, rule in ipairs(self.rules) do
      self:meet(rule, thing, other, fromWithin, count > 1)
      self:meet(rule, other, thing, fromWithin, count > 1)
    end
  end
end

function Model:currentContacts()
  local now = {}
  for _, met in ipairs(self.met) do
    local name = contactName(met.rule, met.subject, met.target)
    if not met.rule.removed and applies(met.rule, met.subject, met.target) then
      -- A move that turns may leave and cross again, which its hits do not list, so either outcome is right.
      local returned = met.turned and not self.reported["exit " .. name]
      if not (met.fromWithin and self.contacts[name]) or returned then now[name] = met.rule end
    end
  end
  for _, rule in ipairs(self.rules) do
    for _, subject in ipairs(rule.removed and {} or self.bodies) do
      local figure, x, y = probe(rule, subject)
      for _, target in ipairs(self.things) do
        if applies(rule, subject, target) then
          local name = contactName(rule, subject, target)
          if gap(figure, x, y, target) < (self.contacts[name] and 1e-6 or -1e-6) then now[name] = rule end
        end
      end
    end
  end
  return now
end

function Model:checkDispatch()
  self.events, self.reported = {}, {}
  self.world:dispatch()
  local now, expected = self:currentContacts(), {}
  for name, rule in pairs(now) do
    if not self.contacts[name] then
      expected[#expected + 1] = "enter " .. name
    elseif rule.stays then
      expected[#expected + 1] = "stay " .. name
    end
  end
  for name in pairs(self.contacts) do
    if not now[name] then expected[#expected + 1] = "exit " .. name end
  end
  self.contacts, self.met = now, {}
  table.sort(expected)
  table.sort(self.events)
  assert.equal(table.concat(expected, "\n"), table.concat(self.events, "\n"))
  return #expected
end

--- Layers, data and rules change only before the moves of a frame, so that no move is seen by two sets of rules.
function Model:changeSomething(solid, whens)
  local rng, thing = self.rng, self.rng:pick(self.bodies)
  local choice = rng:integer(1, 8)
  if choice == 1 then
    self:addBody(solid)
  elseif choice == 2 then
    self:addRule(whens)
  elseif choice == 3 then
    local rule = rng:pick(self.rules)
    rule.removed = true
    rule.handle:remove()
  elseif choice == 4 then
    self:setTile(rng:integer(1, CELLS), rng:integer(1, CELLS), rng:chance(0.5) and rng:pick(LAYERS) or nil)
  elseif thing.removed then
    return
  elseif choice == 5 then
    thing.removed = true
    thing.body:remove()
  elseif choice == 6 then
    thing.layer = rng:pick(LAYERS)
    thing.body:configure { layer = thing.layer }
  elseif choice == 7 then
    -- Only a dispatch reads data.
    thing.data.mark = 3 - thing.data.mark
    self:checkDispatch()
  else
    thing.x, thing.y = rng:number(0, SIZE), rng:number(0, SIZE)
    thing.body:setPosition(thing.x, thing.y)
  end
end

local function newModel(rng, solid, whens)
  local model = { rng = rng, world = thud.newWorld(), things = {}, bodies = {}, byKey = {}, cells = {}, tiles = {} }
  model.rules, model.met, model.contacts = {}, {}, {}
  setmetatable(model, Model)
  for i, layer in ipairs(LAYERS) do
    model.tiles[layer] = { layer = layer, sensor = not solid or i == 1, data = { mark = i } }
  end
  local rows = {}
  for row = 1, CELLS do
    rows[row] = ("."):rep(CELLS)
  end
  model.map = model.world:addTilemap { tileSize = TILE, rows = rows, tiles = model.tiles }
  for _ = 1, 7 do
    model:addBody(solid)
    model:setTile(rng:integer(1, CELLS), rng:integer(1, CELLS), rng:pick(LAYERS))
  end
  for _ = 1, 3 do
    model:addRule(whens)
  end
  return model
end

local function check(solid, whens, move)
  local events = 0
  random.rounds(15, function(rng)
    local model = newModel(rng, solid, whens)
    for _ = 1, 20 do
      model:changeSomething(solid, whens)
      for _ = 1, rng:integer(0, 3) do
        local thing, x, y = rng:pick(model.bodies), rng:number(0, SIZE), rng:number(0, SIZE)
        local share = rng:pick { 0.1, 1 }
        if not thing.removed then move(model, thing, (x - thing.x) * share, (y - thing.y) * share) end
      end
      events = events + model:checkDispatch()
    end
  end)
  assert.is_true(events > 0)
end

describe("events are those of the slow method", function()
  it(
    "for sensors of any mask, by touch and by centre",
    function() check(false, { "touch", "center" }, Model.moveSensor) end
  )

  it("for bodies that block each other", function() check(true, { "touch" }, Model.moveSolid) end)
end)
