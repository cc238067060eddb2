-- The direct calls that ask a world. They take a layer's name or no mask, and a plain table as `out`.
local bridge = require "thud.direct.bridge"
local core = require "thud.native"
if not bridge then return end

local type, metatableOf = type, bridge.metatableOf
local answer, number, integer, stands = bridge.answer, bridge.number, bridge.integer, bridge.stands
local fillList = bridge.fillList
local anchors, layerTables = bridge.anchors, bridge.layerTables
local World = core.methods.World

--- For a query with four numbers, a mask and `out`.
---@return integer|false|nil layer the mask as a direct call takes it, unless the arguments are unusual
local function directLayer(world, a, b, c, d, mask, out)
  local layers = layerTables[world]
  if not layers then
    bridge.learnWorld(world)
  elseif type(a) == "number" and type(b) == "number" and type(c) == "number" and type(d) == "number" then
    if type(out) ~= "table" or metatableOf(out) ~= nil then return nil end
    return mask == nil and 0 or type(mask) == "string" and layers[mask]
  end
end

local NX, NY, X, Y, T = bridge.constants("HIT_NX", "HIT_NY", "HIT_X", "HIT_Y", "HIT_T")
local SIDE, OTHER, DATA, LAYER = bridge.constants("HIT_SIDE", "HIT_OTHER", "HIT_DATA", "HIT_LAYER")
local PALETTE, TILE, COL, ROW = bridge.constants("HIT_PALETTE", "HIT_TILE", "HIT_COL", "HIT_ROW")
local VALUES = bridge.constants "ANCHOR_VALUES"
local SIDE_NAMES, OPPOSITE_NAMES = bridge.SIDE_NAMES, bridge.OPPOSITE_NAMES

---@param hit table
---@param ticket integer
---@param anchor table
---@param layers table
---@return boolean stands
local function fillRayHit(hit, ticket, anchor, layers)
  local x, y, side = number(ticket, X), number(ticket, Y), integer(ticket, SIDE)
  hit.x, hit.y, hit.px, hit.py = x, y, x, y
  hit.side, hit.otherSide = SIDE_NAMES[side], OPPOSITE_NAMES[side]
  hit.nx, hit.ny, hit.t = number(ticket, NX), number(ticket, NY), number(ticket, T)
  hit.other, hit.layer = anchor[integer(ticket, OTHER)], layers[integer(ticket, LAYER)]
  local values, palette, data = anchor[VALUES], integer(ticket, PALETTE), integer(ticket, DATA)
  if palette ~= 0 then
    values = bridge.tableAt(values, palette)
    hit.col, hit.row, hit.tile = integer(ticket, COL), integer(ticket, ROW), values[integer(ticket, TILE)]
  elseif hit.col ~= nil or hit.row ~= nil or hit.tile ~= nil then
    hit.col, hit.row, hit.tile = nil, nil, nil
  end
  if data ~= 0 then
    hit.data = values[data]
  elseif hit.data ~= nil then
    hit.data = nil
  end
  -- Storing nil under a new key would grow the table, so fields are cleared only if they are there.
  if hit.overlap ~= nil or hit.overlapX ~= nil or hit.overlapY ~= nil or hit.response ~= nil then
    hit.overlap, hit.overlapX, hit.overlapY, hit.response = nil, nil, nil, nil
  end
  return stands(ticket)
end

do
  local ordinary, call = World.raycast, bridge.call "direct_raycast"
  function World.raycast(world, x1, y1, x2, y2, mask, out)
    local layer = directLayer(world, x1, y1, x2, y2, mask, out)
    if layer then
      local ticket = call(world, x1, y1, x2, y2, layer, answer)
      if ticket == 0 then return nil end
      if ticket > 0 and fillRayHit(out, ticket, anchors[world], layerTables[world]) then return out end
    end
    return ordinary(world, x1, y1, x2, y2, mask, out)
  end
end

do
  local ordinary, call = World.queryRect, bridge.call "direct_query_rect"
  function World.queryRect(world, x, y, w, h, mask, out)
    local layer = directLayer(world, x, y, w, h, mask, out)
    local ticket = layer and call(world, x, y, w, h, layer, answer) or 0
    if ticket > 0 then
      local count = fillList(out, ticket, anchors[world])
      if stands(ticket) then return out, count end
    end
    return ordinary(world, x, y, w, h, mask, out)
  end
end
