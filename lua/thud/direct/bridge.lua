-- The tools for making direct calls, or false where LuaJIT's compiler, `ffi` or `bit` is missing. The other half is
-- src/bind/direct/bridge.h. A call with unusual or wrong arguments is handed to the ordinary method, so results and
-- errors are the same. Three rules keep them the same in compiled code.
--
-- 1. Values come from C only as the results of calls. LuaJIT may put off a load from memory until its value is used,
--    even past a call that overwrites that memory (asm_fuseload in its lj_asm_x86.h). But it never moves, merges or
--    drops a call (CALLXS in lj_ir.h and lj_opt_fold.c). So only this module has the FFI, and it hands out nothing
--    that can be read as memory.
--
-- 2. A finalizer or a hook may run between any two calls, and use the same world (lj_trace_exit in lj_trace.c). So a
--    call that changes something must fit all that cannot be asked for again into its one result. A call that only
--    asks may leave more values in the answer, and then returns a ticket. Fetch the values, look up the Lua values
--    that they name, and last of all check that the ticket stands. If it does not, ask the ordinary method.
--
-- 3. No trace goes on past a change to the length of a game's list, on a LuaJIT that would get that length wrong.
--    From May 2020 to May 2022, which takes in LÖVE 11.4, it reuses `#a` after a store through `b`, though both may
--    be one table (lj_opt_fwd_alen in lj_opt_mem.c; mended by its commit 4ef96cff). Plain Lua suffers too. A trace
--    ends at every call through Lua's C interface, and the next one knows nothing of any table, just as after an
--    ordinary method. Write such lists only with `fillList`.
local core = require "thud.native"
local optional = require "thud.optional"

local jit, debug = optional(function() return jit end), optional(function() return debug end)
if not (jit and jit.status() and debug and debug.getmetatable) then return false end
local hasFfi, ffi = pcall(require, "ffi")
if not (hasFfi and pcall(require, "bit")) then return false end

local exports, answerMemory, metatables = core.directCalls()
-- The compiler makes a constant of a pointer, where it would load and check a userdata in every trace.
local answer = ffi.cast("void *", answerMemory)

local bridge = {
  --- To pass to a call that returns a ticket.
  ---@type any
  answer = answer,
  --- By class. Before a userdata goes to C, `metatableOf` must have shown it to be of the right one.
  ---@type table<string, table>
  metatables = metatables,
  metatableOf = debug.getmetatable,
  --- A world's anchor, by the world or its key. Only C knows its layout: Lua reads it at places that a call gave.
  --- The tables are weak, so as not to keep a world alive.
  ---@type table<userdata|number, table>
  anchors = setmetatable({}, { __mode = "kv" }),
  --- A world's table of layers, by the world.
  ---@type table<userdata, table>
  layerTables = setmetatable({}, { __mode = "kv" }),
}

-- Any other result would allocate outside compiled code, or point to memory that Lua could read.
local RESULTS = { int = true, double = true }
local PARAMETERS = { int = true, double = true, ["void *"] = true }

---@param name string of a C function that EXPORT_CALL has offered
---@return fun(...): number
function bridge.call(name)
  local export = assert(exports[name], name)
  local result, parameters = export.type:match("^(.-) %(%*%*%)%((.*)%)$")
  assert(RESULTS[result], "a direct call must return int or double")
  for parameter in parameters:gmatch("[^, ][^,]*") do
    assert(PARAMETERS[parameter], "a direct call must take only int, double and void *")
  end
  return ffi.cast(export.type, export.address)[0]
end

---@param ... string names of C constants that EXPORT_CONSTANT has offered
---@return integer ...
function bridge.constants(...)
  if select("#", ...) == 0 then return end
  return assert(exports[...], (...)), bridge.constants(select(2, ...))
end

local readNumber, readInteger = bridge.call "read_number", bridge.call "read_integer"
local answerStands = bridge.call "answer_stands"

---@param ticket integer
---@param place integer
---@return number value 0 once another call has written the answer
function bridge.number(ticket, place) return (readNumber(answer, ticket, place)) end

---@param ticket integer
---@param place integer
---@return integer value 0 once another call has written the answer
function bridge.integer(ticket, place) return (readInteger(answer, ticket, place)) end

---@param ticket integer
---@return boolean stands whether all that was fetched with it, and looked up in an anchor, is right
function bridge.stands(ticket) return answerStands(answer, ticket) == 1 end

-- Every 2.1 until August 2023 has this number, so it cannot tell those with the fault of rule 3 from the others.
local BETA_VERSION = 20100
local endTrace = jit.version_num == BETA_VERSION and core.endTrace or function() end

---@param list table
---@param length integer
---@return boolean
local function endsAt(list, length) return list[length + 1] == nil and (list[length] ~= nil or length == 0) end

-- `#` is a search, so the list that was filled last is remembered with its length. It must not be kept alive.
---@type table, integer
local latest, latestLength = setmetatable({ false }, { __mode = "v" }), 0

--- For an answer whose first integer is a count, and whose next ones are places in an anchor.
---@param list table gets the values at those places, and loses any others
---@param ticket integer
---@param anchor table
---@return integer? count nil if the list is left for the ordinary method to put right
function bridge.fillList(list, ticket, anchor)
  local count, length = readInteger(answer, ticket, 0), latestLength
  if not (latest[1] == list and endsAt(list, length)) then
    latest[1], length = list, #list
    -- The game's own stores may have made that wrong, by the fault of rule 3.
    if not endsAt(list, length) then return nil end
  end
  latestLength = count
  for i = 1, count do
    list[i] = anchor[readInteger(answer, ticket, i)] or false -- an old ticket must leave no hole in the list
  end
  if length == count then return count end
  for i = count + 1, length do
    list[i] = nil
  end
  endTrace()
  -- If the game left a hole in the list, there may be more beyond it.
  return list[count + 1] == nil and count or nil
end

--- Enters a world in `anchors` and `layerTables`. This is not compiled, so call it only when they lack the world.
---@param value any a world, or a body or shots to enter their world's anchor by key; anything else is ignored
function bridge.learnWorld(value)
  local anchor, layers, key = core.anchor(value)
  if not anchor then return end
  bridge.anchors[key] = anchor
  if bridge.metatableOf(value) == metatables.World then
    bridge.anchors[value] = anchor
    bridge.layerTables[value] = layers
  end
end

return bridge
