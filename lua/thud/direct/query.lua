-- The direct calls that ask a world. They take a layer's name or no mask, and a plain table as `out`.
local bridge = require "thud.direct.bridge"
local core = require "thud.native"
local hits = require "thud.direct.hit"
if not (bridge and hits) then return end

local type, metatableOf = type, bridge.metatableOf
local answer, number, stands = bridge.answer, bridge.number, bridge.stands
local fillList, faceOf, layerOf, targetOf = bridge.fillList, hits.face, hits.layer, hits.target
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

local X, Y, T = bridge.constants("HIT_X", "HIT_Y", "HIT_T")

---@param hit table
---@param ticket integer
---@param anchor table
---@param layers table
---@return boolean stands
local function fillRayHit(hit, ticket, anchor, layers)
  local x, y = number(ticket, X), number(ticket, Y)
  hit.x, hit.y, hit.px, hit.py, hit.t = x, y, x, y, number(ticket, T)
  local summary, side, otherSide, nx, ny = faceOf(ticket)
  hit.side, hit.otherSide, hit.nx, hit.ny, hit.layer = side, otherSide, nx, ny, layers[layerOf(summary)]
  local other, data, col, row, tile = targetOf(ticket, summary, anchor)
  hit.other = other
  -- Storing nil under a new key would grow the table, so fields are cleared only if they are there.
  if col then
    hit.col, hit.row, hit.tile = col, row, tile
  elseif hit.col ~= nil or hit.row ~= nil or hit.tile ~= nil then
    hit.col, hit.row, hit.tile = nil, nil, nil
  end
  if data ~= nil or hit.data ~= nil then hit.data = data end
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
    local count = ticket > 0 and fillList(out, ticket, anchors[world])
    if count and stands(ticket) then return out, count end
    return ordinary(world, x, y, w, h, mask, out)
  end
end
