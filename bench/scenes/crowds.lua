-- What the benchmarks of jams share.
local crowds = {}

--- Moves a body toward the origin, by at most `speed`.
---@param body thud.Body
---@param speed number
---@return integer hits
function crowds.headForMiddle(body, speed)
  local x, y = body:getPosition()
  local scale = speed / math.max(math.sqrt(x * x + y * y), speed)
  return (select(3, body:move(-x * scale, -y * scale)))
end

return crowds
