-- Decodes the gids of a tile layer or chunk, from any of Tiled's encodings.
local compression = require "thud.tiled.read.compression"
local fault = require "thud.tiled.fault"
local gid = require "thud.tiled.gid"

local byte, char, floor = string.byte, string.char, math.floor

local SEXTETS = {}
for position, digit in ("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"):gmatch("()(.)") do
  SEXTETS[byte(digit)] = position - 1
end

--- Skips every character that is not a digit of base64, as Tiled does.
---@param text string
---@return string
local function fromBase64(text)
  local runs = {}
  for run in text:gmatch("[A-Za-z0-9+/]+") do
    runs[#runs + 1] = run
  end
  local digits = table.concat(runs)
  local size, pieces, count = floor(#digits * 3 / 4), {}, 0
  digits = digits .. ("A"):rep(-#digits % 8)
  for at = 1, #digits, 8 do
    local a, b, c, d, e, f, g, h = byte(digits, at, at + 7)
    b, c, f, g = SEXTETS[b], SEXTETS[c], SEXTETS[f], SEXTETS[g]
    local lowB, lowC, lowF, lowG = b % 16, c % 4, f % 16, g % 4
    count = count + 1
    pieces[count] = char(
      SEXTETS[a] * 4 + (b - lowB) / 16,
      lowB * 16 + (c - lowC) / 4,
      lowC * 64 + SEXTETS[d],
      SEXTETS[e] * 4 + (f - lowF) / 16,
      lowF * 16 + (g - lowG) / 4,
      lowG * 64 + SEXTETS[h]
    )
  end
  return table.concat(pieces):sub(1, size)
end

---@param node thud.tiled.Node
---@param count number
---@param chunk thud.tiled.Chunk
local function checkCount(node, count, chunk)
  local expected = chunk.columns * chunk.rows
  if count == expected then return end
  node:fail("the data has %.14g cells, but %d by %d needs %d", count, chunk.columns, chunk.rows, expected)
end

--- A table from each value, as it is written, to its gid. A map repeats a few values, so each is checked only once.
---@param node thud.tiled.Node
---@param chunk thud.tiled.Chunk
---@return table<any, integer>
local function gidsByValue(node, chunk)
  return setmetatable({}, {
    __index = function(known, value)
      local found = gid.from(value)
      if not found then
        local done = #chunk.gids
        local col, row = done % chunk.columns + 1, floor(done / chunk.columns) + 1
        node:fail("column %.0f, row %.0f holds %s, which is not a tile number", col, row, fault.quote(value))
      end
      known[value] = found
      return found
    end,
  })
end

--- Makes the cells after the first `count` empty.
---@param chunk thud.tiled.Chunk
---@param count integer
local function emptyRest(chunk, count)
  local gids = chunk.gids
  for i = count + 1, chunk.columns * chunk.rows do
    gids[i] = 0
  end
end

---@param node thud.tiled.Node
---@param list any[]
---@param chunk thud.tiled.Chunk
local function fillFromList(node, list, chunk)
  local room = chunk.columns * chunk.rows
  -- Tiled lets a list of <tile> elements end early, but no other list.
  if node.file.format == "xml" and #list < room then
    node:warn("the data has %d cells of %d; the rest are empty, as in Tiled", #list, room)
  else
    checkCount(node, #list, chunk)
  end
  local gids, known = chunk.gids, gidsByValue(node, chunk)
  for i = 1, #list do
    gids[i] = known[list[i]]
  end
  emptyRest(chunk, #list)
end

--- The values of CSV in which a blank between two commas is an empty cell, as it is in Tiled.
---@param text string
---@return any[]
local function splitAtCommas(text)
  local values = {}
  for value in (text:sub(-1) == "," and text or text .. ","):gmatch("([^,]*),") do
    values[#values + 1] = value:find("%S") and value or 0
  end
  return values
end

---@param node thud.tiled.Node
---@param text string
---@param chunk thud.tiled.Chunk
local function fillFromCsv(node, text, chunk)
  local gids, known, count, room = chunk.gids, gidsByValue(node, chunk), 0, chunk.columns * chunk.rows
  for value in text:gmatch("[^,%s]+") do
    count = count + 1
    if count <= room then gids[count] = known[value] end
  end
  local withBlanks = count < room and splitAtCommas(text)
  if not withBlanks or #withBlanks ~= room then return checkCount(node, count, chunk) end
  node:warn("%d of its cells are blank; they are empty, as in Tiled", room - count)
  chunk.gids = {}
  fillFromList(node, withBlanks, chunk)
end

---@param node thud.tiled.Node
---@param bytes string
---@param chunk thud.tiled.Chunk
local function fillFromBytes(node, bytes, chunk)
  checkCount(node, #bytes / 4, chunk)
  local gids = chunk.gids
  for i = 1, chunk.columns * chunk.rows do
    local a, b, c, d = byte(bytes, 4 * i - 3, 4 * i)
    gids[i] = a + b * 0x100 + c * 0x10000 + d * 0x1000000
  end
end

---@param node thud.tiled.Node
---@param text string
---@param method string of compression
---@param chunk thud.tiled.Chunk
local function fillFromBase64(node, text, method, chunk)
  local _, message = fault.catch(function()
    local bytes = fromBase64(text)
    if method ~= "none" then bytes = compression.unpack(node, method, bytes, 4 * chunk.columns * chunk.rows) end
    fillFromBytes(node, bytes, chunk)
    return true
  end)
  if not message then return end
  -- If the data is unusable, a character that was skipped is the likely cause.
  local at, stray = text:match("()([^A-Za-z0-9+/=%s])")
  if stray then node:fail("the base64 data holds %s at character %d", fault.quote(stray), at) end
  fault.raise("%s", message)
end

local cells = {}

--- Whether a layer or chunk has no data at all, which Tiled shows as empty cells.
---@param node thud.tiled.Node
---@return boolean
function cells.isBlank(node)
  local data = node.raw.data
  return data == nil or (type(data) == "string" and not data:find("%S"))
end

---@param layer thud.tiled.Node
---@param node thud.tiled.Node
---@param chunk thud.tiled.Chunk
local function decode(layer, node, chunk)
  local data = node.raw.data
  if cells.isBlank(node) then return emptyRest(chunk, 0) end
  if type(data) == "table" then return fillFromList(node, data, chunk) end
  if type(data) ~= "string" then node:refuse("data", "a list of cells, or text") end
  if layer:choice("encoding", { "csv", "base64", "lua" }) == "base64" then
    return fillFromBase64(node, data, layer:choice("compression", { "none", "zlib", "gzip", "zstd" }), chunk)
  end
  if not layer:has("encoding") and data:find("%a") and not data:find(",", 1, true) then
    node:fail("the data looks like base64, but names no encoding")
  end
  return fillFromCsv(node, data, chunk)
end

--- Fills `chunk.gids`. Bad data raises a fault, unless Tiled opens the map without it: that is so for a chunk in JSON,
--- and for text with no encoding in XML. The chunk is then empty.
---@param layer thud.tiled.Node says how the data is encoded
---@param node thud.tiled.Node holds the data: the layer, or a chunk of it
---@param chunk thud.tiled.Chunk
---@return string? damage why its cells are lost
function cells.fill(layer, node, chunk)
  local format = node.file.format
  local isUnnamedText = type(node.raw.data) == "string" and not layer:has("encoding")
  if not (format == "json" and node ~= layer or format == "xml" and isUnnamedText) then
    return decode(layer, node, chunk)
  end
  local _, damage = fault.catch(decode, layer, node, chunk)
  if damage then emptyRest(chunk, 0) end
  return damage
end

return cells
