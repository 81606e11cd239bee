--- Reading and writing a buffer's numbers in place.

local type, select, huge = type, select, math.huge

---@param route ellipsa.FfiRoute
---@param plain table<string, function> the C API functions
---@return table<string, function>
return function(route, plain)
  local is_buffer, is_in_range = route.is_buffer, route.is_in_range
  local fast = {}

  --- The buffer's numbers, from 0, if `count` of them start at the index.
  local function numbers_at(buffer, index, count)
    if is_buffer(buffer) and type(index) == "number" and index >= 1 and index % 1 == 0 then
      local numbers, length = route.numbers_of(buffer)
      return index + count - 1 <= length and numbers + index
    end
  end

  function fast.get(...)
    local buffer, index, count = ...
    local numbers = rawequal(count, nil) and numbers_at(buffer, index, 1)
    if numbers then
      return numbers[0] + 0
    end
    return plain.get(...)
  end

  -- Up to the five numbers of a ray are handled here.
  function fast.set(...)
    local buffer, index, a, b, c, d, e = ...
    local count = select("#", ...) - 2
    local numbers = count >= 1 and count <= 5 and numbers_at(buffer, index, count)
    local good = numbers
      and is_in_range(a)
      and (count < 2 or is_in_range(b))
      and (count < 3 or is_in_range(c))
      and (count < 4 or is_in_range(d))
      and (count < 5 or e == huge or is_in_range(e))
    if not good then
      return plain.set(...)
    end
    numbers[0] = a
    if count >= 2 then
      numbers[1] = b
    end
    if count >= 3 then
      numbers[2] = c
    end
    if count >= 4 then
      numbers[3] = d
    end
    if count == 5 then
      numbers[4] = e
    end
    return buffer
  end

  return fast
end
