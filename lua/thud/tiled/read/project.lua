-- The default properties of custom classes. A map stores only a class's name and the values that differ from its
-- defaults; the defaults are in Tiled's project file, which is looked for once a map first names a class.
local fault = require "thud.tiled.fault"
local files = require "thud.tiled.read.files"
local libraries = require "thud.tiled.read.libraries"
local limits = require "thud.tiled.limits"
local parse = require "thud.tiled.read.parse"
local paths = require "thud.tiled.read.paths"
local properties = require "thud.tiled.read.properties"
local tables = require "thud.tiled.tables"

---@alias thud.tiled.ClassUse "property"|"map"|"layer"|"object"|"tile"|"tileset"

---@class thud.tiled.Class
---@field node thud.tiled.Node
---@field members thud.tiled.Node[]
---@field defaults table<string, any>? by the name of a member; nil until the members are read
---@field memberClasses table<string, string> the class of each member that has one

---@class thud.tiled.Project
---@field directory string where the search for the project file starts
---@field private map thud.tiled.File
---@field private classes table<string, table<string, thud.tiled.Class>>? by use and name; nil before the search
---@field private unknown table<string, boolean> the uses and names that were asked for and not found
---@field private depth integer how many classes are being read, each for a member of the one before
local Project = {}
Project.__index = Project

local WITHOUT_JSON = 'export with "Resolve object types and properties" on, and set options.project to false'
local WITHOUT_LISTING = "set options.project to the project file, or to false if there is none"

