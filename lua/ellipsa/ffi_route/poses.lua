--- Reading and setting a shape's pose, through the FFI.

local type = type

local DONE = 1

---@param route ellipsa.FfiRoute
---@param plain table<string, function> the C API functions
---@return table<string, function>
return function(route, plain)
  local c, out, is_shape, are_numbers = route.c, route.out, route.is_shape, route.are_numbers
  local pose, set_pose, set_position = c.pose, c.set_pose, c.set_position
  local set_angle, translate, rotate = c.set_angle, c.translate, c.rotate
  local fast = {}

  function fast.position(...)
    local shape = ...
    if is_shape(shape) then
      pose(shape, out)
      return out[0] + 0, out[1] + 0
    end
    return plain.position(...)
  end

  function fast.angle(...)
    local shape = ...
    if is_shape(shape) then
      pose(shape, out)
      return out[2] + 0
    end
    return plain.angle(...)
  end

  function fast.set_pose(...)
    local shape, x, y, angle = ...
    local typed = is_shape(shape) and are_numbers(x, y) and type(angle) == "number"
    if typed and set_pose(shape, x, y, angle) == DONE then
      return shape
    end
    return plain.set_pose(...)
  end

  function fast.set_position(...)
    local shape, x, y = ...
    if is_shape(shape) and are_numbers(x, y) and set_position(shape, x, y) == DONE then
      return shape
    end
    return plain.set_position(...)
  end

  function fast.translate(...)
    local shape, dx, dy = ...
    if is_shape(shape) and are_numbers(dx, dy) and translate(shape, dx, dy) == DONE then
      return shape
    end
    return plain.translate(...)
  end

  function fast.set_angle(...)
    local shape, angle = ...
    if is_shape(shape) and type(angle) == "number" and set_angle(shape, angle) == DONE then
      return shape
    end
    return plain.set_angle(...)
  end

  function fast.rotate(...)
    local shape, turn, cx, cy = ...
    local typed = is_shape(shape)
      and type(turn) == "number"
      and rawequal(cx, nil)
      and rawequal(cy, nil)
    if typed and rotate(shape, turn) == DONE then
      return shape
    end
    return plain.rotate(...)
  end

  return fast
end
