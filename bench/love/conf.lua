-- luacheck: globals love
function love.conf(settings)
  for name in pairs(settings.modules) do
    settings.modules[name] = name == "physics"
  end
end

function love.errorhandler(message)
  print(message)
  os.exit(1)
end
