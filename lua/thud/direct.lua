-- LuaJIT cannot compile a call through Lua's C interface, and leaves the game's loop for each. So where its compiler is
-- on, the hottest methods go through the FFI (src/bind/direct.c). Whatever is unusual or wrong is handed to the
-- ordinary method, so results and errors are the same.
local core = require "thud.native"

local hasFfi, ffi = false, nil
if jit and jit.status() and debug and debug.getmetatable then
  hasFfi, ffi = pcall(require, "ffi")
end
if not (hasFfi and ffi) then return end

local type, getmetatable = type, debug.getmetatable
local memory, bodyMeta, worldMeta, releasesAddress = core.directCalls()

---@type table
local calls = ffi.cast(
  [[struct {
    int (*move)(void *, double, double, void *);
    int (*walk)(void *, double, double, void *);
    int (*setPosition)(void *, double, double);
    int (*getPosition)(void *, void *);
    int (*isBlocked)(void *, int);
    int (*velocityAfter)(void *, double, double, void *);
    double (*getHit)(void *, double, void *);
    int (*raycast)(void *, double, double, double, double, int, void *);
    int (*queryRect)(void *, double, double, double, double, int, void *);
  } *]],
  memory
)

local MOST_FOUND = 1024

-- At any test, compiled code may stop and run a finalizer that makes such a call too. So a few values are read before
-- the first test. A hit or a list has too many to keep in registers, and afterwards `stamp` tells whether it stood.
---@type table
local result = ffi.new(
  [[struct {
  double x, y, nx, ny, t, overlap;
  int32_t side, col, row, other, data, palette, tile, layer, hasReleased;
  uint32_t serial, room;
  int32_t found[?];
}]],
  MOST_FOUND
)
result.room = MOST_FOUND

---@type table
local releases = ffi.cast("const uint32_t *", releasesAddress)

---@return number stamp goes up by one for each call that writes the result, and for each body that is gone
local function stamp() return result.serial + releases[0] end

local Body, World = core.methods.Body, core.methods.World

---@param name "move"|"walk"
local function speedUpTravel(name)
  local ordinary, call = Body[name], calls[name]
  Body[name] = function(body, dx, dy, filter)
    if getmetatable(body) == bodyMeta and type(dx) == "number" and type(dy) == "number" and filter == nil then
      local hits = call(body, dx, dy, result)
      local x, y, hasReleased = result.x, result.y, result.hasReleased
      if hits >= 0 then
        if hasReleased ~= 0 then core.takeReleased(body) end
        return x, y, hits
      end
    end
    return ordinary(body, dx, dy, filter)
  end
end

speedUpTravel "move"
speedUpTravel "walk"

do
  local ordinary, call = Body.setPosition, calls.setPosition
  function Body.setPosition(body, x, y)
    if getmetatable(body) == bodyMeta and type(x) == "number" and type(y) == "number" and call(body, x, y) == 0 then
      return
    end
    return ordinary(body, x, y)
  end
end

do
  local ordinary, call = Body.getPosition, calls.getPosition
  function Body.getPosition(body)
    if getmetatable(body) == bodyMeta then
      local status, x, y = call(body, result), result.x, result.y
      if status == 0 then return x, y end
    end
    return ordinary(body)
  end
end

do
  local ordinary, call = Body.isBlocked, calls.isBlocked
  local NUMBERS = { left = 0, right = 1, top = 2, bottom = 3 }
  function Body.isBlocked(body, side)
    local number = NUMBERS[side]
    local blocked = number and getmetatable(body) == bodyMeta and call(body, number) or -1
    if blocked >= 0 then return blocked == 1 end
    return ordinary(body, side)
  end
end

do
  local ordinary, call = Body.velocityAfter, calls.velocityAfter
  function Body.velocityAfter(body, vx, vy)
    if getmetatable(body) == bodyMeta and type(vx) == "number" and type(vy) == "number" then
      local status, x, y = call(body, vx, vy, result), result.x, result.y
      if status == 0 then return x, y end
    end
    return ordinary(body, vx, vy)
  end
end

local SIDES = { [0] = "left", "right", "top", "bottom" }
local OTHER_SIDES = { [0] = "right", "left", "bottom", "top" }

