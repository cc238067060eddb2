-- The direct calls that fire and steer shots, and that read them and their hits.
local bridge = require "thud.direct.bridge"
local core = require "thud.native"
local hits = require "thud.direct.hit"
if not (bridge and hits) then return end

local type, metatableOf, SHOTS = type, bridge.metatableOf, bridge.metatables.Shots
local answer, number, integer, stands = bridge.answer, bridge.number, bridge.integer, bridge.stands
local anchors, target = bridge.anchors, hits.target
local Shots = core.methods.Shots

local X, Y, NX, NY, WORLD = bridge.constants("HIT_X", "HIT_Y", "HIT_NX", "HIT_NY", "HIT_WORLD")
local SUMMARY, VALUES = bridge.constants("HIT_SUMMARY", "ANCHOR_VALUES")
local VX, VY, NUMBER_DATA, VALUE = bridge.constants("SHOT_VX", "SHOT_VY", "SHOT_NUMBER_DATA", "SHOT_VALUE")

---@return boolean
local function areNumbers(a, b, c, d)
  return type(a) == "number" and type(b) == "number" and type(c) == "number" and type(d) == "number"
end

do
  local ordinary, call = Shots.add, bridge.call "direct_add_shot"
  local GIVEN_LIFE, GIVEN_DATA = bridge.constants("GIVEN_LIFE", "GIVEN_DATA")
  function Shots.add(shots, x, y, vx, vy, life, data)
    local hasLife, hasData = type(life) == "number", type(data) == "number"
    local isPlain = (hasLife or life == nil) and (hasData or data == nil)
    if isPlain and metatableOf(shots) == SHOTS and areNumbers(x, y, vx, vy) then
      local given = (hasLife and GIVEN_LIFE or 0) + (hasData and GIVEN_DATA or 0)
      if call(shots, x, y, vx, vy, life or 0, data or 0, given) == 0 then return end
    end
    return ordinary(shots, x, y, vx, vy, life, data)
  end
end

do
  local ordinary, call = Shots.set, bridge.call "direct_set_shot"
  function Shots.set(shots, index, x, y, vx, vy)
    local isPlain = metatableOf(shots) == SHOTS and type(index) == "number" and areNumbers(x, y, vx, vy)
    if isPlain and call(shots, index, x, y, vx, vy) == 0 then return end
    return ordinary(shots, index, x, y, vx, vy)
  end
end

--- Makes a call that asks about one shot or hit.
---@param call function
---@param shots any
---@param index any
---@return integer ticket
---@return table? anchor nil if the ordinary method must answer
local function ask(call, shots, index)
  local ticket = metatableOf(shots) == SHOTS and type(index) == "number" and call(shots, index, answer) or 0
  if ticket <= 0 then return 0, nil end
  local anchor = anchors[number(ticket, WORLD)]
  if not anchor then bridge.learnWorld(shots) end
  return ticket, anchor
end

---@param ticket integer
---@param values table
---@return any
local function shotData(ticket, values)
  local whole = number(ticket, NUMBER_DATA)
  if whole >= 0 then return whole end
  return values[integer(ticket, VALUE)]
end

do
  local ordinary, call = Shots.get, bridge.call "direct_get_shot"
  function Shots.get(shots, index)
    local ticket, anchor = ask(call, shots, index)
    if anchor then
      local x, y, vx, vy = number(ticket, X), number(ticket, Y), number(ticket, VX), number(ticket, VY)
      local data = shotData(ticket, anchor[VALUES])
      if stands(ticket) then return x, y, vx, vy, data end
    end
    return ordinary(shots, index)
  end
end

do
  local ordinary, call = Shots.getHit, bridge.call "direct_get_shot_hit"
  function Shots.getHit(shots, index)
    local ticket, anchor = ask(call, shots, index)
    if anchor then
      local shot = shotData(ticket, anchor[VALUES])
      local other, data = target(ticket, integer(ticket, SUMMARY), anchor)
      local x, y, nx, ny = number(ticket, X), number(ticket, Y), number(ticket, NX), number(ticket, NY)
      if stands(ticket) then return shot, other, data, x, y, nx, ny end
    end
    return ordinary(shots, index)
  end
end
