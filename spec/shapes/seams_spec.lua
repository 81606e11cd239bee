local el = require "ellipsa"
local near = require "spec.support.near"
local new_random = require "spec.support.random"
local outlines = require "spec.support.outlines"

local TIGHT = 1e-10
local ANGLES = { 0, math.pi / 2, 0.3, 1, 2.5, -0.7, -2, 1e-9 }

-- Each test runs in frames that are turned and moved, where nothing is exactly flush.
local function in_frames(test)
  return function()
    for i, angle in ipairs(ANGLES) do
      local c, s, x0, y0 = math.cos(angle), math.sin(angle), 31.7 * (i - 1), -12.3 * (i - 1)
      local frame = {}
      function frame.vector(x, y)
        return c * x - s * y, s * x + c * y
      end
      function frame.point(x, y)
        return x0 + c * x - s * y, y0 + s * x + c * y
      end
      function frame.place(shape)
        return shape:clone():rotate(angle, 0, 0):translate(x0, y0)
      end
      -- Queries take and give the frame's coordinates, and give a value and a normal.
      local function result(value, nx, ny)
        return value and { value, c * nx + s * ny, c * ny - s * nx } or {}
      end
      function frame.closest(shape, x, y)
        return result(frame.place(shape):closest(frame.point(x, y)))
      end
      function frame.raycast(shape, x, y, dx, dy)
        x, y = frame.point(x, y)
        return result(frame.place(shape):raycast(x, y, frame.vector(dx, dy)))
      end
      function frame.sweep(a, dx, dy, b)
        dx, dy = frame.vector(dx, dy)
        return result(frame.place(a):sweep(dx, dy, frame.place(b)))
      end
      function frame.distance(a, b)
        return result(frame.place(a):distance(frame.place(b)))
      end
      function frame.overlaps(a, b)
        a, b = frame.place(a), frame.place(b)
        assert.equal(a:overlaps(b), b:overlaps(a))
        assert.equal(a:overlaps(b), a:distance(b) < 0)
        return a:overlaps(b)
      end
      local passed, problem = pcall(test, frame)
      assert(passed, ("at angle %g: %s"):format(angle, tostring(problem)))
    end
  end
end

--   0   10  20  30
-- 0 +---+---+---+     y is down, and the seams are at x = 10 and x = 20
--   |   :   :   |
-- 10|   +---+   |
--   |   |   |   |
-- 30+---+   +---+
local ARCHES = {
  polygon = el.polygon { 0, 0, 30, 0, 30, 30, 20, 30, 20, 10, 10, 10, 10, 30, 0, 30 },
  compound = el.compound(0, 0, {
    el.rect(0, 0, 10, 30),
    el.rect(10, 0, 10, 10),
    el.rect(20, 0, 10, 30),
  }),
  ["compound of tiles"] = el.compound(0, 0, {
    el.polygon { 0, 0, 10, 0, 0, 10 },
    el.polygon { 10, 0, 10, 10, 0, 10 },
    el.rect(0, 10, 10, 20),
    el.compound(10, 0, { el.rect(0, 0, 10, 10), el.rect(10, 0, 10, 10) }),
    el.rect(20, 10, 10, 20),
  }),
}

