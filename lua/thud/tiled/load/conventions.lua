-- Turns the names and properties that people use in Tiled, such as `solid` or `collideUp`, into collision settings.
local Node = require "thud.tiled.read.node"
local fault = require "thud.tiled.fault"
local limits = require "thud.tiled.limits"
local tables = require "thud.tiled.tables"

local conventions = {}

--- What one object, tile, layer or option says about collision. A nil field is left to the next in line: an object
--- leaves it to its tile, a tile to its layer, and a layer to its group.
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
-- At 45 degrees, the sine and cosine differ by rounding, which must not decide the side.
local DIAGONAL_SLACK = 1e-9
-- The meanings that make something collide when they are true, in the order in which a reason lists them.
local CAUSES = { "collides", "oneway", "top", "bottom", "left", "right", "ledge", "sensor" }
local TRUTH = {
  ["true"] = true,
  ["1"] = true,
  ["false"] = false,
  ["0"] = false,
  [true] = true,
  [1] = true,
  [false] = false,
  [0] = false,
}

--- Each property that thud acts on, as the manual spells it, and the setting or the face that it stands for.
-- stylua: ignore
local PROPERTIES = {
  collidable = "collides", collides = "collides", collide = "collides", solid = "collides", ge_collide = "collides",
  collideUp = "top", collideDown = "bottom", collideLeft = "left", collideRight = "right",
  ge_collide_up = "top", ge_collide_down = "bottom", ge_collide_left = "left", ge_collide_right = "right",
  oneway = "oneway", sensor = "sensor", fixed = "fixed", ledge = "ledge", cost = "cost", ge_cost = "cost",
}
conventions.PROPERTY_NAMES = tables.sortedKeys(PROPERTIES)

local MEANINGS = {}
for name, meaning in pairs(PROPERTIES) do
  MEANINGS[name:lower()] = meaning
end

--- The text in lower case and without the spaces round it, or nil if it is not one word.
---@param text string
---@return string?
local function asWord(text) return text:lower():match("^%s*(%S+)%s*$") end

--- What a property stands for, or nil if thud does not act on it.
---@param name string
---@return string?
function conventions.meaningOf(name) return MEANINGS[name] or MEANINGS[asWord(name)] end

--- The value of a property as a setting. An empty value gives nil. A senseless one gives nil and what was wanted.
---@param meaning string
---@param value any
---@return any value
---@return string? wanted
function conventions.interpret(meaning, value)
  if type(value) == "string" and not value:find("%S") then return nil end
  local word = type(value) == "string" and asWord(value) or value
  if meaning == "cost" then
    local cost = Node.toNumber(word)
    if cost and cost >= 1 and cost <= limits.cost then return cost end
    -- 0 is what a new number property starts as, so it counts as not set.
    return nil, cost ~= 0 and "a number from 1 to 1e9" or nil
  elseif meaning == "ledge" then
    if SIDE_TOWARDS[word] then return word end
    if word == "none" or word == "false" or word == false then return false end
    return nil, "down, up, left or right"
  end
  return TRUTH[word], TRUTH[word] == nil and "true or false" or nil
end

--- The faces that block, or nil to leave that open. If any face is true, only those that are true block. Otherwise the
--- faces that are false are taken away, unless that is all four: that is what a tile looks like when the four
--- properties were added to every tile of a tileset, and none was ticked.
---@param said table<string, any> by meaning
---@return string[]?
local function sidesFrom(said)
  local ticked, remaining = {}, {}
  for _, side in ipairs(SIDES) do
    if said[side] or (side == "top" and said.oneway) then ticked[#ticked + 1] = side end
    if said[side] ~= false then remaining[#remaining + 1] = side end
  end
  if #ticked > 0 then return ticked end
  if #remaining > 0 and #remaining < 4 then return remaining end
  return said.oneway == false and SIDES or nil
end

--- The settings that one object, shape, tile or layer gives by its properties.
---@param values table<string, any>
---@param owner string what it is, for the reason
---@param warn fun(cause: string)
---@return thud.tiled.Settings
function conventions.fromProperties(values, owner, warn)
  local names = {}
  for name in pairs(values) do
    if conventions.meaningOf(name) then names[#names + 1] = name end
  end
  if #names == 0 then return {} end
  table.sort(names)
  local said, saidBy, hasGridEngineCollide = {}, {}, false
  for _, name in ipairs(names) do
    local meaning = conventions.meaningOf(name) --[[@as string]]
    local value, wanted = conventions.interpret(meaning, values[name])
    if wanted then warn(("the property %s must be %s, not %s"):format(name, wanted, fault.quote(values[name]))) end
    -- In grid-engine a face that is false takes nothing away.
    if value == false and name:lower():find("^%s*ge_collide_") then value = nil end
    if value and asWord(name) == "ge_collide" then hasGridEngineCollide = true end
    -- Where two names for one setting disagree, true wins.
    if value ~= nil and not said[meaning] then
      said[meaning], saidBy[meaning] = value, name
    end
  end
  local settings =
    { sides = sidesFrom(said), sensor = said.sensor, ledge = said.ledge, fixed = said.fixed, cost = said.cost }
  -- In grid-engine ge_collide blocks every face, whichever others are named.
  if hasGridEngineCollide and not said.oneway then settings.sides = SIDES end
  local causes = {}
  for _, meaning in ipairs(CAUSES) do
    -- `collides = false` with `collideUp = true` means that only that face blocks, so a face still counts. A sensor or
    -- a ledge does not.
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

--- Merges settings. Each field comes from the first in the list that has it.
---@param list thud.tiled.Settings[] nearest first
---@return thud.tiled.Settings
function conventions.nearest(list)
  local result = {}
  for _, settings in ipairs(list) do
    tables.inherit(result, settings)
  end
  return result
end

--- The settings of a layer: from its properties, then from its name, then from its groups.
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

--- The side that a face is on after a flip or turn. Halfway between two, it is the top or the bottom.
---@param side string
---@param affine thud.tiled.Affine
---@return string
local function turnedSide(side, affine)
  local x, y = affine:withoutTranslation():apply(NORMALS[side][1], NORMALS[side][2])
  if math.abs(x) > math.abs(y) * (1 + DIAGONAL_SLACK) then return x < 0 and "left" or "right" end
  return y < 0 and "top" or "bottom"
end

--- The settings of a tile that is flipped or turned.
---@param settings thud.tiled.Settings
---@param affine thud.tiled.Affine
---@return thud.tiled.Settings
function conventions.turned(settings, affine)
  if not (settings.ledge or settings.sides) then return settings end
  local result = tables.inherit({}, settings)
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

return conventions
