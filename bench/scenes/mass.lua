-- The scene of the workloads that are measured against plain C: 256×256 tiles of 16, of which six in a hundred and the
-- border are solid. It draws the same random numbers as that program, so both sides play the same game.
local mass = { SIDE = 256, TILE = 16 }

---@class bench.MassScene
---@field rows string[] in which `#` is solid
---@field between fun(low: number, high: number): number the next random number
---@field openSpot fun(): number, number a random place at least 4 from the borders of an open cell

---@return bench.MassScene
function mass.newScene()
  local side, state, rows = mass.SIDE, 11.0, {}
  local function between(low, high)
    state = state * 48271 % 2147483647
    return low + (high - low) * (state / 2147483647)
  end

  for row = 0, side - 1 do
    local cells = {}
    for col = 0, side - 1 do
      local solid = between(0, 1) < 0.06 or row == 0 or col == 0 or row == side - 1 or col == side - 1
      cells[col + 1] = solid and not (row == side / 2 and col == side / 2) and "#" or "."
    end
    rows[row + 1] = table.concat(cells)
  end

  local function openSpot()
    local col, row
    repeat
      col = math.floor(between(0, side))
      row = math.floor(between(0, side))
    until rows[row + 1]:sub(col + 1, col + 1) == "."
    local x = col * mass.TILE + between(4, 12)
    return x, row * mass.TILE + between(4, 12)
  end

  return { rows = rows, between = between, openSpot = openSpot }
end

return mass