for name, arch in pairs(ARCHES) do
  describe("the seams of a " .. name, function()
    it(
      "do not show in closest",
      in_frames(function(frame)
        near({ -3, 0, -1 }, frame.closest(arch, 10, 3), TIGHT)
        near({ -3, 0, -1 }, frame.closest(arch, 19.9, 3), TIGHT)
        near({ -2.5, 0.6, 0.8 }, frame.closest(arch, 8.5, 8), TIGHT)
        near({ 0, 0, -1 }, frame.closest(arch, 10, 0), TIGHT)
        near({ 2, 0, -1 }, frame.closest(arch, 20, -2), TIGHT)
        near({ 2, 0, -1 }, frame.closest(arch, 20 + 1e-8, -2), TIGHT)
        assert.is_true(frame.place(arch):contains(frame.point(10, 5)))
      end)
    )

    it(
      "do not show to rays",
      in_frames(function(frame)
        near({ 5, 0, -1 }, frame.raycast(arch, 10, -5, 0, 1), TIGHT)
        near({ 5, 0, -1 }, frame.raycast(arch, 6, -3, 4, 3), TIGHT)
        near({ 5, 0, -1 }, frame.raycast(arch, 24, -3, -4, 3), TIGHT)
        near({ 0, 0, -1 }, frame.raycast(arch, 10, 5, 0, 1), TIGHT)
        near({ 0, -1, 0 }, frame.raycast(arch, 10, 5, 1, 0), TIGHT)
        near({ 0, 0, -1 }, frame.raycast(arch, 10, 0, 0, 1), TIGHT)
        near({ 0, 0, -1 }, frame.raycast(arch, 10, 0, 1, 1), TIGHT)
      end)
    )

    it(
      "let a ray leave the boundary, and hit the shape again",
      in_frames(function(frame)
        near({}, frame.raycast(arch, 10, 0, 0, -1), 0)
        near({}, frame.raycast(arch, 5, 0, 1, 0), 0)
        near({ 10, -1, 0 }, frame.raycast(arch, 10, 20, 1, 0), TIGHT)
        near({ 10, 0, 1 }, frame.raycast(arch, 10, 20, 0, -1), TIGHT)
      end)
    )

    it(
      "do not catch what slides over them",
      in_frames(function(frame)
        for _, mover in ipairs {
          el.rect(1, -4, 4, 4),
          el.circle(3, -2, 2),
          el.segment(1, 0, 4, 0),
          el.segment(3, 0, 1, -5),
          el.polygon { 3, 0, 1, -4, 3, -2, 5, -4 },
        } do
          near({}, frame.sweep(mover, 24, 0, arch), 0)
          near({}, frame.sweep(arch, -24, 0, mover), 0)
          near({ 0, 0, -1 }, frame.sweep(mover, 24, 1, arch), TIGHT)
        end
      end)
    )

    it(
      "give the outer normal to what lands on them",
      in_frames(function(frame)
        for _, mover in ipairs {
          el.rect(6, -4, 4, 4),
          el.rect(10, -4, 4, 4),
          el.circle(10, -2, 2),
          el.polygon { 10, 0, 9, -4, 11, -4 },
          el.segment(10, 0, 10, -4),
        } do
          near({ 0, 0, -1 }, frame.distance(mover, arch), TIGHT)
          near({ 0, 0, 1 }, frame.distance(arch, mover), TIGHT)
          for dx = -8, 8, 4 do
            local start = mover:clone():translate(-dx / 2, -3)
            near({ 0.5, 0, -1 }, frame.sweep(start, dx, 6, arch), TIGHT)
            near({ 0.5, 0, 1 }, frame.sweep(arch, -dx, -6, start), TIGHT)
          end
        end
      end)
    )

    it(
      "are no way out, and no place to hide",
      in_frames(function(frame)
        near({ -4, 0, -1 }, frame.distance(el.circle(10, 3, 1), arch), TIGHT)
        near({ -4, 0, -1 }, frame.distance(el.segment(10, 1, 10, 4), arch), TIGHT)
        assert.is_true(frame.overlaps(el.segment(10, -5, 10, 40), arch))
        assert.is_true(frame.overlaps(el.ellipse(10, 5, 1e-14, 2), arch))
        assert.is_true(frame.overlaps(el.circle(10, 5, 1e-14), arch))
        assert.is_false(frame.overlaps(el.segment(10, 10, 10, 40), arch))
        assert.is_false(frame.overlaps(el.segment(-5, 0, 35, 0), arch))
        near({ 0.25, 0, 1 }, frame.sweep(el.segment(10, 15, 10, 20), 0, -20, arch), TIGHT)
      end)
    )

    it(
      "leave it overlapping itself, but not an exact fit",
      in_frames(function(frame)
        assert.is_true(frame.overlaps(arch, arch))
        assert.is_true(frame.overlaps(arch:clone():translate(10, 0), arch))
        assert.is_false(frame.overlaps(el.rect(10, 10, 10, 30), arch))
        near({ 0.5, 0, 1 }, frame.sweep(el.rect(10, 40, 10, 5), 0, -60, arch), TIGHT)
      end)
    )
  end)
end

