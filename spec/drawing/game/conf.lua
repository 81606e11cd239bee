-- luacheck: globals love
function love.conf(settings)
  settings.window.width, settings.window.height = 200, 200
  settings.modules.audio, settings.modules.sound, settings.modules.joystick = false, false, false
end

function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end
