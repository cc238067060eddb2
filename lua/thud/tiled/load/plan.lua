-- A Plan is all that a map, or a world of maps, will add to a thud world: a list of steps, with totals and warnings.
-- It is worked out in full before any step runs, so that a bad map adds nothing.
local fault = require "thud.tiled.fault"
local limits = require "thud.tiled.limits"
local projection = require "thud.tiled.load.projection"

--- One map of a plan.
---@class thud.tiled.PlacedMap: thud.tiled.SourceMap
---@field projection thud.tiled.Projection
---@field contexts thud.tiled.Context[] one for each tile layer and object layer
---@field objects thud.tiled.LevelObject[]
---@field warnings string[]

--- Adds some of a layer's colliders to the world, and gives each body to `keep`.
---@alias thud.tiled.StepFunction fun(world: thud.World, keep: fun(body: thud.Body, isTilemap: boolean?))

---@class thud.tiled.Plan
---@field path string
---@field world thud.tiled.WorldFile?
---@field maps thud.tiled.PlacedMap[]
---@field steps { context: thud.tiled.Context, run: thud.tiled.StepFunction }[]
---@field warnings string[]
---@field cells number in its tile maps so far
---@field bodies number so far, not counting tile maps
---@field private warned table<string, boolean>
local Plan = {}
Plan.__index = Plan

--- A plan with no steps yet.
---@param source thud.tiled.Source
---@param x number where the source's origin goes
---@param y number
---@return thud.tiled.Plan
function Plan.new(source, x, y)
  local plan = setmetatable({
    path = source.path,
    world = source.world,
    maps = {},
    steps = {},
    warnings = {},
    warned = {},
    cells = 0,
    bodies = 0,
  }, Plan)
  for _, warning in ipairs(source.world and source.world.warnings or {}) do
    plan:warnAsIs(nil, warning)
  end
  for i, given in ipairs(source.maps) do
    plan.maps[i] = {
      map = given.map,
      path = given.path,
      name = given.name,
      x = given.x + x,
      y = given.y + y,
      projection = projection.of(given.map),
      contexts = {},
      objects = {},
      warnings = {},
    }
    for _, warning in ipairs(given.map.warnings) do
      plan:warnAsIs(plan.maps[i], warning)
    end
  end
  return plan
end

--- Adds a warning that names its file already, unless the same one was given before.
---@param placed thud.tiled.PlacedMap? nil for one about the whole source
---@param message string
---@param topic string? warnings on one topic count as the same, even from different maps
function Plan:warnAsIs(placed, message, topic)
  if self.warned[topic or message] then return end
  self.warned[topic or message] = true
  table.insert(self.warnings, message)
  if placed then table.insert(placed.warnings, message) end
end

--- The same, with the path of the map or the source put before it.
---@param placed thud.tiled.PlacedMap?
---@param cause string
---@param topic string?
function Plan:warn(placed, cause, topic) self:warnAsIs(placed, (placed or self).path .. ": " .. cause, topic) end

--- Counts what a layer is about to add, and raises a fault if that passes the limit.
---@param context thud.tiled.Context
---@param what "cells"|"bodies"
---@param count number
function Plan:reserve(context, what, count)
  self[what] = self[what] + count
  if self[what] > limits[what] then
    context.fail(("its colliders take the map past the limit of %d %s"):format(limits[what], what))
  end
end

---@param context thud.tiled.Context
---@param run thud.tiled.StepFunction
function Plan:addStep(context, run) table.insert(self.steps, { context = context, run = run }) end

--- The names of the layers, for a message.
---@return string
function Plan:listLayers()
  local names, isListed = {}, {}
  for _, placed in ipairs(self.maps) do
    for _, context in ipairs(placed.contexts) do
      local name = fault.quote(context.layer.name)
      if not isListed[name] then names[#names + 1] = name end
      isListed[name] = true
    end
  end
  return #names > 0 and "the layers are " .. table.concat(names, ", ") or "the map has no tile or object layers"
end

return Plan
