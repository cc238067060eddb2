-- Turns the bytes of a file into UTF-8 text.
local fault = require "thud.tiled.fault"

local encoding = {}

--- The UTF-8 bytes of a code point.
---@param code integer
---@return string
function encoding.utf8(code)
  if code < 0x80 then return string.char(code) end
  local tail, room = "", 0x40
  repeat
    tail, code, room = string.char(0x80 + code % 0x40) .. tail, math.floor(code / 0x40), room / 2
  until code < room
  return string.char(0x100 - 2 * room + code) .. tail
end

---@param bytes string
---@param highAt 1|2 which byte of a pair is the high one
---@param path string
---@return string
local function fromUtf16(bytes, highAt, path)
  if #bytes % 2 == 1 then fault.raise("%s: the UTF-16 text is cut short", path) end
  local known, lead = {}, 0xD800
  setmetatable(known, {
    __index = function(_, pair)
      local unit = pair:byte(highAt) * 0x100 + pair:byte(3 - highAt)
      if unit < 0xD800 or unit > 0xDFFF then
        known[pair] = encoding.utf8(unit)
        return known[pair]
      end
      if unit >= 0xDC00 then return encoding.utf8(0x10000 + (lead - 0xD800) * 0x400 + unit - 0xDC00) end
      lead = unit
      return ""
    end,
  })
  return (bytes:gsub("..", known))
end

--- The text of a file, from UTF-16 if need be, and without a byte order mark.
---@param bytes string
---@param path string
---@return string text
---@return boolean isUtf8 true if a byte order mark or UTF-16 showed the encoding, so that a declared one is wrong
function encoding.decode(bytes, path)
  local first, second = bytes:byte(1, 2)
  local text = bytes
  if (first == 0xFF and second == 0xFE) or (first ~= 0 and second == 0) then
    text = fromUtf16(bytes, 2, path)
  elseif (first == 0xFE and second == 0xFF) or (first == 0 and second ~= 0) then
    text = fromUtf16(bytes, 1, path)
  end
  if text:sub(1, 3) == "\239\187\191" then text = text:sub(4) end
  return text, text ~= bytes
end

return encoding
