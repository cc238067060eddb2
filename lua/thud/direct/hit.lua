-- Reads a hit out of the answer, and has the direct call that asks for a hit of a body's last move. The places and the
-- summary are described in src/bind/direct/hit.h.
local bridge = require "thud.direct.bridge"
local core = require "thud.native"
if not bridge then return false end
local bit = require "bit"

local type, metatableOf, BODY = type, bridge.metatableOf, bridge.metatables.Body
local answer, number, integer, stands = bridge.answer, bridge.number, bridge.integer, bridge.stands
local band, rshift = bit.band, bit.rshift

local NX, NY, OVERLAP, WORLD = bridge.constants("HIT_NX", "HIT_NY", "HIT_OVERLAP", "HIT_WORLD")
local SUMMARY, OTHER, DATA = bridge.constants("HIT_SUMMARY", "HIT_OTHER", "HIT_DATA")
local VALUES, PALETTE, COL, ROW = bridge.constants("ANCHOR_VALUES", "HIT_PALETTE", "HIT_COL", "HIT_ROW")
local SLANTED, HAS_DATA = bridge.constants("SUMMARY_SLANTED", "SUMMARY_HAS_DATA")
local LAYER_SHIFT, TILE_SHIFT = bridge.constants("SUMMARY_LAYER_SHIFT", "SUMMARY_TILE_SHIFT")
local SIDE_MASK, LAYER_MASK = SLANTED - 1, bit.lshift(1, TILE_SHIFT - LAYER_SHIFT) - 1

local LEFT, RIGHT, TOP, BOTTOM = bridge.constants("SIDE_LEFT", "SIDE_RIGHT", "SIDE_TOP", "SIDE_BOTTOM")

-- By side: its name, that of the opposite one, and the normal that points straight away from it. It starts as a list,
-- since a constructor would put computed keys in the slower hash part of the table.
local FACES = { {}, {}, {} }
FACES[LEFT], FACES[RIGHT] = { "left", "right", 1, 0 }, { "right", "left", -1, 0 }
FACES[TOP], FACES[BOTTOM] = { "top", "bottom", 0, 1 }, { "bottom", "top", 0, -1 }

local hits = {}

--- The face that was met, and the summary to pass to the other functions here.
---@param ticket integer
---@return integer summary, string side, string otherSide, number nx, number ny
function hits.face(ticket)
  local summary = integer(ticket, SUMMARY)
  local face = FACES[band(summary, SIDE_MASK)]
  if band(summary, SLANTED) == 0 then return summary, face[1], face[2], face[3], face[4] end
  return summary, face[1], face[2], number(ticket, NX), (number(ticket, NY))
end

---@param summary integer
---@return integer place in the world's table of layers
function hits.layer(summary) return (band(rshift(summary, LAYER_SHIFT), LAYER_MASK)) end

--- What was met. The last three results are for a tile.
---@param ticket integer
---@param summary integer
---@param anchor table
---@return any other, any data, integer? col, integer? row, any tile
function hits.target(ticket, summary, anchor)
  local values, tilePlace = anchor[VALUES], rshift(summary, TILE_SHIFT)
  local col, row, tile, data
  if tilePlace ~= 0 then
    local palette = values[integer(ticket, PALETTE)]
    -- A finalizer may have put any value in that place by now, and then the ticket no longer stands.
    if type(palette) ~= "table" or metatableOf(palette) ~= nil then return nil end
    values, col, row, tile = palette, integer(ticket, COL), integer(ticket, ROW), palette[tilePlace]
  end
  if band(summary, HAS_DATA) ~= 0 then data = values[integer(ticket, DATA)] end
  return anchor[integer(ticket, OTHER)], data, col, row, tile
end

local Body, anchors, face, target = core.methods.Body, bridge.anchors, hits.face, hits.target
local ordinary, call = Body.getHit, bridge.call "direct_get_hit"

function Body.getHit(body, index)
  local ticket = metatableOf(body) == BODY and type(index) == "number" and call(body, index, answer) or 0
  if ticket > 0 then
    local anchor = anchors[number(ticket, WORLD)]
    if anchor then
      local summary, side, _, nx, ny = face(ticket)
      local other, data, col, row = target(ticket, summary, anchor)
      local overlap = number(ticket, OVERLAP)
      if stands(ticket) then return other, side, overlap, nx, ny, data, col, row end
    else
      bridge.learnWorld(body)
    end
  end
  return ordinary(body, index)
end

return hits
