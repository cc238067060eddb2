local thud = require "thud"

describe("dropped grids", function()
  it("give back their memory and layers", function()
    local world, nativeBytes = thud.newWorld(), require("thud.native").nativeBytes
    local function drop(layer) world:newGrid { cellSize = 1, columns = 50, rows = 50, mask = layer } end
    for i = 1, 70 do
      drop("layer " .. i)
      if i % 35 == 0 then collectgarbage() end
    end
    collectgarbage()
    assert.equal(0, nativeBytes(world))
  end)
end)
