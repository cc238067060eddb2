-- Cases that run in a process of their own, where a collection is quick and the allocator can be replaced.
local trials = {}

local passed, failed, only = 0, 0, arg[1]

--- Runs one case, unless the script was given a part of another's title.
function trials.try(title, case, ...)
  if only and not title:find(only, 1, true) then return end
  local ok, failure = pcall(case, ...)
  if ok then
    passed = passed + 1
  else
    failed = failed + 1
    print(("%s: %s"):format(title, tostring(failure)))
  end
end

function trials.finish()
  print(("%d passed, %d failed"):format(passed, failed))
  if failed > 0 then os.exit(1) end
end

--- Enough for what finalizers have let go of to be freed too.
function trials.collect()
  for _ = 1, 3 do
    collectgarbage()
  end
end

--- An object that calls `finalizer` when it is collected.
function trials.finalized(finalizer)
  if not newproxy then return setmetatable({}, { __gc = finalizer }) end
  local object = newproxy(true)
  getmetatable(object).__gc = finalizer
  return object
end

return trials
