-- Faults: the errors that a map's files cause. One unwinds like any error, but reaches the caller as `nil, message`.
local fault = {}

local Fault = {}

--- Raises a fault.
---@param format string
---@param ... any
function fault.raise(format, ...) error(setmetatable({ message = format:format(...) }, Fault), 0) end

--- Calls `action`. A fault in it gives nil and the message; any other error passes through.
---@generic T
---@param action fun(...): T
---@param ... any
---@return T? result
---@return string? message
function fault.catch(action, ...)
  local ok, result = pcall(action, ...)
  if ok then return result end
  if getmetatable(result) == Fault then return nil, result.message end
  error(result, 0)
end

--- A value from a file, quoted and cut to a length that suits a message.
---@param value any
---@return string
function fault.quote(value)
  if type(value) == "table" then return "a table" end
  if type(value) == "number" then return ("%.14g"):format(value) end
  if type(value) ~= "string" then return tostring(value) end
  if #value > 80 then value = value:sub(1, 77):gsub("[\192-\255][\128-\191]*$", "") .. "..." end
  return '"' .. value:gsub("%c", function(control) return ("\\%03d"):format(control:byte()) end) .. '"'
end

--- The message of an error that the core raised, without the file and line in thud's own code.
---@param message any
---@return string
function fault.cause(message)
  message = tostring(message):gsub("^.-%.lua:%d+: ", "")
  -- The map is not to blame for this, so it must not become a warning and a missing collider.
  if message == "not enough memory" then error(message, 0) end
  return message:match("^bad argument #%d+ to '.-' %((.*)%)$") or message
end

return fault
