---@meta

--- The hit table is reused once the handler returns.
---@alias thud.Handler fun(body: thud.Body, hit: thud.Hit)

---@alias thud.When
---| "touch" # overlapping now, or crossed or blocked since the last dispatch
---| "center" # the subject's centre is inside
---| "inside" # all of the subject is inside

--- Handlers may change the world freely. Every `enter` gets its `exit`, also on removal.
---@class thud.RuleOptions
---@field enter? thud.Handler
---@field stay? thud.Handler
---@field exit? thud.Handler
---@field when? thud.When "touch" by default
---@field side? thud.Side|thud.Side[] only on these sides of the subject
---@field group? boolean whether all that match count as one area

---@class thud.Rule
local Rule = {}

--- Its exits still come, in the next dispatch. A second time is harmless.
function Rule:remove() end

---@class thud.World
local World = {}

--- Calls handlers, from `dispatch`, when a subject meets a target.
---@param subject thud.Mask|thud.Body|nil
---@param target thud.Mask|table|nil a mask, or values that `hit.data` must hold
---@param options thud.RuleOptions
---@return thud.Rule
function World:on(subject, target, options) end

--- Runs the rules' handlers. Call it once a frame, after the moves.
function World:dispatch() end
