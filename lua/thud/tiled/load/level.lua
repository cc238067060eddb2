-- Builds a level: the colliders of a map in a world.
local Affine = require "thud.tiled.load.affine"
local Plan = require "thud.tiled.load.plan"
local blocks = require "thud.tiled.load.blocks"
local colliders = require "thud.tiled.load.colliders"
local fault = require "thud.tiled.fault"
local limits = require "thud.tiled.limits"
local objects = require "thud.tiled.read.objects"
local projection = require "thud.tiled.load.projection"
local properties = require "thud.tiled.read.properties"
local tiles = require "thud.tiled.load.tiles"

---@class thud.tiled.LevelObject
---@field id integer
---@field name string
---@field class string
---@field layer string
---@field shape thud.tiled.ObjectShape
---@field x number in the world
---@field y number
---@field width number
---@field height number
---@field angle number in radians
---@field points number[]? of a polygon or polyline, in the world
---@field gid integer?
---@field visible boolean
---@field properties table<string, any>
---@field body thud.Body? if it collides
---@field bodies thud.Body[] more than one if its tile has shapes that differ in their properties

---@class thud.tiled.Level
---@field x number the box round the map's cells
---@field y number
---@field width number
---@field height number
---@field properties table<string, any> the map's
---@field tilemaps table<integer|string, thud.Tilemap> a list; the first of each layer name is also under that name
---@field objects thud.tiled.LevelObject[]
---@field bodies thud.Body[] all that it added, tile maps included
---@field warnings string[]
local Level = {}
Level.__index = Level

local build = {}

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

---@param scope thud.tiled.Scope
---@param object thud.tiled.Object
---@return thud.tiled.LevelObject
local function placeObject(scope, object)
  local layer, view = scope.layer, scope.projection.objects
  local x, y = view:translated(layer.offsetX, layer.offsetY):apply(object.x, object.y)
  local points
  if object.points then
    local affine = view:withoutTranslation():rotated(object.rotation):translated(x, y)
    points = {}
    for i = 1, #object.points, 2 do
      points[i], points[i + 1] = affine:apply(object.points[i], object.points[i + 1])
    end
  end
  return {
    id = object.id,
    name = object.name,
    class = object.class,
    layer = layer.name,
    shape = object.shape,
    x = x,
    y = y,
    width = object.width,
    height = object.height,
    angle = Affine.radians(object.rotation),
    points = points,
    gid = object.gid,
    visible = object.visible,
    properties = object.properties,
    bodies = {},
  }
end

---@param plan thud.tiled.Plan
---@param scope thud.tiled.Scope
local function planObjects(plan, scope)
  scope.total = #scope.layer.objects
  for _, object in ipairs(scope.layer.objects) do
    local placed = placeObject(scope, object)
    table.insert(plan.objects, placed)
    local function warn(cause) scope.warn(objects.label(object.id, object.name) .. ": " .. cause) end
    local found = scope.override.collides ~= false and colliders.ofObject(scope, object, warn) or {}
    if #found > 0 and math.max(math.abs(placed.x), math.abs(placed.y)) > limits.coordinate then
      warn("it lies beyond ±1e8")
      found = {}
    end
    plan:reserve(scope, "bodies", #found)
    for rank, collider in ipairs(found) do
      table.insert(scope.tally, { reason = collider.reason, options = collider.options, count = 1 })
      collider.options.angle = placed.angle
      plan:addStep(scope, function(world, keep)
        placed.bodies[rank] = world:add(collider.shape, placed.x, placed.y, collider.options)
        placed.body = placed.bodies[1]
        keep(placed.bodies[rank])
      end)
    end
  end
end

--- The map's cells. Those of an infinite map are its chunks.
---@param map thud.tiled.Map
---@return thud.tiled.Block
local function extentOf(map)
  local chunks = {}
  for _, layer in ipairs(map.infinite and map.layers or {}) do
    for _, chunk in ipairs(layer.chunks or {}) do
      if #chunk.gids > 0 then chunks[#chunks + 1] = chunk end
    end
  end
  return #chunks > 0 and blocks.around(chunks) or { x = 0, y = 0, columns = map.columns, rows = map.rows }
end

---@param plan thud.tiled.Plan
---@return string
local function listLayers(plan)
  local names = {}
  for i, scope in ipairs(plan.scopes) do
    names[i] = fault.quote(scope.layer.name)
  end
  return #names > 0 and "the layers are " .. table.concat(names, ", ") or "the map has no tile or object layers"
end

---@param plan thud.tiled.Plan
---@param name string
local function planFloor(plan, name)
  local byName = {}
  for _, scope in ipairs(plan.scopes) do
    if scope.layer.kind == "tiles" then
      byName[scope.layer.name] = byName[scope.layer.name] or {}
      table.insert(byName[scope.layer.name], scope)
    end
  end
  local key = Plan.findName(byName, name)
  if not key then
    fault.raise(
      "%s: options.floor names %s, which is no tile layer; %s",
      plan.name,
      fault.quote(name),
      listLayers(plan)
    )
  end
  tiles.planVoid(plan, byName[key], extentOf(plan.map))
end

--- Works out what a map adds to a world, or raises a fault.
---@param map thud.tiled.Map
---@param name string
---@param options thud.tiled.LoadOptions
---@return thud.tiled.Plan
function build.plan(map, name, options)
  local plan, chosen = Plan.new(map, name), options.layers or {}
  local unused = properties.inherit({}, chosen)
  for _, layer in ipairs(map.layers) do
    if layer.kind == "image" then
      unused[Plan.findName(chosen, layer.name) or false] = nil
    else
      local planLayer = layer.kind == "tiles" and tiles.plan or planObjects
      planLayer(plan, plan:addScope(layer, chosen, unused))
    end
  end
  if options.floor then planFloor(plan, options.floor) end

  local strays, anyCollides = {}, false
  for stray in pairs(unused) do
    strays[#strays + 1] = fault.quote(stray)
  end
  table.sort(strays)
  if #strays > 0 then
    plan:warn(("options.layers names %s, which the map lacks; %s"):format(table.concat(strays, ", "), listLayers(plan)))
  end
  for _, scope in ipairs(plan.scopes) do
    anyCollides = anyCollides or #scope.tally > 0
  end
  if not anyCollides then
    local advice = "name a layer in options.layers, or give one the property collidable = true"
    plan:warn(("nothing collides: %s; %s"):format(advice, listLayers(plan)))
  end
  return plan
end

--- Carries a plan out. If the world refuses any of it, takes the rest out again and raises a fault.
---@param world thud.World
---@param plan thud.tiled.Plan
---@return thud.tiled.Level
function build.commit(world, plan)
  local level = setmetatable({
    properties = plan.map.properties,
    tilemaps = {},
    objects = plan.objects,
    bodies = {},
    warnings = plan.warnings,
  }, Level)
  level.x, level.y, level.width, level.height = projection.bounds(plan.projection, extentOf(plan.map))
  local bodies, tilemaps, name = level.bodies, level.tilemaps, ""
  local function keep(body, isTilemap)
    bodies[#bodies + 1] = body
    if isTilemap then
      tilemaps[#tilemaps + 1], tilemaps[name] = body, tilemaps[name] or body
    end
  end
  for _, step in ipairs(plan.steps) do
    name = step.scope.layer.name
    local ok, message = pcall(step.run, world, keep)
    if not ok then
      level:remove()
      plan:fail(step.scope, fault.cause(message))
    end
  end
  return level
end

return build
