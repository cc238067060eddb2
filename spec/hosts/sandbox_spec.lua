local maps = require "tiled.maps"

local UNSAFE = "io os debug jit ffi bit utf8 load loadstring loadfile dofile setfenv getfenv newproxy"

describe("under strict globals, every module loads and works", function()
  teardown(maps.clean)

  local function worksWithout(libraries)
    -- The loader asks for wide_path.lua only on Windows, and only in LuaJIT.
    local _, files = maps.run("cd lua && find thud -name '*.lua' ! -path 'thud/types/*' ! -name wide_path.lua | sort")
    local modules = files:gsub("/init%.lua", ""):gsub("%.lua", ""):gsub("/", ".")
    local command = ("%s spec/hosts/sandbox.lua %s %s"):format(os.getenv("THUD_LUA"), maps.quote(modules), libraries)
    local status, output, errors = maps.run(command)
    assert.equal(0, status, errors)
    assert.matches("^[^\n]*draw.love needs LÖVE[^\n]*\n[^\n]*absent.tmx", output)
  end

  it("with all libraries", function() worksWithout("") end)
  it("without io", function() worksWithout("io") end)
  it("without the FFI", function() worksWithout("ffi") end)
  it("without bit", function() worksWithout("bit") end)
  it("with only what a sandbox leaves", function() worksWithout(UNSAFE) end)
end)
