function love.conf(settings)
  settings.identity = "ellipsa-room"
  settings.window.title = "ellipsa: room editor"
  settings.window.width, settings.window.height = 960, 600
  settings.window.msaa = 4
  settings.modules.audio = false
end
