-- Parses JSON, and Tiled's JavaScript format, with dkjson.
local fault = require "thud.tiled.fault"
local libraries = require "thud.tiled.read.libraries"

--- Turns each long list of cells into a string, which is then read as CSV: dkjson reads a list of numbers ten times
--- slower. Only the two brackets change, so a position in the result is the same position in the file.
---@param text string
---@return string
local function quoteCells(text)
  return (
    text:gsub('("data"%s*:%s*)%[([%d%s,]+)([%]]?)', function(key, cells, closing)
      if closing ~= "" and #cells > 100 then return key .. '"' .. cells .. '"' end
    end)
  )
end

--- The JSON in a JavaScript map, which starts at the first line that opens with a brace. The lines before it are left
--- blank, so that messages name the right lines.
---@param text string
---@return string
local function withoutJavaScript(text)
  local start = text:find("^%s*%(") and text:find("\n{", 1, true)
  if not start then return text end
  return text:sub(1, start):gsub("[^\n]+", "") .. (text:match("^.*}", start + 1) or text:sub(start + 1))
end

---@param text string
---@param position integer
---@return integer
local function lineAt(text, position) return select(2, text:sub(1, position - 1):gsub("\n", "")) + 1 end

---@param text string
---@param path string
---@return any
return function(text, path)
  local isWorld = path:lower():find("%.world$")
  local dkjson, advice = libraries.find("dkjson", isWorld and "give the world as a table, { maps = ... }" or nil)
  if not dkjson then fault.raise("%s: %s", path, advice) end
  ---@cast dkjson table
  text = withoutJavaScript(text)
  local ok, value, position, cause = pcall(dkjson.decode, quoteCells(text), 1, nil, nil)
  if not ok then
    local isDeep = tostring(value):find("overflow", 1, true)
    fault.raise("%s: bad JSON: %s", path, isDeep and "it is nested too deeply" or fault.cause(value))
  end
  if cause then fault.raise("%s:%d: bad JSON: %s", path, lineAt(text, position), cause) end
  -- Some Windows tools end a file with the character 26.
  local extra = text:find("[^%s\26]", position)
  if extra then fault.raise("%s:%d: bad JSON: there is more text after its end", path, lineAt(text, extra)) end
  return value
end
