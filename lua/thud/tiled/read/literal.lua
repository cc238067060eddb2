-- Parses Tiled's Lua export, `return { ... }`, as data. Nothing is compiled, so a file can neither run code nor loop.
local encoding = require "thud.tiled.read.encoding"
local fault = require "thud.tiled.fault"
local limits = require "thud.tiled.limits"

local find, match, sub = string.find, string.match, string.sub

local WORDS = { ["true"] = true, ["false"] = false }
local ESCAPES = { a = "\a", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t", v = "\v" }
for character in ("\\\"'\n"):gmatch(".") do
  ESCAPES[character] = character
end

---@class thud.tiled.Literal
---@field text string
---@field path string
local Literal = {}
Literal.__index = Literal

---@param at integer
---@param wanted string
function Literal:expected(at, wanted)
  local line = select(2, sub(self.text, 1, at - 1):gsub("\n", "")) + 1
  if at > #self.text then fault.raise("%s:%d: the file is cut short: expected %s", self.path, line, wanted) end
  local found = fault.quote(match(sub(self.text, at, at + 24), "^.[^\r\n]*"))
  fault.raise("%s:%d: expected %s, not %s (a Lua map may hold only plain data)", self.path, line, wanted, found)
end

--- The [[long string]] that starts here, if one does.
---@param at integer
---@return string? content
---@return integer after
function Literal:longString(at)
  local level, start = match(self.text, "^%[(=*)%[()", at)
  if not level then return nil, at end
  if #level > limits.nesting then self:expected(at, "a shorter bracket") end
  local first, last = find(self.text, "]" .. level .. "]", start, true)
  if not first then self:expected(#self.text + 1, "]" .. level .. "]") end
  return (sub(self.text, start, first - 1):gsub("\r\n", "\n"):gsub("^\n", "")), last + 1
end

--- The position after any space and comments.
---@param at integer
---@return integer
function Literal:skip(at)
  while true do
    at = match(self.text, "^%s*()", at)
    if not find(self.text, "^%-%-", at) then return at end
    local comment, after = self:longString(at + 2)
    at = comment and after or match(self.text, "^[^\r\n]*()", at)
  end
end

---@param at integer
---@param symbol string
---@return integer after
function Literal:consume(at, symbol)
  at = self:skip(at)
  if sub(self.text, at, at + #symbol - 1) ~= symbol then self:expected(at, '"' .. symbol .. '"') end
  return at + #symbol
end

---@param at integer the position after the backslash
---@return string
---@return integer after
function Literal:escape(at)
  local text = self.text
  if sub(text, at, at + 1) == "\r\n" then return "\n", at + 2 end
  local simple = ESCAPES[sub(text, at, at)]
  if simple then return simple, at + 1 end
  local decimal, hex, code = match(text, "^%d%d?%d?", at), match(text, "^x(%x%x)", at), match(text, "^u{(%x+)}", at)
  if decimal and tonumber(decimal) < 256 then return string.char(tonumber(decimal, 10)), at + #decimal end
  if hex then return string.char(tonumber(hex, 16)), at + 3 end
  if not code or #code > 6 then self:expected(at, "an escape sequence") end
  return encoding.utf8(tonumber(code, 16)), at + #code + 3
end

---@param at integer the position after the quote
---@param quote string
---@return string
---@return integer after
function Literal:quoted(at, quote)
  local pieces, plainRun = {}, "^([^\\\n" .. quote .. "]*)(.?)()"
  while true do
    local run, stop, after = match(self.text, plainRun, at)
    pieces[#pieces + 1] = run
    if stop == quote then return table.concat(pieces), after end
    if stop ~= "\\" then self:expected(at + #run, "the end of the string") end
    pieces[#pieces + 1], at = self:escape(after)
  end
end

---@param at integer
---@param depth integer
---@return any key nil for an item of a list
---@return integer after
function Literal:key(at, depth)
  local name, after = match(self.text, "^([%a_][%w_]*)%s*=()", at)
  if name then return name, after end
  if not find(self.text, "^%[[^%[=]", at) then return nil, at end
  local key, keyEnd = self:value(at + 1, depth)
  if key == nil then self:expected(at, "a key") end
  return key, self:consume(self:consume(keyEnd, "]"), "=")
end

---@param at integer the position after the brace
---@param depth integer
---@return table
---@return integer after
function Literal:table(at, depth)
  if depth > limits.syntaxNesting then
    self:expected(at - 1, ("tables nested no deeper than the limit of %d"):format(limits.syntaxNesting))
  end
  local text, result, count = self.text, {}, 0
  while true do
    -- Nearly all of a map is cells, so they have a loop of their own.
    local digits, after = match(text, "^%s*(%d+),()", at)
    while digits do
      count = count + 1
      result[count], at = tonumber(digits), after
      digits, after = match(text, "^%s*(%d+),()", at)
    end
    at = self:skip(at)
    if sub(text, at, at) == "}" then return result, at + 1 end
    local key
    key, at = self:key(at, depth)
    if key == nil then
      count = count + 1
      key = count
    end
    result[key], at = self:value(at, depth)
    at = self:skip(at)
    if not find(text, "^[,;]", at) then return result, self:consume(at, "}") end
    at = at + 1
  end
end

---@param at integer
---@param depth integer
---@return any
---@return integer after
function Literal:value(at, depth)
  at = self:skip(at)
  local text, first = self.text, sub(self.text, at, at)
  if first == "{" then return self:table(at + 1, depth + 1) end
  if first == '"' or first == "'" then return self:quoted(at + 1, first) end
  local long, after = self:longString(at)
  if long then return long, after end
  local token = match(text, "^%-?[%d.]+[eE][-+]?%d+", at) or match(text, "^%-?[%w_.]+", at) or ""
  if WORDS[token] ~= nil or token == "nil" then return WORDS[token], at + #token end
  local number = find(token, "^%-?[%d.]") and tonumber(token)
  if not number then self:expected(at, "a value") end
  return number, at + #token
end

---@param text string
---@param path string
---@return any
return function(text, path)
  local literal = setmetatable({ text = text, path = path }, Literal)
  local value, at = literal:value(literal:consume(1, "return"), 0)
  at = literal:skip(match(text, "^[;\26]?()", literal:skip(at)))
  if at <= #text then literal:expected(at, "the end of the file") end
  return value
end
