-- The figures as Markdown.
local figures = require "harness.figures"
local results = require "publish.results"

local SECTIONS = {
  {
    kind = "speedup",
    title = "Against other libraries",
    against = "peer",
    note = "How many times faster thud is, and its own time for a frame.",
  },
  {
    kind = "plain",
    title = "Shots and hordes",
    note = "How many times as long as plain C that does only this, and the time for a frame, Lua included.",
  },
  {
    kind = "cost",
    title = "What features and large worlds add",
    against = "against",
    note = "How many times as long as a simpler or smaller case, and the time for a frame.",
  },
  {
    kind = "cliff",
    title = "Awkward cases",
    against = "ordinary case",
    note = "How many times as long as the ordinary case, and the time for an awkward frame.",
  },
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
  return text
end

---@param cells string[]
---@return string
local function line(cells) return "| " .. table.concat(cells, " | ") .. " |" end

---@param section table
---@param measured bench.Results
---@return string?
local function sectionText(section, measured)
  local head, body = { "figure", "work", section.against }, {}
  for _, lua in ipairs(measured.luas) do
    for _, level in ipairs(measured.levels) do
      head[#head + 1] = lua .. ", " .. results.escape(level)
    end
  end
  for _, row in ipairs(measured.rows) do
    if row.kind == section.kind then
      local cells = { "`" .. row.name .. "`", row.work, section.against and row.against }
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
  local clean, dirty = 0, {}
  for _, row in ipairs(measured.rows) do
    local worst
    for _, byLevel in pairs(row.on) do
      for _, figure in pairs(byLevel) do
        worst = figure.garbage and math.max(worst or 0, figure.garbage) or worst
      end
    end
    if worst == 0 then
      clean = clean + 1
    elseif worst then
      dirty[#dirty + 1] = (" `%s` makes up to %.0f bytes."):format(row.name, worst)
    end
  end
  local text = "### Garbage\n\nA steady frame makes none in %s of the %d figures where it is measured.%s"
  return text:format(#dirty == 0 and "any" or clean, clean + #dirty, table.concat(dirty))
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
