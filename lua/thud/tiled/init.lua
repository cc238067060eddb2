-- Collision from maps made in Tiled.
local Documents = require "thud.tiled.read.documents"
local fault = require "thud.tiled.fault"
local readMap = require "thud.tiled.read.map"

local tiled = {}

---@class thud.tiled.ReadOptions
---@field directory string? where the paths in a map that is given as a table start

---@class thud.tiled.LoadOptions: thud.tiled.ReadOptions
---@field layers table<string, boolean|table>? by name: whether a layer or group collides, or options for its bodies
---@field floor string? every cell that has no tile in this layer is solid

--- What is wrong with the arguments, if anything.
---@param source any
---@param options any
---@param types table<string, string> the type of each option
---@return string?
local function findMistake(source, options, types)
  if type(source) ~= "string" and type(source) ~= "table" then
    return "source must be a path or the table of a Lua export, not " .. fault.quote(source)
  end
  if type(options) ~= "table" then return "options must be a table, not " .. fault.quote(options) end
  for name, value in pairs(options) do
    if not types[name] then return "unknown option " .. fault.quote(name) end
    if type(value) ~= types[name] then
      return ("options.%s must be a %s, not %s"):format(name, types[name], fault.quote(value))
    end
  end
end

--- Reads a map, without making anything collide.
---@param source string|table the path of a map in any format, or the table of a Lua export
---@param options thud.tiled.ReadOptions?
---@return thud.tiled.Map? map
---@return string? message why the map cannot be used
function tiled.read(source, options)
  if options == nil then options = {} end
  local mistake = findMistake(source, options, { directory = "string" })
  if mistake then error("tiled.read: " .. mistake, 2) end
  return fault.catch(readMap, source, options.directory)
end

--- Adds a map's colliders to a world. If the map cannot be used, the world stays as it was.
---@param world thud.World
---@param source string|table the path of a map in any format, or the table of a Lua export
---@param options thud.tiled.LoadOptions?
---@return thud.tiled.Level? level
---@return string? message why the map cannot be used
function tiled.load(world, source, options)
  -- Required here, so that `read` works where the native module is missing.
  local build = require "thud.tiled.load.level"
  local conventions = require "thud.tiled.load.conventions"
  if options == nil then options = {} end
  local mistake = getmetatable(world) ~= "thud.World" and "world must be a thud world, not " .. fault.quote(world)
    or findMistake(source, options, { directory = "string", layers = "table", floor = "string" })
    or conventions.findMistake(options.layers or {})
  if mistake then error("tiled.load: " .. mistake, 2) end
  return fault.catch(function()
    local map = readMap(source, options.directory)
    return build.commit(world, build.plan(map, Documents.nameOf(source), options))
  end)
end

return tiled
