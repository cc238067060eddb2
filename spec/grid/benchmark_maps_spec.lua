-- The Moving AI Lab's scenarios, with their published lengths. THUD_SCENARIOS=all runs every one, not a sample.
local thud = require "thud"

local DATA = os.getenv("THUD_DATA")
local MAPS = { "arena", "den520d", "Aftershock", "maze512-8-0", "8room_000", "random512-20-0" }
local STRIDE = os.getenv("THUD_SCENARIOS") == "all" and 1 or 40

local function loadGrid(path)
  local rows = {}
  for line in io.lines(path) do
    rows[#rows + 1] = line:match("^[.@T]+")
  end
  local map = thud.newWorld():addTilemap { tileSize = 16, rows = rows, tiles = { ["."] = false }, default = true }
  return map:newGrid { diagonal = true }
end

describe("the published optimal length", function()
  for _, name in ipairs(MAPS) do
    local test = DATA and it or pending
    test("is found on " .. name, function()
      local path = ("%s/movingai/%s.map"):format(DATA, name)
      local grid, count = loadGrid(path), 0
      for line in io.lines(path .. ".scen") do
        local x1, y1, x2, y2, length = line:match("(%d+)\t(%d+)\t(%d+)\t(%d+)\t([%d.]+)%s*$")
        count = count + (length and 1 or 0)
        if length and count % STRIDE == 0 then
          local _, cost = grid:findPath(x1 + 1, y1 + 1, x2 + 1, y2 + 1)
          assert(math.abs(cost - length) <= length * 1e-5, ("%s: got %s"):format(line, cost))
        end
      end
      assert.is_true(count >= 160)
    end)
  end
end)
