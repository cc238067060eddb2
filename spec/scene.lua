-- A world for one seeded round. It keeps what it holds for the oracle, and notes every step as Lua, so that a failure
-- prints a script that repeats it.
local figures = require "figures"
local oracle = require "oracle"
local thud = require "thud"

local Scene = {}
Scene.__index = Scene

local function written(value)
  if type(value) == "number" then return ("%.17g"):format(value) end
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local fields = {}
  for key, field in pairs(value) do
    fields[#fields + 1] = (type(key) == "string" and key .. " = " or "") .. written(field)
  end
  return "{ " .. table.concat(fields, ", ") .. " }"
end

--- Positions given to a scene, and those it returns, are relative to `x`, `y`. `name` is the world's in the notes.
function Scene.new(note, x, y, name)
  local self = { note = note, x = x, y = y, name = name or "world", world = thud.newWorld(), solids = {}, added = 0 }
  note("local %s = thud.newWorld()", self.name)
  return setmetatable(self, Scene)
end

function Scene:keep(entry, options)
  self.added = self.added + 1
  entry.order = self.added
  if not (options and (options.sensor or options.sides)) then self.solids[#self.solids + 1] = entry end
  return entry
end

--- Adds a body and returns its entry: `body`, `figure` as turned, `x` and `y`.
function Scene:add(figure, x, y, options)
  local name = ("%s%d"):format(self.name:sub(1, 1), self.added + 1)
  local atX, atY = self.x + x, self.y + y
  self.note("%s = %s:add(%s, %.17g, %.17g, %s)", name, self.name, figure.source, atX, atY, written(options))
  local body = self.world:add(figure.shape, atX, atY, options)
  if options and options.angle then figure = figures.rotated(figure, options.angle) end
  return self:keep({ name = name, body = body, figure = figure, x = atX - self.x, y = atY - self.y }, options)
end

--- The tiles of the seeded levels.
Scene.tiles = {
  ["#"] = { figure = figures.rect(0, 0, 16, 16), whole = true },
  ["/"] = { figure = figures.polygon { 0, 16, 16, 16, 16, 0 } },
  ["`"] = { figure = figures.polygon { 0, 0, 0, 16, 16, 16 } },
  ["7"] = { figure = figures.polygon { 0, 0, 16, 0, 16, 16 } },
  ["a"] = { figure = figures.polygon { 0, 16, 16, 16, 16, 8 } },
  ["b"] = { figure = figures.polygon { 0, 8, 0, 16, 16, 16, 16, 0 } },
  ["c"] = { figure = figures.polygon { 0, 0, 0, 16, 16, 16, 16, 8 } },
  ["d"] = { figure = figures.polygon { 0, 8, 0, 16, 16, 16 } },
  ["_"] = { figure = figures.rect(0, 8, 16, 8) },
  ["O"] = { figure = figures.circle(8, 8, 8) },
  ["T"] = { figure = figures.rect(4, -20, 8, 36) },
  ["-"] = { figure = figures.rect(0, 0, 16, 16), whole = true, sides = { "top" } },
  ["o"] = { figure = figures.rect(4, 4, 8, 8), sensor = true },
}

local function eachTile(rows, visit)
  for row, line in ipairs(rows) do
    for col, id in line:gmatch("()([^.])") do
      visit(Scene.tiles[id], (col - 1) * 16, (row - 1) * 16, col, row)
    end
  end
end

--- Adds rows of `Scene.tiles` as a tile map.
function Scene:addTilemap(rows)
  local tiles, sources = {}, {}
  for id, tile in pairs(Scene.tiles) do
    if table.concat(rows):find(id, 1, true) then
      tiles[id] = { sides = tile.sides, sensor = tile.sensor, shape = not tile.whole and tile.figure.shape or nil }
      local text = "[%q] = { shape = %s, sides = %s, sensor = %s }"
      local shape = tile.whole and "nil" or tile.figure.source
      sources[#sources + 1] = text:format(id, shape, written(tile.sides), written(tile.sensor))
    end
  end
  local text = "%s:addTilemap{ x = %.17g, y = %.17g, tileSize = 16, rows = %s, tiles = { %s } }"
  self.note(text, self.name, self.x, self.y, written(rows), table.concat(sources, ", "))
  local map = self.world:addTilemap { x = self.x, y = self.y, tileSize = 16, rows = rows, tiles = tiles }
  eachTile(rows, function(tile, x, y, col, row)
    local name = ("tile %d, %d"):format(col, row)
    self:keep({ name = name, body = map, figure = tile.figure, x = x, y = y, col = col, row = row }, tile)
  end)
  return map
end

--- Adds the same rows as one body for each tile, whose data is its column and row.
function Scene:addTileBodies(rows)
  eachTile(
    rows,
    function(tile, x, y, col, row)
      self:add(tile.figure, x, y, { sides = tile.sides, sensor = tile.sensor, fixed = true, data = { col, row } })
    end
  )
end

Scene.rooms = { "bounds", "tiles", "tile bodies", "slabs", "segments", "chain" }

--- Closes the square from 16, 16 to `far`, `far` (a multiple of 16) with one of `Scene.rooms`.
function Scene:addRoom(kind, far)
  local size, fixed = far - 16, { fixed = true }
  if kind == "tiles" or kind == "tile bodies" then
    local rows = { ("#"):rep(size / 16 + 2) }
    for row = 2, size / 16 + 1 do
      rows[row] = "#" .. ("."):rep(size / 16) .. "#"
    end
    rows[#rows + 1] = rows[1]
    return (kind == "tiles" and self.addTilemap or self.addTileBodies)(self, rows)
  elseif kind == "chain" then
    return self:add(figures.chain({ 16, 16, far, 16, far, far, 16, far }, true), 0, 0, fixed)
  end
  local bounds = kind == "bounds" and self.world:addBounds(self.x + 16, self.y + 16, size, size)
  if bounds then self.note("%s:addBounds(%.17g, %.17g, %d, %d)", self.name, self.x + 16, self.y + 16, size, size) end
  local across, down = figures.rect(-16, 0, size + 32, 16), figures.rect(0, -16, 16, size + 32)
  local near = 0
  if kind == "segments" then
    across, down, near = figures.segment(0, 0, size, 0), figures.segment(0, 0, 0, size), 16
  end
  for _, wall in ipairs { { across, 16, near }, { across, 16, far }, { down, near, 16 }, { down, far, 16 } } do
    if bounds then
      self:keep { name = "the bounds", body = bounds, figure = wall[1], x = wall[2], y = wall[3] }
    else
      self:add(wall[1], wall[2], wall[3], fixed)
    end
  end
end

--- The least gap between a figure and the solids other than `except`, if under 1, and that solid.
function Scene:gap(figure, x, y, except)
  local least, nearest = 1, nil
  local left, top, w, h = oracle.bounds(figure)
  left, top = left + x - 1, top + y - 1
  for _, solid in ipairs(self.solids) do
    local box = solid.figure.box or { oracle.bounds(solid.figure) }
    solid.figure.box = box
    local offsetX, offsetY = solid.x + box[1] - left, solid.y + box[2] - top
    if solid ~= except and offsetX < w + 2 and -offsetX < box[3] and offsetY < h + 2 and -offsetY < box[4] then
      local gap = oracle.gap(figure, x, y, solid.figure, solid.x, solid.y, least)
      if gap < least then
        least, nearest = gap, solid
      end
    end
  end
  return least, nearest
end

--- Adds a body at a free place in the square from 16, 16 to `far`, `far`; nil if it finds none.
function Scene:addClear(rng, aligned, figure, far, options)
  local turned = options and options.angle and figures.rotated(figure, options.angle) or figure
  local left, top, w, h = oracle.bounds(turned)
  -- A thin figure that lies in a joint has no depth in the solid on either side.
  local least = figure.thin and 0.01 or -1e-9
  for _ = 1, 30 do
    local x = figures.measure(rng, aligned, 16 - left, far - left - w)
    local y = figures.measure(rng, aligned, 16 - top, far - top - h)
    if self:gap(turned, x, y) > least then return self:add(figure, x, y, options) end
  end
end

--- Reads where the bodies of these entries are now.
function Scene:refresh(entries)
  for _, entry in ipairs(entries) do
    local x, y = entry.body:getPosition()
    entry.x, entry.y = x - self.x, y - self.y
  end
end

--- Notes and calls `entry.body:method(dx, dy, ...)`, and returns what that does.
function Scene:call(entry, method, dx, dy, mask)
  local text = "%s:%s(%.17g, %.17g, %s) -- from %.17g, %.17g"
  self.note(text, entry.name, method, dx, dy, written(mask), entry.body:getPosition())
  local x, y, more = entry.body[method](entry.body, dx, dy, mask)
  self:refresh { entry }
  return x, y, more
end

--- Raises if the entry overlaps another solid.
function Scene:assertClear(entry)
  local gap, solid = self:gap(entry.figure, entry.x, entry.y, entry)
  if gap < oracle.SUNK then error(("%s ends %.3g deep in %s"):format(entry.name, -gap, solid.name), 2) end
end

--- Raises if the entry is not within the room that `addRoom` closed.
function Scene.assertInRoom(entry, far)
  local left, top, w, h = oracle.bounds(entry.figure)
  left, top = left + entry.x, top + entry.y
  local margin = math.min(left - 16, top - 16, far - left - w, far - top - h)
  if margin < oracle.SUNK then error(("%s is %.3g out of the room"):format(entry.name, -margin), 2) end
end

return Scene
