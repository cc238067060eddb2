-- Starts other programs through a POSIX shell.
local shell = {}

---@param text string
---@return string
function shell.quote(text) return "'" .. text:gsub("'", [['\'']]) .. "'" end

---@param command string
---@param variables? table<string, string> added to its environment
---@return boolean succeeded
function shell.run(command, variables)
  for name, value in pairs(variables or {}) do
    command = ("%s=%s %s"):format(name, shell.quote(value), command)
  end
  io.stdout:flush()
  local status = os.execute(command)
  return status == true or status == 0
end

return shell
