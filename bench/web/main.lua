-- love.js as a host for the benchmarks. run.mjs puts this beside run.lua, with the variables in variables.lua.
local variables = require "variables"

-- A page has no environment, no CPU clock and no exit status, and its files end with it.
rawset(os, "getenv", function(name) return variables[name] end)
rawset(os, "clock", love.timer.getTime)
rawset(os, "exit", function(status)
  if status == 0 then
    for line in io.lines(variables.RESULTS) do
      print("figure " .. line)
    end
  end
  print("exit " .. status)
end)

dofile("run.lua")
