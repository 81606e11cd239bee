-- What must hold of any two convex shapes, on seeded ordinary and degenerate pairs.
local el = require "ellipsa"
local effort = require "spec.support.effort"
local near = require "spec.support.near"
local new_random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local function many_sided(random)
  local points, count = {}, random:integer(13, 400)
  for i = 1, count do
    points[2 * i - 1], points[2 * i] =
      math.cos(2 * math.pi * i / count), math.sin(2 * math.pi * i / count)
  end
  return el.polygon(points):set_size(random:number(0.5, 4), random:number(0.5, 4))
end

local AWKWARD = {
  function(random)
    return el.ellipse(0, 0, 2, 2 / random:magnitude(10, 1e14))
  end,
  function(random)
    return el.ellipse(0, 0, 1, 1 + random:magnitude(1e-15, 1e-2))
  end,
  function(random)
    return el.box(0, 0, 3, 3 / random:magnitude(10, 1e12))
  end,
  function(random)
    return el.ellipse(0, 0, random:integer(1, 3), random:integer(1, 3))
  end,
  function(random)
    return el.ellipse(0, 0, random:magnitude(1e-9, 1), random:magnitude(1e-9, 1))
  end,
  many_sided,
}

local function random_shape(random)
  local shape = random:number() < 0.6
      and shapes.random(random, random:pick(shapes.convex_kinds), 0, 0, 2)
    or random:pick(AWKWARD)(random)
  local function coordinate()
    return random:pick {
      0,
      1,
      random:magnitude(1e-12, 1),
      random:number(-2, 2),
      random:number(-2, 2),
    }
  end
  local angle =
    random:pick { 0, math.pi / 2, random:magnitude(1e-12, 1), random:angle(), random:angle() }
  return shape:set_pose(coordinate(), coordinate(), angle)
end

local function for_pairs(count, check)
  local random = new_random(count)
  for index = 1, count * effort do
    local a, b = random_shape(random), random_shape(random)
    local where = setmetatable({}, {
      __tostring = function()
        return ("pair %d: %s, %s"):format(index, tostring(a), tostring(b))
      end,
    })
    check(a, b, 1e-12 * shapes.scale(a, b), where, random)
  end
end

-- The gap along a direction, from bounds alone: it shares nothing with the solvers.
local function gap_along(a, b, direction)
  local min_x = a:clone():rotate(-direction, 0, 0):bounds()
  local _, _, max_x = b:clone():rotate(-direction, 0, 0):bounds()
  return min_x - max_x
end

describe("the distance of two convex shapes", function()
  it("is symmetric, agrees with overlaps, and has its witnesses on the boundaries", function()
    for_pairs(2500, function(a, b, tolerance, where)
      local d, nx, ny, ax, ay, bx, by = el.distance(a, b)
      near(d, el.distance(b, a), tolerance, where)
      assert(el.overlaps(a, b) == (d < 0) and el.overlaps(b, a) == (d < 0), where)
      near({ 1, d * nx, d * ny }, { nx * nx + ny * ny, ax - bx, ay - by }, tolerance + 1e-15, where)
      near({ 0, 0 }, { a:closest(ax, ay), (b:closest(bx, by)) }, tolerance, where)
    end)
  end)

  it("is the gap along its normal, and no direction has a larger one", function()
    local atan2 = rawget(math, "atan2") or math.atan
    for_pairs(300, function(a, b, tolerance, where, random)
      local d, nx, ny = el.distance(a, b)
      near(d, gap_along(a, b, atan2(ny, nx)), tolerance, where)
      for i = 1, 40 do
        local edgewise = random:pick { a, b }:angle() + i * math.pi / 2
        assert(gap_along(a, b, i <= 8 and edgewise or random:angle()) <= d + tolerance, where)
      end
    end)
  end)

  it("is unchanged by moving and turning both, and follows their scale", function()
    for_pairs(1200, function(a, b, _, where, random)
      local d = el.distance(a, b)
      local k, turn, dx, dy =
        random:magnitude(0.2, 1e9), random:angle(), random:number(-9, 9), random:number(-9, 9)
      local before = shapes.scale(a, b)
      for _, shape in ipairs { a, b } do
        local x, y = shape:rotate(turn, 0, 0):position()
        shape:scale(k):set_position(k * (x + dx), k * (y + dy))
      end
      near(k * d, el.distance(a, b), 1e-12 * math.max(k * before, shapes.scale(a, b)), where)
    end)
  end)

  it("leaves them touching after a move by -d n", function()
    for_pairs(1500, function(a, b, tolerance, where)
      local d, nx, ny = el.distance(a, b)
      a:translate(-d * nx, -d * ny)
      near(0, el.distance(a, b), math.max(tolerance, 1e-12 * shapes.scale(a)), where)
    end)
  end)
end)

describe("a cast at a convex shape", function()
  it("sweeps to a touch with nothing before it, or passes clear", function()
    for_pairs(1201, function(a, b, tolerance, where, random)
      local dx, dy =
        random:pick { 0, 8, random:number(-8, 8) }, random:pick { -8, 8, random:number(5, 8) }
      local x, y = a:translate(-dx, -dy):position()
      local t, nx, ny, px, py = el.sweep(a, 2 * dx, 2 * dy, b)
      for step = 0, 16 do
        local time = (t or 1) * step / 16
        assert(
          t == 0
            or el.distance(a:set_position(x + 2 * dx * time, y + 2 * dy * time), b)
              > -tolerance - 1e-11,
          where
        )
      end
      if t and t > 0 then
        near(
          { 0, 0, 0 },
          { el.distance(a, b), a:closest(px, py), (b:closest(px, py)) },
          1e-8,
          where
        )
        assert(nx * dx + ny * dy < 0, where)
        near(1e-3, el.distance(a:translate(1e-3 * nx, 1e-3 * ny), b), 1e-8, where)
      end
    end)
  end)

  it("sends a ray to where a tiny circle would sweep", function()
    for_pairs(1202, function(_, b, _, where, random)
      local turn = random:angle()
      local x, y = 9 * math.cos(turn), 9 * math.sin(turn)
      local dx, dy = -x + random:number(-2, 2), -y + random:number(-2, 2)
      local length = b:raycast(x, y, dx, dy)
      local t = el.sweep(el.circle(x, y, 1e-15), 3 * dx, 3 * dy, b)
      near(length or -1, t and 3 * t * math.sqrt(dx * dx + dy * dy) or -1, 1e-8, where)
    end)
  end)
end)
