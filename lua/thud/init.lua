-- thud: 2D collision for Lua games. The calls are described in docs/reference.md, and for editors in thud/types.
local core = require "thud.native"
require "thud.direct"
require "thud.rules"
require "thud.walker"

local thud = { version = "0.2.0" }

for name, call in pairs(core.functions) do
  thud[name] = call
end

return thud
