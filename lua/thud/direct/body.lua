-- The direct calls that move a body, and that ask where it is and what stopped it.
local bridge = require "thud.direct.bridge"
local core = require "thud.native"
if not bridge then return end

local type, metatableOf, BODY = type, bridge.metatableOf, bridge.metatables.Body
local answer, number, stands = bridge.answer, bridge.number, bridge.stands
local Body = core.methods.Body

local getX, getYAt, ordinaryGetPosition = bridge.call "direct_get_x", bridge.call "direct_get_y_at", Body.getPosition

function Body.getPosition(body)
  if metatableOf(body) == BODY then
    local x = getX(body)
    local y = getYAt(body, x)
    if y == y then return x, y end
  end
  return ordinaryGetPosition(body)
end

do
  local ordinary, call = Body.getAngle, bridge.call "direct_get_angle"
  function Body.getAngle(body)
    if metatableOf(body) == BODY then
      local angle = call(body)
      if angle == angle then return angle end
    end
    return ordinary(body)
  end
end

local MOVE_RELEASED = bridge.constants "MOVE_RELEASED"

---@param ordinary function
---@param call function
---@return function method
local function travelDirectly(ordinary, call)
  return function(body, dx, dy, filter)
    if metatableOf(body) == BODY and type(dx) == "number" and type(dy) == "number" and filter == nil then
      local hits = call(body, dx, dy)
      if hits >= 0 then
        local x = getX(body)
        local y = getYAt(body, x)
        if y ~= y then
          x, y = ordinaryGetPosition(body)
        end
        if hits < MOVE_RELEASED then return x, y, hits end
        core.takeReleased(body)
        return x, y, hits - MOVE_RELEASED
      end
    end
    return ordinary(body, dx, dy, filter)
  end
end

Body.move = travelDirectly(Body.move, bridge.call "direct_move")
Body.walk = travelDirectly(Body.walk, bridge.call "direct_walk")

do
  local ordinary, call, getPosition, getAngle = Body.turn, bridge.call "direct_turn", Body.getPosition, Body.getAngle
  function Body.turn(body, da, filter)
    if metatableOf(body) == BODY and type(da) == "number" and filter == nil then
      local hits = call(body, da)
      if hits >= 0 then
        local x, y = getPosition(body)
        local angle = getAngle(body)
        if hits < MOVE_RELEASED then return x, y, angle, hits end
        core.takeReleased(body)
        return x, y, angle, hits - MOVE_RELEASED
      end
    end
    return ordinary(body, da, filter)
  end
end

do
  local ordinary, call = Body.setPosition, bridge.call "direct_set_position"
  function Body.setPosition(body, x, y)
    if metatableOf(body) == BODY and type(x) == "number" and type(y) == "number" and call(body, x, y) == 0 then
      return
    end
    return ordinary(body, x, y)
  end
end

do
  local ordinary, call = Body.isBlocked, bridge.call "direct_is_blocked"
  local LEFT, RIGHT, TOP, BOTTOM = bridge.constants("SIDE_LEFT", "SIDE_RIGHT", "SIDE_TOP", "SIDE_BOTTOM")
  local SIDE_NUMBERS = { left = LEFT, right = RIGHT, top = TOP, bottom = BOTTOM }
  function Body.isBlocked(body, side)
    local sideNumber = SIDE_NUMBERS[side]
    if sideNumber and metatableOf(body) == BODY then
      local blocked = call(body, sideNumber)
      if blocked >= 0 then return blocked == 1 end
    end
    return ordinary(body, side)
  end
end

do
  local ordinary, call = Body.velocityAfter, bridge.call "direct_velocity_after"
  local X, Y = bridge.constants("VELOCITY_X", "VELOCITY_Y")
  function Body.velocityAfter(body, vx, vy)
    if metatableOf(body) == BODY and type(vx) == "number" and type(vy) == "number" then
      local ticket = call(body, vx, vy, answer)
      if ticket > 0 then
        local x, y = number(ticket, X), number(ticket, Y)
        if stands(ticket) then return x, y end
      end
    end
    return ordinary(body, vx, vy)
  end
end
