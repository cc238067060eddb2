function love.conf(settings)
  settings.window.title = "Sokoban"
  settings.window.width, settings.window.height = 800, 480
  settings.modules.audio = false
end
