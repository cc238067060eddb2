-- The last few seconds of a game, for rewinding: a ring of moments, each a snapshot of the world and copies of the
-- game's own tables. Once the ring is full, the oldest moment is reused, so that saving makes no garbage.

---@class History
---@field private world thud.World
---@field private tables table[]
---@field private length integer
---@field private ring { snapshot: thud.Snapshot?, copies: table[] }[]
---@field private newest integer
---@field private count integer
local History = {}
History.__index = History

---@param world thud.World
---@param tables table[] all else that changes in play. Each must keep its keys, and hold no tables that change
---@param length integer how many moments to keep
---@return History
function History.new(world, tables, length)
  return setmetatable({ world = world, tables = tables, length = length, ring = {}, newest = 0, count = 0 }, History)
end

---@param from table
---@param to table
---@return table to
local function copy(from, to)
  for key, value in pairs(from) do
    to[key] = value
  end
  return to
end

function History:save()
  self.newest, self.count = (self.newest + 1) % self.length, math.min(self.count + 1, self.length)
  local moment = self.ring[self.newest] or { copies = {} }
  self.ring[self.newest] = moment
  moment.snapshot = self.world:save(moment.snapshot)
  for i, values in ipairs(self.tables) do
    moment.copies[i] = copy(values, moment.copies[i] or {})
  end
end

--- Goes back to the newest moment and forgets it. With none left, it does nothing.
function History:rewind()
  if self.count == 0 then return end
  local moment = self.ring[self.newest]
  self.newest, self.count = (self.newest - 1) % self.length, self.count - 1
  self.world:restore(moment.snapshot)
  for i, values in ipairs(self.tables) do
    copy(moment.copies[i], values)
  end
end

return History
