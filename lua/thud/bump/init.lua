-- The API of bump.lua 3.1 over thud's broad phase, so that a game switches by changing its `require`.
local geometry = require "thud.bump.geometry"
local newWorld = require "thud.bump.world"
local responses = require "thud.bump.responses"

---@class thud.bump
local bump = {
  _VERSION = "bump v3.1 (thud.bump)",
  _DESCRIPTION = "The API of bump.lua 3.1 over thud's broad phase",
  newWorld = newWorld,
  rect = {
    containsPoint = geometry.containsPoint,
    detectCollision = geometry.detectCollision,
    getDiff = geometry.getDiff,
    getNearestCorner = geometry.getNearestCorner,
    getSegmentIntersectionIndices = geometry.getSegmentIntersectionIndices,
    getSquareDistance = geometry.getSquareDistance,
    isIntersecting = geometry.isIntersecting,
  },
  responses = responses.builtIn(),
}

return bump
