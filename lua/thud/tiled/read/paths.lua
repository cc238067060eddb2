-- Works out paths as text, without touching any file.
local paths = {}

---@param path string
---@return string root empty for a relative path
local function rootOf(path) return path:match("^//?") or path:match("^%a:/") or "" end

--- The path with forward slashes, and with no "." or ".." that can be taken out: LÖVE accepts neither.
---@param path string
---@return string
function paths.clean(path)
  path = path:gsub("\\", "/")
  local root, steps = rootOf(path), {}
  for step in path:sub(#root + 1):gmatch("[^/]+") do
    if step == ".." and #steps > 0 and steps[#steps] ~= ".." then
      steps[#steps] = nil
    elseif step ~= "." then
      steps[#steps + 1] = step
    end
  end
  return root .. table.concat(steps, "/")
end

---@param path string
---@return string directory empty, or with a slash at its end
function paths.directory(path) return path:match("^.*/") or "" end

--- Where a path that is written in a file of `directory` leads.
---@param directory string
---@param path string
---@return string
function paths.resolve(directory, path)
  path = paths.clean(path)
  return rootOf(path) ~= "" and path or paths.clean(directory .. path)
end

---@param path string
---@return boolean
function paths.isAbsolute(path) return rootOf(path) ~= "" end

--- The folder that holds this one, or nil at the top of the path.
---@param directory string empty, or with a slash at its end
---@return string?
function paths.parent(directory)
  if directory == rootOf(directory) then return nil end
  return paths.directory(directory:sub(1, -2))
end

--- The path without its extension, and that extension in lower case.
---@param path string
---@return string stem
---@return string extension empty if there is none
function paths.splitExtension(path)
  local stem, extension = path:match("^(.*)%.([^./]*)$")
  return stem or path, (extension or ""):lower()
end

return paths
