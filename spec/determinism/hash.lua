-- A running hash of exact values. It uses only arithmetic that doubles do exactly, since Lua 5.1 has no bit
-- operations and C libraries print numbers differently.
local Hash = {}
Hash.__index = Hash

local HALF = 67108864.0 -- 2^26
local LOWEST, PAST = HALF * HALF, 2 * HALF * HALF

--- Takes a whole number below 2^32.
function Hash:mix(word)
  self.a = math.fmod(self.a * 1000003 + word, 4294967291.0)
  self.b = math.fmod(self.b * 999331 + word + self.a, 4294967279.0)
end

--- Every bit counts but the sign of zero, which the integers of Lua 5.3 and 5.4 lack.
function Hash:number(value)
  assert(value - value == 0, "not a finite number")
  if value == 0 then return self:mix(1) end
  local mantissa, exponent = math.abs(value) + 0.0, 2048
  while mantissa < LOWEST do
    mantissa, exponent = mantissa * 256, exponent - 8
  end
  while mantissa >= PAST do
    mantissa, exponent = mantissa / 2, exponent + 1
  end
  self:mix(exponent * 2 + (value < 0 and 1 or 0))
  self:mix(math.floor(mantissa / HALF))
  self:mix(math.fmod(mantissa, HALF))
end

--- Takes numbers, strings, booleans and nil.
function Hash:add(...)
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    local kind = type(value)
    if kind == "number" then
      self:number(value)
    else
      assert(kind == "string" or kind == "boolean" or kind == "nil", "cannot hash an object")
      local text = tostring(value)
      for at = 1, #text do
        self:mix(text:byte(at))
      end
      self:mix(0)
    end
  end
end

function Hash:digest()
  local function hex(word) return ("%04x%04x"):format(math.floor(word / 65536), math.floor(word % 65536)) end
  return hex(self.a) .. hex(self.b)
end

return function() return setmetatable({ a = 1.0, b = 1.0 }, Hash) end
