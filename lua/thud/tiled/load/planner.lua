-- Makes the plan for a map or a world: it goes through the layers, and warns of what looks like a mistake.
local Plan = require "thud.tiled.load.plan"
local contexts = require "thud.tiled.load.context"
local fault = require "thud.tiled.fault"
local planFloor = require "thud.tiled.load.floor"
local planObjects = require "thud.tiled.load.objects"
local tables = require "thud.tiled.tables"
local tiles = require "thud.tiled.load.tiles"
local warnOfMisspellings = require "thud.tiled.load.misspellings"

--- Raises a fault unless nothing on the layer could collide, whatever it has lost.
---@param plan thud.tiled.Plan
---@param context thud.tiled.Context
local function skipDamagedLayer(plan, context)
  local layer = context.layer
  if context.override.collides ~= false and (layer.kind == "objects" or tiles.mayCollide(context)) then
    fault.raise("%s", layer.damage)
  end
  plan:warnAsIs(context.placed, layer.damage)
end

---@param plan thud.tiled.Plan
---@param placed thud.tiled.PlacedMap
---@param choices table<string, boolean|table> `options.layers`
local function planMap(plan, placed, choices)
  for _, layer in ipairs(placed.map.layers) do
    if layer.kind ~= "image" then
      local context = contexts.new(plan, placed, layer, choices)
      table.insert(placed.contexts, context)
      -- The missing file may be what makes a tile or an object collide, and only `options.layers` can rule that out.
      if layer.missing and context.override.collides ~= false then fault.raise("%s", layer.missing) end
      if layer.missing then plan:warnAsIs(placed, layer.missing) end
      local planLayer = layer.damage and skipDamagedLayer or layer.kind == "tiles" and tiles.plan or planObjects
      planLayer(plan, context)
    end
  end
  warnOfMisspellings(plan, placed)
end

---@param plan thud.tiled.Plan
---@param choices table<string, boolean|table> `options.layers`
local function warnOfUnknownLayers(plan, choices)
  local unknown = tables.inherit({}, choices)
  for _, placed in ipairs(plan.maps) do
    for _, layer in ipairs(placed.map.layers) do
      local level = layer ---@type thud.tiled.Layer?
      while level do
        unknown[contexts.findName(choices, level.name) or false] = nil
        level = level.group
      end
    end
  end
  local names = tables.sortedKeys(unknown)
  if #names == 0 then return end
  for i, name in ipairs(names) do
    names[i] = fault.quote(name)
  end
  plan:warn(
    nil,
    ("options.layers names %s, which the map lacks; %s"):format(table.concat(names, ", "), plan:listLayers())
  )
end

---@param plan thud.tiled.Plan
local function warnIfNothingCollides(plan)
  for _, placed in ipairs(plan.maps) do
    for _, context in ipairs(placed.contexts) do
      if #context.summary > 0 then return end
    end
  end
  local advice = "name a layer in options.layers, or give one the property collidable = true"
  plan:warn(nil, ("nothing collides: %s; %s"):format(advice, plan:listLayers()))
end

--- Raises a fault if the source cannot be used.
---@param source thud.tiled.Source
---@param options thud.tiled.LoadOptions
---@return thud.tiled.Plan
return function(source, options)
  local plan, choices = Plan.new(source, options.x or 0, options.y or 0), options.layers or {}
  for _, placed in ipairs(plan.maps) do
    planMap(plan, placed, choices)
  end
  if options.floor then planFloor(plan, options.floor) end
  warnOfUnknownLayers(plan, choices)
  warnIfNothingCollides(plan)
  return plan
end
