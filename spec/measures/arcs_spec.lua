local el = require "ellipsa"
local near = require "spec.support.near"
local Random = require "spec.support.random"

local pi = math.pi

-- Five-point Gauss-Legendre quadrature.
local NODES = { 0, 0.5384693101056831, -0.5384693101056831, 0.906179845938664, -0.906179845938664 }
local WEIGHTS = { 128 / 225, 0.4786286704993665, 0.4786286704993665 }
WEIGHTS[4], WEIGHTS[5] = 0.2369268850561891, 0.2369268850561891

local function integrate(f, from, to, panels)
  local sum, half = 0, (to - from) / panels / 2
  for panel = 1, panels do
    for i, node in ipairs(NODES) do
      sum = sum + WEIGHTS[i] * f(from + (2 * panel - 1 + node) * half)
    end
  end
  return sum * half
end

-- The speed of the polar form, from the radius and its derivative.
local function polar_speed(a, b, angle)
  return function(t)
    local c, s = math.cos(t - angle), math.sin(t - angle)
    local q = (b * c) ^ 2 + (a * s) ^ 2
    return a * b / math.sqrt(q) * math.sqrt(1 + ((a * a - b * b) * s * c / q) ^ 2)
  end
end

describe("arc_length", function()
  it("agrees with quadrature, in either direction and over several turns", function()
    local random = Random(1)
    for _ = 1, 60 do
      local a, b, angle = random:number(1, 10), random:number(1, 10), random:angle()
      local ellipse = el.ellipse(3, 4, a, b, angle)
      local t0, t1 = random:number(-7, 7), random:number(-7, 7)
      local expected = integrate(polar_speed(a, b, angle), t0, t1, 1000)
      near(expected, ellipse:arc_length(t0, t1), 1e-13 * ellipse:perimeter())
    end
  end)

  it("gives the perimeter for a whole turn, at any size and aspect", function()
    local random = Random(2)
    for _ = 1, 300 do
      local ellipse =
        el.ellipse(1e9, 0, random:magnitude(1e-15, 1e15), random:magnitude(1e-15, 1e15))
      local perimeter = ellipse:perimeter()
      near(perimeter, ellipse:arc_length(1, 1 + 2 * pi), 1e-13 * perimeter)
    end
  end)

  it("follows the side of a needle", function()
    -- The direction meets the ellipse at x = 1 / sqrt(2); a needle's side is all but straight.
    near(1 - math.sqrt(0.5), el.ellipse(0, 0, 1, 1e-12):arc_length(0, 1e-12), 1e-15)
  end)

  it("is the angle times the radius on a circle, and 0 for no angle", function()
    assert.equal(-15, el.circle(1, 2, 5):arc_length(4, 1))
    assert.equal(0, el.ellipse(1, 2, 5, 3, 1):arc_length(4, 4))
  end)
end)

describe("advance", function()
  it("undoes arc_length", function()
    local random = Random(3)
    for _ = 1, 1000 do
      local size = random:magnitude(1e-9, 1e9)
      local ellipse = el.ellipse(0, 0, size, size * random:magnitude(0.01, 100), random:angle())
      local t, length = random:angle(), random:number(-2, 2) * ellipse:perimeter()
      near(length, ellipse:arc_length(t, ellipse:advance(t, length)), 1e-12 * ellipse:perimeter())
    end
  end)

  it("walks the side of the flattest needle", function()
    local needle = el.ellipse(0, 0, 1e15, 1e-15)
    near(0.75e15, (needle:point_at(needle:advance(0, 0.25e15))), 1)
  end)

  it("goes round in equal steps without drifting", function()
    local ellipse, t = el.ellipse(0, 0, 100, 20, 0.3), 1
    for _ = 1, 1000 do
      t = ellipse:advance(t, ellipse:perimeter() / 1000)
    end
    near(1 + 2 * pi, t, 1e-11)
    assert.equal(t, ellipse:advance(t, 0))
  end)

  it("refuses a length that takes the angle out of range", function()
    assert.error_matches(function()
      el.ellipse(0, 0, 1e-9, 2e-9):advance(0, 1e15)
    end, "the angle would be over 1e15")
  end)
end)

describe("tangents_from", function()
  it("gives the known points of a circle, in the order of growing angle", function()
    near({ 9 / 5, -12 / 5, 9 / 5, 12 / 5 }, { el.circle(0, 0, 3):tangents_from(5, 0) }, 1e-15)
  end)

  it("gives boundary points whose tangents pass through the point", function()
    local random = Random(4)
    for _ = 1, 500 do
      local ellipse = el.ellipse(0, 0, random:number(1, 9), random:number(1, 9), random:angle())
      local direction, distance = random:angle(), random:magnitude(10, 1e9)
      local x, y = distance * math.cos(direction), distance * math.sin(direction)
      local points = { ellipse:tangents_from(x, y) }
      for i = 1, 3, 2 do
        local px, py = points[i], points[i + 1]
        local t = math.atan(py / px) + (px < 0 and pi or 0)
        local nx, ny = ellipse:normal_at(t)
        near({ px, py }, { ellipse:point_at(t) }, 1e-12)
        near(0, (x - px) * nx + (y - py) * ny, 1e-12 * distance)
        assert.equal(i == 3, x * py - y * px > 0)
      end
    end
  end)

  it("gives nil from inside, and the point itself from the boundary", function()
    local ellipse = el.ellipse(100, 50, 30, 10, 0.7)
    assert.is_nil(ellipse:tangents_from(100, 50))
    assert.is_nil(ellipse:tangents_from(103, 51))
    for t = 0, 6, 0.05 do
      local x, y = ellipse:point_at(t)
      near({ x, y, x, y }, { ellipse:tangents_from(x, y) }, 1e-5)
    end
  end)
end)

describe("the arc methods", function()
  it("name a bad argument", function()
    for _, method in ipairs { "arc_length", "advance", "tangents_from" } do
      local box, circle = el.box(0, 0, 1, 1), el.circle(0, 0, 1)
      assert.error_matches(function()
        box[method](box, 1, 2)
      end, "ellipse or circle expected, got box")
      assert.error_matches(function()
        circle[method](circle, 1, 0 / 0)
      end, "must be finite")
    end
  end)
end)
