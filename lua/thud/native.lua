-- Finds and returns thud.core, the private C module: built into the host, in the drop-in folder that holds this file,
-- or on package.cpath, in that order.

local NAME, ENTRY = "thud.core", "luaopen_thud_core"

local SYSTEMS = { OSX = "macos", ["OS X"] = "macos" }
local system = love and love.system and love.system.getOS() or jit and jit.os
system = system and (SYSTEMS[system] or system:lower())
local interpreter = jit and "LuaJIT" or _VERSION

--- Such as "linux-x64". Plain Lua cannot tell, and the drop-in folder has nothing for it.
---@type string?
local platform = jit and system .. "-" .. jit.arch

---@type string[]
local tried = {}

---@param place string
---@param reason string?
local function note(place, reason) tried[#tried + 1] = ("\n\t%s: %s"):format(place, reason or "unknown error") end

--- The dynamic linker mostly refuses a binary for another Lua before the binary's own check can run.
---@param message string
---@return string
local function explain(message)
  local symbol = message:match("undefined symbol: (luaL?_[%w_]+)") or message:match("not found.- '?_(luaL?_[%w_]+)")
  if not symbol then return message end
  return ("this binary was built for a different Lua: it needs %s, which %s lacks"):format(symbol, interpreter)
end

---@param path string
---@return function? open
local function link(path)
  local open, message = package.loadlib(path, ENTRY)
  if open then return open end
  local file = io.open(path, "rb")
  if file then file:close() end
  note(path, file and explain(message or "") or "no such file")
end

--- No system loads a library from inside a .love file or a fused game, so this uses a copy in the save directory.
--- The copy is named by its contents: an update never overwrites the file that a running game has loaded.
---@param path string in love.filesystem
---@return function? open
local function linkCopy(path)
  local files = love.filesystem
  local bytes, failure = files.read(path)
  if not bytes then return note(path, tostring(failure)) end
  local sum = 0
  for i = 1, #bytes do
    sum = (sum * 257 + bytes:byte(i)) % 4294967291
  end
  local copy = ("thud-%.0f-%s"):format(sum, path:match("[^/]+$"))
  if not files.getInfo(copy) or files.read(copy) ~= bytes then
    local written, message = files.write(copy, bytes)
    if not written then return note("a copy of " .. path .. " in the save directory", message) end
  end
  return link(files.getSaveDirectory() .. "/" .. copy)
end

---@return function? open
local function findDropIn()
  local folder = debug and debug.getinfo(1, "S").source:match("^@(.*)[/\\]native%.lua$")
  if not (platform and folder) then return nil end
  local binary = ("bin/%s/core.%s"):format(platform, system == "windows" and "dll" or "so")
  local path = folder .. "/" .. binary
  local files = love and love.filesystem
  if not (files and files.getInfo(folder .. "/native.lua")) then return link(path) end

  local beside = files.getSourceBaseDirectory() .. "/thud/" .. binary
  if not files.getInfo(path) then
    note(path, "not in the game")
    return link(beside)
  end
  return link(files.getRealDirectory(path) .. "/" .. path) or link(beside) or linkCopy(path)
end

local open = not (package.loaded[NAME] or package.preload[NAME]) and findDropIn()
if open then package.loaded[NAME] = open(NAME) end

local found, core = pcall(require, NAME)
if found then return core end

local message = tostring(core)
if message:find("^thud: ") or message == "not enough memory" then error(message, 0) end
note(message:match("from file '(.-)'") or "require", (explain(message):gsub("\n\t", "\n\t\t")))
local target = platform and ("%s on %s"):format(interpreter, platform) or interpreter
error(("thud: no usable binary for %s. Tried:%s"):format(target, table.concat(tried)), 0)
