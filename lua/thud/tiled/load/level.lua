-- Carries a plan out, and gives the Level through which a game reaches what was added.
local blocks = require "thud.tiled.load.blocks"
local fault = require "thud.tiled.fault"
local projection = require "thud.tiled.load.projection"

---@class thud.tiled.Level
---@field x number the box round the cells of the map, or of all maps of a world
---@field y number
---@field width number
---@field height number
---@field properties table<string, any> the map's or the world's
---@field tilemaps table<integer|string, thud.Tilemap> a list; the first of each layer name is also under that name
---@field objects thud.tiled.LevelObject[]
---@field bodies thud.Body[] all that it added, tile maps included
---@field warnings string[]
---@field maps table<integer|string, thud.tiled.Level>? of a world: a level for each map, in a list and by file name
---@field name string? of a map in a world: its file name
local Level = {}
Level.__index = Level

--- The first object of that name.
---@param name string
---@return thud.tiled.LevelObject?
function Level:findObject(name)
  if type(name) ~= "string" then error("findObject: name must be a string, not " .. fault.quote(name), 2) end
  for _, object in ipairs(self.objects) do
    if object.name == name then return object end
  end
end

--- Takes all of its bodies out of the world.
function Level:remove()
  for i = #self.bodies, 1, -1 do
    self.bodies[i]:remove()
  end
end

--- The level of one map, as yet without bodies.
---@param placed thud.tiled.PlacedMap
---@param warnings string[]
---@return thud.tiled.Level
local function levelOfMap(placed, warnings)
  local x, y, width, height = projection.bounds(placed.projection, blocks.ofMap(placed.map))
  return setmetatable({
    name = placed.name,
    x = placed.x + x,
    y = placed.y + y,
    width = width,
    height = height,
    properties = placed.map.properties,
    tilemaps = {},
    objects = placed.objects,
    bodies = {},
    warnings = warnings,
  }, Level)
end

--- The level of a world, as yet without bodies.
---@param plan thud.tiled.Plan
---@return thud.tiled.Level
---@return table<thud.tiled.PlacedMap, thud.tiled.Level> byMap
local function levelOfWorld(plan)
  local level = {
    properties = plan.world.properties,
    tilemaps = {},
    objects = {},
    bodies = {},
    warnings = plan.warnings,
    maps = {},
  }
  local byMap, left, top, right, bottom = {}, math.huge, math.huge, -math.huge, -math.huge
  for i, placed in ipairs(plan.maps) do
    local part = levelOfMap(placed, placed.warnings)
    byMap[placed], level.maps[i], level.maps[placed.name] = part, part, level.maps[placed.name] or part
    left, right = math.min(left, part.x), math.max(right, part.x + part.width)
    top, bottom = math.min(top, part.y), math.max(bottom, part.y + part.height)
    for _, object in ipairs(placed.objects) do
      table.insert(level.objects, object)
    end
  end
  if #plan.maps == 0 then
    left, top, right, bottom = 0, 0, 0, 0
  end
  level.x, level.y, level.width, level.height = left, top, right - left, bottom - top
  return setmetatable(level, Level), byMap
end

---@param level thud.tiled.Level
---@param body thud.Body
---@param layerName string? set if the body is a tile map
local function record(level, body, layerName)
  level.bodies[#level.bodies + 1] = body
  if not layerName then return end
  local tilemaps = level.tilemaps --[[@as table]]
  tilemaps[#tilemaps + 1], tilemaps[layerName] = body, tilemaps[layerName] or body
end

--- Runs the steps of a plan. If the world refuses one, it takes out what was added and raises a fault.
---@param world thud.World
---@param plan thud.tiled.Plan
---@return thud.tiled.Level
return function(world, plan)
  local level, byMap
  if plan.world then
    level, byMap = levelOfWorld(plan)
  else
    level = levelOfMap(plan.maps[1], plan.warnings)
  end
  local layerName, part ---@type string, thud.tiled.Level?
  local function keep(body, isTilemap)
    record(level, body, isTilemap and layerName)
    if part then record(part, body, isTilemap and layerName) end
  end
  for _, step in ipairs(plan.steps) do
    local context = step.context
    layerName, part = context.layer.name, byMap and not context.spansMaps and byMap[context.placed] or nil
    local ok, message = pcall(step.run, world, keep)
    if not ok then
      level:remove()
      context.fail(fault.cause(message))
    end
  end
  return level
end
