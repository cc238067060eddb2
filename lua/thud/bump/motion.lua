-- Moves an item by bump.lua's rules: finds its collisions, and applies the response to each in turn.
local core = require "thud.native"
local newCollision = require("thud.bump.geometry").collision
local turnOf = require("thud.bump.responses").turnOf

-- Fills a list with three values for each item met, oldest first: its body, its ti, and its distance.
-- Collisions come by ti, then by distance, then by age.
local meetAll = core.bumpMeetAll

local motion = {}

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
  local found, collisions, place = {}, {}, {}
  for i = 1, 3 * meetAll(index.world, index.entryOf, found, nil, x, y, w, h, dx, dy), 3 do
    local other = index.entryOf[found[i]]
    local response = other and not rawequal(other.item, item) and filter(item, other.item)
    local collision = response and newCollision(x, y, w, h, dx, dy, other, item, response)
    if collision then
      collisions[#collisions + 1], place[collision] = collision, i
    end
  end
  table.sort(collisions, function(a, b)
    local i, j = place[a], place[b]
    if found[i + 1] ~= found[j + 1] then return found[i + 1] < found[j + 1] end
    if found[i + 2] ~= found[j + 2] then return found[i + 2] < found[j + 2] end
    return i < j
  end)
  return collisions, #collisions
end

---@param collisions thud.bump.Collision[]
---@param other any
---@return boolean
local function hasMet(collisions, other)
  for i = #collisions, 1, -1 do
    if rawequal(collisions[i].other, other) then return true end
  end
  return false
end

--- The first collision that `project` would list, without making the others.
---@param index thud.bump.Index
---@param entry thud.bump.Entry the mover
---@param earlier thud.bump.Collision[] their items are not met again
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param filter thud.bump.Filter
---@return thud.bump.Collision?
local function firstCollision(index, entry, earlier, x, y, dx, dy, filter)
  local found, entryOf, w, h = index.scratch or {}, index.entryOf, entry.w, entry.h
  local count = meetAll(index.world, entryOf, found, entry.body, x, y, w, h, dx, dy)
  local first, response, firstTi, firstDistance = nil, nil, math.huge, 0
  index.scratch = nil -- the filter may start a move of its own
  for i = 1, 3 * count, 3 do
    local other, ti, distance = entryOf[found[i]], found[i + 1], found[i + 2]
    if other and (ti < firstTi or ti == firstTi and distance < firstDistance) and not hasMet(earlier, other.item) then
      local answer = filter(entry.item, other.item)
      if answer then
        first, response, firstTi, firstDistance = other, answer, ti, distance
      end
    end
  end
  index.scratch = found
  return first and newCollision(x, y, w, h, dx, dy, first, entry.item, response)
end

--- The filter that a custom response is given. It leaves out the mover, and the items that it has already met.
---@param earlier thud.bump.Collision[]
---@param mover any
---@param filter thud.bump.Filter
---@return thud.bump.Filter
local function skipping(earlier, mover, filter)
  return function(item, other) return not (rawequal(other, mover) or hasMet(earlier, other)) and filter(item, other) end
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
  local x, y, w, h, collisions, count = entry.x, entry.y, entry.w, entry.h, {}, 0
  local collision = firstCollision(index, entry, collisions, x, y, goalX - x, goalY - y, filter)
  while collision do
    count = count + 1
    collisions[count] = collision
    local response = world.responses[collision.type]
    local turn = turnOf[response]
    if turn then
      local fromX, fromY
      goalX, goalY, fromX, fromY = turn(collision, x, y, goalX, goalY)
      if not (fromX and fromY) then break end
      collision = firstCollision(index, entry, collisions, fromX, fromY, goalX - fromX, goalY - fromY, filter)
    elseif response then
      local unmet = skipping(collisions, entry.item, filter)
      local ahead, aheadCount
      goalX, goalY, ahead, aheadCount = response(world, collision, x, y, w, h, goalX, goalY, unmet)
      collision = aheadCount > 0 and ahead[1] or nil
    else
      error(("unknown response '%s' (a %s)"):format(tostring(collision.type), type(collision.type)), 3)
    end
  end
  return goalX, goalY, collisions, count
end

return motion