describe("a compound with a sharp notch at a seam", function()
  it("has the tip of the notch as the nearest point from below it", function()
    local notched = el.compound(0, 0, {
      el.polygon { 0, 0, -0.01, -9, -9, -9, -9, 9, 0, 9 },
      el.polygon { 0, 0, 0.01, -9, 9, -9, 9, 9, 0, 9 },
    })
    near({ -1, 0.6, -0.8, 0, 0 }, { notched:closest(-0.6, 0.8) }, 1e-12 * 9)
  end)
end)

describe("a segment whose tip is within a few touches of a reflex vertex", function()
  it("does not overlap, as long as it lies in the notch", function()
    local random = new_random(31)
    for case = 1, 2000 do
      local half = random:number(0.05, 1.5)
      local x, y = 5 * math.sin(half), 5 * math.cos(half)
      local notched = el.polygon { 0, 0, x, y, 8, y, 8, -5, -8, -5, -8, y, -x, y }
      local function direction()
        local angle = random:pick { -half, half, random:number(-half, half) }
        return math.sin(angle), math.cos(angle)
      end
      local away, tip_x, tip_y = random:magnitude(1e-13, 1e-10), direction()
      local dx, dy = direction()
      local segment = el.segment(0, 0, 3 * dx, 3 * dy):translate(away * tip_x, away * tip_y)
      local angle = random:angle()
      assert.is_false(segment:rotate(angle, 0, 0):overlaps(notched:rotate(angle, 0, 0)), case)
    end
  end)
end)

describe("a compound of many slices", function()
  it("has no way out where they all meet", function()
    local slices, step = {}, 2 * math.pi / 80
    for i = 1, 80 do
      slices[i] = el.polygon({ 0, 0, 1, 0, math.cos(step), math.sin(step) }):rotate(i * step, 0, 0)
    end
    local pie = el.compound(3, 4, slices)
    near(-math.cos(step / 2), pie:closest(3, 4), 1e-11)
    near(0, pie:raycast(3, 4, 1, 2), 0)
  end)
end)

-- Its corners line up to within rounding, so some of its cells are slivers.
describe("a symmetric star", function()
  it("only touches its own edges, and lets rays leave its corners", function()
    local points = outlines.large.star(10000)
    local star = el.polygon(points)
    for x1, y1, x2, y2 in outlines.edges(points) do
      assert.is_false(star:overlaps(el.segment(x1, y1, x2, y2)))
      assert.is_nil(star:raycast(x1, y1, x1, y1))
    end
  end)
end)

describe("a segment that falls just beside a seam", function()
  it("hits the slope above it, however near", function()
    local roof = el.polygon { 0, 0, 6, 3, 6, 9, 3, 6, 0, 9 }
    for step = -60, 60 do
      local x = 3 + step * 1e-13
      local t, nx, ny = el.segment(x, -1, x, 0.5):sweep(0, 2, roof)
      near({ 0.5, 0.2 ^ 0.5, -0.8 ^ 0.5 }, { t, nx, ny }, TIGHT, step)
      assert.is_true(el.segment(x, -1, x, 2):overlaps(roof))
    end
  end)
end)

describe("a polygon with a seam just beside a hollow corner", function()
  it("only touches its own edges, however near", function()
    for step = -60, 60 do
      local points = { 3 + step * 1e-13, 4, 1, 5, 5, 4, 4, 1, 3, 2, 2, 1 }
      local polygon = el.polygon(points)
      for x1, y1, x2, y2 in outlines.edges(points) do
        assert.is_false(polygon:overlaps(el.segment(x1, y1, x2, y2)), step)
      end
    end
  end)
end)

