local el = require "ellipsa"

--- A new world with a list of shapes in it.
return function(shapes)
  local world = el.world()
  for _, shape in ipairs(shapes) do
    world:add(shape)
  end
  return world
end
