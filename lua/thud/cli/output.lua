-- Writes what the `thud` command makes, to a file or a stream.
local fault = require "thud.tiled.fault"
local files = require "thud.tiled.read.files"

local output = {}

--- The size of a file that could be overwritten. A pipe or a terminal has none.
---@param path string
---@return integer?
local function writableSize(path)
  local file = io.open(path, "r+b")
  if not file then return nil end
  local size = file:seek("end")
  file:close()
  return size
end

--- Whether two paths lead to one file. Links give a file many names, so this compares the contents.
---@param path string
---@param other string
---@return boolean
function output.isSameFile(path, other)
  local size = writableSize(path) or 0
  return size > 0 and size == writableSize(other) and files.read(path) == files.read(other)
end

--- Raises a fault if it cannot write.
---@param content string
---@param path string? nil or "-" for the stream
---@param stream file*
function output.write(content, path, stream)
  local file, cause = stream, nil ---@type file*?, string?
  if path and path ~= "-" then
    file, cause = io.open(path, "wb")
  end
  if file then
    cause = select(2, file:write(content)) or select(2, file:flush())
    if file ~= stream then file:close() end
  end
  if cause then fault.raise("the output cannot be written: %s", cause) end
end

return output
