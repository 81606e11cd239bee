function love.conf(settings)
  settings.identity = "ellipsa-packaging"
  for _, name in ipairs { "window", "graphics", "audio", "sound", "joystick", "data" } do
    settings.modules[name] = false
  end
end

function love.errorhandler(message)
  print(message)
  os.exit(1)
end
