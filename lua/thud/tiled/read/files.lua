-- Reads files and lists folders: through love.filesystem under LÖVE, so that a .love works, and else from the disk.
local libraries = require "thud.tiled.read.libraries"
local limits = require "thud.tiled.limits"
local optional = require "thud.optional"
local paths = require "thud.tiled.read.paths"

local files = {}

local PIECE_BYTES = 1024 * 1024
local TOO_LARGE = ("it is larger than the limit of %d MiB"):format(limits.fileBytes / PIECE_BYTES)

---@param path string
---@return string? bytes
---@return string? cause
local function readFromDisk(path)
  if not optional(function() return io end) then return nil, "this Lua has no io library" end
  local file, message = io.open(path, "rb")
  if not file then return nil, tostring(message):match("^.*: (.*)$") or message end
  local pieces = {}
  local piece, cause = file:read(0)
  if piece and (file:seek("end") or 0) > limits.fileBytes then cause = TOO_LARGE end
  file:seek("set")
  while piece and not cause do
    piece, cause = file:read(PIECE_BYTES)
    pieces[#pieces + 1] = piece
    if #pieces * PIECE_BYTES > limits.fileBytes then cause = TOO_LARGE end
  end
  file:close()
  if cause then return nil, cause end
  return table.concat(pieces)
end

--- love.filesystem, unless the path is for the disk. Under LÖVE, that is an absolute path that the game does not have.
---@param path string
---@return table?
local function gameFilesFor(path)
  local love = optional(function() return love end)
  local filesystem = love and love.filesystem
  if filesystem and (not paths.isAbsolute(path) or filesystem.getInfo(path)) then return filesystem end
end

---@param path string
---@return string? bytes
---@return string? cause
function files.read(path)
  if path:find("\0", 1, true) then return nil, "its name holds a zero byte" end
  local game = gameFilesFor(path)
  if not game then return readFromDisk(path) end
  local info = game.getInfo(path)
  if not info then return nil, "there is no such file in the game or its save folder" end
  if (info.size or 0) > limits.fileBytes then return nil, TOO_LARGE end
  local bytes, cause = game.read(path)
  return bytes, not bytes and cause or nil
end

--- The names in a folder, sorted. A folder that is missing or closed to us has none.
---@param directory string empty, or with a slash at its end
---@param alternative string what to advise if there is no library to list folders with
---@return string[]? names
---@return string? advice
function files.list(directory, alternative)
  local game, names = gameFilesFor(directory), {}
  if game then
    names = game.getDirectoryItems(directory)
  else
    local lfs, advice = libraries.find("lfs", alternative)
    if not lfs then return nil, advice end
    local isOpen, nextName, folder = pcall(lfs.dir, directory == "" and "." or directory)
    if not isOpen then return names end
    for name in nextName, folder do
      names[#names + 1] = name
    end
  end
  table.sort(names)
  return names
end

--- The same folder by a path from the very top, so that each folder above it is a part of the path.
---@param directory string empty, or with a slash at its end
---@return string
function files.fromTop(directory)
  local lfs = not gameFilesFor(directory) and libraries.find("lfs", "")
  local current = lfs and lfs.currentdir()
  return current and paths.directory(paths.resolve(current .. "/", directory .. "file")) or directory
end

return files
