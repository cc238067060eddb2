-- The figures of several runs, arranged by name, interpreter and level.

---@class bench.Row
---@field name string
---@field work string
---@field kind string
---@field against? string
---@field on table<string, table<string, bench.Figure>> by interpreter, then by level

---@class bench.Results
---@field rows bench.Row[]
---@field luas string[]
---@field levels string[]

local results = {}

---@param list string[]
---@param name string
local function addOnce(list, name)
  for _, present in ipairs(list) do
    if present == name then return end
  end
  list[#list + 1] = name
end

--- Refuses runs that would leave the docs with holes or with meaningless figures.
---@param list bench.Figure[]
---@return bench.Results? results
---@return string? problem
function results.collect(list)
  local rows, luas, levels, rowOf, hasTargets = {}, {}, {}, {}, false
  for _, figure in ipairs(list) do
    if figure.target and not figure.value then
      return nil, ("%s on %s ran without %s"):format(figure.name, figure.lua, figure.against)
    end
    hasTargets = hasTargets or figure.target ~= nil
    local row = rowOf[figure.name]
    if not row then
      row = { name = figure.name, work = figure.work, kind = figure.kind, against = figure.against, on = {} }
      rows[#rows + 1], rowOf[figure.name] = row, row
    end
    row.on[figure.lua] = row.on[figure.lua] or {}
    row.on[figure.lua][figure.level] = figure
    addOnce(luas, figure.lua)
    addOnce(levels, figure.level)
  end
  if not hasTargets then return nil, "these are not the figures of a full run" end
  return { rows = rows, luas = luas, levels = levels }
end

---@param row bench.Row
---@param lua string
---@param level string
---@return bench.Figure?
function results.figure(row, lua, level) return row.on[lua] and row.on[lua][level] end

---@param text string
---@return string text that neither Markdown nor SVG reads as markup
function results.escape(text)
  return (text:gsub('[<>&|*`%[%]\\"]', function(character) return ("&#%d;"):format(character:byte()) end))
end

return results
