-- Plans the objects of an object layer: where each lies in the world, and the bodies of those that collide.
local Affine = require "thud.tiled.load.affine"
local colliders = require "thud.tiled.load.colliders"
local limits = require "thud.tiled.limits"
local objects = require "thud.tiled.read.objects"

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

---@param context thud.tiled.Context
---@param object thud.tiled.Object
---@return thud.tiled.LevelObject
local function placeObject(context, object)
  local view = context.projection.objects
  local x, y = view:translated(context.x, context.y):apply(object.x, object.y)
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
    layer = context.layer.name,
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
---@param context thud.tiled.Context
return function(plan, context)
  context.total = #context.layer.objects
  for _, object in ipairs(context.layer.objects) do
    local entry = placeObject(context, object)
    table.insert(context.placed.objects, entry)
    local function warn(cause) context.warn(objects.label(object.id, object.name) .. ": " .. cause) end
    local found = context.override.collides ~= false and colliders.ofObject(context, object, warn) or {}
    if #found > 0 and math.max(math.abs(entry.x), math.abs(entry.y)) > limits.coordinate then
      warn("it lies beyond ±1e8")
      found = {}
    end
    plan:reserve(context, "bodies", #found)
    for i, collider in ipairs(found) do
      table.insert(context.summary, { reason = collider.reason, options = collider.options, count = 1 })
      collider.options.angle = entry.angle
      plan:addStep(context, function(world, keep)
        entry.bodies[i] = world:add(collider.shape, entry.x, entry.y, collider.options)
        entry.body = entry.bodies[1]
        keep(entry.bodies[i])
      end)
    end
  end
end
