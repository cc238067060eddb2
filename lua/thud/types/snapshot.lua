---@meta

--- All that thud knew of a world at one moment. It lives in memory, and is collected like any value.
---@class thud.Snapshot

---@class thud.World
local World = {}

--- Its cost follows what has changed since the last save. The first takes in the whole world.
---@param out? thud.Snapshot an older snapshot of this world, to reuse
---@return thud.Snapshot
function World:save(out) end

--- Puts the world back as it was. Bodies removed since are back, and those added since count as removed.
---@param snapshot thud.Snapshot any snapshot of this world
function World:restore(snapshot) end

--- Equal for equal states, on every platform and Lua, within one version of thud. `data` is not in it.
---@return string checksum 16 hex digits
function World:checksum() end
