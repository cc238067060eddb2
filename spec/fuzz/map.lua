-- Any bytes, as a map or as one layer's data, give a map or a message. The first byte says which they are.
local expect = require "expect"
local files = require "thud.tiled.read.files"
local limits = require "thud.tiled.limits"
local readLiteral = require "thud.tiled.read.literal"
local thud = require "thud"
local tiled = require "thud.tiled"
local zstd = require "thud.zstd"

require "fuzz.followLines"()

-- A few bytes can declare a huge map, which is slow and no more telling.
limits.cells, limits.bodies = 2 ^ 14, 2 ^ 10

local content

--- Whatever path a map names, it reaches only the input.
function files.read(path)
  if path == "map" or path:find("map%.tiled%-project$") then return content end
  return nil, "there is no such file"
end

function files.list() return { "map", "map_1_2.tmx", "map.tiled-project" } end

local function checkLoad(source)
  local world = thud.newWorld()
  local level, message = tiled.load(world, source)
  if level then
    world:add(thud.circle(5), 3, 3):move(40, 30)
    level:remove()
  else
    expect.that(type(message) == "string" and message:find("map"), "the message names no file: %s", message)
  end
  local _, count = world:getBodies()
  expect.that(count == (level and 1 or 0), "%d bodies are left", count)
end

local function asFile(text)
  content = text
  checkLoad("map")
end

--- Where both accept the text, the reader and Lua itself must agree.
local function asLiteral(text)
  local read, value = pcall(readLiteral, text, "map")
  expect.that(read or type(value) == "table", "the reader raised: %s", value)
  -- Lua takes any mix of \r and \n as one line end.
  local chunk = read and not text:find("\r") and load(text, "=map", "t", {})
  -- Which of two values for one index stands is left open by Lua.
  if chunk and not text:find("%]%s*=") then expect.identical("the value", chunk(), value) end
end

local function layerMap(data, encoding, compression, cells)
  local layer = { type = "tilelayer", name = "collision", data = data, encoding = encoding, compression = compression }
  local tileset = { firstgid = 1, name = "set", tilewidth = 16, tileheight = 16, tilecount = 4 }
  return { width = cells, height = 1, tilewidth = 16, tileheight = 16, layers = { layer }, tilesets = { tileset } }
end

local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

local function toBase64(bytes)
  return (
    bytes:gsub("..?.?", function(group)
      local a, b, c = group:byte(1, 3)
      local value, text = a * 65536 + (b or 0) * 256 + (c or 0), ""
      for place = 3, 3 - #group, -1 do
        local digit = math.floor(value / 64 ^ place) % 64 + 1
        text = text .. DIGITS:sub(digit, digit)
      end
      return text .. ("="):rep(3 - #group)
    end)
  )
end

local function checkGids(map, bytes)
  for i, gid in ipairs(assert(map).layers[1].chunks[1].gids) do
    expect.that(gid == string.unpack("<I4", bytes, 4 * i - 3), "cell %d is read as %s", i, gid)
  end
end

local function asCells(bytes)
  local count, gids = math.floor(#bytes / 4), {}
  if count == 0 then return end
  for i = 1, count do
    gids[i] = string.unpack("<I4", bytes, 4 * i - 3)
  end
  checkGids(tiled.read(layerMap(table.concat(gids, ",\n"), "csv", nil, count)), bytes)
  checkGids(tiled.read(layerMap(toBase64(bytes:sub(1, 4 * count)), "base64", nil, count)), bytes)
  checkLoad(layerMap(gids, "lua", nil, count))
end

local function asZstd(packed)
  local bytes, cause = zstd.decompress(packed, 16)
  expect.that(bytes and #bytes <= 16 or type(cause) == "string", "neither bytes nor a cause")
  local map = tiled.read(layerMap(toBase64(packed), "base64", "zstd", 4))
  expect.that((map ~= nil) == (bytes ~= nil and #bytes == 16), "the reader and the binding disagree")
  if map then checkGids(map, bytes) end
end

local READINGS = {
  F = asFile,
  L = asLiteral,
  G = asCells,
  Z = asZstd,
  C = function(text) checkLoad(layerMap(text, "csv", nil, 4)) end,
  B = function(text) checkLoad(layerMap(text, "base64", nil, 4)) end,
  D = function(packed) checkLoad(layerMap(toBase64(packed), "base64", "zlib", 4)) end,
}

return function(bytes) (READINGS[bytes:sub(1, 1)] or asFile)(bytes:sub(2)) end
