function love.conf(settings)
  settings.identity = "ellipsa-platformer"
  settings.window.title = "ellipsa: platformer"
  settings.window.width, settings.window.height = 960, 544
  settings.window.msaa = 4
  settings.modules.audio = false
end
