--- Park and Miller's generator, whose products fit a double: every Lua gets the same scenes.
---@param seed integer
---@return fun(low: number, high: number): number between a number from `low` up to, but not, `high`
return function(seed)
  local state = seed * 1000003.0
  return function(low, high)
    state = state * 16807 % 2147483647
    -- Twenty bits, so that sums of positions and speeds are exact, and no library's rounding steers a scene.
    return low + (high - low) * math.floor(state / 2048) / 1048576
  end
end
