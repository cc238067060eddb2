-- Paths, and the text of files.
local fault = require "thud.tiled.fault"
local limits = require "thud.tiled.limits"

local files = {}

local PIECE_BYTES = 1024 * 1024

---@param path string
---@return string root empty for a relative path
local function rootOf(path) return path:match("^//?") or path:match("^%a:/") or "" end

--- The path with forward slashes, and with no "." or ".." that can be taken out: LÖVE accepts neither.
---@param path string
---@return string
function files.clean(path)
  path = path:gsub("\\", "/")
  local root, steps = rootOf(path), {}
  for step in path:sub(#root + 1):gmatch("[^/]+") do
    if step == ".." and #steps > 0 and steps[#steps] ~= ".." then
      steps[#steps] = nil
    elseif step ~= "." then
      steps[#steps + 1] = step
    end
  end
  return root .. table.concat(steps, "/")
end

---@param path string
---@return string directory empty, or with a slash at its end
function files.directory(path) return path:match("^.*/") or "" end

--- Where a path that is written in a file of `directory` leads.
---@param directory string
---@param path string
---@return string
function files.resolve(directory, path)
  path = files.clean(path)
  return rootOf(path) ~= "" and path or files.clean(directory .. path)
end

local TOO_LARGE = ("it is larger than the limit of %d MiB"):format(limits.fileBytes / PIECE_BYTES)

---@param path string
---@return string? bytes
---@return string? cause
local function readFromDisk(path)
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

---@param path string
---@return string? bytes
---@return string? cause
function files.read(path)
  if path:find("\0", 1, true) then return nil, "its name holds a zero byte" end
  local love = rawget(_G, "love")
  if not (love and love.filesystem) then return readFromDisk(path) end
  local info = love.filesystem.getInfo(path)
  if not info then
    if rootOf(path) ~= "" then return readFromDisk(path) end
    return nil, "there is no such file in the game or its save folder"
  end
  if (info.size or 0) > limits.fileBytes then return nil, TOO_LARGE end
  local bytes, cause = love.filesystem.read(path)
  return bytes, not bytes and cause or nil
end

--- The UTF-8 bytes of a code point.
---@param code integer
---@return string
function files.utf8(code)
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
        known[pair] = files.utf8(unit)
        return known[pair]
      end
      if unit >= 0xDC00 then return files.utf8(0x10000 + (lead - 0xD800) * 0x400 + unit - 0xDC00) end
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
---@return boolean isUtf8 whether the bytes proved the encoding, whatever the text declares
function files.decode(bytes, path)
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

return files
