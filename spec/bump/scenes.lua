-- Random play, to hold one implementation of bump.lua's API against another.
local assert = require "luassert"

local scenes = {}

local RESPONSES = { "slide", "slide", "bounce", "cross", "touch", false }

--- Fills both worlds alike, then makes the same calls on both and asserts the same results.
--- `place()` gives a coordinate; whole ones make ties and flush contacts.
function scenes.compare(rng, place, world, reference)
  local function same(method, ...) assert.same({ reference[method](reference, ...) }, { world[method](world, ...) }) end
  local function size() return 1 + math.abs(place()) / 4 end
  local function sorted(items)
    table.sort(items)
    return items
  end

  local responseTo = {}
  local function filter(_, other) return responseTo[other] end
  for item = 1, 25 do
    responseTo[item] = rng:pick(RESPONSES)
    same("add", item, place(), place(), size(), size())
  end
  for _ = 1, 25 do
    local item, x, y, w, h = rng:integer(1, 25), place(), place(), size(), size()
    local itemX, itemY = world:getRect(item)
    same("check", item, itemX, itemY, filter)
    same("project", item, x, y, w, h, place(), place(), filter)
    same(
      "move",
      item,
      rng:chance(0.2) and itemX or x,
      rng:chance(0.2) and itemY or y,
      rng:chance(0.7) and filter or nil
    )
    same("getRect", item)
    same("update", rng:integer(1, 25), place(), place(), rng:chance(0.5) and w or nil)
    same("querySegmentWithCoords", x, y, place(), place())
    assert.same(sorted(reference:queryRect(x, y, w, h)), sorted(world:queryRect(x, y, w, h)))
    assert.same(sorted(reference:queryPoint(x, y)), sorted(world:queryPoint(x, y)))
  end
end

return scenes
