-- Circles drift across a square and wrap round. A frame places each, lists the overlapping pairs, and counts them.
local newRandom = require "scenes.random"
local thud = require "thud"

local RADIUS = 5

---@param count integer
---@param side number
---@return table[]
local function spawn(count, side)
  local between, crowd = newRandom(5), {}
  for i = 1, count do
    crowd[i] = { x = between(0, side), y = between(0, side), vx = between(-2, 2), vy = between(-2, 2) }
  end
  return crowd
end

---@param crowd table[]
---@param side number
---@return bench.Frame
local function inThud(crowd, side)
  local world, circle, found = thud.newWorld(), thud.circle(RADIUS), {}
  for _, one in ipairs(crowd) do
    one.body = world:add(circle, one.x, one.y)
  end
  return function()
    for i = 1, #crowd do
      local one = crowd[i]
      local x, y = (one.x + one.vx) % side, (one.y + one.vy) % side
      one.x, one.y = x, y
      one.body:setPosition(x, y)
    end
    local _, count = world:overlappingPairs(nil, nil, found)
    return count, found
  end
end

---@param collider table
---@param crowd table[]
---@param side number
---@return bench.Frame
local function inHC(collider, crowd, side)
  local found = {}
  for i, one in ipairs(crowd) do
    one.shape = collider:circle(one.x, one.y, RADIUS)
    one.shape.index = i
  end
  return function()
    for i = 1, #crowd do
      local one = crowd[i]
      local x, y = (one.x + one.vx) % side, (one.y + one.vy) % side
      one.x, one.y = x, y
      one.shape:moveTo(x, y)
    end
    -- Faster than `collisions`, which tests each pair twice and makes a table for each result.
    local count = 0
    for i = 1, #crowd do
      local shape = crowd[i].shape
      for other in pairs(collider:neighbors(shape)) do
        if other.index > i and shape:collidesWith(other) then
          count = count + 1
          found[2 * count - 1], found[2 * count] = shape, other
        end
      end
    end
    return count, found
  end
end

---@param bench bench.Bench
return function(bench)
  local count, side = bench:size(10000, 100), bench:size(2000, 200)
  bench:time {
    name = "crowd",
    work = "10,000 circles: place each, list all pairs",
    warmup = 3,
    frames = 8,
    target = { lua = 35, luajit = 20 },
    thud = function() return inThud(spawn(count, side), side) end,
    peer = {
      name = "HC",
      cellSizes = { 7, 10, 14, 20, 30, 50 },
      start = function(HC, cellSize) return inHC(HC.new(cellSize), spawn(count, side), side) end,
    },
  }
end
