-- A rider should cost the same however many others the platform has.
local thud = require "thud"

local SIDE = 8

--- Platforms that sway, with `total` riders side by side among them.
---@param total integer
---@param platforms integer
---@return bench.Start
local function ferrying(total, platforms)
  return function()
    local world, square, each = thud.newWorld(), thud.rect(SIDE, SIDE), math.floor(total / platforms)
    local decks, riders, frame = {}, {}, 0
    for i = 1, platforms do
      decks[i] = world:add(thud.rect(each * SIDE, SIDE), 0, 100 * i)
      for place = 0, each - 1 do
        riders[#riders + 1] = world:add(square, place * SIDE, 100 * i - SIDE, { layer = "rider" })
      end
    end
    local function sway()
      frame = frame + 1
      for _, deck in ipairs(decks) do
        deck:carry(2, frame % 8 < 4 and 1 or -1, "rider")
      end
      return 0
    end
    local function countCarried()
      local count = 0
      for i, rider in ipairs(riders) do
        if rider:getPosition() == (i - 1) % each * SIDE + 2 * frame then count = count + 1 end
      end
      return count
    end
    return sway, countCarried
  end
end

---@param bench bench.Bench
return function(bench)
  local total = bench:size(4000, 200)
  bench:time {
    name = "cliffs.riders",
    work = "4,000 riders side by side on one platform",
    warmup = 2,
    frames = 16,
    target = 2,
    thud = ferrying(total, 1),
    twin = { name = "400 on each of ten", start = ferrying(total, 10) },
  }
end
