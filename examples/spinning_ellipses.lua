--- Spinning ellipses that bounce off each other, with impulses from `manifold` and `inertia`.
---
---     make run SCRIPT=examples/spinning_ellipses.lua
local el = require "ellipsa"

local physics = {}

--- A body of density 1.
function physics.body(shape, vx, vy, spin)
  return {
    shape = shape,
    mass = shape:area(),
    inertia = shape:inertia(),
    vx = vx,
    vy = vy,
    spin = spin,
  }
end

-- The moment arm of a unit push at a point.
local function leverage(body, x, y, nx, ny)
  local cx, cy = body.shape:position()
  return (x - cx) * ny - (y - cy) * nx
end

local function push(body, impulse, nx, ny, arm)
  body.vx = body.vx + impulse * nx / body.mass
  body.vy = body.vy + impulse * ny / body.mass
  body.spin = body.spin + impulse * arm / body.inertia
end

-- A frictionless, perfectly elastic bounce, if the bodies touch and are closing there.
local function bounce(a, b)
  local nx, ny, x, y = el.manifold(a.shape, b.shape)
  if not nx then
    return false
  end
  local arm_a, arm_b = leverage(a, x, y, nx, ny), leverage(b, x, y, nx, ny)
  local parting = (a.vx - b.vx) * nx + (a.vy - b.vy) * ny + a.spin * arm_a - b.spin * arm_b
  if parting >= 0 then
    return false
  end
  local give = 1 / a.mass + 1 / b.mass + arm_a ^ 2 / a.inertia + arm_b ^ 2 / b.inertia
  push(a, -2 * parting / give, nx, ny, arm_a)
  push(b, 2 * parting / give, nx, ny, arm_b)
  return true
end

--- Moves the bodies on by `dt`, and returns the number of bounces.
function physics.step(bodies, dt)
  for _, body in ipairs(bodies) do
    body.shape:translate(body.vx * dt, body.vy * dt):rotate(body.spin * dt)
  end
  local bounces = 0
  for i = 1, #bodies do
    for j = i + 1, #bodies do
      bounces = bounces + (bounce(bodies[i], bodies[j]) and 1 or 0)
    end
  end
  return bounces
end

--- What bounces keep: momentum in x and y, angular momentum about the origin, and energy.
function physics.totals(bodies)
  local px, py, angular, energy = 0, 0, 0, 0
  for _, body in ipairs(bodies) do
    local x, y = body.shape:position()
    px, py = px + body.mass * body.vx, py + body.mass * body.vy
    angular = angular + body.mass * (x * body.vy - y * body.vx) + body.inertia * body.spin
    energy = energy + (body.mass * (body.vx ^ 2 + body.vy ^ 2) + body.inertia * body.spin ^ 2) / 2
  end
  return px, py, angular, energy
end

--- Ellipses on a ring, all heading for its middle.
function physics.ring(count)
  local bodies = {}
  for i = 1, count do
    local c, s = math.cos(2 * math.pi * i / count), math.sin(2 * math.pi * i / count)
    local shape = el.ellipse(20 * count * c, 20 * count * s, 20 + i, 10, i)
    bodies[i] = physics.body(shape, -60 * c, -60 * s, i % 5 - 2)
  end
  return bodies
end

if ... == nil then -- run, not required
  local bodies, bounces = physics.ring(8), 0
  print "second  bounces    momentum x    momentum y   angular momentum           energy"
  for second = 0, 5 do
    print(("%6d %8d %13.5f %13.5f %18.5f %16.5f"):format(second, bounces, physics.totals(bodies)))
    for _ = 1, 240 do
      bounces = bounces + physics.step(bodies, 1 / 240)
    end
  end
end

return physics
