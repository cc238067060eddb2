-- Opens the files of one call to tiled.load or tiled.read: maps, and the tilesets and templates that they refer to.
-- It reads each of those once, catches circular references, and collects the warnings.
local Node = require "thud.tiled.read.node"
local Project = require "thud.tiled.read.project"
local fault = require "thud.tiled.fault"
local files = require "thud.tiled.read.files"
local limits = require "thud.tiled.limits"
local parse = require "thud.tiled.read.parse"
local paths = require "thud.tiled.read.paths"

---@class thud.tiled.Documents
---@field warnings string[] about the map that was opened last
---@field cells number how many cells the layers so far declare
---@field private warn fun(message: string)
---@field private options thud.tiled.ReadOptions
---@field private project thud.tiled.Project
---@field private results table<string, { value: any, cause: string? }> of `follow`, by kind and path
---@field private isTangled boolean? the references go round in a circle or too deep, which spoils the whole map
---@field private openPaths string[] the files being read now, each referred to by the one before
local Documents = {}
Documents.__index = Documents

---@param options thud.tiled.ReadOptions
---@return thud.tiled.Documents
function Documents.new(options)
  local self, given = setmetatable({ options = options, cells = 0 }, Documents), {}
  function self.warn(message)
    if not given[message] then table.insert(self.warnings, message) end
    given[message] = true
  end
  return self
end

--- Raises a fault if the file says that it is something else.
---@param root thud.tiled.Node
---@param kind string
function Documents.checkKind(root, kind)
  local found = root:text("type", kind)
  if found ~= kind then root:fail("expected a Tiled %s, but this is a %s", kind, fault.quote(found)) end
end

--- Opens a map or a .world file, and starts a new list of warnings for it.
---@param source string|table
---@return thud.tiled.Node root
function Documents:open(source)
  self.warnings = {}
  local root
  if type(source) == "table" then
    local directory = self.options.directory
    directory = directory and directory ~= "" and directory .. "/" or ""
    root = Node.root(source, { name = "the map", directory = directory, format = "lua", warn = self.warn })
  else
    local path = paths.clean(source)
    local bytes, cause = files.read(path)
    if not bytes then fault.raise("%s: cannot be read: %s", source, cause) end
    root = parse(bytes --[[@as string]], path, "map", self.warn)
  end
  -- A tileset holds the defaults of a project's classes, so only the maps of one folder can share what was read.
  if not self.project or self.project.directory ~= root.file.directory then
    self.project, self.results = Project.new(root.file, self.options.project), {}
  end
  self.openPaths, root.file.project = { root.file.name }, self.project
  return root
end

--- Where the path in a field leads.
---@param node thud.tiled.Node
---@param key string
---@return string
function Documents.pathIn(node, key) return paths.resolve(node.file.directory, node:text(key, "")) end

--- Raises a fault if `path` may not be opened from within the files that are open now.
---@private
---@param node thud.tiled.Node names it
---@param path string
function Documents:checkReference(node, path)
  local openPaths = self.openPaths
  self.isTangled = true
  for i, open in ipairs(openPaths) do
    if open == path then node:fail("circular reference: %s -> %s", table.concat(openPaths, " -> ", i), path) end
  end
  if #openPaths >= limits.nesting then
    node:fail("references are nested deeper than the limit of %d", limits.nesting)
  end
  self.isTangled = false
end

--- Opens the file that a field names and returns what `interpret` makes of it, or nil and the cause if the file is
--- missing or unusable. Tiled opens a map without such a file, so the caller decides whether it is needed.
---@generic T
---@param node thud.tiled.Node
---@param key string
---@param kind "tileset"|"template"
---@param interpret fun(root: thud.tiled.Node, documents: thud.tiled.Documents): T
---@return T? value
---@return string? cause
function Documents:follow(node, key, kind, interpret)
  local path, openPaths = Documents.pathIn(node, key), self.openPaths
  local known = self.results[kind .. path]
  if known then return known.value, known.cause end
  local depth = #openPaths + 1
  local value, cause = fault.catch(function()
    local bytes, failure = files.read(path)
    if not bytes then fault.raise("%s", failure) end
    local root = parse(bytes --[[@as string]], path, kind, self.warn)
    Documents.checkKind(root, kind)
    self:checkReference(node, path)
    root.file.project, openPaths[depth] = self.project, path
    return interpret(root, self)
  end)
  openPaths[depth] = nil
  if self.isTangled then fault.raise("%s", cause) end
  self.results[kind .. path] = { value = value, cause = cause }
  return value, cause
end

return Documents
