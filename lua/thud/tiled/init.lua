-- thud.tiled: loads the colliders of maps made in the Tiled editor.
--
-- It works in three stages. read/ turns files of any format into plain tables. load/planner.lua works out from those
-- all that the map adds, and load/level.lua adds it to the world. Only the last changes anything.
local arguments = require "thud.tiled.arguments"
local fault = require "thud.tiled.fault"
local sources = require "thud.tiled.read.source"

local tiled = {}

---@class thud.tiled.ReadOptions
---@field directory string? where the paths in a map that is given as a table start
---@field project string|false|nil the .tiled-project with the defaults of classes, or false; by default the nearest

---@class thud.tiled.LoadOptions: thud.tiled.ReadOptions
---@field layers table<string, boolean|table>? by name: whether a layer or group collides, or options for its bodies
---@field floor string? every cell that has no tile in this layer is solid
---@field x number? where the origin of the map or world goes
---@field y number?

---@param source string|table
---@param options thud.tiled.ReadOptions
---@return thud.tiled.Map|thud.tiled.WorldFile
local function read(source, options)
  local opened = sources.open(source, options)
  if opened.world then return opened.world end
  local map = opened.maps[1].map
  for _, layer in ipairs(map.layers) do
    local lack = layer.missing or layer.damage
    if lack then fault.raise("%s", lack) end
  end
  return map
end

--- Reads a map without making anything collide. Of a world, it gives the list of maps and their places.
---@param source string|table the path of a map in any format or of a .world file, or the table of a Lua export
---@param options thud.tiled.ReadOptions?
---@return thud.tiled.Map|thud.tiled.WorldFile|nil map
---@return string? message why the map cannot be used
function tiled.read(source, options)
  if options == nil then options = {} end
  local mistake = arguments.checkRead(source, options)
  if mistake then error("tiled.read: " .. mistake, 2) end
  return fault.catch(read, source, options)
end

--- Adds the colliders of a map, or of all maps of a .world file. If any cannot be used, the world stays as it was.
---@param world thud.World
---@param source string|table the path of a map in any format or of a .world file, or the table of a Lua export
---@param options thud.tiled.LoadOptions?
---@return thud.tiled.Level? level
---@return string? message why the map cannot be used
function tiled.load(world, source, options)
  -- These need the native module. They are required here so that `read` works without it.
  local commit = require "thud.tiled.load.level"
  local makePlan = require "thud.tiled.load.planner"
  if options == nil then options = {} end
  local mistake = arguments.checkLoad(world, source, options)
  if mistake then error("tiled.load: " .. mistake, 2) end
  return fault.catch(function() return commit(world, makePlan(sources.readAll(source, options), options)) end)
end

return tiled
