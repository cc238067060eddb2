-- Runs the benchmarks. docs/performance.md gives the method; bench/harness/settings.lua lists the variables.
local folder = love and love.filesystem.getSource() .. "/.." or arg[0]:match("^(.*)[/\\]") or "."
package.path = folder .. "/?.lua;" .. package.path

local Bench = require "harness.bench"
local settings = require "harness.settings"

--- The files in bench/workloads, in the order they are reported.
local WORKLOADS = {
  "tiles",
  "bodies",
  "query",
  "crowd",
  "ray",
  "sight",
  "path",
  "bump",
  "shots",
  "slopes",
  "walk",
  "turn",
  "dispatch",
  "saving",
  "growth",
  "mapsize",
  "sizes",
  "horde",
  "cliffs",
  "memory",
  "tiled",
}

local chosen, problem = settings.read(WORKLOADS)
if not chosen then
  io.stderr:write("bench: ", problem, "\n")
  os.exit(2)
end
os.exit(Bench.new(chosen, folder):run(WORKLOADS) and 0 or 1)
