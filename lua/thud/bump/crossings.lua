-- Finds the items that a segment passes through, for `querySegment` and `querySegmentWithCoords`.
local intersect = require("thud.bump.geometry").getSegmentIntersectionIndices
local product = require "thud.product"

local huge = math.huge

---@class thud.bump.Crossing
---@field item any
---@field ti1 number the share of the segment before it enters the item
---@field ti2 number and before it leaves
---@field x1 number
---@field y1 number
---@field x2 number
---@field y2 number

--- The items whose edge a segment crosses, in the order that its line enters them.
---@param index thud.bump.Index
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param filter? thud.bump.QueryFilter
---@return thud.bump.Crossing[] crossings
return function(index, x1, y1, x2, y2, filter)
  local bodies, found = index:along(x1, y1, x2, y2)
  local dx, dy, crossings, entered, age = x2 - x1, y2 - y1, {}, {}, {}
  for i = 1, found do
    local entry, enter, leave = index.entryOf[bodies[i]], nil, nil
    if entry then
      enter, leave = intersect(entry.x, entry.y, entry.w, entry.h, x1, y1, x2, y2, -huge, huge)
    end
    if
      enter
      and leave
      and (enter > 0 and enter < 1 or leave > 0 and leave < 1)
      and (not filter or filter(entry.item))
    then
      local ti1, ti2 = math.max(enter, 0), math.min(leave, 1)
      local crossing = { item = entry.item, ti1 = ti1, ti2 = ti2 }
      crossing.x1, crossing.y1 = x1 + product(dx, ti1), y1 + product(dy, ti1)
      crossing.x2, crossing.y2 = x1 + product(dx, ti2), y1 + product(dy, ti2)
      crossings[#crossings + 1], entered[crossing], age[crossing] = crossing, enter, i
    end
  end
  table.sort(crossings, function(a, b)
    if entered[a] ~= entered[b] then return entered[a] < entered[b] end
    return age[a] < age[b]
  end)
  return crossings
end
