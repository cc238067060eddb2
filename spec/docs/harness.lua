-- Runs example.txt of the working directory, alone in this process, and checks its `print(...) --> text` lines.
-- It is also the main.lua of an example under LÖVE, whose callbacks then get one second of frames.
local FRAMES = 60

local file = assert(io.open("example.txt"))
local page, source = file:read("*l"), file:read("*a")
file:close()

local function show(...)
  local words = { ... }
  for i = 1, select("#", ...) do
    words[i] = type(words[i]) == "number" and ("%.14g"):format(words[i]) or tostring(words[i])
  end
  return table.concat(words, " ")
end

local printed = {}
rawset(_G, "print", function(...)
  local line = debug.getinfo(2, "l").currentline
  printed[line] = printed[line] or show(...)
end)

local function play()
  if love.load then love.load({}, {}) end
  for _ = 1, FRAMES do
    if love.update then love.update(1 / FRAMES) end
    love.graphics.origin()
    if love.draw then love.draw() end
  end
end

local function comparePrints()
  local number, faults = 0, {}
  for line in (source .. "\n"):gmatch("(.-)\n") do
    number = number + 1
    local expected = line:match("%f[%w_.:]print%s*%(.*%-%->%s*(.-)%s*$")
    if expected and printed[number] ~= expected then
      local got = printed[number] and ("printed '%s'"):format(printed[number]) or "never ran"
      faults[#faults + 1] = ("%s:%d: should print '%s', but %s"):format(page, number, expected, got)
    end
  end
  if #faults > 0 then error(table.concat(faults, "\n"), 0) end
end

local ok, failure = xpcall(function()
  assert((loadstring or load)(source, "@" .. page))()
  if love then play() end
  comparePrints()
end, debug.traceback)

io.stdout:write("\n", ok and "the example passed" or tostring(failure), "\n")
io.stdout:flush()
os.exit(ok and 0 or 1)
