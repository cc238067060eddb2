-- Matches the regular expressions by which a .world file finds its maps. Tiled uses Perl's syntax, which Lua's patterns
-- cannot express and for which LÖVE has no library.
--
-- It has characters, `.`, sets, \d \w \s and their opposites, ^ $ \b, groups, |, greedy and lazy repeats, lookahead
-- and a leading (?i). Anything else raises a fault. It works on bytes, so `.` takes one byte of a longer character.
local fault = require "thud.tiled.fault"
local limits = require "thud.tiled.limits"

--- One attempt to match a text.
---@class thud.tiled.Match
---@field text string
---@field captures table<integer, string>
---@field steps integer

--- Matches one part of an expression at a position, and calls `rest` with each position at which that part can end,
--- until `rest` returns true.
---@alias thud.tiled.Matcher fun(match: thud.tiled.Match, at: integer, rest: fun(at: integer): boolean): boolean

---@class thud.tiled.Regex
---@field captureCount integer
---@field private source string
---@field private at integer how far the source has been compiled
---@field private ignoresCase boolean
---@field private matcher thud.tiled.Matcher
local Regex = {}
Regex.__index = Regex

local SETS = { d = "[0-9]", D = "[^0-9]", w = "[0-9A-Za-z_]", W = "[^0-9A-Za-z_]", s = "%s", S = "%S" }
local REPEATS = { ["*"] = { 0, math.huge }, ["+"] = { 1, math.huge }, ["?"] = { 0, 1 } }
-- Compiling recurses for each group, so the length is limited. This is far more than a file name needs.
local LONGEST_SOURCE = 1000

local function succeed() return true end

---@param accepts fun(character: string): any
---@return thud.tiled.Matcher
local function oneCharacter(accepts)
  return function(match, at, rest) return at <= #match.text and accepts(match.text:sub(at, at)) and rest(at + 1) end
end

--- A part that takes no characters, such as `^`.
---@param holds fun(match: thud.tiled.Match, at: integer): boolean
---@return thud.tiled.Matcher
local function condition(holds)
  return function(match, at, rest) return holds(match, at) and rest(at) end
end

