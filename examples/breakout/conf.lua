function love.conf(settings)
  settings.window.title = "Breakout"
  settings.window.width, settings.window.height = 800, 480
end
