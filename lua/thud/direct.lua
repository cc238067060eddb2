-- LuaJIT cannot compile a call through Lua's C interface, and leaves the game's loop for each. So where its compiler is
-- on, the hottest methods are replaced by direct calls, which go through the FFI. direct/bridge.lua has their rules.
local bridge = require "thud.direct.bridge"
if not bridge then return end

require "thud.direct.body"
require "thud.direct.hit"
require "thud.direct.query"
require "thud.direct.shots"
