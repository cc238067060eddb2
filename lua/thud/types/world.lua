---@meta

--- Layer names. With none it starts from all layers.
---@class thud.MaskList
---@field [integer] string
---@field except? string|string[]
---@field ignore? thud.Body

---@alias thud.Mask string|string[]|thud.MaskList

---@class thud.World
local World = {}

---@param shape thud.Shape
---@param x number
---@param y number
---@param options? thud.BodyOptions
---@return thud.Body
function World:add(shape, x, y, options) end

--- A body that is solid outside that rect, such as a window.
---@param x number
---@param y number
---@param w number
---@param h number
---@param options? thud.BodyOptions
---@return thud.Body
function World:addBounds(x, y, w, h, options) end

---@param options thud.TilemapOptions
---@return thud.Tilemap
function World:addTilemap(options) end

--- In the order they were added.
---@param mask? thud.Mask
---@param out? table to refill
---@return thud.Body[] bodies
---@return integer count
function World:getBodies(mask, out) end

--- Removes the body that was hit, or empties the tile.
---@param hit thud.Hit
function World:removeHit(hit) end

--- Removes every body.
function World:clear() end

--- The bodies that strictly hold the point.
---@param x number
---@param y number
---@param mask? thud.Mask
---@param out? table to refill
---@return thud.Body[] bodies
---@return integer count
function World:queryPoint(x, y, mask, out) end

--- The bodies that overlap the rect. A tile map is listed once.
---@param x number
---@param y number
---@param w number
---@param h number
---@param mask? thud.Mask
---@param out? table to refill
---@return thud.Body[] bodies
---@return integer count
function World:queryRect(x, y, w, h, mask, out) end

--- The bodies that overlap the circle. A tile map is listed once.
---@param x number
---@param y number
---@param r number
---@param mask? thud.Mask
---@param out? table to refill
---@return thud.Body[] bodies
---@return integer count
function World:queryCircle(x, y, r, mask, out) end

--- The bodies that overlap the placed shape. A tile map is listed once.
---@param shape thud.Shape
---@param x number
---@param y number
---@param mask? thud.Mask
---@param out? table to refill
---@return thud.Body[] bodies
---@return integer count
function World:queryShape(shape, x, y, mask, out) end

--- A hit, with side and overlap, for each body or tile that overlaps the placed shape.
---@param shape thud.Shape
---@param x number
---@param y number
---@param mask? thud.Mask
---@param out? table to refill
---@return thud.Hit[] hits
---@return integer count
function World:collide(shape, x, y, mask, out) end

--- The nearest hit that would block. It skips a body that holds its start.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param mask? thud.Mask
---@param out? table to refill
---@return thud.Hit?
function World:raycast(x1, y1, x2, y2, mask, out) end

--- Whether nothing blocks the line. It skips bodies that hold either end.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param mask? thud.Mask
---@return boolean
function World:lineOfSight(x1, y1, x2, y2, mask) end

--- Everything along the line, sensors too, nearest first.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param mask? thud.Mask
---@param out? table to refill
---@return thud.Hit[] hits
---@return integer count
function World:raycastAll(x1, y1, x2, y2, mask, out) end

--- The first hit that would block a shape moving from x, y by dx, dy.
---@param shape thud.Shape
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param mask? thud.Mask
---@param out? table to refill
---@return thud.Hit?
function World:sweep(shape, x, y, dx, dy, mask, out) end

--- Each overlapping pair once, a from maskA and b from maskB. Tile maps are left out.
---@param maskA? thud.Mask
---@param maskB? thud.Mask
---@param out? table to refill
---@return thud.Body[] bodies a1, b1, a2, b2, ...
---@return integer pairCount
function World:overlappingPairs(maskA, maskB, out) end

--- One pass that pushes overlapping bodies of that mask apart, each by its `weight`, never into other solids.
---@param mask? thud.Mask
---@return integer pairCount
function World:separate(mask) end

--- Moves every body of the mask that is not fixed toward the field's target, as a crowd.
---@param mask thud.Mask|nil
---@param field thud.FlowField
---@param distance number the most that each goes, times its `pace`
---@return integer chaserCount
function World:chase(mask, field, distance) end
