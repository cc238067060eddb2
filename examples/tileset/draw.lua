-- Writes the collision tileset, collision.tsx, and its picture, collision.png.
-- Usage: lua draw.lua [DIRECTORY [TILE_SIZE]]     It needs lua-zlib.
local zlib = require "zlib"

local DIRECTORY, SIZE = arg[1] or ".", tonumber(arg[2] or 16)
assert(SIZE and SIZE >= 8 and SIZE % 2 == 0, "TILE_SIZE must be an even number from 8 up")
local COLUMNS = 4

---@class Tile
---@field class string
---@field outline number[]? x1, y1, x2, y2, ... clockwise, where 1 is the side of the tile; without it, the whole tile
---@field faces table<string, boolean>? those that block; without it, all
---@field ledge string?

---@type Tile[]
local tiles = {}

local FACES = { "Up", "Right", "Down", "Left" }
-- The solid block comes first. After it, each bit of a tile's id opens one face.
for id = 0, 15 do
  local faces, names = {}, {}
  for bit, face in ipairs(FACES) do
    faces[face] = math.floor(id / 2 ^ (bit - 1)) % 2 == 0
    if faces[face] then names[#names + 1] = face:lower() end
  end
  local class = id == 0 and "solid" or id == 15 and "open" or "face-" .. table.concat(names, "-")
  tiles[#tiles + 1] = { class = class, faces = faces }
end

local STEEP_SLOPES = { { 0, 1, 1, 0, 1, 1 }, { 0, 0, 1, 1, 0, 1 } }
local GENTLE_SLOPES = {
  { 0, 1, 1, 0.5, 1, 1 },
  { 0, 0.5, 1, 0, 1, 1, 0, 1 },
  { 0, 0, 1, 0.5, 1, 1, 0, 1 },
  { 0, 0.5, 1, 1, 0, 1 },
}

---@param outline number[]
---@return number[]
local function upsideDown(outline)
  local result = {}
  for i = #outline - 1, 1, -2 do
    result[#result + 1] = outline[i]
    result[#result + 1] = 1 - outline[i + 1]
  end
  return result
end

local function addHalf(left, top, right, bottom)
  tiles[#tiles + 1] = { class = "half", outline = { left, top, right, top, right, bottom, left, bottom } }
end

for _, slopes in ipairs { STEEP_SLOPES, GENTLE_SLOPES } do
  for _, outline in ipairs(slopes) do
    tiles[#tiles + 1] = { class = "slope", outline = outline }
  end
  for _, outline in ipairs(slopes) do
    tiles[#tiles + 1] = { class = "slope", outline = upsideDown(outline) }
  end
end
addHalf(0, 0.5, 1, 1)
addHalf(0, 0, 1, 0.5)
addHalf(0, 0, 0.5, 1)
addHalf(0.5, 0, 1, 1)
for _, direction in ipairs { "down", "up", "left", "right" } do
  tiles[#tiles + 1] = { class = "ledge", ledge = direction }
end

local WIDTH, HEIGHT = COLUMNS * SIZE, math.ceil(#tiles / COLUMNS) * SIZE

-- The tileset

---@param tile Tile
---@return string
local function contentOf(tile)
  if tile.ledge then
    return ('  <properties>\n   <property name="ledge" value="%s"/>\n  </properties>\n'):format(tile.ledge)
  end
  if tile.faces then
    local lines = {}
    local function add(name, value)
      lines[#lines + 1] = ('   <property name="%s" type="bool" value="%s"/>\n'):format(name, tostring(value))
    end
    for _, face in ipairs(FACES) do
      add("collide" .. face, tile.faces[face])
    end
    -- On a layer that is solid as a whole, this tile must still let everything through.
    if tile.class == "open" then add("collides", false) end
    return "  <properties>\n" .. table.concat(lines) .. "  </properties>\n"
  end
  local outline = tile.outline or {}
  local object
  if tile.class == "half" then
    local x, y = outline[1] * SIZE, outline[2] * SIZE
    local size = ('width="%g" height="%g"'):format(outline[5] * SIZE - x, outline[6] * SIZE - y)
    object = ('   <object id="1" x="%g" y="%g" %s/>\n'):format(x, y, size)
  else
    local points = {}
    for i = 1, #outline, 2 do
      points[#points + 1] = ("%g,%g"):format(outline[i] * SIZE, outline[i + 1] * SIZE)
    end
    local polygon = ('    <polygon points="%s"/>\n'):format(table.concat(points, " "))
    object = '   <object id="1" x="0" y="0">\n' .. polygon .. "   </object>\n"
  end
  return '  <objectgroup draworder="index" id="2">\n' .. object .. "  </objectgroup>\n"
end

---@return string
local function tileset()
  local head = '<tileset version="1.8" name="collision" tilewidth="%d" tileheight="%d" tilecount="%d" columns="%d">\n'
  local pieces = {
    '<?xml version="1.0" encoding="UTF-8"?>\n',
    head:format(SIZE, SIZE, #tiles, COLUMNS),
    (' <image source="collision.png" width="%d" height="%d"/>\n'):format(WIDTH, HEIGHT),
  }
  for i, tile in ipairs(tiles) do
    pieces[#pieces + 1] = (' <tile id="%d" type="%s">\n%s </tile>\n'):format(i - 1, tile.class, contentOf(tile))
  end
  return table.concat(pieces) .. "</tileset>\n"
end

-- The picture, see-through so that the art shows beneath it

local CLEAR, FAINT = string.char(0, 0, 0, 0), string.char(230, 60, 60, 45)
local FILL, EDGE = string.char(230, 60, 60, 120), string.char(215, 30, 30, 255)
local LEDGE_FILL, LEDGE_MARK = string.char(40, 120, 230, 120), string.char(20, 80, 210, 255)
local BORDER = math.max(1, math.floor(SIZE / 8)) / SIZE

--- How far a point is inside a convex outline; negative outside.
local function depthIn(outline, x, y)
  local depth = math.huge
  for i = 1, #outline, 2 do
    local j = i + 2 > #outline and 1 or i + 2
    local edgeX, edgeY = outline[j] - outline[i], outline[j + 1] - outline[i + 1]
    local cross = edgeX * (y - outline[i + 1]) - edgeY * (x - outline[i])
    depth = math.min(depth, cross / math.sqrt(edgeX * edgeX + edgeY * edgeY))
  end
  return depth
end

--- The colour at a point of a tile, where 1 is its side.
---@param tile Tile
local function colourAt(tile, x, y)
  if tile.ledge then
    local along = ({ down = y, up = 1 - y, right = x, left = 1 - x })[tile.ledge]
    local across = math.abs(((tile.ledge == "down" or tile.ledge == "up") and x or y) - 0.5)
    local inArrow = along > 0.25 and across < 0.7 - along and across < 0.35
    return (inArrow or along > 1 - BORDER) and LEDGE_MARK or LEDGE_FILL
  end
  if tile.faces then
    for face, distance in pairs { Up = y, Right = 1 - x, Down = 1 - y, Left = x } do
      if tile.faces[face] and distance < BORDER then return EDGE end
    end
    return tile.class == "solid" and FILL or FAINT
  end
  local depth = depthIn(tile.outline, x, y)
  return depth < 0 and CLEAR or depth < BORDER and EDGE or FILL
end

local function bigEndian(value)
  local function byteAt(place) return math.floor(value / 256 ^ place) % 256 end
  return string.char(byteAt(3), byteAt(2), byteAt(1), byteAt(0))
end

local function pngChunk(name, data)
  local checksum = zlib.crc32()(name .. data)
  return bigEndian(#data) .. name .. data .. bigEndian(checksum)
end

---@return string
local function picture()
  local pixels = {}
  for y = 0, HEIGHT - 1 do
    pixels[#pixels + 1] = "\0" -- the row is not filtered
    for x = 0, WIDTH - 1 do
      local tile = tiles[math.floor(y / SIZE) * COLUMNS + math.floor(x / SIZE) + 1]
      pixels[#pixels + 1] = tile and colourAt(tile, (x % SIZE + 0.5) / SIZE, (y % SIZE + 0.5) / SIZE) or CLEAR
    end
  end
  local eightBitRgba = string.char(8, 6, 0, 0, 0)
  return "\137PNG\r\n\26\n"
    .. pngChunk("IHDR", bigEndian(WIDTH) .. bigEndian(HEIGHT) .. eightBitRgba)
    .. pngChunk("IDAT", (zlib.deflate(9)(table.concat(pixels), "finish")))
    .. pngChunk("IEND", "")
end

for name, content in pairs { ["collision.tsx"] = tileset(), ["collision.png"] = picture() } do
  local file = assert(io.open(DIRECTORY .. "/" .. name, "wb"))
  assert(file:write(content))
  assert(file:close())
end
