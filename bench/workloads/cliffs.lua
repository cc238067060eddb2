-- Awkward cases, each beside its ordinary twin. Every file in cliffs/ is written like a workload, and gives `twin`.
local CLIFFS = {
  "jams",
  "ray",
  "shots",
  "riders",
  "turning",
  "field",
  "zone",
}

---@param bench bench.Bench
return function(bench)
  for _, name in ipairs(CLIFFS) do
    require("workloads.cliffs." .. name)(bench)
  end
end
