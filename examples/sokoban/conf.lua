function love.conf(settings)
  settings.window.title = "Sokoban"
  settings.window.width, settings.window.height = 800, 480
end
