local el = require "ellipsa"
local near = require "spec.support.near"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local pi = math.pi

-- Checks a sweep against poses along the way, and returns whether it hit.
local function check_against_poses(a, dx, dy, b, turn, context)
  local t, nx, ny, px, py = el.sweep(a, dx, dy, b, turn)
  local tolerance = 1e-12 * (shapes.scale(a, b) + math.abs(dx) + math.abs(dy))
  if a:overlaps(b) then
    assert.equal(0, t, context)
    return false
  end
  local x, y = a:position()
  local probe = a:clone()
  for step = 1, 150 do
    local at = (t or 1) * step / 150
    if probe:set_pose(x + at * dx, y + at * dy, a:angle() + at * turn):overlaps(b) then
      near(0, probe:distance(b), tolerance, ("%s, at %g of %s"):format(context, at, tostring(t)))
    end
  end
  if t then
    near(
      { 0, 0, 0 },
      { probe:distance(b), probe:closest(px, py), (b:closest(px, py)) },
      tolerance,
      context
    )
    near(1, nx * nx + ny * ny, 1e-14, context)
    -- The touching point of a is heading into b.
    local arm_x, arm_y = px - x - t * dx, py - y - t * dy
    assert.is_true((dx - turn * arm_y) * nx + (dy + turn * arm_x) * ny < 0, context)
  end
  return t ~= nil
end

