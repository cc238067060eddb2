function love.conf(settings)
  settings.window.title = "Survivors"
  settings.window.width, settings.window.height = 800, 480
end
