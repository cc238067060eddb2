-- What names, properties and options say about collision.
local fault = require "thud.tiled.fault"
local limits = require "thud.tiled.limits"
local properties = require "thud.tiled.read.properties"
local thud = require "thud"

local conventions = {}

--- What one object, tile, layer or option says. A nil field leaves the matter to the next one out.
---@class thud.tiled.Settings
---@field collides boolean?
---@field reason string? why it does or does not
---@field sides string[]?
---@field sensor boolean?
---@field ledge string|false|nil
---@field fixed boolean?
---@field cost number?

local SIDES = { "left", "right", "top", "bottom" }
local SIDE_TOWARDS = { left = "left", right = "right", up = "top", down = "bottom" }
local DIRECTION_OF = { left = "left", right = "right", top = "up", bottom = "down" }
local NORMALS = { left = { -1, 0 }, right = { 1, 0 }, top = { 0, -1 }, bottom = { 0, 1 } }
local TRUTH = { ["true"] = true, ["1"] = true, ["false"] = false, ["0"] = false }

--- The meaning of each property, by its name in lower case.
local MEANINGS = { oneway = "oneway", sensor = "sensor", fixed = "fixed", ledge = "ledge", cost = "cost" }
MEANINGS.ge_cost = "cost"
for _, name in ipairs { "collidable", "collides", "collide", "solid", "ge_collide" } do
  MEANINGS[name] = "collides"
end
for direction, side in pairs(SIDE_TOWARDS) do
  MEANINGS["collide" .. direction], MEANINGS["ge_collide_" .. direction] = side, side
end

---@param name string
---@return boolean
function conventions.isSetting(name) return MEANINGS[name:lower()] ~= nil end

--- The value of a property, or nil and what it should have been.
---@param meaning string
---@param value any
---@return any value
---@return string? wanted
local function interpret(meaning, value)
  local word = tostring(value):lower():gsub("%s+", " "):match("^ ?(.-) ?$")
  if word == "" then return nil end
  if meaning == "cost" then
    local cost = tonumber(word)
    if cost and cost >= 1 and cost <= limits.cost then return cost end
    return nil, cost ~= 0 and "a number from 1 to 1e9" or nil
  elseif meaning == "ledge" then
    if SIDE_TOWARDS[word] then return word end
    if word == "none" or word == "false" then return false end
    return nil, "down, up, left or right"
  end
  return TRUTH[word], TRUTH[word] == nil and "true or false" or nil
end

