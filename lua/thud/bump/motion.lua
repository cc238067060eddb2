-- What an item meets on its way, and where that leaves it.
local geometry = require "thud.bump.geometry"
local turnOf = require("thud.bump.responses").turnOf

local meet, newCollision, squareDistance = geometry.meet, geometry.collision, geometry.getSquareDistance

local motion = {}

--- The order of collisions: the earlier, then the one whose centre is nearer. The older item wins a tie.
---@param ti number
---@param other thud.bump.Rect|thud.bump.Entry
---@param rivalTi number
---@param rival thud.bump.Rect|thud.bump.Entry
---@param x number the mover's rect
---@param y number
---@param w number
---@param h number
---@return boolean
local function precedes(ti, other, rivalTi, rival, x, y, w, h)
  if ti ~= rivalTi then return ti < rivalTi end
  return squareDistance(x, y, w, h, other.x, other.y, other.w, other.h)
    < squareDistance(x, y, w, h, rival.x, rival.y, rival.w, rival.h)
end

---@param index thud.bump.Index
---@param x number
---@param y number
---@param w number
---@param h number
---@param dx number
---@param dy number
---@param out? thud.Body[]
---@return thud.Body[] bodies
---@return integer count
local function nearWay(index, x, y, w, h, dx, dy, out)
  if dx < 0 then
    x, dx = x + dx, -dx
  end
  if dy < 0 then
    y, dy = y + dy, -dy
  end
  return index:near(x, y, w + dx, h + dy, out)
end

--- Every collision on a straight way, in order.
---@param index thud.bump.Index
---@param item any
---@param x number
---@param y number
---@param w number
---@param h number
---@param dx number
---@param dy number
---@param filter thud.bump.Filter
---@return thud.bump.Collision[] collisions
---@return integer count
function motion.project(index, item, x, y, w, h, dx, dy, filter)
  local bodies, count = nearWay(index, x, y, w, h, dx, dy)
  local collisions, age = {}, {}
  for i = 1, count do
    local other = index.entryOf[bodies[i]]
    if other and not rawequal(other.item, item) and meet(x, y, w, h, dx, dy, other) then
      local response = filter(item, other.item)
      local collision = response and newCollision(x, y, w, h, dx, dy, other, item, response)
      if collision then
        collisions[#collisions + 1], age[collision] = collision, i
      end
    end
  end
  table.sort(collisions, function(a, b)
    if precedes(a.ti, a.otherRect, b.ti, b.otherRect, x, y, w, h) then return true end
    return age[a] < age[b] and not precedes(b.ti, b.otherRect, a.ti, a.otherRect, x, y, w, h)
  end)
  return collisions, #collisions
end

--- The tables that one move works in.
---@class thud.bump.Scratch
---@field bodies thud.Body[]
---@field met table<any, true> the mover, and the items it has already responded to

--- The first collision that `project` would list, without making the others.
---@param index thud.bump.Index
---@param scratch thud.bump.Scratch
---@param item any
---@param x number
---@param y number
---@param w number
---@param h number
---@param dx number
---@param dy number
---@param filter thud.bump.Filter
---@return thud.bump.Collision?
local function firstCollision(index, scratch, item, x, y, w, h, dx, dy, filter)
  local bodies, count = nearWay(index, x, y, w, h, dx, dy, scratch.bodies)
  local entryOf, met = index.entryOf, scratch.met
  local first, firstTi, firstResponse
  for i = 1, count do
    local other = entryOf[bodies[i]]
    local ti = other and not met[other.item] and meet(x, y, w, h, dx, dy, other)
    if ti and (not first or precedes(ti, other, firstTi, first, x, y, w, h)) then
      local response = filter(item, other.item)
      if response then
        first, firstTi, firstResponse = other, ti, response
      end
    end
  end
  return first and newCollision(x, y, w, h, dx, dy, first, item, firstResponse)
end

--- The filter that a custom response is given.
---@param met table<any, true>
---@param filter thud.bump.Filter
---@return thud.bump.Filter
local function skipping(met, filter)
  return function(item, other) return not met[other] and filter(item, other) end
end

--- Responds to one collision after another, once for each item, until the way to the goal is clear.
---@param world thud.bump.World
---@param index thud.bump.Index
---@param entry thud.bump.Entry
---@param goalX number
---@param goalY number
---@param filter thud.bump.Filter
---@return number x, number y, thud.bump.Collision[] collisions, integer count
function motion.resolve(world, index, entry, goalX, goalY, filter)
  local item, x, y, w, h = entry.item, entry.x, entry.y, entry.w, entry.h
  -- A filter or a response may start a move of its own, or raise, so the scratch is taken away while it is in use.
  local scratch = index.scratch or { bodies = {}, met = {} }
  local met, collisions, count, reusable = scratch.met, {}, 0, true
  index.scratch, met[item] = nil, true

  local collision = firstCollision(index, scratch, item, x, y, w, h, goalX - x, goalY - y, filter)
  while collision do
    count = count + 1
    collisions[count], met[collision.other] = collision, true
    local response = world.responses[collision.type]
    local turn = turnOf[response]
    if turn then
      local fromX, fromY
      goalX, goalY, fromX, fromY = turn(collision, x, y, goalX, goalY)
      if not (fromX and fromY) then break end
      collision = firstCollision(index, scratch, item, fromX, fromY, w, h, goalX - fromX, goalY - fromY, filter)
    elseif response then
      local ahead, aheadCount
      goalX, goalY, ahead, aheadCount = response(world, collision, x, y, w, h, goalX, goalY, skipping(met, filter))
      collision = aheadCount > 0 and ahead[1] or nil
      reusable = false -- the response may have kept its filter, or changed a collision
    else
      error(("unknown response '%s' (a %s)"):format(tostring(collision.type), type(collision.type)), 3)
    end
  end

  if reusable then
    index.scratch, met[item] = scratch, nil
    for i = 1, count do
      met[collisions[i].other] = nil
    end
  end
  return goalX, goalY, collisions, count
end

return motion
