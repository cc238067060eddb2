-- Pictures of what collides.
local checkRequest = require "thud.draw.request"
local paintWithLove = require "thud.draw.love"
local writeSvg = require "thud.draw.svg"

local draw = {}

--- Draws a world through LÖVE's current transform, and leaves the graphics state as it was.
---@param world thud.World
---@param options thud.draw.Options?
function draw.love(world, options)
  if options == nil then options = {} end
  local request = checkRequest("love", world, options)
  if not (rawget(_G, "love") and love.graphics) then error("draw.love needs LÖVE with its graphics module", 2) end
  paintWithLove(world, request, options)
end

--- A picture of a world, as the text of an SVG file.
---@param world thud.World
---@param options thud.draw.SvgOptions?
---@return string
function draw.svg(world, options)
  if options == nil then options = {} end
  return writeSvg(world, checkRequest("svg", world, options), options)
end

return draw
