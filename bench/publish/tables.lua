-- The figures as Markdown.
local figures = require "harness.figures"
local results = require "publish.results"

local SECTIONS = {
  { kind = "speedup", title = "Against other libraries", against = "peer", note = "Times faster, and thud's frame." },
  { kind = "plain", title = "Against plain C", note = "Times as long, and thud's frame, Lua included." },
  { kind = "cost", title = "Against thud's own frames", against = "against", note = "Times as long, and the frame." },
  { kind = "cliff", title = "Cliffs", against = "ordinary twin", note = "Times as long, and the awkward frame." },
  { kind = "time", title = "Other timings" },
  { kind = "bytes", title = "Memory" },
}

local tables = {}

---@param figure? bench.Figure
---@return string
local function cell(figure)
  if not figure then return "–" end
  if figure.kind == "time" then return figures.duration(figure.seconds) end
  local text = figures.value(figure)
  if figure.value and figure.seconds then text = ("**%s** %s"):format(text, figures.duration(figure.seconds)) end
  return figures.missesTarget(figure) and text .. " (missed)" or text
end

--- One target, or one for each interpreter where they differ.
---@param row bench.Row
---@param measured bench.Results
---@return string
local function targets(row, measured)
  local list = {}
  for _, lua in ipairs(measured.luas) do
    local figure = results.figure(row, lua, measured.levels[1])
    local text = figure and figures.target(figure) or "–"
    if text ~= list[#list] then list[#list + 1] = text end
  end
  return table.concat(list, " / ")
end

---@param cells string[]
---@return string
local function line(cells) return "| " .. table.concat(cells, " | ") .. " |" end

---@param section table
---@param measured bench.Results
---@return string?
local function sectionText(section, measured)
  local head, body = { "figure", "work", section.against }, {}
  head[#head + 1] = "target"
  for _, lua in ipairs(measured.luas) do
    for _, level in ipairs(measured.levels) do
      head[#head + 1] = lua .. ", " .. results.escape(level)
    end
  end
  for _, row in ipairs(measured.rows) do
    if row.kind == section.kind then
      local cells = { "`" .. row.name .. "`", row.work, section.against and row.against }
      cells[#cells + 1] = targets(row, measured)
      for _, lua in ipairs(measured.luas) do
        for _, level in ipairs(measured.levels) do
          cells[#cells + 1] = cell(results.figure(row, lua, level))
        end
      end
      body[#body + 1] = line(cells)
    end
  end
  if #body == 0 then return nil end
  local note = section.note and section.note .. "\n\n" or ""
  return ("### %s\n\n%s%s\n%s|\n%s"):format(
    section.title,
    note,
    line(head),
    ("|---"):rep(#head),
    table.concat(body, "\n")
  )
end

---@param measured bench.Results
---@return string
local function garbageText(measured)
  local clean, dirty = {}, {}
  for _, row in ipairs(measured.rows) do
    local worst
    for _, byLevel in pairs(row.on) do
      for _, figure in pairs(byLevel) do
        worst = figure.garbage and math.max(worst or 0, figure.garbage) or worst
      end
    end
    if worst == 0 then
      clean[#clean + 1] = "`" .. row.name .. "`"
    elseif worst then
      dirty[#dirty + 1] = (" `%s` makes up to %.0f bytes."):format(row.name, worst)
    end
  end
  return ("### Garbage\n\nA steady frame makes none in %s.%s"):format(table.concat(clean, ", "), table.concat(dirty))
end

---@param measured bench.Results
---@return string
function tables.all(measured)
  local parts = {}
  for _, section in ipairs(SECTIONS) do
    parts[#parts + 1] = sectionText(section, measured)
  end
  parts[#parts + 1] = garbageText(measured)
  return table.concat(parts, "\n\n")
end

--- The figures from a page, which are all against peers.
---@param measured bench.Results
---@return string?
function tables.web(measured)
  return sectionText(setmetatable({ title = "In a browser" }, { __index = SECTIONS[1] }), measured)
end

return tables
