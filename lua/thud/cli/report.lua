-- Writes the text of `thud inspect`: for each layer, what collides and why.
local fault = require "thud.tiled.fault"
local text = require "thud.draw.text"

local NAMES_IN_LINE = 4

---@param count number
---@param noun string
---@return string
local function counted(count, noun) return ("%d %s%s"):format(count, noun, count == 1 and "" or "s") end

--- Such as "solid" or "one-way (top), cost 3".
---@param options table
---@return string
local function behaviourOf(options)
  local sides = options.sides and #options.sides < 4 and table.concat(options.sides, " ")
  local words = { options.sensor and "sensor" or sides and "one-way" or "solid" }
  if sides then words[1] = ("%s (%s)"):format(words[1], sides) end
  if options.ledge then words[#words + 1] = "ledge " .. options.ledge end
  if not options.fixed then words[#words + 1] = "movable" end
  if options.cost then words[#words + 1] = ("cost %g"):format(options.cost) end
  return table.concat(words, ", ")
end

---@param context thud.tiled.Context
---@return string
local function headingOf(context)
  local layer = context.layer
  local facts = { counted(context.total, layer.kind == "tiles" and "tile" or "object") }
  if layer.group then facts[#facts + 1] = "in group " .. fault.quote(layer.group.name) end
  if not layer.visible then facts[#facts + 1] = "hidden" end
  if layer.parallaxX ~= 1 or layer.parallaxY ~= 1 then facts[#facts + 1] = "with parallax, which collision ignores" end
  return ("layer %s: %s"):format(fault.quote(layer.name), table.concat(facts, ", "))
end

--- A line for each kind of collider on a layer, with the names of its first few objects.
---@param lines string[]
---@param context thud.tiled.Context
local function describeColliders(lines, context)
  local kinds, byText = {}, {}
  for _, entry in ipairs(context.summary) do
    local description = ("%s, by %s"):format(behaviourOf(entry.options), entry.reason)
    if not byText[description] then
      byText[description] = { description = description, names = {} }
      kinds[#kinds + 1] = byText[description]
    end
    local kind, name = byText[description], context.layer.kind == "objects" and entry.options.data.name or ""
    kind.count = entry.count and entry.count + (kind.count or 0)
    if name ~= "" and #kind.names <= NAMES_IN_LINE then
      table.insert(kind.names, #kind.names < NAMES_IN_LINE and fault.quote(name) or "...")
    end
  end
  for _, kind in ipairs(kinds) do
    local names = #kind.names > 0 and ": " .. table.concat(kind.names, ", ") or ""
    -- Only the void of `options.floor` has no count.
    local count = kind.count and ("%d"):format(kind.count) or "every cell without a tile is"
    lines[#lines + 1] = ("  %s %s%s"):format(count, kind.description, names)
  end
  if #kinds > 0 then return end
  local settings = context.override.collides == false and context.override or context.settings
  local reason = "no tile shapes, and no name or property that makes it collide"
  if settings.collides ~= nil then reason = settings.collides and "it has nothing that can" or settings.reason or "" end
  lines[#lines + 1] = "  nothing collides: " .. reason
end

--- A heading for the map, and a paragraph about its layers.
---@param lines string[]
---@param placed thud.tiled.PlacedMap
local function describeMap(lines, placed)
  local map = placed.map
  local extent = map.infinite and "infinite" or ("%d x %d cells"):format(map.columns, map.rows)
  local heading = ("%s: %s, %s, %d x %d pixels each"):format(
    placed.path,
    map.orientation,
    extent,
    map.tileWidth,
    map.tileHeight
  )
  lines[#lines + 1] = placed.name and ("%s, at %.14g, %.14g"):format(heading, placed.x, placed.y) or heading
  lines[#lines + 1] = ""
  for _, context in ipairs(placed.contexts) do
    lines[#lines + 1] = headingOf(context)
    describeColliders(lines, context)
  end
  lines[#lines + 1] = ""
end

---@param plan thud.tiled.Plan
---@param level thud.tiled.Level
---@return string
return function(plan, level)
  local lines = plan.world and { ("%s: a world of %s"):format(plan.path, counted(#plan.maps, "map")), "" } or {}
  for _, placed in ipairs(plan.maps) do
    describeMap(lines, placed)
  end
  for _, warning in ipairs(level.warnings) do
    lines[#lines + 1] = "warning: " .. warning
  end
  local others = #level.bodies - #level.tilemaps
  local bodies = ("%d other %s"):format(others, others == 1 and "body" or "bodies")
  lines[#lines + 1] = ("%s, %s, %s"):format(
    counted(#level.tilemaps, "tile map"),
    bodies,
    counted(#level.warnings, "warning")
  )
  for i, line in ipairs(lines) do
    lines[i] = text.printable(line)
  end
  return table.concat(lines, "\n") .. "\n"
end
