local thud = require "thud"

describe("a stopped collector", function()
  it("stays stopped while a world grows", function()
    if _VERSION == "Lua 5.1" and not jit then return pending("plain Lua 5.1 cannot be asked") end
    local world, box = thud.newWorld(), thud.rect(8, 8)
    collectgarbage("stop")
    finally(function() collectgarbage("restart") end)
    for i = 1, 5000 do
      world:add(box, i * 10, 0)
    end
    assert.is_false(collectgarbage("isrunning"))
  end)
end)
