dofile(love.filesystem.getSource() .. "/../run.lua")
