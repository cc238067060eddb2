local function passes(script)
  local pipe = assert(io.popen(("%s spec/robustness/%s.lua 2>&1; echo $?"):format(os.getenv("THUD_LUA"), script)))
  local output = pipe:read("*a")
  pipe:close()
  assert(output:find("^[1-9]%d* passed, 0 failed\n0\n$"), output)
end

describe("every call", function()
  it("refuses wrong arguments by name, and changes nothing", function() passes("wrong_arguments") end)
  it("survives the failure of each of its allocations", function() passes("out_of_memory") end)
  it("survives a finalizer at each of its allocations", function() passes("finalizers") end)
end)

describe("memory", function()
  it("is freed with a world, and paces the collector", function() passes("collection") end)
  it("stays under its cap in the hard cases", function() passes("hard_cases") end)
end)
