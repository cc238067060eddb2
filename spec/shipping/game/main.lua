-- The dist step copies this game, with the drop-in folder and examples/level.lua in it.
love.filesystem.setRequirePath(love.filesystem.getRequirePath() .. ";libs/?.lua;libs/?/init.lua")
require "level"
love.event.quit(0)
