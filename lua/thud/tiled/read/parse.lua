-- Parses one file in whichever of Tiled's formats it is: XML, JSON or Lua.
local Node = require "thud.tiled.read.node"
local encoding = require "thud.tiled.read.encoding"
local fault = require "thud.tiled.fault"
local parseJson = require "thud.tiled.read.json"
local parseLua = require "thud.tiled.read.literal"
local parseXml = require "thud.tiled.read.xml"
local paths = require "thud.tiled.read.paths"

--- The content decides, since extensions vary (.tmj, .json, .xml, .TMX) and are sometimes wrong.
---@param text string
---@param path string
---@return "xml"|"json"|"lua"
local function formatOf(text, path)
  local start = text:match("^%s*(%S?%S?)")
  if start == "" then fault.raise("%s: the file is empty", path) end
  if start:find("^<") then return "xml" end
  -- Tiled's JavaScript format is JSON inside a call of a function.
  if start:find("^[{[]") or start == "(f" then return "json" end
  -- A Lua export starts with `return` or with a comment.
  if not (start == "re" or start == "--" or path:lower():find("%.lua$")) then
    fault.raise("%s:1: it starts with %s, which is not XML, JSON or Lua", path, fault.quote(text:sub(1, 16)))
  end
  return "lua"
end

--- Raises a fault for a file that cannot be parsed.
---@param bytes string
---@param path string
---@param kind string what the file should be, for messages
---@param warn fun(message: string)
---@return thud.tiled.Node root
return function(bytes, path, kind, warn)
  local text, isUtf8 = encoding.decode(bytes, path)
  local format = formatOf(text, path)
  local raw
  if format == "xml" then
    raw = parseXml(text, path, isUtf8, warn)
  elseif format == "json" then
    raw = parseJson(text, path)
  else
    raw = parseLua(text, path)
  end
  if type(raw) ~= "table" then fault.raise("%s: expected a Tiled %s, not %s", path, kind, fault.quote(raw)) end
  return Node.root(raw, { name = path, directory = paths.directory(path), format = format, warn = warn })
end
