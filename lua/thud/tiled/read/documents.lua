-- Opens a map and the files that it refers to, in whichever format each is.
local Node = require "thud.tiled.read.node"
local fault = require "thud.tiled.fault"
local files = require "thud.tiled.read.files"
local limits = require "thud.tiled.limits"

local PARSERS = {
  xml = require "thud.tiled.read.xml",
  json = require "thud.tiled.read.json",
  lua = require "thud.tiled.read.literal",
}

---@class thud.tiled.Documents
---@field warnings string[]
---@field private finished table<string, any> what was read, by kind and path
---@field private readable table<string, boolean>
---@field private trail string[] the files being read now, each referred to by the one before
local Documents = {}
Documents.__index = Documents

---@return thud.tiled.Documents
function Documents.new() return setmetatable({ warnings = {}, finished = {}, readable = {}, trail = {} }, Documents) end

--- The content decides, since extensions vary (.tmj, .json, .xml, .TMX) and are sometimes wrong.
---@param text string
---@param path string
---@return "xml"|"json"|"lua"
local function formatOf(text, path)
  local start = text:match("^%s*(%S?%S?)")
  if start == "" then fault.raise("%s: the file is empty", path) end
  if start:find("^<") then return "xml" end
  if start:find("^[{[]") then return "json" end
  if not (start == "re" or start == "--" or path:lower():find("%.lua$")) then
    fault.raise("%s:1: it starts with %s, which is not XML, JSON or Lua", path, fault.quote(text:sub(1, 16)))
  end
  return "lua"
end

---@param node thud.tiled.Node
---@param kind string
---@return thud.tiled.Node
local function checkKind(node, kind)
  local found = node:text("type", kind)
  if found ~= kind then node:fail("expected a Tiled %s, but this is a %s", kind, fault.quote(found)) end
  return node
end

---@param bytes string
---@param path string
---@param kind string
---@return thud.tiled.Node
local function parse(bytes, path, kind)
  local text, isUtf8 = files.decode(bytes, path)
  local format = formatOf(text, path)
  local raw = PARSERS[format](text, path, isUtf8)
  if type(raw) ~= "table" then fault.raise("%s: expected a Tiled %s, not %s", path, kind, fault.quote(raw)) end
  return checkKind(Node.root(raw, { name = path, directory = files.directory(path), format = format }), kind)
end

--- What messages call a map.
---@param source string|table
---@return string
function Documents.nameOf(source) return type(source) == "string" and files.clean(source) or "the map" end

---@param source string|table
---@param directory string? where the paths in a table start
---@return thud.tiled.Node
function Documents:openMap(source, directory)
  local name = Documents.nameOf(source)
  if type(source) == "table" then
    directory = directory and directory ~= "" and directory .. "/" or ""
    return checkKind(Node.root(source, { name = name, directory = directory, format = "lua" }), "map")
  end
  local bytes, cause = files.read(name)
  if not bytes then fault.raise("%s: cannot be read: %s", source, cause) end
  self.trail[1] = name
  return parse(bytes --[[@as string]], name, "map")
end

--- Whether the file that a field names is there to be read.
---@param node thud.tiled.Node
---@param key string
---@return boolean
function Documents:canFollow(node, key)
  local path = files.resolve(node.file.directory, node:text(key, ""))
  if self.readable[path] == nil then self.readable[path] = files.read(path) ~= nil end
  return self.readable[path]
end

--- Gives the file that a field names to `interpret`, once however often it is referred to.
---@generic T
---@param node thud.tiled.Node
---@param key string
---@param kind "tileset"|"template"
---@param interpret fun(root: thud.tiled.Node, documents: thud.tiled.Documents): T
---@return T
function Documents:follow(node, key, kind, interpret)
  local path, trail = files.resolve(node.file.directory, node:text(key, "")), self.trail
  if self.finished[kind .. path] then return self.finished[kind .. path] end
  for i, open in ipairs(trail) do
    if open == path then node:fail("circular reference: %s -> %s", table.concat(trail, " -> ", i), path) end
  end
  if #trail >= limits.nesting then node:fail("references are nested deeper than the limit of %d", limits.nesting) end
  local bytes, cause = files.read(path)
  if not bytes then node:fail("the %s %s cannot be read: %s", kind, path, cause) end
  trail[#trail + 1] = path
  local result = interpret(parse(bytes --[[@as string]], path, kind), self)
  trail[#trail], self.finished[kind .. path] = nil, result
  return result
end

return Documents
