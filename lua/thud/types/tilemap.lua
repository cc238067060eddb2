---@meta

---@alias thud.TileId string|number

---@class thud.TileOptions: thud.SurfaceOptions
---@field shape? thud.Shape relative to the cell's top-left corner; the whole cell by default

--- True is a solid cell, and false an empty one.
---@alias thud.Tile thud.TileOptions|boolean

--- Options such as `layer` and `sensor` hold for the tiles that do not give their own.
---@class thud.TilemapOptions: thud.SurfaceOptions
---@field fixed? boolean true by default
---@field x? number
---@field y? number
---@field tileSize? number or tileWidth and tileHeight
---@field tileWidth? number
---@field tileHeight? number
---@field rows? string|(string|thud.TileId[])[] lines of characters or lists of ids; or columns and cells
---@field columns? integer
---@field cells? thud.TileId[] row by row
---@field tiles? table<thud.TileId, thud.Tile>
---@field default? thud.Tile for ids that `tiles` does not list
---@field outside? boolean whether everything past the edge is solid

--- One body whose tiles are looked up by index. Columns and rows start at 1.
---@class thud.Tilemap: thud.Body
local Tilemap = {}

---@param col integer
---@param row integer
---@return thud.TileId?
function Tilemap:get(col, row) end

--- Counts at once.
---@param col integer
---@param row integer
---@param id? thud.TileId nil is always empty
function Tilemap:set(col, row, id) end

---@return integer columns
---@return integer rows
function Tilemap:getSize() end

---@param x number
---@param y number
---@return integer col
---@return integer row
function Tilemap:cellAt(x, y) end

---@param x number
---@param y number
---@return thud.TileId? id
---@return any data
function Tilemap:tileAt(x, y) end

---@param col integer
---@param row integer
---@return number x
---@return number y
---@return number w
---@return number h
function Tilemap:getCellBounds(col, row) end
