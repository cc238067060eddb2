-- Finds the Lua examples in a Markdown page.
local markdown = {}

local FENCE_WORDS = { love = true, continued = true }

local function wordsOf(info, line)
  local words = {}
  for word in info:gmatch("%S+") do
    if not FENCE_WORDS[word] then error(("line %d: unknown word '%s' after ```lua"):format(line, word), 0) end
    words[word] = true
  end
  return words
end

--- A list of { line, love, source }. A block and those that continue it are one example. Each line of `source` has the
--- number that it has in the page, so that errors point there.
function markdown.examples(text)
  local examples, number, fence, lines = {}, 0, nil, nil
  for line in (text .. "\n"):gmatch("(.-)\r?\n") do
    number = number + 1
    local ticks, info = line:match("^%s*(```+)%s*([^`]*)$")
    if fence then
      if ticks and #ticks >= #fence and info == "" then
        fence, lines = nil, nil
      elseif lines then
        for blank = #lines + 1, number - 1 do
          lines[blank] = ""
        end
        lines[number] = line
      end
    elseif ticks then
      fence = ticks
      if info:match("^%S*") == "lua" then
        local words = wordsOf(info:sub(4), number)
        if not words.continued then examples[#examples + 1] = { line = number, lines = {} } end
        local example = examples[#examples] or error(("line %d: there is no block to continue"):format(number), 0)
        example.love, lines = example.love or words.love, example.lines
      end
    end
  end
  if fence then error("a block is never closed", 0) end

  for _, example in ipairs(examples) do
    example.source, example.lines = table.concat(example.lines, "\n"), nil
  end
  return examples
end

return markdown
