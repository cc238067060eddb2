---@meta

---@alias thud.ShotResponse
---| "stop" # the shot ends
---| "bounce" # it is reflected
---| "cross" # it flies on, and lists each body or tile once, as it enters

---@class thud.ShotsOptions
---@field radius? number of each shot; 0, a point, by default
---@field mask? thud.Mask what they meet; everything by default
---@field response? thud.ShotResponse "stop" by default
---@field responses? table<string,thud.ShotResponse> by layer. A sensor is crossed unless its layer is named here
---@field bounciness? number 0 to 1; 1 by default
---@field ax? number added to each velocity, times `dt`, before it moves
---@field ay? number

---@class thud.ShotHit: thud.Hit
---@field shot any the shot's data

--- Many small, fast, round things that hit bodies and are hit by nothing. They are numbered from 1, oldest first, until
--- the next update or removal.
---@class thud.Shots
local Shots = {}

---@param x number
---@param y number
---@param vx number
---@param vy number
---@param life? number in seconds; without it, the shot flies until it is stopped
---@param data? any
function Shots:add(x, y, vx, vy, life, data) end

--- Moves each by its velocity times `dt`, swept, and drops those that stopped, expired or left ±1e8.
---@param dt number
---@return integer hits how many there were
function Shots:update(dt) end

--- A hit of the last update, with no table. Hits are in the order of the shots, then of time.
---@param i integer
---@return any shot the shot's data
---@return thud.Body|thud.Tilemap other nil if there is no such hit
---@return any data that of the body or tile
---@return number x where the shot was
---@return number y
---@return number nx
---@return number ny
function Shots:getHit(i) end

--- The hits of the last update.
---@param out? thud.ShotHit[]
---@return thud.ShotHit[] hits
---@return integer count
function Shots:getHits(out) end

---@return integer
function Shots:getCount() end

---@param i integer
---@return number x nil if there is no such shot
---@return number y
---@return number vx
---@return number vy
---@return any data
function Shots:get(i) end

--- For homing and curving. It does not sweep the way to the new position.
---@param i integer
---@param x number
---@param y number
---@param vx number
---@param vy number
function Shots:set(i, x, y, vx, vy) end

---@param out? number[]
---@return number[] positions x1, y1, x2, y2, ...
---@return integer count of shots
function Shots:getPositions(out) end

--- Each later shot's number goes down by one.
---@param i integer
function Shots:remove(i) end

--- Removes the shots that overlap a shape, as a bomb or a shield does.
---@param shape thud.Shape
---@param x number
---@param y number
---@return integer count
function Shots:removeIn(shape, x, y) end

--- Removes all shots. The hits of the last update can still be read.
function Shots:clear() end

---@class thud.World
local World = {}

--- A group of shots with the same options. Make one for each kind of shot.
---@param options? thud.ShotsOptions
---@return thud.Shots
function World:newShots(options) end
