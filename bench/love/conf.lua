-- LÖVE as a host for love.physics: no window, no sound.
function love.conf(config)
  config.window = false
  for name in pairs(config.modules) do
    config.modules[name] = name == "physics"
  end
end

-- LÖVE's own handler waits for a key press.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end