---@param value any
---@return any
local function deepCopy(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, member in pairs(value) do
    copy[key] = deepCopy(member)
  end
  return copy
end

---@param value any
---@return integer
local function countValues(value)
  local count = 1
  for _, member in pairs(type(value) == "table" and value or {}) do
    count = count + countValues(member)
  end
  return count
end

---@private
---@param path string
---@param kind string
---@return thud.tiled.Node
function Project:open(path, kind)
  local bytes, cause = files.read(path)
  if not bytes then fault.raise("%s: the %s cannot be read: %s", path, kind, cause) end
  local root = parse(bytes --[[@as string]], path, kind, self.map.warn)
  root.file.project = self
  return root
end

--- Files a class under each of its uses. Of two classes with one name and use, the first counts.
---@private
---@param node thud.tiled.Node
---@param membersKey string
---@param uses any[]
---@return thud.tiled.Class
function Project:define(node, membersKey, uses)
  local name = node:text("name", "")
  node.label = "class " .. fault.quote(name)
  local class = { node = node, members = node:children(membersKey), memberClasses = {} }
  for _, use in ipairs(uses) do
    local byName = self.classes[use] or {}
    self.classes[use], byName[name] = byName, byName[name] or class
  end
  return class
end

--- The defaults of a class. A member may be of a class that the file defines later, so they are read on demand.
---@private
---@param class thud.tiled.Class
---@return table<string, any>
function Project:defaultsOf(class)
  if class.defaults then return class.defaults end
  if self.depth > limits.nesting then
    class.node:fail("classes are nested deeper than the limit of %d", limits.nesting)
  end
  -- A class that contains itself finds no defaults at the inner level, which ends the recursion.
  class.defaults, self.depth = {}, self.depth + 1
  local defaults, count = {}, 0
  for _, member in ipairs(class.members) do
    local name = member:text("name", "")
    defaults[name], class.memberClasses[name] = properties.readEntry(member), member:text("propertyType", "")
    count = count + countValues(defaults[name])
    if count > limits.classValues then
      class.node:fail("it has more than the limit of %d values", limits.classValues)
    end
  end
  class.defaults, self.depth = defaults, self.depth - 1
  return defaults
end

--- Up to Tiled 1.8, the classes of objects and tiles were "object types", in a file that the project names.
---@private
---@param root thud.tiled.Node of the project file
---@return thud.tiled.Node[]
function Project:objectTypes(root)
  if not root:has("objectTypesFile") then return {} end
  local path = paths.resolve(root.file.directory, root:text("objectTypesFile", ""))
  local types, message = fault.catch(function()
    local file = self:open(path, "object types file")
    return file:wrap(file.file.format == "xml" and file.raw or { objecttypes = file.raw }, ""):children("objecttypes")
  end)
  if not types then self.map.warn(message .. "; its types have no defaults") end
  return types or {}
end

--- Reads all classes of a project file, or raises a fault.
---@private
---@param path string
---@return true
function Project:read(path)
  local _, advice = libraries.find("dkjson", WITHOUT_JSON)
  if advice then fault.raise("%s: %s", path, advice) end
  local root, defined = self:open(path, "project"), {}
  for _, node in ipairs(self:objectTypes(root)) do
    defined[#defined + 1] = self:define(node, "properties", { "object", "tile" })
  end
  for _, node in ipairs(root:children("propertyTypes")) do
    if node:text("type", "enum") == "class" then
      -- Tiled 1.8 had classes only as the values of properties, and wrote no `useAs`.
      local uses = node:has("useAs") and node:child("useAs").raw or { "property" }
      defined[#defined + 1] = self:define(node, "members", uses)
    end
  end
  for _, class in ipairs(defined) do
    self:defaultsOf(class)
  end
  return true
end

--- The path of the project file in the map's folder, or else in the nearest folder above it that has one.
---@private
---@return string?
function Project:findFile()
  local directory = files.fromTop(self.directory) ---@type string?
  while directory do
    local names, advice = files.list(directory, WITHOUT_LISTING)
    if not names then
      -- A Lua export is how a game ships with no libraries, and can have its defaults written into it.
      if self.map.format == "lua" then return nil end
      fault.raise("%s: its project file cannot be looked for: %s", self.map.name, advice)
    end
    local found = {}
    for _, name in ipairs(names or {}) do
      -- macOS leaves a file that starts with "._" beside each file that it copies or zips.
      if name:lower():find("%.tiled%-project$") and not name:find("^%._") then found[#found + 1] = name end
    end
    if #found > 1 then
      local message = "%s%s: this project file is used, and not %s beside it; options.project can name another"
      self.map.warn(message:format(directory, found[1], table.concat(found, " or ", 2)))
    end
    if found[1] then return directory .. found[1] end
    directory = paths.parent(directory)
  end
end

--- Reads the nearest project file. Tiled opens a map without its project, so a failure is only a warning.
---@private
function Project:search()
  self.classes = {}
  local _, message = fault.catch(function()
    local path = self:findFile()
    return path and self:read(path)
  end)
  if not message then return end
  self.classes = {}
  self.map.warn(message .. "; classes have no defaults")
end

--- Raises a fault if `choice` names a file that cannot be used.
---@param map thud.tiled.File
---@param choice string|false|nil the path of the project file, false for none, or nil for the nearest
---@return thud.tiled.Project
function Project.new(map, choice)
  local self = setmetatable({ map = map, directory = map.directory, depth = 0, unknown = {} }, Project)
  if choice ~= nil then self.classes = {} end
  if choice then self:read(paths.clean(choice)) end
  return self
end

--- Warns if a class that the project lacks differs from one that it has only in letter case or spaces.
---@private
---@param name string
---@param use thud.tiled.ClassUse
function Project:warnOfSimilarClass(name, use)
  if self.unknown[use .. name] then return end
  self.unknown[use .. name] = true
  local function simplify(text) return (text:lower():gsub("%s+", "")) end
  for _, known in ipairs(tables.sortedKeys(self.classes[use] or {})) do
    if simplify(known) == simplify(name) then
      local message = "%s: the project has no class %s; did you mean %s?"
      return self.map.warn(message:format(self.map.name, fault.quote(name), fault.quote(known)))
    end
  end
end

--- Adds to `target` the defaults of a class that it has no value for.
---@param target table<string, any>
---@param name string of the class; empty for none
---@param use thud.tiled.ClassUse what `target` belongs to, since a class may be meant for some things only
---@return table<string, any> target
function Project:addDefaults(target, name, use)
  if name == "" then return target end
  if not self.classes then self:search() end
  local class = self.classes[use] and self.classes[use][name]
  if not class then
    self:warnOfSimilarClass(name, use)
    return target
  end
  for member, default in pairs(self:defaultsOf(class)) do
    if target[member] == nil then
      -- A copy, so that a game which changes the data of one body does not change that of the others.
      target[member] = deepCopy(default)
    elseif type(target[member]) == "table" then
      self:addDefaults(target[member], class.memberClasses[member], "property")
    end
  end
  return target
end

return Project
