-- Reads a fuzzer's bytes as choices. Past their end, every choice is the first.
local Input = {}
Input.__index = Input

function Input.new(bytes) return setmetatable({ bytes = bytes, at = 0 }, Input) end

function Input:more() return self.at < #self.bytes end

function Input:byte()
  self.at = self.at + 1
  return self.bytes:byte(self.at) or 0
end

function Input:pick(list) return list[self:byte() % #list + 1] end

--- True about once in `times`.
function Input:oneIn(times) return self:byte() % times == times - 1 end

-- Round the distances at which the core's answers change.
local HAIRS = { 1e-12, 1e-9, 3e-7, 1e-6, 2e-6, 1e-4, 1 / 3, 0.1 }

--- From -64 to 64: mostly whole, so that things line up, and sometimes a hair off.
function Input:number()
  local byte = self:byte()
  if byte < 128 then return (byte + 64) % 128 - 64.0 end
  if byte < 192 then return ((byte + 8) % 16 - 8) * 8.0 end
  if byte < 224 then return (self:byte() * 256 + self:byte()) / 512.1 - 64 end
  return (self:byte() + 64) % 128 - 64 + HAIRS[byte % 8 + 1] * (byte < 240 and 1 or -1)
end

return Input
