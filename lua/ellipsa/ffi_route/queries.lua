--- The shapes' queries, through the FFI.

local type, huge = type, math.huge

local DECLINED, DONE = -1, 1

---@param route ellipsa.FfiRoute
---@param plain table<string, function> the C API functions
---@return table<string, function>
return function(route, plain)
  local c, out, is_shape, are_numbers = route.c, route.out, route.is_shape, route.are_numbers
  local overlaps, distance, sweep = c.overlaps, c.distance, c.sweep
  local contains, closest, raycast, bounds = c.contains, c.closest, c.raycast, c.bounds
  local fast = {}

  local function impact(status)
    if status == DONE then
      return out[0] + 0, out[1] + 0, out[2] + 0, out[3] + 0, out[4] + 0
    end
    return nil
  end

  function fast.overlaps(...)
    local a, b = ...
    if is_shape(a) and is_shape(b) then
      return (overlaps(a, b))
    end
    return plain.overlaps(...)
  end

  function fast.distance(...)
    local a, b = ...
    if is_shape(a) and is_shape(b) then
      distance(a, b, out)
      return out[0] + 0, out[1] + 0, out[2] + 0, out[3] + 0, out[4] + 0, out[5] + 0, out[6] + 0
    end
    return plain.distance(...)
  end

  function fast.sweep(...)
    local a, dx, dy, b, turn = ...
    if is_shape(a) and are_numbers(dx, dy) and is_shape(b) and rawequal(turn, nil) then
      local status = sweep(a, dx, dy, b, out)
      if status ~= DECLINED then
        return impact(status)
      end
    end
    return plain.sweep(...)
  end

  function fast.contains(...)
    local shape, x, y = ...
    if is_shape(shape) and are_numbers(x, y) then
      local status = contains(shape, x, y)
      if status ~= DECLINED then
        return status == DONE
      end
    end
    return plain.contains(...)
  end

  function fast.closest(...)
    local shape, x, y = ...
    if is_shape(shape) and are_numbers(x, y) and closest(shape, x, y, out) == DONE then
      return impact(DONE)
    end
    return plain.closest(...)
  end

  function fast.raycast(...)
    local shape, x, y, dx, dy, max = ...
    local max_is_good = rawequal(max, nil) or type(max) == "number"
    if is_shape(shape) and are_numbers(x, y) and are_numbers(dx, dy) and max_is_good then
      local status = raycast(shape, x, y, dx, dy, max or huge, out)
      if status ~= DECLINED then
        return impact(status)
      end
    end
    return plain.raycast(...)
  end

  function fast.bounds(...)
    local shape = ...
    if is_shape(shape) then
      bounds(shape, out)
      return out[0] + 0, out[1] + 0, out[2] + 0, out[3] + 0
    end
    return plain.bounds(...)
  end

  return fast
end
