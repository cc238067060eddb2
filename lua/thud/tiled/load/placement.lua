-- Where Tiled draws the image of a tile: scaled, flipped, offset and aligned, in a cell or as a tile object.
-- The tile's collision shapes go the same way.
local Affine = require "thud.tiled.load.affine"
local gid = require "thud.tiled.gid"
local product = require "thud.product"

local placement = {}

---@alias thud.tiled.Size { width: number, height: number }

local SWAP_AXES = Affine.new(0, 1, 1, 0)
-- For each alignment, where an object's position lies in its box, as fractions of the width and height.
-- stylua: ignore
local ANCHORS = {
  topleft = { 0, 0 }, top = { 0.5, 0 }, topright = { 1, 0 },
  left = { 0, 0.5 }, center = { 0.5, 0.5 }, right = { 1, 0.5 },
  bottomleft = { 0, 1 }, bottom = { 0.5, 1 }, bottomright = { 1, 1 },
}

--- Maps a tile's image into a box whose top left is at 0, 0.
---@param map thud.tiled.Map
---@param tileset thud.tiled.Tileset
---@param image thud.tiled.Size
---@param flips thud.tiled.Flips
---@param width number of the box
---@param height number
---@return thud.tiled.Affine affine
---@return thud.tiled.Affine turn only the flips and turns, which also move the faces that block
local function intoBox(map, tileset, image, flips, width, height)
  local scaleX, scaleY = width / image.width, height / image.height
  if tileset.fillMode == "preserve-aspect-fit" then
    scaleX = math.min(scaleX, scaleY)
    scaleY = scaleX
  end
  local turn = Affine.IDENTITY:scaled(flips.horizontal and -1 or 1, flips.vertical and -1 or 1)
  local shift = 0
  if map.orientation == "hexagonal" then
    turn = turn:rotated((flips.diagonal and 60 or 0) + (flips.turned and 120 or 0))
  elseif flips.diagonal then
    -- The image keeps its bottom left corner as its sides change places.
    turn, shift = SWAP_AXES:followedBy(turn), (height - width) / 2
  end
  local centred = Affine.IDENTITY:translated(-image.width / 2, -image.height / 2):scaled(scaleX, scaleY)
  local x, y =
    width / 2 + shift + product(tileset.offsetX, scaleX), height / 2 + shift + product(tileset.offsetY, scaleY)
  return centred:followedBy(turn):translated(x, y), turn
end

--- Maps a tile's image into its cell, from the cell's anchor. An image of another size keeps the cell's bottom left.
---@param map thud.tiled.Map
---@param tileset thud.tiled.Tileset
---@param image thud.tiled.Size
---@param value integer the gid, with its flips
---@return thud.tiled.Affine affine
---@return thud.tiled.Affine turn
function placement.inCell(map, tileset, image, value)
  local width, height = image.width, image.height
  if tileset.tileRenderSize == "grid" then
    width, height = map.tileWidth, map.tileHeight
  end
  local affine, turn = intoBox(map, tileset, image, gid.flips(value), width, height)
  return affine:translated(0, map.tileHeight - height), turn
end

--- Maps a tile's image into a tile object's box, from the object's position.
---@param map thud.tiled.Map
---@param tileset thud.tiled.Tileset
---@param image thud.tiled.Size
---@param object thud.tiled.Object
---@return thud.tiled.Affine affine without the object's rotation, which becomes the angle of its body
---@return thud.tiled.Affine turn with that rotation
function placement.asObject(map, tileset, image, object)
  local anchor = ANCHORS[tileset.objectAlignment]
    or ANCHORS[map.orientation == "isometric" and "bottom" or "bottomleft"]
  local affine, turn = intoBox(map, tileset, image, gid.flips(object.gid), object.width, object.height)
  return affine:translated(-product(anchor[1], object.width), -product(anchor[2], object.height)),
    turn:rotated(object.rotation)
end

return placement
