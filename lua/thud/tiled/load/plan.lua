-- All that a map will add to a world. It is worked out in full first, so that a bad map adds nothing.
local conventions = require "thud.tiled.load.conventions"
local fault = require "thud.tiled.fault"
local limits = require "thud.tiled.limits"
local projection = require "thud.tiled.load.projection"
local properties = require "thud.tiled.read.properties"

--- A layer, with all that applies to the tiles or objects on it.
---@class thud.tiled.Scope
---@field map thud.tiled.Map
---@field projection thud.tiled.Projection
---@field layer thud.tiled.Layer
---@field bodyLayer string
---@field options table what `options.layers` gives its bodies
---@field override thud.tiled.Settings what `options.layers` says
---@field settings thud.tiled.Settings what the layer and its groups say
---@field data table<string, any> their properties
---@field warn fun(cause: string)
---@field warnOfMap fun(cause: string)
---@field plainCells table<string, thud.tiled.Collider[]> those of tiles without shapes, by all that decides them
---@field total integer how many tiles or objects it has
---@field tally { reason: string, options: table, count: integer }[] what collides, and why

--- Adds some of a layer's colliders to the world, and gives each body to `keep`.
---@alias thud.tiled.Step fun(world: thud.World, keep: fun(body: thud.Body, isTilemap: boolean?))

---@class thud.tiled.Plan
---@field name string
---@field map thud.tiled.Map
---@field projection thud.tiled.Projection
---@field scopes thud.tiled.Scope[]
---@field steps { scope: thud.tiled.Scope, run: thud.tiled.Step }[]
---@field objects thud.tiled.LevelObject[]
---@field warnings string[]
---@field cells number in its tile maps so far
---@field bodies number
---@field private warned table<string, boolean>
local Plan = {}
Plan.__index = Plan

---@param map thud.tiled.Map
---@param name string
---@return thud.tiled.Plan
function Plan.new(map, name)
  return setmetatable({
    name = name,
    map = map,
    projection = projection.of(map),
    scopes = {},
    steps = {},
    objects = {},
    warnings = properties.inherit({}, map.warnings),
    warned = {},
    cells = 0,
    bodies = 0,
  }, Plan)
end

---@param cause string
function Plan:warn(cause)
  if self.warned[cause] then return end
  self.warned[cause] = true
  table.insert(self.warnings, self.name .. ": " .. cause)
end

---@param scope thud.tiled.Scope
---@param cause string
function Plan:fail(scope, cause) fault.raise("%s: layer %s: %s", self.name, fault.quote(scope.layer.name), cause) end

--- Counts what a layer is about to take against its limit.
---@param scope thud.tiled.Scope
---@param what "cells"|"bodies"
---@param count number
function Plan:reserve(scope, what, count)
  self[what] = self[what] + count
  if self[what] > limits[what] then
    self:fail(scope, ("its colliders take the map past the limit of %d %s"):format(limits[what], what))
  end
end

---@param scope thud.tiled.Scope
---@param run thud.tiled.Step
function Plan:addStep(scope, run) table.insert(self.steps, { scope = scope, run = run }) end

--- The key of `byName` that is this name: exactly, or else in any letter case.
---@param byName table<string, any>
---@param name string
---@return string?
function Plan.findName(byName, name)
  if byName[name] ~= nil then return name end
  local found
  for key in pairs(byName) do
    if key:lower() == name:lower() and (not found or key < found) then found = key end
  end
  return found
end

---@param layer thud.tiled.Layer
---@param chosen table<string, boolean|table> `options.layers`
---@param unused table<string, any> loses the names that match
---@return thud.tiled.Scope
function Plan:addScope(layer, chosen, unused)
  local function warnOfMap(cause) self:warn(cause) end
  local function warn(cause) self:warn(("layer %s: %s"):format(fault.quote(layer.name), cause)) end
  local data, options, collides = {}, {}, nil
  local holder = layer ---@type thud.tiled.Layer?
  while holder do
    properties.inherit(data, holder.properties)
    local key = Plan.findName(chosen, holder.name)
    if key then
      local choice = chosen[key]
      if collides == nil then collides = choice ~= false end
      if type(choice) == "table" then properties.inherit(options, choice) end
      unused[key] = nil
    end
    holder = holder.group
  end
  local override = { collides = collides }
  if collides ~= nil then override.reason = collides and "options.layers" or "options.layers turns it off" end
  local scope = {
    map = self.map,
    projection = self.projection,
    layer = layer,
    bodyLayer = options.layer or (layer.name ~= "" and layer.name or "default"),
    options = options,
    override = properties.inherit(override, options),
    settings = conventions.fromLayer(layer, warn),
    data = data,
    warn = warn,
    warnOfMap = warnOfMap,
    plainCells = {},
    total = 0,
    tally = {},
  }
  table.insert(self.scopes, scope)
  return scope
end

return Plan
