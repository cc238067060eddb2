-- A flow field should cost the area that is read, and nothing for the rest of its grid.
local thud = require "thud"

--- Each frame gives the field a new goal in the middle of an open grid, and reads it 20 cells away.
---@param side integer
---@param read fun(field: thud.FlowField, col: integer, row: integer): number?
---@return bench.Start
local function newGoals(side, read)
  return function()
    local grid = thud.newWorld():newGrid { cellSize = 16, columns = side, rows = side, diagonal = true }
    local field, middle, frames = grid:newFlowField(1, 1), math.floor(side / 2), 0
    return function()
      frames = frames + 1
      field:setGoal(middle + frames % 2, middle)
      return read(field, middle + frames % 2 + 20, middle) or 0
    end
  end
end

--- The same goals, read 20 cells away from within a room of one cell, which is closed or open.
---@param side integer
---@param closed boolean
---@return bench.Start
local function fromRoom(side, closed)
  return function()
    local world, middle, frames = thud.newWorld(), math.floor(side / 2), 0
    local rows = { "###", closed and "#.#" or "..#", "###" }
    world:addTilemap {
      x = (middle + 18) * 16,
      y = (middle - 2) * 16,
      tileSize = 16,
      rows = rows,
      tiles = { ["#"] = true },
    }
    local field = world:newGrid({ cellSize = 16, columns = side, rows = side, diagonal = true }):newFlowField(1, 1)
    return function()
      frames = frames + 1
      field:setGoal(middle + frames % 2, middle)
      return (field:cost(middle + 20, middle) == nil) == closed and 1 or 0
    end
  end
end

---@param bench bench.Bench
return function(bench)
  bench:time {
    name = "cliffs.pocket",
    work = "a flow field's new goal on 512×512 cells, read in a closed room",
    warmup = 4,
    frames = 100,
    target = 2,
    thud = fromRoom(bench:size(512, 96), true),
    twin = { name = "the room open", start = fromRoom(bench:size(512, 96), false) },
  }
  local reads = {
    { "field", "its cost", function(field, col, row) return field:cost(col, row) end },
    { "direction", "a direction", function(field, col, row) return -field:direction(col * 16 - 8, row * 16 - 8) end },
  }
  for _, read in ipairs(reads) do
    bench:time {
      name = "cliffs." .. read[1],
      work = ("a flow field's new goal on 512×512 cells, and %s 20 cells away"):format(read[2]),
      warmup = 4,
      frames = 100,
      target = 2,
      thud = newGoals(bench:size(512, 96), read[3]),
      twin = { name = "on 64×64", start = newGoals(64, read[3]) },
    }
  end
end
