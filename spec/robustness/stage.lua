-- A small game with one of everything, and a way to write down all that can be seen of it.
local thud = require "thud"

local Stage = {}
Stage.__index = Stage

local ROWS = { "########", "#......#", "#.o..-.#", "#...../#", "########" }

function Stage.new()
  local world = thud.newWorld()
  local self = setmetatable({ world = world, log = {}, shape = thud.capsule(0, 0, 6, 2, 5) }, Stage)
  local slope = thud.polygon { 0, 16, 16, 16, 16, 0 }
  local tiles = { ["#"] = true, ["-"] = { sides = { "top" } }, ["/"] = { shape = slope }, o = { sensor = true } }
  self.map = world:addTilemap { tileSize = 16, layer = "wall", rows = ROWS, tiles = tiles }
  self.body = world:add(thud.rect(10, 10), 19, 19, { layer = "player", responses = { crate = "push" }, data = "me" })
  self.crate = world:add(thud.circle(5), 40, 44, { layer = "crate", data = "crate" })
  world:add(thud.rect(8, 8), 36, 46, { layer = "crate", angle = 0.2 })
  -- More than the core's lists start with room for.
  for i = 1, 10 do
    world:add(thud.rect(4, 4), 18 + i, 17 + i, { layer = "coin", sensor = true, data = i })
  end
  self.child = world:add(thud.rect(6, 3), 0, 0, { layer = "hat", data = "hat" })
  self.child:attach(self.body, 2, -3)
  world:add(thud.circle(1), 0, 0, { layer = "hat", sensor = true }):attach(self.child, 3, -1)
  self.stepper = world:add(thud.rect(12, 12), 66, 18, { layer = "npc" })
  self.gone = world:add(self.shape, 0, 0)
  self.gone:remove()
  self.grid = self.map:newGrid { diagonal = true }
  self.field = self.grid:newFlowField(7, 2)
  self.walker = self.grid:newWalker(self.stepper)
  self.rule = world.on and world:on("player", "coin", { enter = self:handler("enter"), exit = self:handler("exit") })
  self.snapshot = world:save()
  self.body:move(0, -5)
  -- Within a tenth of a second these stop, bounce, pierce, expire and fly on. There are enough for them to lay a grid.
  self.shots = world:newShots { responses = { wall = "bounce" } }
  for i = 1, 136 do
    self.shots:add(90 + i / 100, 24, 0, 1)
  end
  for i, shot in ipairs {
    { 33, 44, 40, 0 },
    { 60, 18, 0, -40 },
    { 38, 38, 1, 0 },
    { 60, 40, 1, 1, 0.05 },
    { 4, 4, 1, 0 },
  } do
    self.shots:add(shot[1], shot[2], shot[3], shot[4], shot[5], "shot " .. i)
  end
  self.shots:update(0.01)
  self.hit = { other = self.crate }
  return self
end

--- A handler that notes its calls.
function Stage:handler(event)
  return function(_, hit) self.log[#self.log + 1] = event .. " " .. tostring(hit.data) end
end

local function writtenObject(value, class)
  if class == "thud.Body" or class == "thud.Tilemap" then return class .. " of " .. value:getLayer() end
  if class == "thud.Shape" then return value:getType() .. " " .. table.concat({ value:getBounds() }, " ") end
  return class
end

local function written(value, depth)
  local class = getmetatable(value)
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) ~= "string" and type(class) == "string" then return writtenObject(value, class) end
  if type(value) == "function" or (type(value) == "table" and depth > 4) then return type(value) end
  if type(value) ~= "table" then return tostring(value) end
  local fields = {}
  for key, field in next, value do
    fields[#fields + 1] = written(key, depth + 1) .. " = " .. written(field, depth + 1)
  end
  table.sort(fields)
  return "{ " .. table.concat(fields, ", ") .. " }"
end

--- Values as text that is the same for the same values of another stage.
function Stage.written(...) return written({ ... }, 0) end

local function writtenBody(body)
  local x, y, w, h = body:getBounds()
  local hits, parent = select(2, body:getHits()), body:getParent()
  local name = body:getLayer() .. (parent and " on " .. parent:getLayer() or "")
  return ("%s %s %.17g %.17g %.17g %.17g %d"):format(name, written(body:getData(), 0), x, y, w, h, hits)
end

--- Each body, the tiles, the walker and some shots.
function Stage:state()
  local lines = { self.walker:getFacing(), tostring(self.walker:isBusy()) }
  for _, body in ipairs((self.world:getBodies())) do
    lines[#lines + 1] = writtenBody(body)
  end
  lines[#lines + 1] = select(2, self.world:collide(thud.rect(200, 200), 0, 0))
  local shots = self.shots
  lines[#lines + 1] = Stage.written(shots:getCount(), shots:getHit(1)) .. Stage.written(shots:get(1))
  lines[#lines + 1] = Stage.written(shots:get(shots:getCount() - 2))
  return table.concat(lines, "\n")
end

return Stage
