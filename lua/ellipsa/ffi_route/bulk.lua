--- The bulk calls. A compiled loop reads and writes a Lua list ten times as fast as the C API can,
--- so lists are packed here, and the C side sees only buffers.

local type = type

local MIN_SIZE, MOST_ITEMS = 1e-15, 2 ^ 24

-- A finalizer or a hook may run between checking a list and using it.
local CHANGED = "the list of shapes changed during the call"

---@param route ellipsa.FfiRoute
---@param plain table<string, function> the C API functions
---@return table<string, function>
return function(route, plain)
  local is_shape, is_buffer = route.is_shape, route.is_buffer
  local is_in_range, is_plain_table = route.is_in_range, route.is_plain_table
  local set_position, set_pose = route.c.set_position, route.c.set_pose
  local fast = {}

  -- A call takes the spare buffer while using it, so that a finalizer's call gets another.
  local spare

  -- Any number of points or of circles fills a length that 6 divides.
  local function take_buffer(length)
    local buffer = spare and #spare >= length and spare
      or route.new_buffer(6 * math.ceil(length / 5))
    spare = nil
    return buffer
  end

  local function count_items(input, stride)
    local length = (is_plain_table(input) or is_buffer(input)) and #input
    return length and length % stride == 0 and length <= stride * MOST_ITEMS and length / stride
  end

  local function pack(list, length, numbers)
    for i = 1, length do
      local value = list[i]
      if not is_in_range(value) then
        return false
      end
      numbers[i] = value
    end
    return true
  end

  local function are_radii(numbers, count)
    for i = 3, 3 * count, 3 do
      if numbers[i] < MIN_SIZE then
        return false
      end
    end
    return true
  end

  --- The list to fill and the number of items, or nothing if this is a job for the C API.
  local function read_options(options, count)
    if rawequal(options, nil) then
      return {}, count
    elseif not is_plain_table(options) then
      return
    end
    for key in pairs(options) do
      if key ~= "into" and key ~= "count" then
        return
      end
    end
    local into, used = options.into, options.count
    local used_is_good = rawequal(used, nil)
      or is_in_range(used) and used >= 0 and used <= count and used % 1 == 0
    if used_is_good and (rawequal(into, nil) or is_plain_table(into)) then
      return into or {}, used or count
    end
  end

  local staged_options = {}

  local function finder(name, stride)
    return function(...)
      local shape, input, options = ...
      local all = is_shape(shape) and type(input) == "table" and count_items(input, stride)
      local list, count = read_options(options, all or -1)
      if not (all and list and count) then
        return plain[name](...)
      end
      local buffer = take_buffer(stride * count)
      local numbers = route.numbers_of(buffer)
      if
        not pack(input, stride * count, numbers) or stride == 3 and not are_radii(numbers, count)
      then
        return plain[name](...)
      end
      staged_options.into, staged_options.count = buffer, count
      local _, found = plain[name](shape, buffer, staged_options)
      for i = 1, found do
        list[i] = numbers[i]
      end
      route.clear_tail(list, found)
      spare = buffer
      return list, found
    end
  end

  fast.find_points, fast.find_circles = finder("find_points", 2), finder("find_circles", 3)

  --- The checked numbers, from 1, if there are enough for a list of shapes.
  local function numbers_for(shapes, input, stride)
    local count = count_items(input, stride)
    if not (count and is_plain_table(shapes) and #shapes <= count) then
      return
    end
    for i = 1, #shapes do
      if not is_shape(shapes[i]) then
        return
      end
    end
    local numbers = type(input) == "table" and input or route.numbers_of(input)
    count = math.min(count, #shapes)
    for i = 1, stride * count do
      if not is_in_range(numbers[i]) then
        return
      end
    end
    return numbers, count
  end

  local function placer(name, stride)
    return function(...)
      local shapes, input = ...
      local numbers, count = numbers_for(shapes, input, stride)
      if not numbers then
        return plain[name](...)
      end
      for i = 1, count do
        local shape, last = shapes[i], stride * i
        -- Using `input` also keeps a buffer alive for as long as its numbers are read.
        assert(input and is_shape(shape), CHANGED)
        if stride == 2 then
          set_position(shape, numbers[last - 1], numbers[last])
        else
          set_pose(shape, numbers[last - 2], numbers[last - 1], numbers[last])
        end
      end
    end
  end

  fast.set_positions, fast.set_poses = placer("set_positions", 2), placer("set_poses", 3)

  return fast
end
