-- Runs the spec files in files.txt with busted, inside love.js. A spec that reaches for what a page lacks is skipped:
-- a process, a file to write, or a C library.
package.path = "?.lua;?/init.lua;spec/?.lua;rocks/?.lua;rocks/?/init.lua"
require "thud"

-- The specs are written for plain Lua. busted asks for two C libraries, and here needs only a clock from them.
local love = _G.love
_G.love = nil
package.loaded.system = { gettime = os.clock, monotime = os.clock, sleep = function() end }
package.loaded.lfs = { attributes = function() end, currentdir = function() return "/" end }

local busted = require "busted.core"()
require "busted"(busted)
require "busted.modules.filter_loader"()(busted, {
  excludeTags = { "native" },
  tags = {},
  filter = {},
  filterOut = {},
})

local lacked = nil

local function lack(what)
  return function()
    lacked = what
    error("a page has no " .. what, 2)
  end
end

local open, getenv, noFiles = io.open, os.getenv, lack("files to write")
rawset(io, "popen", lack("processes"))
rawset(os, "execute", lack("processes"))
rawset(os, "tmpname", noFiles)
rawset(io, "open", function(path, mode) return (mode or ""):find("[wa+]") and noFiles() or open(path, mode) end)
rawset(os, "getenv", function(name) return name == "THUD_LUA" and "lua" or getenv(name) end)
table.insert(package.loaders, function(name)
  if name == "thud.zstd" or not name:find("^thud") then lacked = name end
end)

local file, counts = nil, { failed = 0 }

local function report(element, _, message)
  local outcome = lacked and "skipped" or "failed"
  counts[outcome] = counts[outcome] + 1
  if not lacked then
    print(("failure %s: %s: %s"):format(file, element.name or element.descriptor, tostring(message)))
  end
  lacked = nil
  return nil, true
end

local function on(channel, react)
  busted.subscribe(channel, function(...)
    react(...)
    return nil, true
  end)
end

on({ "failure" }, report)
on({ "error" }, report)
on({ "file", "start" }, function(element)
  file, lacked, counts = element.name, nil, { passed = 0, failed = 0, skipped = 0, began = os.clock() }
end)
on({ "test", "start" }, function() lacked = nil end)
on({ "test", "end" }, function(_, _, status)
  if status == "success" then counts.passed = counts.passed + 1 end
  if status == "pending" then counts.skipped = counts.skipped + 1 end
  lacked = nil
end)
on(
  { "file", "end" },
  function()
    print(
      ("file %s %d %d %d %.1f"):format(file, counts.passed, counts.failed, counts.skipped, os.clock() - counts.began)
    )
  end
)

for path in io.lines("files.txt") do
  local run, getTrace = require("busted.modules.files.lua").load(busted, path)
  busted.executors.file(path, setmetatable({ getTrace = getTrace }, { __call = run }))
end
require "busted.execute"(busted)(1, {})
print("done")
_G.love = love
