-- Writes measured figures into the docs: the tables of performance.md, and the chart performance.svg.
-- usage: lua5.4 bench/publish.lua RESULTS_FILE DOCS_FOLDER [--web]
-- With --web they are the figures from a browser, which have a table of their own.
package.path = (arg[0]:match("^(.*)[/\\]") or ".") .. "/?.lua;" .. package.path

local chart = require "publish.chart"
local figures = require "harness.figures"
local results = require "publish.results"
local tables = require "publish.tables"

local IS_WEB = arg[3] == "--web"
local BLOCK = IS_WEB and "web figures" or "figures"
local BEGIN, END = ("<!-- %s: begin -->"):format(BLOCK), ("<!-- %s: end -->"):format(BLOCK)

---@param problem string
local function quit(problem)
  io.stderr:write("publish: ", problem, "\n")
  os.exit(1)
end

---@param path string
---@param text string
local function write(path, text)
  local file = assert(io.open(path, "w"))
  assert(file:write(text))
  assert(file:close())
end

---@param command string
---@param pattern string
---@return string
local function ask(command, pattern)
  local pipe = assert(io.popen(command .. " 2>/dev/null"))
  local answer = pipe:read("*a"):match(pattern)
  pipe:close()
  return answer or "unknown"
end

---@return string
local function programs()
  if IS_WEB then
    return ("headless Chromium %s and the compat build of love.js %s"):format(
      ask('"${CHROMIUM:-chromium}" --version', "%d+"),
      ask("node node_modules/love.js/index.js --version", "%S+")
    )
  end
  return ("%s, Lua %s, LuaJIT %s and LÖVE %s"):format(
    ask("gcc --version", "^%S+") .. " " .. ask("gcc -dumpfullversion", "%S+"),
    ask("lua5.4 -v", "Lua (%S+)"),
    ask("luajit -v", "LuaJIT (%S+)"),
    ask("love --version", "LOVE (%S+)")
  )
end

---@return string
local function machine()
  local processor = ask("cat /proc/cpuinfo", "model name%s*:%s*([^\n]+)")
  return ("Measured on %s (%s), with %s."):format(processor, ask("uname -sm", "[^\n]+"), programs())
end

if not arg[2] then quit("usage: publish.lua RESULTS_FILE DOCS_FOLDER [--web]") end
local measured, problem = results.collect(figures.read(arg[1]))
if not measured then return quit(tostring(problem)) end

local pagePath = arg[2] .. "/performance.md"
local file = assert(io.open(pagePath))
local page = file:read("*a")
file:close()
local _, head = page:find(BEGIN, 1, true)
local tail = page:find(END, head, true)
if not (head and tail) then quit(("%s lacks %s and %s"):format(pagePath, BEGIN, END)) end

local picture = "![How many times faster thud is than each peer](performance.svg)"
local section = IS_WEB and tables.web(measured) or picture .. "\n\n" .. tables.all(measured)
if not IS_WEB then write(arg[2] .. "/performance.svg", chart(measured)) end
write(pagePath, ("%s\n%s\n\n%s\n%s"):format(page:sub(1, head), section, machine(), page:sub(tail)))
print(("wrote the %s of %s"):format(BLOCK, pagePath))
