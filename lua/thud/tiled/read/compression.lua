-- Unpacks a layer's zlib, gzip or zstd data. It stops at the size that the cells need, so that a small damaged file
-- cannot fill the memory.
local fault = require "thud.tiled.fault"
local libraries = require "thud.tiled.read.libraries"
local optional = require "thud.optional"

local compression = {}

-- Deflate packs about 1,000 to 1 at best, so this much input gives at most 4 MiB.
local SLICE_BYTES = 4096
local TOO_MUCH = "it holds more than its cells need"

---@param zlib table
---@param packed string
---@param size integer
---@return string? bytes
---@return string? cause
local function inflate(zlib, packed, size)
  local stream, pieces, total = zlib.inflate(), {}, 0
  for at = 1, #packed, SLICE_BYTES do
    local ok, piece, ended = pcall(stream, packed:sub(at, at + SLICE_BYTES - 1))
    if not ok then return nil, "it is damaged" end
    pieces[#pieces + 1], total = piece, total + #piece
    if total > size then return nil, TOO_MUCH end
    if ended then return table.concat(pieces) end
  end
  return nil, "it is cut short"
end

--- LÖVE unpacks everything in one call. The only check that can come first is that the packed data is not longer than
--- deflate could ever make these cells.
---@param data table love.data
---@param method string
---@param packed string
---@param size integer
---@return string? bytes
---@return string? cause
local function inflateWithLove(data, method, packed, size)
  if #packed > size * 1.2 + 1024 then return nil, TOO_MUCH end
  local ok, bytes = pcall(data.decompress, "string", method, packed)
  if not ok then return nil, "it is damaged or cut short" end
  if #bytes > size then return nil, TOO_MUCH end
  return bytes
end

---@param node thud.tiled.Node
---@param method string "zlib", "gzip" or "zstd"
---@param packed string
---@param size integer the most that it may unpack to
---@return string
function compression.unpack(node, method, packed, size)
  local library, advice = libraries.find(method == "zstd" and "thud.zstd" or "zlib")
  local love = optional(function() return love end)
  local bytes, cause
  if library and method == "zstd" then
    bytes, cause = library.decompress(packed, size)
  elseif library then
    bytes, cause = inflate(library, packed, size)
  elseif love and love.data and method ~= "zstd" then
    bytes, cause = inflateWithLove(love.data, method, packed, size)
  else
    node:fail("%s", advice)
  end
  if not bytes then node:fail("the %s data cannot be unpacked to %d bytes: %s", method, size, fault.cause(cause)) end
  return bytes --[[@as string]]
end

return compression
