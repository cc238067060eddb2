-- A Context gathers all that applies to the tiles or objects of one layer: its place, its properties and those of its
-- groups, and what `options.layers` says about it.
local conventions = require "thud.tiled.load.conventions"
local fault = require "thud.tiled.fault"
local tables = require "thud.tiled.tables"

---@class thud.tiled.Context
---@field placed thud.tiled.PlacedMap
---@field map thud.tiled.Map
---@field projection thud.tiled.Projection
---@field layer thud.tiled.Layer
---@field x number the layer's origin in the world
---@field y number
---@field bodyLayer string the thud layer of its bodies
---@field options table what `options.layers` gives its bodies
---@field override thud.tiled.Settings what `options.layers` says, which wins over all that the map says
---@field settings thud.tiled.Settings what the layer and its groups say
---@field data table<string, any> the properties of the layer and its groups
---@field warn fun(cause: string)
---@field warnOfTileset fun(cause: string) given once, however many layers and maps use the tileset
---@field fail fun(cause: string)
---@field plainTiles table<string, thud.tiled.Collider[]> a cache of the colliders of tiles that have no shapes
---@field total integer how many tiles or objects it has
---@field summary { reason: string, options: table, count: integer? }[] what collides and why, for `thud inspect`
---@field spansMaps boolean? its bodies belong to the whole world, and to no one map

local contexts = {}

--- The key of `byName` that is this name: exactly, or else in any letter case.
---@param byName table<string, any>
---@param name string
---@return string?
function contexts.findName(byName, name)
  if byName[name] ~= nil then return name end
  local found
  for key in pairs(byName) do
    if key:lower() == name:lower() and (not found or key < found) then found = key end
  end
  return found
end

---@param plan thud.tiled.Plan
---@param placed thud.tiled.PlacedMap
---@param layer thud.tiled.Layer
---@param choices table<string, boolean|table> `options.layers`
---@return thud.tiled.Context
function contexts.new(plan, placed, layer, choices)
  local data, options, collides = {}, {}, nil
  local level = layer ---@type thud.tiled.Layer?
  while level do
    tables.inherit(data, level.properties)
    local choice = choices[contexts.findName(choices, level.name)]
    if collides == nil and choice ~= nil then collides = choice ~= false end
    if type(choice) == "table" then tables.inherit(options, choice) end
    level = level.group
  end
  local override = { collides = collides }
  if collides ~= nil then override.reason = collides and "options.layers" or "options.layers turns it off" end
  local label = "layer " .. fault.quote(layer.name)
  local function warn(cause) plan:warn(placed, label .. ": " .. cause) end
  return {
    placed = placed,
    map = placed.map,
    projection = placed.projection,
    layer = layer,
    x = placed.x + layer.offsetX,
    y = placed.y + layer.offsetY,
    bodyLayer = options.layer or (layer.name ~= "" and layer.name or "default"),
    options = options,
    override = tables.inherit(override, options),
    settings = conventions.fromLayer(layer, warn),
    data = data,
    warn = warn,
    warnOfTileset = function(cause) plan:warn(placed, cause, cause) end,
    fail = function(cause) fault.raise("%s: %s: %s", placed.path, label, cause) end,
    plainTiles = {},
    total = 0,
    summary = {},
  }
end

return contexts