--- Faces that are true are the only ones that block. With none true, those that are false are taken away, unless that
--- is all four: those are the unticked boxes of properties that were added to a whole tileset at once.
---@param said table<string, any>
---@return string[]?
local function sidesFrom(said)
  local chosen, left = {}, {}
  for _, side in ipairs(SIDES) do
    if said[side] or (side == "top" and said.oneway) then chosen[#chosen + 1] = side end
    if said[side] ~= false then left[#left + 1] = side end
  end
  if #chosen > 0 then return chosen end
  if #left > 0 and #left < 4 then return left end
  return said.oneway == false and SIDES or nil
end

---@param owned table<string, any> the properties of one object, tile or layer
---@param owner string which of those it is
---@param warn fun(cause: string)
---@return thud.tiled.Settings
function conventions.fromProperties(owned, owner, warn)
  local names, said, saidBy = {}, {}, {}
  for name in pairs(owned) do
    if conventions.isSetting(name) then names[#names + 1] = name end
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local meaning = MEANINGS[name:lower()]
    local value, wanted = interpret(meaning, owned[name])
    if wanted then warn(("the property %s must be %s, not %s"):format(name, wanted, fault.quote(owned[name]))) end
    -- In grid-engine a face that is false takes nothing away.
    if value == false and name:lower():find("^ge_collide_") then value = nil end
    if value ~= nil and not said[meaning] then
      said[meaning], saidBy[meaning] = value, name
    end
  end
  local settings =
    { sides = sidesFrom(said), sensor = said.sensor, ledge = said.ledge, fixed = said.fixed, cost = said.cost }
  -- In grid-engine ge_collide blocks every face, whichever others are named.
  if interpret("collides", owned.ge_collide or "") and not said.oneway then settings.sides = SIDES end
  local causes = {}
  for _, meaning in ipairs { "collides", "oneway", "top", "bottom", "left", "right", "ledge", "sensor" } do
    -- A face is a part of a tile that blocks when the whole does not; a sensor or a ledge is no such exception.
    local isOverruled = said.collides == false and (meaning == "ledge" or meaning == "sensor")
    if said[meaning] and not isOverruled then causes[#causes + 1] = saidBy[meaning] end
  end
  if #causes > 0 then
    local noun = #causes > 1 and "properties" or "property"
    settings.collides, settings.reason = true, ("%s %s %s"):format(owner, noun, table.concat(causes, " "))
  elseif said.collides == false then
    settings.collides, settings.reason = false, ("%s property %s is false"):format(owner, saidBy.collides)
  end
  return settings
end

--- Each setting from the first of the list that has it.
---@param list thud.tiled.Settings[] nearest first
---@return thud.tiled.Settings
function conventions.nearest(list)
  local result = {}
  for _, settings in ipairs(list) do
    properties.inherit(result, settings)
  end
  return result
end

--- What a layer says, by its properties and then its name, and after it its groups.
---@param layer thud.tiled.Layer
---@param warn fun(cause: string)
---@return thud.tiled.Settings
function conventions.fromLayer(layer, warn)
  local owner = layer.kind == "group" and "group" or "layer"
  local isNamed = layer.name:lower():find("^%s*collisions?%s*$")
  return conventions.nearest {
    conventions.fromProperties(layer.properties, owner, warn),
    isNamed and { collides = true, reason = owner .. " name" } or {},
    layer.group and conventions.fromLayer(layer.group, warn) or {},
  }
end

---@param side string
---@param affine thud.tiled.Affine
---@return string
local function turnedSide(side, affine)
  local x, y = affine:withoutTranslation():apply(NORMALS[side][1], NORMALS[side][2])
  if math.abs(x) > math.abs(y) * (1 + 1e-9) then return x < 0 and "left" or "right" end
  return y < 0 and "top" or "bottom"
end

--- The settings of a tile that is flipped or turned.
---@param settings thud.tiled.Settings
---@param affine thud.tiled.Affine
---@return thud.tiled.Settings
function conventions.turned(settings, affine)
  local result = properties.inherit({}, settings)
  if settings.ledge then result.ledge = DIRECTION_OF[turnedSide(SIDE_TOWARDS[settings.ledge], affine)] end
  if settings.sides and #settings.sides < 4 then
    local blocks = {}
    for _, side in ipairs(settings.sides) do
      blocks[turnedSide(side, affine)] = true
    end
    result.sides = sidesFrom(blocks)
  end
  return result
end

--- What is wrong with `options.layers`, if anything. The core is the judge of a body's options.
---@param layers table
---@return string?
function conventions.findMistake(layers)
  for name, value in pairs(layers) do
    if type(name) ~= "string" then return "options.layers must be keyed by layer name, such as { Ground = true }" end
    local cause
    if type(value) == "table" then
      local world = thud.newWorld()
      local ok, message = pcall(world.add, world, thud.rect(1, 1), 0, 0, value)
      cause = not ok and fault.cause(message)
        or value.angle ~= nil and "angle comes from the map"
        or value.data ~= nil and type(value.data) ~= "table" and "data must be a table of properties to add"
    elseif type(value) ~= "boolean" then
      cause = "must be true, false or a table of options, not " .. fault.quote(value)
    end
    if cause then return ("options.layers[%s]: %s"):format(fault.quote(name), cause) end
  end
end

return conventions
