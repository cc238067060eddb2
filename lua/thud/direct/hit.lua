-- The direct call that asks for a hit of a body's last move.
local bridge = require "thud.direct.bridge"
local core = require "thud.native"
if not bridge then return end

local type, metatableOf, BODY = type, bridge.metatableOf, bridge.metatables.Body
local answer, number, integer, stands = bridge.answer, bridge.number, bridge.integer, bridge.stands
local anchors, tableAt, SIDE_NAMES = bridge.anchors, bridge.tableAt, bridge.SIDE_NAMES
local Body = core.methods.Body

local NX, NY, OVERLAP, WORLD = bridge.constants("HIT_NX", "HIT_NY", "HIT_OVERLAP", "HIT_WORLD")
local SIDE, OTHER, DATA = bridge.constants("HIT_SIDE", "HIT_OTHER", "HIT_DATA")
local VALUES, PALETTE, COL, ROW = bridge.constants("ANCHOR_VALUES", "HIT_PALETTE", "HIT_COL", "HIT_ROW")

local ordinary, call = Body.getHit, bridge.call "direct_get_hit"

function Body.getHit(body, index)
  local ticket = metatableOf(body) == BODY and type(index) == "number" and call(body, index, answer) or 0
  if ticket > 0 then
    local anchor = anchors[number(ticket, WORLD)]
    if anchor then
      local values, palette, col, row = anchor[VALUES], integer(ticket, PALETTE), nil, nil
      if palette ~= 0 then
        values, col, row = tableAt(values, palette), integer(ticket, COL), integer(ticket, ROW)
      end
      local other, side = anchor[integer(ticket, OTHER)], SIDE_NAMES[integer(ticket, SIDE)]
      local overlap, nx, ny = number(ticket, OVERLAP), number(ticket, NX), number(ticket, NY)
      local data = values[integer(ticket, DATA)]
      if stands(ticket) then return other, side, overlap, nx, ny, data, col, row end
    else
      bridge.learnWorld(body)
    end
  end
  return ordinary(body, index)
end
