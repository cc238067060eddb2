-- A long scene that uses every part of thud and hashes all that it is told. Each frame feeds on the one before, so one
-- wrong bit spreads. It calls nothing like math.sin, math.random or pairs, which differ between machines.
local loadMaps = require "determinism.maps"
local chase = require "determinism.horde"
local fire = require "determinism.shots"
local climb = require "determinism.walking"
local look = require "determinism.sight"
local newHash = require "determinism.hash"
local random = require "random"
local rollBack = require "determinism.rollback"
local thud = require "thud"
local turn = require "determinism.turning"

-- What the docs tell a game to do, since the scene's own Lua adds to products. own_lua.lua checks thud's without this.
if jit and jit.arch == "arm64" then jit.opt.start("-fuse") end

local FRAMES, COLUMNS, ROWS, TILE = 600, 40, 24, 16
local WIDTH, HEIGHT = COLUMNS * TILE, ROWS * TILE
local RESPONSES = { "slide", "bounce", "glide", "stop", "push" }
local DIRECTIONS = { "left", "right", "up", "down", "up-left", "down-right" }

local TILES = {
  ["#"] = true,
  ["-"] = { sides = { "top" } },
  ["/"] = { shape = thud.polygon { 0, 16, 16, 16, 16, 0 } },
  ["`"] = { shape = thud.polygon { 0, 0, 0, 16, 16, 16 } },
  ["O"] = { shape = thud.circle(8, 8, 7.3) },
  ["v"] = { ledge = "down" },
  ["o"] = { sensor = true, layer = "coin" },
  ["~"] = { sensor = true, layer = "water", cost = 2.7 },
}
local TILE_IDS = { "#", "#", "-", "/", "`", "O", "v", "o", "o", "~" }

local SHAPES = {
  function(size) return thud.rect(size * 1.3, size) end,
  function(size) return thud.circle(size / 2) end,
  function(size) return thud.capsule(0, 0, size / 3, size, size / 3) end,
  function(size) return thud.polygon { 0, 0, size, size / 7, size / 3, size } end,
  function(size) return thud.polygon { 0, 0, size, 0, size / 2, size / 2.5, size, size, 0, size } end,
  function(size) return thud.circle(size / 2):scaled(1.4, 0.7):rotated(size) end,
  function(size) return thud.compound { thud.rect(size, size / 3), thud.circle(size / 2, size / 2, size / 3) } end,
  function(size) return thud.segment(0, 0, size, size / 3) end,
  function(size) return thud.chain { 0, 0, size / 2, size / 1.7, size * 1.5, size / 9 } end,
}

local Scene = {}
Scene.__index = Scene

function Scene:shape(low, high) return self.random:pick(SHAPES)(self.random:number(low, high)) end

function Scene:point() return self.random:number(TILE, WIDTH - TILE), self.random:number(TILE, HEIGHT - TILE) end

function Scene:cell() return self.random:integer(1, COLUMNS), self.random:integer(1, ROWS) end

function Scene:place(shape, options)
  local x, y = self:point()
  self.added = self.added + 1
  options.data = self.added
  return self.world:add(shape, x, y, options)
end

function Scene:addMover()
  local body = self:place(self:shape(5, 12), {
    layer = "mover",
    response = self.random:pick(RESPONSES),
    bounciness = self.random:number(0.5, 1),
    angle = self.random:chance(0.4) and self.random:number(-40, 40) or 0,
    nudge = 2,
    stepHeight = 4,
    snap = 3,
  })
  return { body = body, walks = self.random:chance(0.35), vx = self.random:number(-5, 5), vy = 0 }
end

function Scene:hit(hit)
  if not hit then return self.hash:add(nil) end
  self.hash:add(hit.data, hit.col, hit.row, hit.side, hit.response, hit.nx, hit.ny, hit.overlap, hit.t)
  self.hash:add(hit.x, hit.y, hit.px, hit.py, hit.overlapX, hit.overlapY)
end

function Scene:hits(hits, count)
  self.hash:add(count)
  for i = 1, count do
    self:hit(hits[i])
  end
end

