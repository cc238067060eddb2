-- world:dispatch. The core keeps the contacts and the queue of events, so a handler that raises or yields loses none.
local core = require "thud.native"

local beginDispatch, reviewContacts, nextEvent = core.beginDispatch, core.reviewContacts, core.nextEvent

--- The hit table while no dispatch has it. Weak, since it still names the last bodies that met.
---@type table[]
local spare = setmetatable({}, { __mode = "v" })

---@param world thud.World
---@param hit table
local function deliver(world, hit)
  while true do
    local handler, body = nextEvent(world, hit)
    if not handler then return end
    handler(body, hit)
  end
end

---@param world thud.World
function core.methods.World.dispatch(world)
  if not beginDispatch(world, deliver) then return end
  local hit = spare[1] or {}
  spare[1] = nil
  -- First what a handler that raised or yielded left waiting.
  deliver(world, hit)
  reviewContacts(world)
  deliver(world, hit)
  spare[1] = hit
end
