function love.conf(settings)
  settings.window.title = "Platformer"
  settings.window.width, settings.window.height = 800, 480
end