describe("a turning sweep", function()
  it("stops at the first touch, for every pair of kinds", function()
    local random, hits, cases = Random(1), 0, 0
    for _, first in ipairs(shapes.kinds) do
      for _, second in ipairs(shapes.kinds) do
        for case = 1, 8 do
          local a = shapes.random(random, first, -15, random:number(-12, 12), 10)
          local b = shapes.random(random, second, 0, 0, 10)
          local dx, dy = random:number(0, 40), random:number(-5, 5)
          local turn = random:pick { -1, 1 } * random:magnitude(0.01, 100)
          local context = ("%s, %s, case %d"):format(first, second, case)
          hits = hits + (check_against_poses(a, dx, dy, b, turn, context) and 1 or 0)
          cases = cases + 1
        end
      end
    end
    assert.is_true(hits > cases / 3)
  end)

  it("does so for needles, at any size and far from the origin", function()
    local random, hits = Random(2), 0
    for case = 1, 200 do
      local size = random:magnitude(1e-6, 1e6)
      local x = size * random:pick { 0, 1e3, 1e6 }
      local a = el.ellipse(x - 2 * size, 0, size, size / random:magnitude(1, 1e8), random:angle())
      local b = el.ellipse(x, size, size, size / random:magnitude(1, 1e8), random:angle())
      local hit = check_against_poses(a, 4 * size, 0, b, random:number(-9, 9), case)
      hits = hits + (hit and 1 or 0)
    end
    assert.is_true(hits > 100)
  end)

  it("finds a touch between two free poses", function()
    local door, post = el.segment(-10, 0, 10, 0), el.circle(0, 8, 1)
    local angle = pi / 2 - math.asin(1 / 8)
    local nx, ny = math.sin(angle), -math.cos(angle)
    near({ angle / pi, nx, ny, nx, 8 + ny }, { door:sweep(0, 0, post, pi) }, 1e-12)
    near({ angle / pi, -nx, ny, -nx, 8 + ny }, { door:sweep(0, 0, post, -pi) }, 1e-12)
  end)

  it("agrees with the closed form for an ellipse over a floor", function()
    local angle = math.asin(math.sqrt((20 ^ 2 - 10 ^ 2) / (30 ^ 2 - 10 ^ 2)))
    local t, nx, ny = el.ellipse(0, 0, 30, 10):sweep(7, 0, el.rect(-99, 20, 198, 5), 3)
    near({ angle / 3, 0, -1 }, { t, nx, ny }, 1e-12)
  end)

  it("tells a nick from a near miss", function()
    local ellipse = el.ellipse(0, 0, 30, 10)
    near(0.5, ellipse:sweep(0, 0, el.segment(-50, 30 - 1e-9, 50, 30 - 1e-9), pi), 1e-5)
    assert.is_nil(ellipse:sweep(0, 0, el.segment(-50, 30, 50, 30), pi))
  end)

  it("counts a touch at the very end, and none just past it", function()
    local door, stop = el.segment(-10, 0, 10, 0), el.rect(-3, 5, 3, 3)
    near(1, door:sweep(0, 0, stop, pi / 2), 1e-14)
    assert.is_nil(door:sweep(0, 0, stop, pi / 2 - 1e-9))
  end)

  it("lets round and nearly round shapes spin along a floor", function()
    local floor = el.rect(-1000, 10, 2000, 10)
    assert.is_nil(el.circle(0, 0, 10):sweep(500, 0, floor, 100))
    for digits = 1, 15 do
      local wheel = el.ellipse(0, 0, 10, 10 - 10 ^ -digits)
      assert.is_nil(wheel:sweep(500, 0, floor, 100))
      assert.is_nil(wheel:sweep(0, 0, el.circle(0, 15, 5), -100))
    end
    local points = {}
    for i = 1, 10000 do
      points[2 * i - 1], points[2 * i] = 10 * math.cos(i * pi / 5000), 10 * math.sin(i * pi / 5000)
    end
    local polygon = el.polygon(points)
    assert.is_nil(polygon:sweep(500, 0, floor, 100))
    assert.is_true(check_against_poses(polygon, 0, 1e-7, floor:translate(0, 3e-8), 100, "polygon"))
  end)

  it("lets a shape that touches leave, and stops one that digs in at once", function()
    local box, floor = el.box(0, 0, 20, 20), el.rect(-100, 10, 200, 10)
    assert.is_nil(box:sweep(0, -11, floor, 1))
    near({ 0, 0, -1, 10, 10 }, { box:sweep(0, -9, floor, 1) }, 1e-9)
  end)

  it("finds the return of a shape that starts touching and leaves", function()
    local ellipse = el.ellipse(0, 0, 30, 10, pi / 2 + 0.3)
    local ground = el.rect(-100, select(4, ellipse:bounds()), 200, 10)
    near((pi - 0.6) / 3, ellipse:sweep(5, 0, ground, 3), 1e-12)
  end)

  it("lets a segment swivel on a point of another at its own position", function()
    assert.is_nil(el.segment(-5, 0, 5, 0):sweep(0, 0, el.segment(0, 0, 0, 9), 1.5))
    near(pi / 4, el.box(0, 0, 8, 2):sweep(0, 0, el.segment(0, math.sqrt(2), 0, 9), 1), 1e-12)
  end)

  it("stops segments that would pass through each other, even flat on", function()
    local wall = el.segment(0, -5, 0, 5)
    for _, turn in ipairs { 1e-14, 1e-9, 1e-3, 1, -1 } do
      -- The two are parallel just as they coincide.
      local blade = el.segment(-50, -1, -50, 1):rotate(-turn / 2)
      local t, nx, ny = blade:sweep(100, 0, wall, turn)
      near({ 0.5, -1, 0 }, { t, nx, ny }, 1e-9, turn)
    end
    near(0.5, el.ellipse(-50, 0, 1e-15, 2e-15):sweep(100, 0, wall, 5), 1e-12)
  end)

  it("is at 0 for shapes that overlap already", function()
    local t, nx, ny = el.box(0, 0, 4, 4):sweep(-9, 0, el.box(3, 0, 4, 9), 1)
    near({ 0, -1, 0 }, { t, nx, ny }, 0)
  end)

  it("is the plain sweep when there is no turn, and moves nothing", function()
    local a, b = el.ellipse(0, 0, 3, 1, 1), el.box(10, 0, 2, 9)
    assert.same({ el.sweep(a, 20, 1, b) }, { a:sweep(20, 1, b, 0) })
    near({ el.sweep(a, 20, 1, b) }, { a:sweep(20, 1, b, 1e-12) }, 1e-10)
    assert.same(a:definition(), el.ellipse(0, 0, 3, 1, 1):definition())
  end)

  it("refuses a bad turn", function()
    local a, b = el.box(0, 0, 1, 1), el.box(5, 0, 1, 1)
    assert.error_matches(function()
      el.sweep(a, 1, 0, b, -100.5)
    end, "#5.*turn must be at most 100 radians")
    assert.error_matches(function()
      el.sweep(a, 1, 0, b, 0 / 0)
    end, "turn must be finite")
  end)
end)
