-- LuaJIT cannot compile a call through Lua's C interface, and leaves the game's loop for each. So where its compiler is
-- on, the hottest methods go through the FFI (src/bind/direct.c). Whatever is unusual or wrong is handed to the ordinary
-- method, so results and errors are the same.
local core = require "thud.native"

local hasFfi, ffi = false, nil
if jit and jit.status() and debug and debug.getmetatable then
  hasFfi, ffi = pcall(require, "ffi")
end
if not (hasFfi and ffi) then return end

local type, getmetatable = type, debug.getmetatable
local memory, bodyMeta, worldMeta = core.directCalls()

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
  } *]],
  memory
)

-- Read straight after each call, before any test: at a test compiled code may stop and run a finalizer that calls too.
---@type table
local result = ffi.new [[struct {
  double x, y, nx, ny, t, overlap;
  int32_t side, col, row, other, data, palette, tile, layer, hasReleased;
}]]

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
      local key = call(body, index, result)
      local other, side, overlap, nx, ny = result.other, result.side, result.overlap, result.nx, result.ny
      local data, palette, col, row = result.data, result.palette, result.col, result.row
      local anchor = anchors[key]
      if anchor and palette ~= 0 then
        return anchor[other], SIDES[side], overlap, nx, ny, anchor[palette][data], col, row
      elseif anchor then
        return anchor[other], SIDES[side], overlap, nx, ny, anchor[data], nil, nil
      elseif key >= 0 then
        anchors[key] = core.anchor(body)
      end
    end
    return ordinary(body, index)
  end
end

local ordinaryRaycast, raycast = World.raycast, calls.raycast

--- Returns 1 when it has filled the hit, 0 when there is none, and less when the ordinary method must do the work.
---@param world thud.World
---@param layer integer
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param hit table
---@return integer
local function castInto(world, layer, x1, y1, x2, y2, hit)
  local found = raycast(world, x1, y1, x2, y2, layer, result)
  local x, y, nx, ny, t, side = result.x, result.y, result.nx, result.ny, result.t, result.side
  local other, name, data = result.other, result.layer, result.data
  local palette, col, row, tile = result.palette, result.col, result.row, result.tile
  if found ~= 1 then return found end

  local values = anchors[world]
  hit.other, hit.layer, hit.side, hit.otherSide =
    values[other], layerTables[world][name], SIDES[side], OTHER_SIDES[side]
  hit.x, hit.y, hit.px, hit.py, hit.nx, hit.ny, hit.t = x, y, x, y, nx, ny, t
  if palette ~= 0 then
    values = values[palette]
    hit.col, hit.row, hit.tile = col, row, values[tile]
  elseif hit.col ~= nil or hit.row ~= nil or hit.tile ~= nil then
    hit.col, hit.row, hit.tile = nil, nil, nil
  end
  if data ~= 0 then
    hit.data = values[data]
  elseif hit.data ~= nil then
    hit.data = nil
  end
  if hit.overlap ~= nil or hit.overlapX ~= nil or hit.overlapY ~= nil or hit.response ~= nil then
    hit.overlap, hit.overlapX, hit.overlapY, hit.response = nil, nil, nil, nil
  end
  return 1
end

function World.raycast(world, x1, y1, x2, y2, mask, out)
  local layers = layerTables[world]
  if not layers then
    if getmetatable(world) == worldMeta then
      anchors[world], layerTables[world] = core.anchor(world)
    end
  elseif type(x1) == "number" and type(y1) == "number" and type(x2) == "number" and type(y2) == "number" then
    local layer = mask == nil and 0 or type(mask) == "string" and layers[mask]
    if layer and type(out) == "table" and getmetatable(out) == nil then
      local found = castInto(world, layer, x1, y1, x2, y2, out)
      if found >= 0 then return found == 1 and out or nil end
    end
  end
  return ordinaryRaycast(world, x1, y1, x2, y2, mask, out)
end
