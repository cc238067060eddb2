-- Multiplies, and rounds the result before anything else is done with it.
--
-- LuaJIT on arm64 may compile a * b + c to one instruction that rounds only once, so that its result differs from other
-- machines'. Here it can fuse the product only with adding zero, which rounds as the product alone does. It cannot
-- leave that addition out, because it turns -0 into 0.

---@param a number
---@param b number
---@return number
return function(a, b) return a * b + 0 end
