-- Loading a Tiled map of 1,000×1,000 cells from a file, beside a quarter of it loaded four times.
local core = require "thud.core"
local measure = require "harness.measure"
local thud = require "thud"
local tiled = require "thud.tiled"

local FLIPPED = 0x80000000
local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

--- The level, repeated: walls of 40 kinds, some flipped, before a background of 200 that do not collide.
---@param level bench.Level
---@param side integer
---@param encode fun(gid: integer): string
---@param separator string
---@return string
local function cells(level, side, encode, separator)
  local rows, words = {}, {}
  for row = 1, side do
    local line = level.rows[(row - 1) % #level.rows + 1]
    for col = 1, side do
      local variety, at = (row * 31 + col * col) % 200, (col - 1) % #line + 1
      words[col] =
        encode(line:sub(at, at) == "#" and 1 + variety % 40 + (col % 7 == 0 and FLIPPED or 0) or 41 + variety)
    end
    rows[row] = table.concat(words, separator)
  end
  return table.concat(rows, separator == "" and "" or separator .. "\n")
end

local function decimal(gid) return ("%.0f"):format(gid) end
local function littleEndian(gid) return string.char(gid % 256, 0, 0, gid >= FLIPPED and 128 or 0) end

---@param bytes string
---@return string
local function base64(bytes)
  local text = bytes:gsub("..?.?", function(group)
    local a, b, c = (group .. "\0\0"):byte(1, 3)
    local digits = ""
    for place = 3, 3 - #group, -1 do
      local at = math.floor((a * 65536 + b * 256 + c) / 64 ^ place) % 64 + 1
      digits = digits .. DIGITS:sub(at, at)
    end
    return digits .. ("="):rep(3 - #group)
  end)
  return text
end

---@param pattern string
---@return string
local function eachWall(pattern)
  local pieces = {}
  for id = 0, 39 do
    pieces[id + 1] = pattern:format(id)
  end
  return table.concat(pieces)
end

local TMX = '<map orientation="orthogonal" width="SIDE" height="SIDE" tilewidth="16" tileheight="16">'
  .. '<tileset firstgid="1" tilewidth="16" tileheight="16">'
  .. eachWall('<tile id="%d"><properties><property name="solid" type="bool" value="true"/></properties></tile>')
  .. '</tileset><layer name="Ground" width="SIDE" height="SIDE"><data %s>%s</data></layer></map>'
local JSON = '{"orientation":"orthogonal","width":SIDE,"height":SIDE,"tilewidth":16,"tileheight":16,'
  .. '"tilesets":[{"firstgid":1,"tilewidth":16,"tileheight":16,"tiles":['
  .. eachWall(',{"id":%d,"properties":[{"name":"solid","type":"bool","value":true}]}'):sub(2)
  .. ']}],"layers":[{"type":"tilelayer","name":"Ground","width":SIDE,"height":SIDE,"data":[%s]}]}'
local LUA = 'return { orientation = "orthogonal", width = SIDE, height = SIDE, tilewidth = 16, tileheight = 16,'
  .. "tilesets = {{ firstgid = 1, tilewidth = 16, tileheight = 16, tiles = {"
  .. eachWall('{ id = %d, properties = { ["solid"] = true } },')
  .. '}}}, layers = {{ type = "tilelayer", name = "Ground", width = SIDE, height = SIDE, data = {%s} }} }'

---@type { name: string, title: string, needs: string[], text: fun(level: bench.Level, side: integer): string }[]
local FORMATS = {
  {
    name = "tiled.csv",
    title = "TMX with CSV",
    needs = { "lxp" },
    text = function(level, side)
      return TMX:gsub("SIDE", side):format('encoding="csv"', cells(level, side, decimal, ","))
    end,
  },
  {
    name = "tiled.base64",
    title = "TMX with base64",
    needs = { "lxp" },
    text = function(level, side)
      return TMX:gsub("SIDE", side):format('encoding="base64"', base64(cells(level, side, littleEndian, "")))
    end,
  },
  {
    name = "tiled.zlib",
    title = "TMX with zlib",
    needs = { "lxp", "zlib" },
    text = function(level, side)
      local packed = require("zlib").deflate()(cells(level, side, littleEndian, ""), "finish")
      return TMX:gsub("SIDE", side):format('encoding="base64" compression="zlib"', base64(packed))
    end,
  },
  {
    name = "tiled.json",
    title = "JSON",
    needs = { "dkjson" },
    text = function(level, side) return JSON:gsub("SIDE", side):format(cells(level, side, decimal, ", ")) end,
  },
  {
    name = "tiled.lua",
    title = "a Lua export",
    needs = {},
    text = function(level, side) return LUA:gsub("SIDE", side):format(cells(level, side, decimal, ", ")) end,
  },
}

---@param path string
---@return thud.World
---@return integer cells
local function load(path)
  local world = thud.newWorld()
  local columns, rows = assert(tiled.load(world, path)).tilemaps.Ground:getSize()
  return world, columns * rows
end

--- All that a load allocates, which is more than it ever holds at once.
---@param path string
---@return number
local function allocatedPerCell(path)
  local before = measure.liveBytes()
  collectgarbage("stop")
  local world, count = load(path)
  local bytes = collectgarbage("count") * 1024 - before + core.nativeBytes(world)
  collectgarbage("restart")
  return bytes / count
end

---@param path string
---@return number
local function keptPerCell(path)
  local before = measure.liveBytes()
  local world, count = load(path)
  return (measure.liveBytes() - before + core.nativeBytes(world)) / count
end

---@param bench bench.Bench
return function(bench)
  local side, paths = bench:size(1000, 40), {}
  local function fileOf(format, length)
    local key = format.name .. length
    if not paths[key] then
      paths[key] = os.tmpname()
      local file = assert(io.open(paths[key], "wb"))
      assert(file:write(format.text(bench.level, length)))
      assert(file:close())
    end
    return paths[key]
  end
  local function loading(format, length, times)
    return function()
      local path = fileOf(format, length)
      return function()
        local count = 0
        for _ = 1, times do
          count = count + select(2, load(path))
        end
        return count
      end
    end
  end

  local half = math.floor(side / 2)
  for _, format in ipairs(FORMATS) do
    local missing
    for _, library in ipairs(format.needs) do
      if not pcall(require, library) then missing = library end
    end
    if missing then
      print(("skipped %s: the module %s is not installed"):format(format.name, missing))
    else
      bench:time {
        name = format.name,
        work = "loading a map of 1,000×1,000 from " .. format.title,
        warmup = 0,
        frames = 1,
        allocates = true,
        target = 1.3,
        thud = loading(format, side, 1),
        baseline = { name = "4 maps of 500×500", start = loading(format, half, 4) },
      }
    end
  end
  local export = FORMATS[#FORMATS]
  for _, figure in ipairs {
    { "tiled.peak", "allocated for a cell while a map of 1,000×1,000 loads", allocatedPerCell, side },
    { "tiled.peak500", "the same for 500×500", allocatedPerCell, half },
    { "tiled.kept", "kept for a cell once it has loaded", keptPerCell, side },
  } do
    local function bytes() return figure[3](fileOf(export, figure[4])) end
    bench:weigh { name = figure[1], work = figure[2], bytes = bytes }
  end
  for _, path in pairs(paths) do
    os.remove(path)
  end
end