-- By world, and the anchors by a world's key too. Each lives as long as its world does, and must not keep that alive.
local anchors, layerTables = setmetatable({}, { __mode = "kv" }), setmetatable({}, { __mode = "kv" })

do
  local ordinary, call = Body.getHit, calls.getHit
  function Body.getHit(body, index)
    if getmetatable(body) == bodyMeta and type(index) == "number" then
      local before, key = stamp(), call(body, index, result)
      local anchor = anchors[key]
      if anchor then
        local values, col, row = anchor, nil, nil
        if result.palette ~= 0 then
          values, col, row = anchor[result.palette] or anchor, result.col, result.row
        end
        local other, side, data = anchor[result.other], SIDES[result.side], values[result.data]
        local overlap, nx, ny = result.overlap, result.nx, result.ny
        if stamp() == before + 1 then return other, side, overlap, nx, ny, data, col, row end
      elseif key >= 0 then
        anchors[key] = core.anchor(body)
      end
    end
    return ordinary(body, index)
  end
end

--- For a query with four numbers, a mask and `out`.
---@return integer|false|nil layer the mask as a direct call takes it, unless the arguments are unusual
local function directLayer(world, a, b, c, d, mask, out)
  local layers = layerTables[world]
  if not layers then
    if getmetatable(world) == worldMeta then
      anchors[world], layerTables[world] = core.anchor(world)
    end
  elseif type(a) == "number" and type(b) == "number" and type(c) == "number" and type(d) == "number" then
    if type(out) ~= "table" or getmetatable(out) ~= nil then return nil end
    return mask == nil and 0 or type(mask) == "string" and layers[mask]
  end
end

local ordinaryRaycast, raycast = World.raycast, calls.raycast

---@param hit table
---@param values table the world's anchor
---@param layers table
local function fillRayHit(hit, values, layers)
  hit.other, hit.layer = values[result.other], layers[result.layer]
  hit.side, hit.otherSide = SIDES[result.side], OTHER_SIDES[result.side]
  hit.x, hit.y, hit.px, hit.py = result.x, result.y, result.x, result.y
  hit.nx, hit.ny, hit.t = result.nx, result.ny, result.t
  if result.palette ~= 0 then
    values = values[result.palette] or values
    hit.col, hit.row, hit.tile = result.col, result.row, values[result.tile]
  elseif hit.col ~= nil or hit.row ~= nil or hit.tile ~= nil then
    hit.col, hit.row, hit.tile = nil, nil, nil
  end
  if result.data ~= 0 then
    hit.data = values[result.data]
  elseif hit.data ~= nil then
    hit.data = nil
  end
  if hit.overlap ~= nil or hit.overlapX ~= nil or hit.overlapY ~= nil or hit.response ~= nil then
    hit.overlap, hit.overlapX, hit.overlapY, hit.response = nil, nil, nil, nil
  end
end

function World.raycast(world, x1, y1, x2, y2, mask, out)
  local layer = directLayer(world, x1, y1, x2, y2, mask, out)
  if layer then
    local before, found = stamp(), raycast(world, x1, y1, x2, y2, layer, result)
    if found == 0 then return nil end
    if found == 1 then
      fillRayHit(out, anchors[world], layerTables[world])
      if stamp() == before + 1 then return out end
    end
  end
  return ordinaryRaycast(world, x1, y1, x2, y2, mask, out)
end

local ordinaryQueryRect, queryRect = World.queryRect, calls.queryRect
-- Taken once: outside compiled code, each such reference is garbage.
local listed = result.found

function World.queryRect(world, x, y, w, h, mask, out)
  local layer = directLayer(world, x, y, w, h, mask, out)
  if layer then
    local before, count = stamp(), queryRect(world, x, y, w, h, layer, result)
    if count >= 0 then
      local anchor = anchors[world]
      for i = 1, count do
        out[i] = anchor[listed[i - 1]]
      end
      for i = #out, count + 1, -1 do
        out[i] = nil
      end
      if stamp() == before + 1 then return out, count end
    end
  end
  return ordinaryQueryRect(world, x, y, w, h, mask, out)
end
