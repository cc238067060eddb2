-- Parses JSON with dkjson.
local fault = require "thud.tiled.fault"
local libraries = require "thud.tiled.read.libraries"

--- Turns each long list of cells into one string, which is CSV. dkjson takes a string at once, and numbers one by one,
--- ten times slower. The length stays the same, so that a position in the result is one in the file.
---@param text string
---@return string
local function quoteCells(text)
  return (
    text:gsub('("data"%s*:%s*)%[([%d%s,]+)([%]]?)', function(key, cells, closing)
      if closing ~= "" and #cells > 100 then return key .. '"' .. cells .. '"' end
    end)
  )
end

---@param text string
---@param position integer
---@return integer
local function lineAt(text, position) return select(2, text:sub(1, position - 1):gsub("\n", "")) + 1 end

---@param text string
---@param path string
---@return any
return function(text, path)
  local dkjson, advice = libraries.find("dkjson")
  if not dkjson then fault.raise("%s: %s", path, advice) end
  ---@cast dkjson table
  local ok, value, position, cause = pcall(dkjson.decode, quoteCells(text), 1, nil, nil)
  if not ok then
    local isDeep = tostring(value):find("overflow", 1, true)
    fault.raise("%s: bad JSON: %s", path, isDeep and "it is nested too deeply" or fault.cause(value))
  end
  if cause then fault.raise("%s:%d: bad JSON: %s", path, lineAt(text, position), cause) end
  local extra = text:find("[^%s\26]", position)
  if extra then fault.raise("%s:%d: bad JSON: there is more text after its end", path, lineAt(text, extra)) end
  return value
end
