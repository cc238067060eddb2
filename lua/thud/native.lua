-- Finds and returns thud.core, the private C module: built into the host, in the web page or the APK, in the drop-in
-- folder that holds this file, or on package.cpath, in that order.

local NAME, ENTRY = "thud.core", "luaopen_thud_core"
local WRITE_ATTEMPTS = 8

--- The same as thud.optional. The loader must run where `require` finds nothing but thud.core, as in its specs.
---@generic T
---@param read fun(): T
---@return T?
local function optional(read)
  local isDeclared, library = pcall(read)
  return isDeclared and library or nil
end

local debug = optional(function() return debug end)
local io = optional(function() return io end)
local jit = optional(function() return jit end)
local love = optional(function() return love end)
local os = optional(function() return os end)
local files = love and love.filesystem

local SYSTEMS = { OSX = "macos", ["OS X"] = "macos" }
-- Threads, and games that turn it off, have no love.system. LuaJIT alone would take Android for Linux.
local system = love and (love.system and love.system.getOS() or rawget(love, "_os")) or jit and jit.os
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
---@return boolean isMissing false too when there is no way to tell
local function isMissing(path)
  if not (io and io.open) then return false end
  local file = io.open(path, "rb")
  if file then file:close() end
  return not file
end

---@param path string
---@return function? open
local function link(path)
  local open, message = package.loadlib(path, ENTRY)
  if open then return open end
  if system == "windows" and love and path:find("[\128-\255]") then
    open, message = require "thud.wide_path"(path, ENTRY)
    return open or note(path, message)
  end
  note(path, isMissing(path) and "no such file" or explain(message or ""))
end

--- Puts `bytes` in the save directory. Rewriting a library crashes whoever has it loaded, such as a second window of
--- the game, so they are written under a name of this Lua state's own and then renamed. Windows locks such a file.
---@param name string
---@param bytes string
---@return string? stored `name`, or the draft's if that cannot be renamed
---@return string? failure
local function store(name, bytes)
  ---@cast files -nil
  local getInfo, read = files.getInfo, files.read
  local function holdsBytes(file) return getInfo(file) and read(file) == bytes end
  if holdsBytes(name) then return name end

  local rename = system ~= "windows" and os and os.rename
  local draft = rename and name .. "." .. tostring(_G):match("%x*$") or name
  local isWritten, failure = holdsBytes(draft), nil
  -- LÖVE gives up if another process makes one of the save directory's folders just before it does.
  for _ = 1, WRITE_ATTEMPTS do
    if isWritten then break end
    isWritten, failure = files.write(draft, bytes)
  end
  if not isWritten then return nil, failure end
  local folder = files.getSaveDirectory() .. "/"
  return rename and rename(folder .. draft, folder .. name) and name or draft
end

--- No system loads a library from inside a .love file or a fused game, so this uses a copy in the save directory.
--- The copy is named by its contents: an update never overwrites the file that a running game has loaded.
---@param path string in love.filesystem
---@return function? open
local function linkCopy(path)
  ---@cast files -nil
  local bytes, readFailure = files.read(path)
  if not bytes then return note(path, tostring(readFailure)) end
  local sum = 0
  for i = 1, #bytes do
    sum = (sum * 257 + bytes:byte(i)) % 4294967291
  end
  local copy, failure
  local function storeCopy()
    copy, failure = store(("thud-%.0f-%s"):format(sum, path:match("[^/]+$")), bytes)
  end
  -- Threads take turns, as LÖVE makes the save directory at the first write and cannot do that twice at once.
  if love and love.thread then
    love.thread.getChannel("thud.native"):performAtomic(storeCopy)
  else
    storeCopy()
  end
  if not copy then return note("a copy of " .. path .. " in the save directory", failure) end
  return link(files.getSaveDirectory() .. "/" .. copy)
end

--- Where this file is. Precompiled code has lost its path, or has the one it was compiled under, so the paths of
--- `require` are searched too.
---@return string? path
---@return boolean? isInGame whether the path is love.filesystem's
local function findThisFile()
  local source = debug and debug.getinfo and debug.getinfo(1, "S").source:match("^@(.*[/\\].*)")
  if files then
    if source and files.getInfo(source) then return source, true end
    for template in files.getRequirePath():gmatch("[^;]+") do
      local path = template:gsub("%?", "thud/native")
      if files.getInfo(path) then return path, true end
    end
  end
  return package.searchpath and package.searchpath("thud.native", package.path) or source
end

---@return function? open
local function findDropIn()
  if not (platform and package.loadlib) then return nil end
  local thisFile, isInGame = findThisFile()
  if not thisFile then return nil end
  local binary = ("bin/%s/core.%s"):format(platform, system == "windows" and "dll" or "so")
  local path = thisFile:match("^(.*)[/\\]") .. "/" .. binary
  if not (isInGame and files) then return link(path) end

  local beside = files.getSourceBaseDirectory() .. "/thud/" .. binary
  if not files.getInfo(path) then
    note(path, "not in the game")
    return link(beside)
  end
  return link(files.getRealDirectory(path) .. "/" .. path) or link(beside) or linkCopy(path)
end

--- thud.js puts a function of its own in the place of package.loadlib, which otherwise loads nothing in love.js.
---@return function open
local function findInPage()
  local open = package.loadlib("thud.wasm", ENTRY)
  if open then return open end
  local advice = "Run `node thud/web/add.mjs SITE` after love.js, and upload thud.js and thud.wasm with the rest."
  error(("thud: this page lacks thud's files. %s A love.thread cannot use thud on the web."):format(advice), 0)
end

--- LÖVE's `require` looks in the APK. That comes first, as Android 10 and later load from nowhere else.
---@return boolean isLoaded
local function loadFromApk()
  if pcall(require, NAME) then return true end
  package.loaded[NAME] = nil
  note("lib/ABI/thud.core.so in the APK", "missing, or for another processor")
  return false
end

---@return function? open nil to leave it to `require`
local function find()
  if package.loaded[NAME] or package.preload[NAME] then return nil end
  if system == "web" then return findInPage() end
  if system == "android" and loadFromApk() then return nil end
  return findDropIn()
end

local open = find()
if open then package.loaded[NAME] = open(NAME) end

local found, core = pcall(require, NAME)
if found then return core end

local message = tostring(core)
if message:find("^thud: ") or message == "not enough memory" then error(message, 0) end
note(message:match("from file '(.-)'") or "require", (explain(message):gsub("\n\t", "\n\t\t")))
local target = platform and ("%s on %s"):format(interpreter, platform) or interpreter
error(("thud: no usable binary for %s. Tried:%s"):format(target, table.concat(tried)), 0)