function Scene:bodies(bodies)
  self.hash:add(#bodies)
  for _, body in ipairs(bodies) do
    self.hash:add(body:getData())
  end
end

function Scene:path(points, cost)
  self.hash:add(cost)
  for _, value in ipairs(points or {}) do
    self.hash:add(value)
  end
end

function Scene:build()
  local world, cells = self.world, {}
  for i = 1, COLUMNS * ROWS do
    cells[i] = self.random:chance(0.14) and self.random:pick(TILE_IDS) or "."
  end
  self.map = world:addTilemap { tileSize = TILE, columns = COLUMNS, cells = cells, layer = "wall", tiles = TILES }
  world:addBounds(0, 0, WIDTH, HEIGHT, { layer = "wall" })
  for _ = 1, 12 do
    self:place(self:shape(15, 45), { layer = "wall", fixed = true, angle = self.random:number(-7, 7) })
  end
  self.platform = self:place(thud.rect(60.5, 7), { layer = "wall", fixed = true })
  self.movers = {}
  for i = 1, 30 do
    self.movers[i] = self:addMover()
  end

  local function report(event)
    return function(body, hit) self.hash:add(event, body:getData(), hit.col, hit.row, hit.side) end
  end
  world:on("mover", "coin", { enter = function(_, hit) world:removeHit(hit) end, exit = report("coin") })
  world:on("mover", "water", { when = "center", group = true, enter = report("in"), exit = report("out") })
  world:on("mover", "mover", { enter = report("met"), stay = report("stayed") })

  self.grid = self.map:newGrid { diagonal = true, agent = thud.circle(5.5) }
  self.field = self.grid:newFlowField(self:cell())
  self.walker = self.grid:newWalker(self:place(thud.rect(12, 12), { layer = "walker" }), { duration = 0.11 })
end

function Scene:move(frame)
  local _, _, crushed = self.platform:carry(frame % 100 < 50 and 0.7 or -0.7, frame % 60 < 30 and -0.3 or 0.3, "mover")
  self:bodies(crushed or {})
  for _, mover in ipairs(self.movers) do
    local body = mover.body
    if self.random:chance(0.04) then
      mover.vx, mover.vy = self.random:number(-9, 9), self.random:number(-9, 3)
    end
    local vy = mover.vy + 0.27
    self.hash:add(body[mover.walks and "walk" or "move"](body, mover.vx, vy))
    self:hits(body:getHits())
    mover.vx, mover.vy = body:velocityAfter(mover.vx, vy)
  end
  self.hash:add(self.world:separate("mover"))
  self.world:dispatch()
end

function Scene:ask()
  local world, shape = self.world, self:shape(8, 40):rotated(self.random:number(-1000, 1000))
  local x, y = self:point()
  local toX, toY = self:point()
  self:hit(world:raycast(x, y, toX, toY))
  self:hits(world:raycastAll(x, y, toX, toY))
  self:hit(world:sweep(shape, x, y, toX - x, toY - y))
  self:hits(world:collide(shape, x, y))
  self:bodies(world:queryCircle(x, y, 40))
  self:bodies(world:overlappingPairs("mover", "mover"))

  local other, dx, dy = self:shape(8, 40), self.random:number(-30, 30), self.random:number(-30, 30)
  self.hash:add(thud.distance(shape, x, y, other, x + dx, y + dy))
  self:hit(thud.collide(shape, x, y, other, x + dx, y + dy))
  self:hit(thud.sweep(shape, 3e6 + x, y, dx * 3, dy * 3, other, 3e6 + x + dx * 2, y + dy * 2))
end

function Scene:navigate(frame)
  self.hash:add((self.walker:step(self.random:pick(DIRECTIONS))))
  self.walker:update(1 / 60)
  self.hash:add(self.walker:getDrawPosition())
  if frame % 10 ~= 0 then return end
  local col, row = self:cell()
  self:path(self.grid:findPath(col, row, self:cell()))
  self.hash:add(self.field:cost(col, row), self.field:next(col, row))
  local x, y = self:point()
  self:path(self.grid:findRoute(x, y, self:point()))
end

function Scene:edit()
  local col, row = self:cell()
  self.map:set(col, row, self.random:chance(0.3) and self.random:pick(TILE_IDS) or nil)
  local index = self.random:integer(1, #self.movers)
  self.movers[index].body:remove()
  self.movers[index] = self:addMover()
  local turned = self.random:pick(self.movers).body
  turned:setAngle(self.random:number(-7, 7))
  self.hash:add(turned:separate())
end

--- Plays the scene and returns its hash.
return function()
  local scene = setmetatable({ world = thud.newWorld(), random = random.new(2026), hash = newHash(), added = 0 }, Scene)
  scene:build()
  for frame = 1, FRAMES do
    scene:move(frame)
    scene:ask()
    scene:navigate(frame)
    look(scene, frame)
    fire(scene, frame)
    climb(scene, frame)
    turn(scene, frame)
    if frame % 7 == 0 then scene:edit() end
    rollBack(scene, frame)
  end
  loadMaps(scene.hash)
  chase(scene.hash, random.new(16))
  return scene.hash:digest()
end
