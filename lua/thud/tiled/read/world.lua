-- Reads a .world file: which maps it has, and where each lies. The maps themselves are not opened here.
local Documents = require "thud.tiled.read.documents"
local Regex = require "thud.tiled.read.regex"
local fault = require "thud.tiled.fault"
local files = require "thud.tiled.read.files"
local libraries = require "thud.tiled.read.libraries"
local limits = require "thud.tiled.limits"
local paths = require "thud.tiled.read.paths"
local properties = require "thud.tiled.read.properties"

---@class thud.tiled.WorldEntry
---@field name string its file name as the world has it
---@field path string the file to load, which may be the map's Lua export
---@field x integer in pixels
---@field y integer
---@field width integer as the world states it; 0 if it does not
---@field height integer

---@class thud.tiled.WorldFile
---@field maps thud.tiled.WorldEntry[]
---@field properties table<string, any>
---@field warnings string[]

local world = {}

-- The library that reads each kind of file that Tiled opens as a map.
local LIBRARY_FOR = { tmx = "lxp", xml = "lxp", tmj = "dkjson", json = "dkjson", js = "dkjson" }
-- What a map may have been called before it was exported as Lua.
local EXPORTED_FROM = { ".tmx", ".tmj", ".json", ".lua" }

--- Whether an opened file is a world, and not a map.
---@param root thud.tiled.Node
---@return boolean
function world.isWorld(root)
  if root:has("orientation") or root:has("layers") then return false end
  return root.raw.type == "world" or root:has("maps") or root:has("patterns")
end

--- A world names the files that Tiled edits, but a game may ship their Lua exports. The export of the same name is
--- loaded if the map's own file is absent, or if the library that reads it is.
---@param path string
---@return string
local function pathToLoad(path)
  local stem, extension = paths.splitExtension(path)
  local export, library = stem .. ".lua", LIBRARY_FOR[extension]
  if not library or not files.read(export) then return path end
  return libraries.find(library) and files.read(path) and path or export
end

---@param node thud.tiled.Node
---@return thud.tiled.WorldEntry
local function readListedMap(node)
  if not node:has("fileName") then node:refuse("fileName", "a path") end
  local name = node:text("fileName", "")
  node.label = "map " .. fault.quote(name)
  return {
    name = name,
    path = pathToLoad(Documents.pathIn(node, "fileName")),
    x = node:integer("x", 0),
    y = node:integer("y", 0),
    width = node:integer("width", 0),
    height = node:integer("height", 0),
  }
end

--- The names in the world's folder to try a pattern on. Hidden files, backups and pictures are not maps, whatever a
--- loose pattern says, and a Lua export stands for the map that it was made from.
---@param root thud.tiled.Node
---@return string[] names
local function candidateNames(root)
  local listed, advice = files.list(root.file.directory, 'list the maps under "maps"')
  if not listed then root:fail("its patterns cannot be used: %s", advice) end
  local names, exports = {}, {}
  for _, name in ipairs(listed or {}) do
    local stem, extension = paths.splitExtension(name)
    if LIBRARY_FOR[extension] and not name:find("^%.") then names[#names + 1] = name end
    if extension == "lua" and not name:find("^%.") then exports[#exports + 1] = stem end
  end
  for _, stem in ipairs(exports) do
    for _, extension in ipairs(EXPORTED_FROM) do
      names[#names + 1] = stem .. extension
    end
  end
  return names
end

--- A captured number. As in Tiled, text that is not a whole number counts as 0.
---@param text string?
---@return integer
local function capturedNumber(text)
  local value = tonumber((text or ""):match("^[-+]?%d+$") or "0") or 0
  return math.abs(value) < 2 ^ 31 and value + 0 or 0
end

--- The maps that one pattern finds, by row and then column.
---@param node thud.tiled.Node
---@param regex thud.tiled.Regex
---@param names string[]
---@param isPlaced table<string, boolean> by path without extension, so that a map and its export count as one
---@return thud.tiled.WorldEntry[]
local function findMaps(node, regex, names, isPlaced)
  local stepX, stepY, found = node:integer("multiplierX", 1), node:integer("multiplierY", 1), {}
  local width, height = node:integer("mapWidth", math.abs(stepX)), node:integer("mapHeight", math.abs(stepY))
  if regex.captureCount ~= 2 or stepX == 0 or stepY == 0 or width <= 0 or height <= 0 then
    node:warn("it needs two captures, multipliers that are not 0 and a size above 0; it is ignored, as in Tiled")
    return found
  end
  local anyMatches = false
  for _, name in ipairs(names) do
    local captures, message = fault.catch(regex.match, regex, name)
    if message then node:fail("%s", message) end
    local path = paths.resolve(node.file.directory, name)
    local stem = paths.splitExtension(path)
    if captures and not isPlaced[stem] then
      isPlaced[stem] = true
      -- The products are whole numbers, so they are exact whether or not the compiler fuses them with the sums.
      local x = capturedNumber(captures[1]) * stepX + node:integer("offsetX", 0)
      local y = capturedNumber(captures[2]) * stepY + node:integer("offsetY", 0)
      found[#found + 1] = { name = name, path = pathToLoad(path), x = x, y = y, width = width, height = height }
    end
    anyMatches = anyMatches or captures ~= nil
  end
  if not anyMatches then node:warn("no map in the world's folder matches it") end
  table.sort(found, function(a, b)
    if a.y ~= b.y then return a.y < b.y end
    if a.x ~= b.x then return a.x < b.x end
    return a.name < b.name
  end)
  return found
end

--- Raises a fault for a file that cannot be used.
---@param root thud.tiled.Node
---@param documents thud.tiled.Documents
---@return thud.tiled.WorldFile
function world.read(root, documents)
  local maps, isPlaced = {}, {}
  local function add(entry)
    if #maps == limits.maps then root:fail("it has more than the limit of %d maps", limits.maps) end
    maps[#maps + 1], isPlaced[paths.splitExtension(entry.path)] = entry, true
  end
  for _, node in ipairs(root:children("maps")) do
    add(readListedMap(node))
  end
  local patterns = root:children("patterns")
  local names = #patterns > 0 and candidateNames(root) or {}
  for _, node in ipairs(patterns) do
    local source = node:text("regexp", "")
    node.label = "pattern " .. fault.quote(source)
    local regex, message = fault.catch(Regex.new, source)
    if not regex then node:fail("%s", message) end
    for _, entry in
      ipairs(findMaps(node, regex --[[@as thud.tiled.Regex]], names, isPlaced))
    do
      add(entry)
    end
  end
  if #maps == 0 then root:warn("the world has no maps") end
  return { maps = maps, properties = properties.read(root), warnings = documents.warnings }
end

return world
