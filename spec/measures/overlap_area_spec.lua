local el = require "ellipsa"
local areas = require "spec.support.areas"
local near = require "spec.support.near"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local pi = math.pi

local function check(expected, a, b, fraction, context)
  local tolerance = fraction * math.min(a:area(), b:area())
  near({ expected, expected }, { a:overlap_area(b), el.overlap_area(b, a) }, tolerance, context)
end

local function is_solid(shape)
  return shape:area() > 0 and shape:kind() ~= "compound"
end

describe("overlap_area", function()
  it("agrees with clipping, for a polygon and any solid shape", function()
    local random = Random(1)
    for case = 1, 1500 do
      local a = shapes.random(random, random:pick(shapes.kinds), random:number(-6, 6), 0, 10)
      local b = shapes.random(random, random:pick(shapes.kinds), 0, random:number(-6, 6), 10)
      if (a:kind() == "polygon" or a:kind() == "box") and is_solid(b) then
        check(areas.shared(a:points(), b), a, b, 1e-12, case)
      end
    end
  end)

  it("agrees with dense polygons, for two curved shapes", function()
    local random = Random(2)
    for case = 1, 40 do
      local a = shapes.random(random, "ellipse", random:number(-4, 4), 0, 10)
      local b = shapes.random(random, case % 4 == 0 and "capsule" or "ellipse", 0, 1, 10)
      local expected = areas.shared(areas.stand_in(a, 8000), b)
      near({ expected, expected }, { a:overlap_area(b), b:overlap_area(a) }, 1e-11 * a:area(), case)
    end
  end)

  it("gives the closed form for crossed ellipses, up to the thinnest needles", function()
    for digits = 0, 14 do
      local b = 0.7 * 10 ^ -digits
      local cross = el.ellipse(3, 4, b, 1, 0.3)
      check(4 * b * math.atan(b), el.ellipse(3, 4, 1, b, 0.3), cross, 1e-14, digits)
    end
  end)

  it("gives the lens of two like ellipses, at any size, aspect and depth", function()
    local random = Random(3)
    for case = 1, 300 do
      local a, b = random:magnitude(1e-9, 1e9), random:magnitude(1e-3, 1e3)
      local apart, direction = 1 - random:magnitude(1e-9, 1), random:angle()
      local x, y = 2 * apart * a * math.cos(direction), 2 * apart * a * b * math.sin(direction)
      local lens = 2 * (math.acos(apart) - apart * math.sqrt((1 - apart) * (1 + apart)))
      check(a * a * b * lens, el.ellipse(0, 0, a, a * b), el.ellipse(x, y, a, a * b), 1e-13, case)
    end
  end)

  it("is a shape's own area against itself, or a copy that rounding has moved", function()
    local random = Random(4)
    for _, kind in ipairs(shapes.kinds) do
      for _ = 1, 20 do
        local shape = shapes.random(random, kind, 1, 2, 10)
        local area = shape:overlap_area(shape)
        if shape:kind() ~= "compound" then
          near(shape:area(), area, 1e-12 * area, kind)
        end
        local nudge = random:magnitude(1e-17, 1e-13)
        check(area, shape, shape:clone():translate(nudge, 0):rotate(nudge), 1e-11, kind)
      end
    end
  end)

  it("is the inner area for concentric and inwardly tangent shapes", function()
    local outer = el.ellipse(0, 0, 30, 10, 1)
    for _, inner in ipairs {
      el.ellipse(0, 0, 20, 5, 1),
      el.circle(0, 0, 10),
      el.circle(30 - 10 / 3, 0, 10 / 3):rotate(1, 0, 0), -- the circle of curvature at the tip
      el.box(0, 0, 30 * math.sqrt(2), 10 * math.sqrt(2), 1),
      el.circle(1, 2, 1e-9),
    } do
      check(inner:area(), outer, inner, 1e-13, inner)
    end
  end)

  it("is 0 for shapes that touch, are apart or have no area", function()
    for degrees = 0, 359, 7 do
      local box = el.box(0, 0, 80, 40, math.rad(degrees))
      assert.equal(0, box:overlap_area(el.box(10, 40, 80, 40):rotate(math.rad(degrees), 0, 0)))
    end
    assert.equal(0, el.circle(0, 0, 1):overlap_area(el.circle(5, 0, 1)))
    assert.equal(0, el.circle(0, 0, 1):overlap_area(el.segment(-5, 0, 5, 0)))
  end)

  it("keeps its digits far from the origin", function()
    local a, b = el.ellipse(0, 0, 5, 2, 1), el.box(2, 1, 4, 3, 2)
    check(a:overlap_area(b), a:translate(2 ^ 36, 2 ^ 36), b:translate(2 ^ 36, 2 ^ 36), 1e-14)
  end)

  it("takes polygons of many points", function()
    local points = areas.stand_in(el.ellipse(0, 0, 100, 60, 0.2), 10000)
    local polygon, random = el.polygon(points), Random(5)
    for _, kind in ipairs { "ellipse", "box", "capsule" } do
      local small = shapes.random(random, kind, points[1001], points[1002], 10)
      check(areas.shared(points, small), polygon, small, 1e-10, kind)
    end
    check(polygon:area(), polygon, polygon, 1e-12)
    near(4 * 6000 * math.atan(0.6), polygon:overlap_area(polygon:clone():rotate(pi / 2)), 1e-6)
  end)
end)
