local thud = require "thud"

describe("dropped grids", function()
  it("do not pile up, and give back their memory and layers", function()
    local world, nativeBytes = thud.newWorld(), require("thud.native").nativeBytes
    local function drop(layer) world:newGrid { cellSize = 1, columns = 500, rows = 500, mask = layer } end
    local most = 0
    for _ = 1, 300 do
      drop()
      most = math.max(most, nativeBytes(world))
    end
    assert.is_true(most < 30 * 500 * 500 * 56)
    for i = 1, 70 do
      drop("layer " .. i)
      if i % 35 == 0 then collectgarbage() end
    end
    collectgarbage()
    assert.equal(0, nativeBytes(world))
  end)
end)
