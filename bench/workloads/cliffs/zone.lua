-- A body that moves in a zone should cost the same however many others rest in it.
local thud = require "thud"

local MOVES = 100

--- A sensor of that size is the subject of a rule about 2,000 squares, of which the first moves to and fro.
---@param bench bench.Bench
---@param size number
---@return bench.Start
local function pacing(bench, size)
  return function()
    local world, square, first = thud.newWorld(), thud.rect(4, 4), nil
    world:add(thud.rect(size, size), -10, -10, { sensor = true, layer = "zone" })
    world:on("zone", "unit", { enter = function() end })
    for i = 0, bench:size(2000, 100) - 1 do
      local body = world:add(square, i % 50 * 20, math.floor(i / 50) * 20, { layer = "unit" })
      first = first or body
    end
    ---@cast first thud.Body
    return function()
      local hits = 0
      for i = 1, MOVES do
        hits = hits + select(3, first:move(i % 2 * 2 - 1, 0))
        world:dispatch()
      end
      return hits
    end
  end
end

---@param bench bench.Bench
return function(bench)
  bench:time {
    name = "cliffs.zone",
    work = "100 moves, each with a `dispatch`, in a zone that is a rule's subject and holds 2,000 bodies",
    warmup = 2,
    frames = 20,
    thud = pacing(bench, 2000),
    twin = { name = "in one that holds only the mover", start = pacing(bench, 20) },
  }
end
