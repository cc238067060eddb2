-- Takes gids apart. A gid is Tiled's number for a tile in one map, with four flip flags in its top bits.
local gid = {}

local FIRST_FLAG = 0x10000000

---@class thud.tiled.Flips
---@field horizontal boolean
---@field vertical boolean
---@field diagonal boolean on a hexagonal map, a turn of 60 degrees
---@field turned boolean on a hexagonal map, a turn of 120 degrees

--- The value from a file as a gid, or nil if it is not one.
---@param value any
---@return integer?
function gid.from(value)
  if type(value) == "string" then value = value:find("^%s*%-?[%d.]+%s*$") and tonumber(value) end
  if type(value) ~= "number" or value % 1 ~= 0 or value < -2 ^ 31 or value >= 2 ^ 32 then return nil end
  -- Some tools write the 32 bits as a signed number.
  return math.floor(value % 2 ^ 32)
end

---@param value integer
---@return thud.tiled.Flips
function gid.flips(value)
  local flags = math.floor(value / FIRST_FLAG)
  return { horizontal = flags >= 8, vertical = flags % 8 >= 4, diagonal = flags % 4 >= 2, turned = flags % 2 == 1 }
end

---@param value integer
---@return integer
function gid.withoutFlips(value) return value % FIRST_FLAG end

--- The tileset that has this tile and the tile's id there, or nothing.
---@param tilesets thud.tiled.Tileset[] in order of firstGid
---@param value integer
---@return thud.tiled.Tileset?
---@return integer?
function gid.find(tilesets, value)
  value = value % FIRST_FLAG
  local low, high = 0, #tilesets
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if tilesets[middle].firstGid <= value then
      low = middle
    else
      high = middle - 1
    end
  end
  local tileset = tilesets[low]
  if not tileset or value == 0 then return nil end
  local id = value - tileset.firstGid
  local isInSheet = not tileset.isCollection and id < (tileset.tileCount or math.huge)
  if isInSheet or tileset.tiles[id] then return tileset, id end
end

return gid
