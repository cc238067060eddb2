-- What to run, from the environment.
local levels = require "scenes.levels"

---@class bench.Settings
---@field peers? string PEERS: a folder with clones named bump.lua, HC and Jumper
---@field plainC? string PLAIN_C: the source of the program in plain C that harness/plain.lua describes
---@field level bench.Level LEVEL: a text level, `#` solid; a generated one by default
---@field only? table<string, true> ONLY: workloads, or single figures such as `slopes.circle`
---@field quick boolean QUICK=1: tiny sizes, which only show that everything runs
---@field profile? integer PROFILE: run thud's side alone, once, for this many frames
---@field results? string RESULTS: a file that every figure is appended to

local settings = {}

---@param name string
---@return string? value nil when unset or empty, as make leaves it
local function variable(name)
  local value = os.getenv(name)
  return value ~= "" and value or nil
end

---@param workloads string[]
---@return table<string, true>? names
---@return string? problem
local function readOnly(workloads)
  local text = variable("ONLY")
  if not text then return nil end
  local known, names = {}, {}
  for _, name in ipairs(workloads) do
    known[name] = true
  end
  for name in text:gmatch("[^%s,]+") do
    if not known[name:match("^[^.]*")] then
      return nil, ("ONLY names %q; the workloads are %s"):format(name, table.concat(workloads, ", "))
    end
    names[name] = true
  end
  return names
end

---@param workloads string[] the names that ONLY may hold
---@return bench.Settings? settings
---@return string? problem
function settings.read(workloads)
  local only, problem = readOnly(workloads)
  if problem then return nil, problem end

  local quick = variable("QUICK") == "1"
  local path = variable("LEVEL")
  local level
  if path then
    level, problem = levels.read(path)
  else
    level = levels.generate(quick and 40 or 200, quick and 24 or 40)
  end
  if not level then return nil, "LEVEL: " .. problem end

  local profile = variable("PROFILE")
  if profile and not profile:find("^%d+$") then return nil, "PROFILE must be a number of frames" end

  return {
    peers = variable("PEERS"),
    plainC = variable("PLAIN_C"),
    level = level,
    only = only,
    quick = quick,
    profile = profile and tonumber(profile),
    results = variable("RESULTS"),
  }
end

return settings
