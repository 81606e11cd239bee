function love.conf(settings)
  settings.identity = "ellipsa-tumble"
  settings.window.title = "ellipsa: tumbling box"
  settings.window.width, settings.window.height = 960, 540
  settings.window.msaa = 4
  settings.modules.audio = false
end
