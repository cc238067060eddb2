-- Warns of names that come close to one that makes things collide, such as `one_way` or `isSolid`. They do nothing, and
-- without a warning the map's author would learn that only by falling through a floor.
local conventions = require "thud.tiled.load.conventions"
local fault = require "thud.tiled.fault"
local objects = require "thud.tiled.read.objects"
local tables = require "thud.tiled.tables"

-- In a shorter name, one wrong letter too often gives another real word: sold, mixed, hedge, coat.
local SHORTEST_WITH_WRONG_LETTER = 7

--- The name without what people vary: letter case, punctuation, doubled letters, and a leading "is", "has" or "can".
---@param name string
---@return string
local function simplify(name)
  local letters = name:lower():gsub("[^a-z]+", ""):gsub("^is", ""):gsub("^has", ""):gsub("^can", "")
  return (letters:gsub("(.)%1", "%1"))
end

--- By simplified name, the property that was probably meant.
local MEANT = {}
for _, name in ipairs(conventions.PROPERTY_NAMES) do
  MEANT[simplify(name)] = name
end
for meant, others in pairs {
  collides = "collision collisions collider colliding collideable collidible",
  solid = "solids blocking impassable",
  oneway = "onewayplatform onewaycollision jumpthrough jumpthru semisolid",
  sensor = "trigger",
  cost = "costs movecost movementcost pathcost",
  collideUp = "collidetop collidestop collidesup",
  collideDown = "collidebottom collidesbottom collidesdown",
} do
  for other in others:gmatch("%S+") do
    MEANT[simplify(other)] = meant
  end
end
local SIMPLIFIED_NAMES = tables.sortedKeys(MEANT)

--- Whether two neighbouring letters are swapped in `text`, or, if the word is long, one is wrong, missing or extra.
---@param text string
---@param word string
---@return boolean
local function isTypoOf(text, word)
  if math.abs(#text - #word) > 1 then return false end
  local at = 1
  while at <= #word and text:byte(at) == word:byte(at) do
    at = at + 1
  end
  if text:sub(at) == word:sub(at, at + 1):reverse() .. word:sub(at + 2) then return true end
  if #word < SHORTEST_WITH_WRONG_LETTER then return false end
  return text:sub(at + 1) == word:sub(at + 1) or text:sub(at) == word:sub(at + 1) or text:sub(at + 1) == word:sub(at)
end

--- The property that this name comes close to, or false.
---@param name string
---@return string|false
local function findMeant(name)
  if conventions.meaningOf(name) then return false end
  local simplified = simplify(name)
  if MEANT[simplified] then return MEANT[simplified] end
  for _, known in ipairs(SIMPLIFIED_NAMES) do
    if isTypoOf(simplified, known) then return MEANT[known] end
  end
  return false
end

--- Whether a property looks like an attempt at another. It does not if its value would make no sense there, or if the
--- other is set too: then it is the game's own.
---@param values table<string, any> all properties of one thing
---@param name string
---@param meant string
---@return boolean
local function isAttemptAt(values, name, meant)
  local meaning = conventions.meaningOf(meant) --[[@as string]]
  for other in pairs(values) do
    if conventions.meaningOf(other) == meaning then return false end
  end
  return conventions.interpret(meaning, values[name]) ~= nil
end

--- Checks the properties of one thing after another, and warns once of each name.
---@class thud.tiled.SpellingCheck
---@field plan thud.tiled.Plan
---@field placed thud.tiled.PlacedMap
---@field meantBy table<string, string|false> a cache of `findMeant`, since a map repeats a few names
---@field checkedTiles table<table, boolean> the `tiles` of the tilesets so far
local Check = {}
Check.__index = Check

---@param values table<string, any>
---@param place string what messages call the layer or tileset
---@param object thud.tiled.Object? the object or shape that has them, if any
---@param tileId integer? the tile that has them or that shape, if any
function Check:properties(values, place, object, tileId)
  local misspelt
  for name in pairs(values) do
    if self.meantBy[name] == nil then self.meantBy[name] = findMeant(name) end
    local meant = self.meantBy[name]
    if meant and isAttemptAt(values, name, meant) then
      misspelt = misspelt or {}
      misspelt[name] = meant
    end
  end
  if not misspelt then return end
  if tileId then place = ("%s, tile %d"):format(place, tileId) end
  if object then place = place .. ": " .. objects.label(object.id, object.name) end
  for _, name in ipairs(tables.sortedKeys(misspelt)) do
    local cause = ("the property %s does nothing; did you mean %s?"):format(fault.quote(name), misspelt[name])
    self.plan:warn(self.placed, place .. ": " .. cause, cause)
    self.meantBy[name] = false
  end
end

---@param tileset thud.tiled.Tileset
function Check:tileset(tileset)
  if self.checkedTiles[tileset.tiles] then return end
  self.checkedTiles[tileset.tiles] = true
  local label = "tileset " .. fault.quote(tileset.name)
  -- In Tiled it is easy to add a property to the tileset while meaning to add it to a tile.
  if conventions.fromProperties(tileset.properties, "tileset", function() end).collides then
    local cause = label .. ": properties of a whole tileset make nothing collide; set them on its tiles"
    self.plan:warn(self.placed, cause, cause)
  end
  for _, id in ipairs(tables.sortedKeys(tileset.tiles)) do
    local tile = tileset.tiles[id]
    self:properties(tile.properties, label, nil, id)
    for _, shape in ipairs(tile.shapes) do
      self:properties(shape.properties, label, shape, id)
    end
  end
end

---@param context thud.tiled.Context
function Check:layer(context)
  local label = "layer " .. fault.quote(context.layer.name)
  self:properties(context.data, label)
  for _, object in ipairs(context.layer.objects or {}) do
    if object.tileset then self:tileset(object.tileset) end
    self:properties(object.properties, label, object)
  end
  if context.total == 0 or #context.summary > 0 or context.settings.collides ~= nil then return end
  local name = simplify(context.layer.name):gsub("layer$", ""):gsub("s$", "")
  if name == "colider" or name == "colision" or isTypoOf(name, "colision") then
    context.warn('nothing on it collides; did you mean to name it "collision"?')
  end
end

--- Checks a map whose layers have been planned. Layers that `options.layers` turns off are passed over.
---@param plan thud.tiled.Plan
---@param placed thud.tiled.PlacedMap
return function(plan, placed)
  local check = setmetatable({ plan = plan, placed = placed, meantBy = {}, checkedTiles = {} }, Check)
  for _, tileset in ipairs(placed.map.tilesets) do
    check:tileset(tileset)
  end
  for _, context in ipairs(placed.contexts) do
    if context.override.collides ~= false then check:layer(context) end
  end
end