describe("the joints of a chain", function()
  local roof = el.chain { -10, 10, 0, 0, 10, 10 }

  it(
    "stop what slides into a corner with the normal of the edge ahead",
    in_frames(function(frame)
      local corner = el.chain { 0, -9, 0, 0, 9, 0 }
      near({ 0.5, 1, 0 }, frame.sweep(el.segment(2, 0, 4, -2), -4, 0, corner), TIGHT)
      near({ 0.5, -1, 0 }, frame.sweep(corner, 4, 0, el.polygon { 2, 0, 4, -2, 5, -1 }), TIGHT)
    end)
  )

  it(
    "are not crossed where a chain doubles back",
    in_frames(function(frame)
      assert.is_false(
        frame.overlaps(el.chain { 0, 0, 2, 0, 0, 0 }, el.chain { -3, 3, -3, 0, 5, 0 })
      )
    end)
  )

  it(
    "let no ray through",
    in_frames(function(frame)
      near(5, frame.raycast(roof, 0, -5, 0, 1)[1], TIGHT)
      local from_below = frame.raycast(roof, 0, 5, 0, -1)
      near(
        { 5, 0.5 ^ 0.5, 0.5 ^ 0.5 },
        { from_below[1], math.abs(from_below[2]), from_below[3] },
        TIGHT
      )
    end)
  )

  it(
    "let no segment through",
    in_frames(function(frame)
      assert.is_true(frame.overlaps(el.segment(0, -5, 0, 5), roof))
      assert.is_false(frame.overlaps(el.segment(0, -5, 0, 0), roof))
      assert.is_false(frame.overlaps(el.segment(0, 5, 0, 0), roof))
      assert.is_false(frame.overlaps(el.segment(-5, 0, 5, 0), roof))
      assert.is_false(frame.overlaps(el.segment(-5, 5, 5, -5), roof))
      near(0.25, frame.sweep(el.segment(0, -9, 0, -5), 0, 20, roof)[1], TIGHT)
      near(0.25, frame.sweep(roof, 0, -20, el.segment(0, -9, 0, -5))[1], TIGHT)
      near({}, frame.sweep(el.segment(-9, 0, -5, 0), 20, 0, roof), 0)
    end)
  )

  it(
    "tell crossing from touching where two chains meet",
    in_frames(function(frame)
      assert.is_true(frame.overlaps(el.chain { 1, 5, 0, 0, 1, -5 }, roof))
      assert.is_false(frame.overlaps(el.chain { -1, 5, 0, 0, 1, 5 }, roof))
      assert.is_false(frame.overlaps(el.chain { -1, -5, 0, 0, 1, -5 }, roof))
      assert.is_false(frame.overlaps(roof, roof))
    end)
  )

  it(
    "count as crossed when a line joins from one side and leaves on the other",
    in_frames(function(frame)
      local line = el.segment(-10, 0, 10, 0)
      assert.is_true(frame.overlaps(el.chain { -2, -2, -2, 0, 2, 0, 2, 2 }, line))
      assert.is_false(frame.overlaps(el.chain { -2, -2, -2, 0, 2, 0, 2, -2 }, line))
    end)
  )

  it("do not show on a straight run", function()
    local random, points = new_random(1), {}
    for i = 0, 40 do
      points[#points + 1], points[#points + 2] = 0.8 * i, 0.6 * i
    end
    local slope = el.chain(points)
    for i = 1, 39 do
      local dx = random:number(-1, 1)
      local hit = { slope:raycast(0.8 * i - dx, 0.6 * i - 2, dx, 2) }
      near({ 0.6, -0.8 }, { hit[2], hit[3] }, TIGHT)
      local tip = el.polygon { 0, 0, -0.1, -3, 0.1, -3 }:translate(0.8 * i - dx, 0.6 * i - 2)
      local t, nx, ny = tip:sweep(2 * dx, 4, slope)
      near({ 0.5, 0.6, -0.8 }, { t, nx, ny }, TIGHT)
    end
    local box = el.box(0.8 + 0.6, 0.6 - 0.8, 2, 2, math.acos(0.8))
    assert.is_nil(box:sweep(0.8 * 35, 0.6 * 35, slope))
  end)
end)

describe("two chains whose joints are a few touches apart", function()
  it("overlap if they cross there", function()
    local a = el.chain { 4.785, -11.754, 7.8949882036601, -5.4777684439817, -3.884, -8.252 }
    local x, y = 7.8949882036496, -5.4777684439944
    local b = el.chain {
      -13.284,
      11.971,
      -15.355,
      -4.785,
      -8.702,
      -9.876,
      x,
      y,
      17.566,
      6.271,
      1.692,
      9.373,
    }
    assert.is_true(a:overlaps(b))
    assert.is_true(b:overlaps(a))
  end)
end)
