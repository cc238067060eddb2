-- The speedups that have a target, as bars: a panel for each interpreter, a colour for each level, one scale for all.
-- The scale ends at twice the highest target, and a longer bar is drawn broken, so that it does not flatten the rest.
local figures = require "harness.figures"
local results = require "publish.results"

local LABELS, PANEL, BAR_SPACE, TOP, BAR, GAP = 130, 350, 280, 92, 14, 14
local COLOURS = { "#1f6fb2", "#e8963c", "#3b9a6b", "#9467bd" }

---@param measured bench.Results
---@return bench.Row[] rows
---@return number highest
local function chartedRows(measured)
  local rows, highest = {}, 1
  for _, row in ipairs(measured.rows) do
    local top
    for _, byLevel in pairs(row.kind == "speedup" and row.on or {}) do
      for _, figure in pairs(byLevel) do
        if figure.target then top = math.max(top or 0, 2 * figure.target) end
      end
    end
    if top then
      rows[#rows + 1], highest = row, math.max(highest, top)
    end
  end
  return rows, highest
end

---@param measured bench.Results
---@return string svg
return function(measured)
  local rows, highest = chartedRows(measured)
  local scale, band = BAR_SPACE / highest, #measured.levels * BAR
  local width, height = LABELS + #measured.luas * PANEL, TOP + #rows * (band + GAP) + 6
  local out = {}

  local function rect(x, y, w, h, colour)
    out[#out + 1] = ('<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" fill="%s"/>'):format(x, y, w, h, colour)
  end
  local function text(x, y, words, style)
    out[#out + 1] = ('<text x="%.1f" y="%.1f"%s>%s</text>'):format(x, y, style or "", results.escape(words))
  end
  local function colourOf(level) return COLOURS[(level - 1) % #COLOURS + 1] end
  local BOLD, FAINT = ' font-size="13" font-weight="bold"', ' fill="#666"'

  rect(0, 0, width, height, "#fff")
  text(16, 26, "How many times faster thud is", ' font-size="16" font-weight="bold"')
  local legendX = 16
  for i, level in ipairs(measured.levels) do
    rect(legendX, 39, 12, 12, colourOf(i))
    text(legendX + 17, 49, level .. " level")
    legendX = legendX + 70 + 7 * #level
  end
  rect(legendX, 38, 2, 14, "#222")
  text(legendX + 8, 49, "target")

  for r, row in ipairs(rows) do
    local y = TOP + (r - 1) * (band + GAP)
    text(16, y + band / 2 - 2, row.name, BOLD)
    text(16, y + band / 2 + 11, "vs " .. row.against, FAINT)
    for p, lua in ipairs(measured.luas) do
      local x, target = LABELS + (p - 1) * PANEL, nil
      if r == 1 then text(x, TOP - 12, lua, BOLD) end
      for i, level in ipairs(measured.levels) do
        local figure = results.figure(row, lua, level)
        if figure and figure.value then
          target = figure.target
          local length = math.min(figure.value * scale, BAR_SPACE)
          rect(x, y + (i - 1) * BAR + 1, length, BAR - 2, colourOf(i))
          for cut = 1, figure.value > highest and 2 or 0 do
            rect(x + length - 10 - 7 * cut, y + (i - 1) * BAR, 3, BAR, "#fff")
          end
          text(x + math.max(length, (target or 0) * scale) + 6, y + i * BAR - 3, figures.value(figure))
        end
      end
      if target then
        rect(x + target * scale - 1, y - 2, 2, band + 4, "#222")
      else
        text(x, y + band / 2 + 4, row.against .. " does not run here", FAINT)
      end
    end
  end

  local open = '<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d"'
    .. ' font-family="sans-serif" font-size="11" fill="#222">\n'
  return open:format(width, height, width, height) .. table.concat(out, "\n") .. "\n</svg>\n"
end
