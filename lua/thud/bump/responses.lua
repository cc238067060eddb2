-- The four responses that every world starts with.

---@alias thud.bump.Filter fun(item: any, other: any): string|false|nil

--- After the collision it gets x, y, w, h, goalX, goalY and the filter. It returns the new goal, and the collisions
--- on the way there with their number.
---@alias thud.bump.Response fun(world: thud.bump.World, col: thud.bump.Collision, ...): number, number, table, integer

--- What a response decides, given x, y, goalX and goalY: the new goal, then the start of the leg that leads there,
--- or nil if the move is over.
---@alias thud.bump.Turn fun(collision: thud.bump.Collision, ...: number): number, number, number?, number?

---@type table<string, thud.bump.Turn>
local TURNS = {}

function TURNS.touch(collision) return collision.touch.x, collision.touch.y end

function TURNS.cross(_, x, y, goalX, goalY) return goalX, goalY, x, y end

function TURNS.slide(collision, _, _, goalX, goalY)
  local touch, move = collision.touch, collision.move
  local moving = move.x ~= 0 or move.y ~= 0
  if moving and collision.normal.x == 0 then
    goalY = touch.y
  elseif moving then
    goalX = touch.x
  end
  collision.slide = { x = goalX, y = goalY }
  return goalX, goalY, touch.x, touch.y
end

function TURNS.bounce(collision, _, _, goalX, goalY)
  local touch, move = collision.touch, collision.move
  local keepX, keepY = -1, 1
  if move.x == 0 and move.y == 0 then
    keepX, keepY = 0, 0
  elseif collision.normal.x == 0 then
    keepX, keepY = 1, -1
  end
  goalX, goalY = touch.x + keepX * (goalX - touch.x), touch.y + keepY * (goalY - touch.y)
  collision.bounce = { x = goalX, y = goalY }
  return goalX, goalY, touch.x, touch.y
end

local responses = {}

--- For each built-in response, the function that decides its new goal. A move calls that directly, which saves the
--- response from listing all the collisions that lie further on.
---@type table<thud.bump.Response, thud.bump.Turn>
responses.turnOf = {}

---@type table<string, thud.bump.Response>
local byName = {}

for name, turn in pairs(TURNS) do
  byName[name] = function(world, collision, x, y, w, h, goalX, goalY, filter)
    local toX, toY, fromX, fromY = turn(collision, x, y, goalX or x, goalY or y)
    if not (fromX and fromY) then return toX, toY, {}, 0 end
    return toX, toY, world:project(collision.item, fromX, fromY, w, h, toX, toY, filter)
  end
  responses.turnOf[byName[name]] = turn
end

---@return table<"touch"|"cross"|"slide"|"bounce"|string, thud.bump.Response> responses a table of the caller's own
function responses.builtIn()
  local copy = {}
  for name, response in pairs(byName) do
    copy[name] = response
  end
  return copy
end

return responses
