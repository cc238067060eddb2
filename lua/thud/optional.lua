-- Reads a global that only some hosts have, such as `io`, `jit` or `love`. Under strict globals, even looking for a
-- missing one raises.

---@generic T
---@param read fun(): T returns the global
---@return T?
return function(read)
  local isDeclared, value = pcall(read)
  return isDeclared and value or nil
end
