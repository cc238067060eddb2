---@meta

--- What a body or a tile is to those that meet it.
---@class thud.SurfaceOptions
---@field data? any the game's own object
---@field layer? string "default" by default
---@field sensor? boolean is reported, never blocks and is never blocked
---@field sides? thud.Side[] the faces that react, such as { "top" } for a jump-through platform
---@field ledge? thud.Direction solid, but may be jumped over in that direction
---@field cost? number for paths, 1 or more

---@class thud.BodyOptions: thud.SurfaceOptions
---@field mask? thud.Mask the layers that it notices; all by default
---@field angle? number in radians, about its position
---@field fixed? boolean scenery: never pushed, carried or separated, and seen by grids
---@field response? thud.Response what it does when it hits something; "slide" by default
---@field responses? table<string, thud.Response> the same, by the other's layer
---@field bounciness? number the share of the normal speed that a bounce keeps; 1 by default
---@field nudge? number a move that clips a corner by at most this much is shifted round it
---@field maxSlope? number the steepest ground that `walk` stands on; math.rad(50) by default
---@field stepHeight? number the highest ledge that `walk` climbs
---@field snap? number how far `walk` drops to keep its footing
---@field pace? number its share of the distance in a `chase`; 1 by default
---@field weight? number in a `chase` or `separate`, the lighter of two gives way in proportion; 1 by default
---@field up? number[] x and y of the way that is up for it; { 0, -1 } by default

--- Returns a response, true for the body's own, or nil or false to ignore the other. It must not change the world.
---@alias thud.Filter fun(body: thud.Body, other: thud.Body, data: any): thud.Response|boolean|nil

--- A shape placed in a world. Once it is removed its getters keep their last values, and all else raises.
---@class thud.Body
local Body = {}

---@return number x
---@return number y
function Body:getPosition() end

--- A teleport: nothing on the way is hit.
---@param x number
---@param y number
function Body:setPosition(x, y) end

---@return number x
---@return number y
function Body:getCenter() end

---@return number x
---@return number y
---@return number w
---@return number h
function Body:getBounds() end

---@return number radians
function Body:getAngle() end

---@param angle number in radians
function Body:setAngle(angle) end

---@return thud.Shape
function Body:getShape() end

---@param shape thud.Shape
function Body:setShape(shape) end

---@return any
function Body:getData() end

---@return string
function Body:getLayer() end

--- Changes the options given, and keeps the rest.
---@param options thud.BodyOptions
function Body:configure(options) end

--- The value of an option, in a form that `configure` takes.
---@param name string
---@return any
function Body:getOption(name) end

--- The way that is up for it, of length 1.
---@return number x
---@return number y
function Body:getUp() end

--- Ground, jumps and its own sides follow this direction, which may be of any length but 0.
---@param x number
---@param y number
function Body:setUp(x, y) end

--- Takes it out of its world. A second time is harmless.
function Body:remove() end

---@return boolean
function Body:isRemoved() end

--- Sweeps the whole way, so nothing is tunnelled through at any speed.
---@param dx number
---@param dy number
---@param filter? thud.Filter
---@return number x
---@return number y
---@return integer hitCount
function Body:move(dx, dy, filter) end

--- `move` for a side view: it keeps its dx on slopes, stays on the ground and climbs steps.
---@param dx number
---@param dy number
---@param filter? thud.Filter
---@return number x
---@return number y
---@return integer hitCount
function Body:walk(dx, dy, filter) end

--- Turns the body about its position, and tests the whole arc. It stops at what its response is "stop" to, and is
--- shifted off other solids. Its hits are read like those of a move.
---@param da number radians, clockwise on screen, from -2π to 2π
---@param filter? thud.Filter
---@return number x
---@return number y
---@return number angle
---@return integer hitCount
function Body:turn(da, filter) end

--- Makes the body follow another, however that is moved or turned. Its angle now counts from the parent's. Bodies of
--- one family never meet each other, and removing a body removes its children.
---@param parent thud.Body
---@param x number in the parent's frame
---@param y number
function Body:attach(parent, x, y) end

--- Takes the body from its parent, if it has one. It stays where it is.
function Body:detach() end

---@return thud.Body? parent
function Body:getParent() end

--- What `move` would give. Nothing changes.
---@param dx number
---@param dy number
---@param filter? thud.Filter
---@param out? table to refill
---@return number x
---@return number y
---@return integer hitCount
---@return thud.Hit[] hits
function Body:check(dx, dy, filter, out) end

--- What `walk` would give from that position. Nothing changes, and no rule sees it.
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param filter? thud.Filter
---@param out? table to refill
---@return number x
---@return number y
---@return integer hitCount
---@return thud.Hit[] hits
function Body:checkWalk(x, y, dx, dy, filter, out) end

--- The ground that it stands on now, and the normal there. Of several, that nearest the middle of its feet.
---@return thud.Body|thud.Tilemap|nil other
---@return any data
---@return number? nx
---@return number? ny
function Body:getGround() end

--- The hits of the last move.
---@param out? table to refill
---@return thud.Hit[] hits
---@return integer count
function Body:getHits(out) end

--- One hit of the last move, with no table made.
---@param i integer
---@return thud.Body|thud.Tilemap other
---@return thud.Side side
---@return number overlap
---@return number nx
---@return number ny
---@return any data
---@return integer? col
---@return integer? row
function Body:getHit(i) end

--- Whether the last move was blocked on that side.
---@param side thud.Side
---@return boolean
function Body:isBlocked(side) end

--- That velocity after the last move's responses: cut by a slide, zeroed by a stop, reflected by a bounce.
---@param vx number
---@param vy number
---@return number vx
---@return number vy
function Body:velocityAfter(vx, vy) end

--- What it overlaps now.
---@param out? table to refill
---@return thud.Hit[] hits
---@return integer count
function Body:getOverlaps(out) end

--- A solid lying flush on that side now.
---@param side thud.Side
---@return thud.Body? other
---@return any data
function Body:getTouching(side) end

--- Whether it would be clear of solids there.
---@param x number
---@param y number
---@param shape? thud.Shape its own by default
---@return boolean
function Body:fits(x, y, shape) end

--- Pushes it out of solids, however deep it is.
---@return number x
---@return number y
---@return integer hitCount
function Body:separate() end

--- Lets it fall through the one-way platforms that it stands on now.
function Body:dropThrough() end

--- Goes its whole way. Bodies of that mask ride on it or are shoved, each stopped by its own walls. Its
--- solid children carry and shove with it.
---@param dx number
---@param dy number
---@param mask? thud.Mask
---@param da? number how far it also turns, from -2π to 2π. A tile map cannot turn
---@return number x
---@return number y
---@return thud.Body[]? crushed those that had no room
function Body:carry(dx, dy, mask, da) end

--- The nearest place along that line, past a ledge of that direction, where it fits.
---@param dx number
---@param dy number
---@return number? x
---@return number? y
function Body:findLanding(dx, dy) end
