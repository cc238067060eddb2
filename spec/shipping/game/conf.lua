function love.conf(settings)
  settings.identity = "thud-shipping-check"
  settings.window = false
  settings.modules.audio = false
end

-- LÖVE's own handler waits for the player.
function love.errorhandler(message)
  print(message)
  os.exit(1)
end