local AT_START = condition(function(_, at) return at == 1 end)
local AT_END = condition(function(match, at) return at > #match.text end)
local AT_WORD_EDGE = condition(function(match, at)
  local before, after = match.text:sub(at - 1, at - 1), match.text:sub(at, at)
  return (before:find(SETS.w) == nil) ~= (after:find(SETS.w) == nil)
end)
local CONDITIONS =
  { ["^"] = AT_START, ["\\A"] = AT_START, ["$"] = AT_END, ["\\z"] = AT_END, ["\\Z"] = AT_END, ["\\b"] = AT_WORD_EDGE }

---@param part thud.tiled.Matcher
---@param least number
---@param most number
---@param isLazy boolean
---@return thud.tiled.Matcher
local function repeated(part, least, most, isLazy)
  return function(match, start, rest)
    local function from(at, count)
      if isLazy and count >= least and rest(at) then return true end
      -- A repeat that took no characters would take none for ever, so it is the last.
      local function again(after) return after == at and rest(at) or (after > at and from(after, count + 1)) end
      if count < most and part(match, at, again) then return true end
      return not isLazy and count >= least and rest(at)
    end
    return from(start, 0)
  end
end

--- Moves past a Lua pattern if the source has it next, and returns the text that it matched.
---@private
---@param pattern string
---@return string?
function Regex:take(pattern)
  local text = self.source:match("^" .. pattern, self.at)
  self.at = self.at + #(text or "")
  return text
end

---@private
function Regex:refuse()
  local rest = self.source:sub(self.at)
  fault.raise("thud cannot read it %s", rest == "" and "to its end" or "from " .. fault.quote(rest))
end

--- Compiles a character, which may be escaped, or a class such as \d. In a set it may also be a range.
---@private
---@param isInSet boolean
---@return fun(character: string): any
function Regex:characterTest(isInSet)
  local class = self:take("\\[dDwWsS]")
  if class then
    return function(character) return character:find(SETS[class:sub(2)]) end
  end
  local function literal() return (self:take("\\%W") or self:take("[^\\]") or self:refuse()):byte(-1) end
  local low = literal()
  local high = isInSet and self.source:find("^%-[^%]]", self.at) and self:take("%-") and literal() or low
  local function isInRange(character) return character:byte() >= low and character:byte() <= high end
  if not self.ignoresCase then return isInRange end
  return function(character) return isInRange(character:lower()) or isInRange(character:upper()) end
end

--- Compiles a set, after its opening bracket.
---@private
---@return thud.tiled.Matcher
function Regex:set()
  local isNegated, tests = self:take("%^") ~= nil, {}
  repeat
    if self.source:find("^%[:", self.at) then self:refuse() end
    tests[#tests + 1] = self:characterTest(true)
  until self:take("%]")
  return oneCharacter(function(character)
    for _, test in ipairs(tests) do
      if test(character) then return not isNegated end
    end
    return isNegated
  end)
end

--- Compiles a group, after its opening parenthesis.
---@private
---@return thud.tiled.Matcher
function Regex:group()
  local kind, index = self:take("%?[:=!]"), self.captureCount + 1
  if not kind then
    -- A group with a name is numbered like any other.
    self:take("%?P?<[%a_][%w_]*>")
    self.captureCount = index
  end
  local inner = self:alternatives()
  if not self:take("%)") then self:refuse() end
  if kind == "?:" then return inner end
  if kind then
    return condition(function(match, at) return not inner(match, at, succeed) == (kind == "?!") end)
  end
  return function(match, at, rest)
    return inner(match, at, function(after)
      local earlier = match.captures[index]
      match.captures[index] = match.text:sub(at, after - 1)
      if rest(after) then return true end
      match.captures[index] = earlier
      return false
    end)
  end
end

--- Compiles the smallest part that a repeat can apply to.
---@private
---@return thud.tiled.Matcher
function Regex:atom()
  local anchor = self:take("[$^]") or self:take("\\[AzZb]")
  if anchor then return CONDITIONS[anchor] end
  if self:take("%(") then return self:group() end
  if self:take("%[") then return self:set() end
  if self:take("%.") then return oneCharacter(succeed) end
  if self.source:find("^[*+?]", self.at) then self:refuse() end
  return oneCharacter(self:characterTest(false))
end

--- Compiles an atom and the repeat that follows it, if any.
---@private
---@return thud.tiled.Matcher
function Regex:term()
  local part = self:atom()
  local sign = self:take("[*+?]") or self:take("{%d+,?%d*}")
  if not sign then return part end
  local least, comma, most = sign:match("(%d+)(,?)(%d*)")
  local range = REPEATS[sign] or { tonumber(least), comma == "" and tonumber(least) or tonumber(most) or math.huge }
  return repeated(part, range[1], range[2], self:take("%?") ~= nil)
end

--- Compiles terms up to the next `|` or the end of the group.
---@private
---@return thud.tiled.Matcher
function Regex:sequence()
  local terms = {}
  while self.source:find("^[^|)]", self.at) do
    terms[#terms + 1] = self:term()
  end
  return function(match, start, rest)
    local function from(i, at)
      match.steps = match.steps + 1
      if match.steps > limits.matchSteps then
        fault.raise("it takes more than the limit of %d steps to match %s", limits.matchSteps, fault.quote(match.text))
      end
      if not terms[i] then return rest(at) end
      return terms[i](match, at, function(after) return from(i + 1, after) end)
    end
    return from(1, start)
  end
end

---@private
---@return thud.tiled.Matcher
function Regex:alternatives()
  local choices = {}
  repeat
    choices[#choices + 1] = self:sequence()
  until not self:take("|")
  return function(match, at, rest)
    for _, choice in ipairs(choices) do
      if choice(match, at, rest) then return true end
    end
    return false
  end
end

--- Compiles an expression, or raises a fault.
---@param source string
---@return thud.tiled.Regex
function Regex.new(source)
  if #source > LONGEST_SOURCE then fault.raise("it is longer than the limit of %d characters", LONGEST_SOURCE) end
  local self = setmetatable({ source = source, at = 1, captureCount = 0 }, Regex)
  self.ignoresCase = self:take("%(%?i%)") ~= nil
  self.matcher = self:alternatives()
  if self.at <= #source then self:refuse() end
  return self
end

--- The captures of the first match anywhere in the text, or nil. Raises a fault if matching takes too long.
---@param text string
---@return table<integer, string>?
function Regex:match(text)
  local match = { text = text, captures = {}, steps = 0 }
  for at = 1, #text + 1 do
    local ok, result = pcall(self.matcher, match, at, succeed)
    if ok and result then return match.captures end
    if not ok and tostring(result):find("stack overflow", 1, true) then fault.raise("it is nested too deeply") end
    if not ok then error(result, 0) end
  end
end

return Regex
