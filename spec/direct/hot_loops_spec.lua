local maps = require "tiled.maps"

local function passes(status, output, errors)
  assert.equal("2 passed, 0 failed\n", output, errors)
  assert.equal(0, status)
end

describe("generated hot loops #native", function()
  if not jit then return pending("need LuaJIT") end
  teardown(maps.clean)

  it("are right in LuaJIT", function() passes(maps.run(os.getenv("THUD_LUA") .. " spec/direct/hot_loops.lua")) end)

  it("are right in LÖVE", function()
    if not maps.hasProgram("love") then return pending("needs LÖVE") end
    -- LÖVE has the game's folder in `arg`, where the trials look for a title.
    passes(maps.runLove('arg = {} require "direct.hot_loops"', {}))
  end)
end)
