-- A measured figure: how it reads, and how it is kept in a file.

--- A speedup is better high, and the others low.
---@alias bench.Kind "speedup"|"plain"|"cost"|"cliff"|"bytes"|"time"

---@class bench.Figure
---@field name string
---@field work string
---@field level string
---@field lua string the interpreter
---@field kind bench.Kind
---@field value? number nil when there was nothing to compare with
---@field target? number
---@field against? string the peer or baseline
---@field setting? string the peer's fastest
---@field seconds? number thud's frame
---@field otherSeconds? number
---@field count? number
---@field otherCount? number
---@field garbage? number bytes in a steady frame; nil where results are fresh by design

local figures = {}

---@param seconds number
---@return string
function figures.duration(seconds)
  local ms = seconds * 1000
  return (ms < 1 and "%.3f ms" or ms < 10 and "%.2f ms" or "%.1f ms"):format(ms)
end

---@param figure bench.Figure
---@return string
function figures.value(figure)
  local value = figure.value
  if not value then return "–" end
  if figure.kind == "bytes" then return (value < 10 and "%.2f B" or "%.0f B"):format(value) end
  return (figure.kind ~= "speedup" and value < 10 and "%.2f×" or value < 100 and "%.1f×" or "%.0f×"):format(value)
end

---@param figure bench.Figure
---@return string
function figures.target(figure)
  if not figure.target then return "–" end
  return ("%s %g%s"):format(
    figure.kind == "speedup" and "≥" or "≤",
    figure.target,
    figure.kind == "bytes" and " B" or "×"
  )
end

--- Judges the value as it is printed.
---@param figure bench.Figure
---@return boolean
function figures.missesTarget(figure)
  if not (figure.value and figure.target) then return false end
  local shown = tonumber(figures.value(figure):match("[%d.]+")) or figure.value
  if figure.kind == "speedup" then return shown < figure.target end
  return shown > figure.target
end

---@param text string
---@param width integer
---@return string
local function padded(text, width)
  local _, characters = text:gsub("[^\128-\191]", "")
  return text .. (" "):rep(width - characters)
end

---@param figure bench.Figure
---@return string
function figures.line(figure)
  local details = {}
  if figure.seconds then details[1] = "thud " .. figures.duration(figure.seconds) end
  if figure.otherSeconds then
    local setting = figure.setting and " (" .. figure.setting .. ")" or ""
    details[#details + 1] = ("%s %s%s"):format(figure.against, figures.duration(figure.otherSeconds), setting)
  end
  if figure.count then
    local other = figure.otherCount and (" / %.0f"):format(figure.otherCount) or ""
    details[#details + 1] = ("count %.0f%s"):format(figure.count, other)
  end
  if figure.garbage then
    details[#details + 1] = figure.garbage == 0 and "no garbage" or ("GARBAGE %.0f B a frame"):format(figure.garbage)
  end
  return table.concat {
    padded(figure.name, 17),
    padded(figures.value(figure), 9),
    padded(figures.target(figure), 9),
    padded(figures.missesTarget(figure) and "MISSED" or "", 8),
    details[1] and table.concat(details, ", ") or figure.work,
  }
end

local TEXT_FIELDS = { name = true, work = true, level = true, lua = true, kind = true, against = true, setting = true }

--- Adds one line of tab-separated `key=value` fields.
---@param path string
---@param figure bench.Figure
function figures.append(path, figure)
  local fields = {}
  for key, value in pairs(figure) do
    fields[#fields + 1] = key .. "=" .. tostring(value):gsub("%c", " ")
  end
  table.sort(fields)
  local file = assert(io.open(path, "a"))
  assert(file:write(table.concat(fields, "\t"), "\n"))
  assert(file:close())
end

---@param path string
---@return bench.Figure[]
function figures.read(path)
  local list = {}
  for line in io.lines(path) do
    local figure = {}
    for key, value in line:gmatch("(%w+)=([^\t]*)") do
      figure[key] = TEXT_FIELDS[key] and value or tonumber(value)
    end
    list[#list + 1] = figure
  end
  return list
end

return figures
