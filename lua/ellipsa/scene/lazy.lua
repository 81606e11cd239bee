local root = (...):gsub("%.scene%.lazy$", "")

--- Stands in for a module of this library, which is loaded when a field is first read.
---@param name string such as "scene.scripts"
---@return any
return function(name)
  return setmetatable({}, {
    __index = function(stand_in, key)
      stand_in[key] = require(root .. "." .. name)[key]
      return rawget(stand_in, key)
    end,
  })
end
