-- Builds and runs the program in plain C that the mass workloads are measured against. Given the name of a workload,
-- it plays that on the scene of scenes/mass.lua five times, and prints its best milliseconds a frame and its count.
local shell = require "harness.shell"

local plain = { NAME = "plain C" }

---@param source string the path of its one C file
---@param workload string
---@return bench.Timing
function plain.time(source, workload)
  local program = os.tmpname()
  local command = ("cc -O2 %s -lm -o %s && %s %s"):format(
    shell.quote(source),
    shell.quote(program),
    shell.quote(program),
    shell.quote(workload)
  )
  local pipe = assert(io.popen(command))
  local milliseconds, count = pipe:read("*n", "*n")
  pipe:close()
  os.remove(program)
  if not count then error(("PLAIN_C: %s gave no time and count for %s"):format(source, workload), 0) end
  return { seconds = milliseconds / 1000, count = count }
end

return plain
