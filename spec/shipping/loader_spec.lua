-- The loader on pretended machines, for the platforms and failures that the dist step cannot have for real.
local CORE, PATH = {}, "lua/thud/native.lua"

local file = assert(io.open(PATH))
local source = file:read("*a")
file:close()

--- Runs the loader as `machine.source`. `machine.disk` has the contents of files by path: "good" loads, and anything
--- else is the linker's complaint. Given `machine.game`, the files in a .love archive, it runs in LÖVE. With
--- `machine.apk`, LÖVE's `require` finds the module.
local function loadOn(machine)
  local disk, game, loaded = machine.disk, machine.game, {}
  local env = setmetatable({ jit = machine.jit or false, love = false }, { __index = _G })
  env.io = {
    open = function(path)
      return disk[path] and { close = function() end }
    end,
  }
  if machine.withoutIo then env.io = false end
  env.package = { loaded = loaded, preload = {} }
  function env.package.loadlib(path)
    if disk[path] ~= "good" then return nil, disk[path] or "cannot open" end
    return function() return CORE end
  end
  function env.require(name)
    loaded[name] = loaded[name] or machine.apk and CORE
    return loaded[name] or error(machine.requireError or "module not found", 0)
  end

  if game then
    local function read(path) return game[path] or disk["/saves/" .. path] end
    local files = { read = read, getInfo = read }
    function files.getRealDirectory() return "/games/cave.love" end
    function files.getSourceBaseDirectory() return "/games" end
    function files.getSaveDirectory() return "/saves" end
    function files.write(path, bytes)
      if machine.readOnly then return false, "Could not set write directory" end
      disk["/saves/" .. path], machine.writes = bytes, (machine.writes or 0) + 1
      return true
    end
    env.love = { filesystem = files, system = machine.system and { getOS = function() return machine.system end } }
    game[PATH] = source
  end

  local name = "@" .. (machine.source or PATH)
  if setfenv then return setfenv(assert(loadstring(source, name)), env)() end
  return assert(load(source, name, "t", env))()
end

local function refuses(machine, ...)
  local ok, message = pcall(loadOn, machine)
  assert.is_false(ok)
  for _, text in ipairs { ... } do
    assert.matches(text, message, 1, true)
  end
end

describe("the loader", function()
  local linux, windows = { os = "Linux", arch = "x64" }, { os = "Windows", arch = "x64" }
  local mac = { os = "OSX", arch = "arm64" }

  it("takes the platform's binary from its own folder", function()
    local disk = { ["lua/thud/bin/windows-x64/core.dll"] = "good" }
    assert.equal(CORE, loadOn { jit = windows, disk = disk })
    disk = { ["C:\\game\\thud/bin/windows-x64/core.dll"] = "good" }
    assert.equal(CORE, loadOn { jit = windows, source = "C:\\game\\thud\\native.lua", disk = disk })
    assert.equal(CORE, loadOn { jit = mac, disk = { ["lua/thud/bin/macos-arm64/core.so"] = "good" } })
  end)

  it("copies a binary out of an archive once, and again if the copy is damaged", function()
    local game = { ["lua/thud/bin/macos-arm64/core.so"] = "good" }
    local machine = { jit = mac, system = "OS X", disk = {}, game = game }
    assert.equal(CORE, loadOn(machine))
    assert.equal(CORE, loadOn(machine))
    assert.equal(1, machine.writes)
    machine.disk[next(machine.disk)] = "damaged"
    assert.equal(CORE, loadOn(machine))
    assert.equal(2, machine.writes)
  end)

  it("says when the copy cannot be written", function()
    local game = { ["lua/thud/bin/linux-x64/core.so"] = "good" }
    refuses({ jit = linux, disk = {}, game = game, readOnly = true }, "save directory: Could not set write directory")
  end)

  it("takes the module from an APK before it tries to copy one, and says when it is not there", function()
    local game = { ["lua/thud/bin/android-arm64/core.so"] = "not allowed" }
    local phone = { jit = { os = "Linux", arch = "arm64" }, system = "Android", disk = {}, game = game, apk = true }
    assert.equal(CORE, loadOn(phone))
    assert.is_nil(phone.writes)
    phone.apk = false
    refuses(phone, "lib/ABI/thud.core.so in the APK: missing")
  end)

  it("takes the module from a web page, or says how to add it", function()
    assert.equal(CORE, loadOn { system = "Web", disk = { ["thud.wasm"] = "good" }, game = {} })
    refuses({ system = "Web", disk = {}, game = {} }, "this page lacks thud's files", "node thud/web/add.mjs")
  end)

  it("names the platform and every place tried", function()
    refuses(
      { jit = { os = "Linux", arch = "arm64" }, system = "Android", disk = {}, game = {} },
      "no usable binary for LuaJIT on android-arm64",
      "lua/thud/bin/android-arm64/core.so: not in the game",
      "/games/thud/bin/android-arm64/core.so: no such file",
      "require: module not found"
    )
    refuses({ disk = {} }, "no usable binary for " .. _VERSION)
  end)

  it("loads without io, or gives the linker's reason", function()
    local disk = { ["lua/thud/bin/linux-x64/core.so"] = "good" }
    assert.equal(CORE, loadOn { jit = linux, withoutIo = true, disk = disk })
    refuses({ jit = linux, withoutIo = true, disk = {} }, "linux-x64/core.so: cannot open")
  end)

  it("explains a linker that misses Lua's functions, and passes on its other complaints", function()
    local function complaining(text) return { jit = linux, disk = { ["lua/thud/bin/linux-x64/core.so"] = text } } end
    refuses(complaining("core.so: undefined symbol: lua_callk"), "built for a different Lua: it needs lua_callk")
    refuses(complaining("symbol not found in flat namespace '_lua_callk'"), "built for a different Lua")
    refuses(complaining("Symbol not found: _lua_callk"), "built for a different Lua")
    refuses(complaining("version `GLIBC_2.38' not found"), "core.so: version `GLIBC_2.38' not found")
  end)

  it("passes on the binary's own refusal as it is", function()
    assert.has_error(function() loadOn { disk = {}, requireError = "thud: not this Lua" } end, "thud: not this Lua")
  end)
end)
