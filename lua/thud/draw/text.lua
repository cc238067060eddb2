-- Makes text from a map safe to show: it must not drive a terminal or become markup.
local text = {}

-- stylua: ignore
local WELL_FORMED = {
  "^[\194-\223][\128-\191]",
  "^\224[\160-\191][\128-\191]", "^[\225-\236\238\239][\128-\191][\128-\191]", "^\237[\128-\159][\128-\191]",
  "^\240[\144-\191][\128-\191][\128-\191]", "^[\241-\243][\128-\191][\128-\191][\128-\191]",
  "^\244[\128-\143][\128-\191][\128-\191]",
}
-- C1 controls, line separators and the marks that reorder text, and the two characters that XML forbids.
local UNSAFE = { "^\194[\128-\159]", "^\226\128[\168-\174]", "^\226\129[\166-\169]", "^\239\191[\190\191]" }
local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&apos;" }

---@param bytes string
---@param patterns string[]
---@return string?
local function matchAny(bytes, patterns)
  for _, pattern in ipairs(patterns) do
    local found = bytes:match(pattern)
    if found then return found end
  end
end

---@param byte string
---@return string
local function escapeByte(byte) return ("\\%03d"):format(byte:byte()) end

--- One line of valid UTF-8, with control characters and stray bytes written as escapes such as \027.
---@param value any
---@return string
function text.printable(value)
  local result = tostring(value):gsub("[^ -~][\128-\191]*", function(bytes)
    local character = not matchAny(bytes, UNSAFE) and matchAny(bytes, WELL_FORMED) or ""
    return character .. bytes:sub(#character + 1):gsub(".", escapeByte)
  end)
  return result
end

--- Printable text for the content or an attribute of an XML element.
---@param value any
---@return string
function text.xml(value) return (text.printable(value):gsub("[&<>\"']", ENTITIES)) end

--- How many characters printable text has.
---@param printable string
---@return integer
function text.length(printable) return select(2, printable:gsub("[^\128-\191]", "")) end

return text
