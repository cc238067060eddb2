-- The gids of a layer or chunk, from any of Tiled's encodings.
local compression = require "thud.tiled.read.compression"
local fault = require "thud.tiled.fault"
local gid = require "thud.tiled.gid"

local byte, char, floor = string.byte, string.char, math.floor

local SEXTETS = {}
for position, digit in ("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"):gmatch("()(.)") do
  SEXTETS[byte(digit)] = position - 1
end

---@param node thud.tiled.Node
---@param text string
---@return string
local function fromBase64(node, text)
  local digits, stray = text:gsub("%s+", ""):match("^([A-Za-z0-9+/]*)=?=?(.?)")
  if stray ~= "" then node:fail("the base64 data holds %s after %d digits", fault.quote(stray), #digits) end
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

---@param node thud.tiled.Node
---@param list any[]
---@param chunk thud.tiled.Chunk
local function fillFromList(node, list, chunk)
  checkCount(node, #list, chunk)
  local gids, known = chunk.gids, gidsByValue(node, chunk)
  for i = 1, #list do
    gids[i] = known[list[i]]
  end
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
  checkCount(node, count, chunk)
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

--- Fills `chunk.gids`.
---@param layer thud.tiled.Node says how the data is encoded
---@param node thud.tiled.Node holds the data: the layer, or a chunk of it
---@param chunk thud.tiled.Chunk
return function(layer, node, chunk)
  local data = node.raw.data
  if type(data) == "table" then return fillFromList(node, data, chunk) end
  if type(data) ~= "string" then node:refuse("data", "a list of cells, or text") end
  if layer:choice("encoding", { "csv", "base64", "lua" }) ~= "base64" then return fillFromCsv(node, data, chunk) end
  local bytes, method = fromBase64(node, data), layer:choice("compression", { "none", "zlib", "gzip", "zstd" })
  if method ~= "none" then bytes = compression.unpack(node, method, bytes, 4 * chunk.columns * chunk.rows) end
  return fillFromBytes(node, bytes, chunk)
end
