--- On LuaJIT, replaces the hottest functions by ones that the JIT can compile.
---
--- The FFI checks nothing, so each checks its arguments' types, and the C side their values. All
--- else falls through to the C API function by a tail call, so errors are the same on both routes.

local ffi = require "ffi"

local type, metatable_of, huge = type, debug.getmetatable, math.huge

-- The same as FFI_TABLE in ffi_table.c. It has no tag, so it can be declared any number of times.
local Functions = ffi.typeof [[struct {
  bool (*overlaps)(void *, void *);
  void (*distance)(void *, void *, double *);
  int (*sweep)(void *, double, double, void *, double *);
  int (*contains)(void *, double, double);
  int (*closest)(void *, double, double, double *);
  int (*raycast)(void *, double, double, double, double, double, double *);
  void (*bounds)(void *, double *);
  void (*pose)(void *, double *);
  int (*set_pose)(void *, double, double, double);
  int (*set_position)(void *, double, double);
  int (*set_angle)(void *, double);
  int (*translate)(void *, double, double);
  int (*rotate)(void *, double);
  int (*apply)(void *, double, double, double, double *);
}]]

local DECLINED, DONE = -1, 1

---@param x any
---@param y any
---@return boolean
local function are_numbers(x, y)
  return type(x) == "number" and type(y) == "number"
end

---@param c table the functions of the C side
---@param plain table<string, function> the shapes' C API methods
---@param is_shape fun(value: any): boolean
---@param out ffi.cdata*
---@return table<string, function>
local function query_methods(c, plain, is_shape, out)
  local overlaps, distance, sweep = c.overlaps, c.distance, c.sweep
  local contains, closest, raycast, bounds = c.contains, c.closest, c.raycast, c.bounds
  local fast = {}

  local function impact(status)
    if status == DONE then
      return out[0], out[1], out[2], out[3], out[4]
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
      return out[0], out[1], out[2], out[3], out[4], out[5], out[6]
    end
    return plain.distance(...)
  end

  function fast.sweep(...)
    local a, dx, dy, b, turn = ...
    if is_shape(a) and are_numbers(dx, dy) and is_shape(b) and turn == nil then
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
    local max_is_good = max == nil or type(max) == "number"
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
      return out[0], out[1], out[2], out[3]
    end
    return plain.bounds(...)
  end

  return fast
end

---@param c table
---@param plain table<string, function>
---@param is_shape fun(value: any): boolean
---@param out ffi.cdata*
---@return table<string, function>
local function pose_methods(c, plain, is_shape, out)
  local pose, set_pose, set_position = c.pose, c.set_pose, c.set_position
  local set_angle, translate, rotate = c.set_angle, c.translate, c.rotate
  local fast = {}

  function fast.position(...)
    local shape = ...
    if is_shape(shape) then
      pose(shape, out)
      return out[0], out[1]
    end
    return plain.position(...)
  end

  function fast.angle(...)
    local shape = ...
    if is_shape(shape) then
      pose(shape, out)
      return out[2]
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
    local typed = is_shape(shape) and type(turn) == "number" and cx == nil and cy == nil
    if typed and rotate(shape, turn) == DONE then
      return shape
    end
    return plain.rotate(...)
  end

  return fast
end

---@param c table
---@param plain table<string, function>
---@param is_rotation fun(value: any): boolean
---@param out ffi.cdata*
---@return table<string, function>
local function rotation_methods(c, plain, is_rotation, out)
  local apply = c.apply
  local fast = {}

  function fast.apply(...)
    local rotation, x, y, z = ...
    local typed = is_rotation(rotation) and are_numbers(x, y) and type(z) == "number"
    if typed and apply(rotation, x, y, z, out) == DONE then
      return out[0], out[1], out[2]
    end
    return plain.apply(...)
  end

  return fast
end

--- Puts the fast functions in place. Each metatable keeps the C API methods as `plain`.
---@param core table the C module
return function(core)
  local shapes = metatable_of(core.circle(0, 0, 1))
  local rotations = metatable_of(core.rotation.identity())
  local c = Functions()
  assert(#shapes.ffi_table == ffi.sizeof(c), "ellipsa's Lua and C parts are of different versions")
  ffi.copy(c, shapes.ffi_table, #shapes.ffi_table)
  local out = ffi.new "double[7]"

  local function install(metatable, make_methods)
    local methods = metatable.__index
    metatable.plain = metatable.plain or {}
    local function is_type(value)
      return type(value) == "userdata" and metatable_of(value) == metatable
    end
    for name, fast in pairs(make_methods(c, metatable.plain, is_type, out)) do
      metatable.plain[name] = metatable.plain[name] or methods[name]
      methods[name] = fast
    end
  end

  install(shapes, query_methods)
  install(shapes, pose_methods)
  install(rotations, rotation_methods)
  for _, name in ipairs { "overlaps", "distance", "sweep" } do
    core[name] = shapes.__index[name]
  end
end
