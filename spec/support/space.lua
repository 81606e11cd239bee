--- Helpers for the specs of rotations and solids.
local el = require "ellipsa"

local space = {}

function space.unit(x, y, z)
  local length = math.sqrt(x * x + y * y + z * z)
  return x / length, y / length, z / length
end

--- A unit vector, evenly spread over the sphere.
function space.direction(random)
  local z, angle = random:number(-1, 1), random:angle()
  local radius = math.sqrt(1 - z * z)
  return radius * math.cos(angle), radius * math.sin(angle), z
end

function space.rotation(random, angle)
  local x, y, z = space.direction(random)
  return el.rotation.from_axis_angle(x, y, z, angle or random:angle())
end

function space.transpose(m)
  return { m[1], m[4], m[7], m[2], m[5], m[8], m[3], m[6], m[9] }
end

--- The bytes that a call allocates. The least of several is free of what a JIT compiler takes.
function space.garbage(work)
  local least = math.huge
  collectgarbage "stop"
  for _ = 1, 10 do
    local before = collectgarbage "count"
    work()
    least = math.min(least, collectgarbage "count" - before)
  end
  collectgarbage "restart"
  return least * 1024
end

--- Asserts that a call raises an argument error that matches the pattern.
function space.refuses(pattern, call, ...)
  local ok, message = pcall(call, ...)
  if ok or not message:find("bad .*" .. pattern) then
    error(("expected an error like '%s', got %s"):format(pattern, ok and "none" or message), 2)
  end
end

return space
