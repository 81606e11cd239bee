local el = require "ellipsa"
local near = require "spec.support.near"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local pi = math.pi

local function check(expected, a, b, tolerance, context)
  for _, result in ipairs { { a:intersections(b) }, { el.intersections(b, a) } } do
    near(expected, result[1], tolerance or 1e-13, context)
    assert.equal(#expected / 2, result[2])
  end
end

local function count(a, b)
  local _, forward = a:intersections(b)
  assert.equal(forward, select(2, b:intersections(a)))
  return forward
end

-- How often a fine outline of one shape passes into or out of the other.
local function count_by_outline(traced, other)
  local points, changes = traced:outline(1e-5), 0
  local was_inside = other:contains(points[#points - 1], points[#points])
  for i = 1, #points, 2 do
    local inside = other:contains(points[i], points[i + 1])
    changes, was_inside = changes + (inside ~= was_inside and 1 or 0), inside
  end
  return changes
end

describe("intersections", function()
  it("gives known points, by x and then by y", function()
    check({ 3, -4, 3, 4 }, el.circle(0, 0, 5), el.circle(6, 0, 5))
    check({ -4, 3, 4, 3 }, el.circle(0, 0, 5), el.segment(9, 3, -9, 3))
    check({ 1, 2, 2, 1 }, el.rect(0, 0, 2, 2), el.rect(1, 1, 2, 2))
    check({ 0, -5, 0, 5 }, el.capsule(-1, 0, 1, 0, 5), el.segment(0, -9, 0, 9))
    check({ 4, -4, 4, 4 }, el.capsule(-1, 0, 1, 0, 5), el.segment(4, -9, 4, 9))
    check({ 1, 1 }, el.segment(0, 0, 2, 2), el.segment(0, 2, 2, 0))
  end)

  it("gives the four points of crossed ellipses, up to needles", function()
    for digits = 0, 11 do
      local b = 0.75 * 10 ^ -digits
      local k = b / math.sqrt(1 + b * b)
      local expected = { -k, -k, -k, k, k, -k, k, k }
      check(expected, el.ellipse(0, 0, 1, b), el.ellipse(0, 0, 1, b, pi / 2), 1e-15, digits)
    end
  end)

  it("finds every crossing that a fine outline finds, for ellipses against solids", function()
    local random, seen = Random(1), {}
    for case = 1, 150 do
      local a = shapes.random(random, "ellipse", random:number(-3, 3), 0, 10)
      local b =
        shapes.random(random, random:pick { "ellipse", "ellipse", "capsule", "box" }, 0, 1, 10)
      assert.equal(count_by_outline(a, b), count(a, b), case)
      seen[count(a, b)] = true
    end
    assert.is_true(seen[0] and seen[2] and seen[4])
  end)

  it("puts each point on both outlines, for needles of any size, anywhere", function()
    local random = Random(2)
    for case = 1, 1500 do
      local size = random:magnitude(1e-6, 1e6)
      local x, angle = size * random:pick { 0, 1, 100 }, random:angle()
      local a = el.ellipse(x, 0, size, size / random:magnitude(3, 1e8), angle)
      local b = el.ellipse(x, 0, size, size / random:magnitude(3, 1e8), angle + random:number(1, 2))
      local points = a:intersections(b:translate(0.1 * size, 0))
      assert.equal(8, #points, case)
      for i = 1, #points, 2 do
        local px, py = points[i], points[i + 1]
        near({ 0, 0 }, { a:closest(px, py), (b:closest(px, py)) }, 1e-14 * (x + size), case)
      end
    end
  end)

  it("counts a tangent once, a gap not at all and a nick twice", function()
    local random = Random(3)
    for case = 1, 600 do
      local a = el.ellipse(0, 0, 10, 10 / random:magnitude(1, 1000), random:angle())
      local b =
        shapes.random(random, random:pick { "ellipse", "circle", "capsule", "box" }, 25, 0, 10)
      local d, nx, ny, _, _, x, y = a:distance(b)
      check({ x, y }, a:translate(-d * nx, -d * ny), b, 1e-9, case)
      assert.equal(0, count(a:translate(1e-10 * nx, 1e-10 * ny), b), case)
      assert.equal(2, count(a:translate(-2e-10 * nx, -2e-10 * ny), b), case)
    end
  end)

  it("counts inner tangents, double ones and the circle of curvature", function()
    local ellipse = el.ellipse(0, 0, 30, 10)
    check({ 0, -10, 0, 10 }, ellipse, el.circle(0, 0, 10))
    check({ -30, 0, 30, 0 }, ellipse, el.circle(0, 0, 30))
    -- These two are within rounding of each other for 1e-4 to either side of the tip.
    check({ 30, 0 }, ellipse, el.circle(30 - 10 / 3, 0, 10 / 3), 1e-4)
    check({ -30, 0, 0, -10, 0, 10, 30, 0 }, ellipse, el.box(0, 0, 60, 20))
    assert.equal(3, count(ellipse, el.circle(15, 0, 15)))
    for t = 0.1, 6.2, 0.2 do
      local x, y = ellipse:point_at(t)
      local nx, ny = ellipse:normal_at(t)
      local r = 1 / ellipse:curvature_at(t)
      assert.equal(2, count(ellipse, el.circle(x - r * nx, y - r * ny, r)), t)
    end
  end)

  it("finds nothing for concentric like shapes, or for the same outline twice", function()
    check({}, el.ellipse(1, 2, 30, 10, 1), el.ellipse(1, 2, 20, 5, 1))
    check({}, el.ellipse(1, 2, 30, 10, 1), el.ellipse(1, 2, 10, 30, 1 + pi / 2))
    check({}, el.circle(1, 2, 3), el.circle(1, 2, 3):rotate(1))
    local random = Random(4)
    for _, kind in ipairs { "ellipse", "box", "capsule", "polygon" } do
      for _ = 1, 20 do
        local shape = shapes.random(random, kind, 5, 6, 10)
        check({}, shape, shape:clone():rotate(2 * pi), 0, kind)
      end
    end
  end)

  it("gives the two ends of a stretch that the outlines share", function()
    check({ 2, 0, 5, 0 }, el.segment(0, 0, 5, 0), el.segment(9, 0, 2, 0))
    check({ 0, 0, 5, 0 }, el.segment(0, 0, 5, 0), el.segment(0, 0, 5, 0))
    check({ 0, 2, 3, 0 }, el.rect(0, 0, 9, 9), el.rect(0, 0, 3, 2))
    check({ 9, -1, 9, 1 }, el.capsule(0, 0, 9, 0, 1), el.capsule(0, 0, 20, 0, 1))
    for degrees = 0, 359 do
      local angle = math.rad(degrees)
      assert.equal(
        2,
        count(el.box(0, 0, 80, 40, angle), el.box(10, 40, 80, 40):rotate(angle, 0, 0))
      )
    end
  end)

  it("counts a corner or an end once", function()
    for degrees = 0, 359 do
      -- The cap is the tip's circle of curvature, and ends at the tip.
      local ellipse = el.ellipse(-1, 3, 2, 4):rotate(math.rad(degrees), 0, 0)
      assert.equal(2, count(ellipse, el.capsule(-1, 0, 0, 0, 1):rotate(math.rad(degrees), 0, 0)))
    end
    check({ 5, 0 }, el.segment(0, 0, 5, 0), el.segment(5, 0, 9, 0))
    check({ 2, 2 }, el.rect(0, 0, 2, 2), el.rect(2, 2, 2, 2))
    for degrees = 0, 359 do
      local box = el.box(0, 0, 6, 8, math.rad(degrees))
      assert.equal(4, count(box, el.circle(0, 0, 5)))
      assert.equal(2, count(box, el.segment(-6, -8, 6, 8):rotate(math.rad(degrees))))
      assert.equal(
        2,
        count(el.capsule(-1, 0, 1, 0, 2):rotate(math.rad(degrees)), el.circle(0, 0, 2))
      )
    end
  end)

  it("fills options.into and clears its tail", function()
    local into = { 1, 2, 3, 4, 5, 6, 7, 8 }
    local list, found = el.circle(0, 0, 5):intersections(el.circle(6, 0, 5), { into = into })
    assert.equal(into, list)
    assert.equal(2, found)
    near({ 3, -4, 3, 4 }, into, 1e-14)
  end)

  it("names a bad option, and leaves the list alone", function()
    local circle, into = el.circle(0, 0, 5), { 1, 2 }
    assert.error_matches(function()
      circle:intersections(circle, { into = into, max = 1 })
    end, "unknown option 'max'")
    assert.error_matches(function()
      circle:intersections(circle, { into = 3 })
    end, "into: table expected, got number")
    assert.same({ 1, 2 }, into)
  end)

  it("takes polygons of many points", function()
    local points = {}
    for i = 1, 10000 do
      points[2 * i - 1], points[2 * i] = math.cos(i * pi / 5000), math.sin(i * pi / 5000)
    end
    local polygon = el.polygon(points)
    assert.equal(10000, count(polygon, el.circle(0, 0, 1)))
    assert.equal(20000, count(polygon, el.circle(0, 0, 1 - 1e-8)))
    check({ 0, -1, 0, 1 }, polygon, el.segment(0, -2, 0, 2))
  end)
end)
