-- Handlers that write down their events, and a way to read them a dispatch at a time.
local Journal = {}
Journal.__index = Journal

--- Adds `enter`, `stay` and `exit` to the options, or those in `events`. `describe(body, hit)` adds to each line.
function Journal:handlers(options, events, describe)
  options = options or {}
  for event in (events or "enter stay exit"):gmatch("%a+") do
    local own = options[event]
    options[event] = function(body, hit)
      self.lines[#self.lines + 1] = describe and event .. " " .. describe(body, hit) or event
      if own then own(body, hit) end
    end
  end
  return options
end

--- The events since the last call.
function Journal:take()
  local text = table.concat(self.lines, ", ")
  self.lines = {}
  return text
end

function Journal:dispatch()
  self.world:dispatch()
  return self:take()
end

return function(world) return setmetatable({ world = world, lines = {} }, Journal) end
