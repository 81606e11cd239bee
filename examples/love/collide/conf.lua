function love.conf(settings)
  settings.identity = "ellipsa-collide"
  settings.window.title = "ellipsa: exact collision"
  settings.window.width, settings.window.height = 960, 540
  settings.window.msaa = 4
  settings.modules.audio = false
end
