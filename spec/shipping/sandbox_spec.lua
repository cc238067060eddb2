-- thud loads in hosts that guard their globals or leave out libraries. Each case is a fresh interpreter.
local USE_THUD = [[
  local thud = require "thud"
  for _, name in ipairs { "thud.tiled", "thud.draw", "thud.bump" } do require(name) end
  local world = thud.newWorld()
  world:add(thud.rect(8, 8), 20, 0)
  print("stopped at " .. ("%g"):format((world:add(thud.rect(8, 8), 0, 0):move(50, 0))))
]]

local STRICT = [[
  local function refuse(_, name) error("undeclared " .. name, 2) end
  setmetatable(_G, { __index = refuse, __newindex = refuse })
]]

local function without(library) return ("%s, package.loaded.%s = nil "):format(library, library) end

local function run(code)
  local pipe = assert(io.popen(("%s -e '%s' 2>&1"):format(os.getenv("THUD_LUA"), code)))
  local output = pipe:read("*a")
  pipe:close()
  return output
end

describe("thud loads", function()
  it("under strict globals", function() assert.equal("stopped at 12\n", run(STRICT .. USE_THUD)) end)

  for _, library in ipairs { "io", "os", "debug" } do
    it("without " .. library, function()
      assert.equal("stopped at 12\n", run(without(library) .. USE_THUD))
      assert.equal("stopped at 12\n", run(without(library) .. STRICT .. USE_THUD))
    end)
  end

  it(
    "or says why not, without io",
    function()
      assert.matches("thud: no usable binary", run(without("io") .. STRICT .. [[package.cpath = "" require "thud"]]))
    end
  )
end)
