-- Every pair query, on every ordered pair of kinds, checked against the others and against points.
local el = require "ellipsa"
local near = require "spec.support.near"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local TOLERANCE = 1e-10 -- the scale is under 100

local function on_outline(shape, x, y)
  near(0, (shape:closest(x, y)), TOLERANCE)
end

local function any_outline_point(shape, test)
  if shape:kind() == "compound" then
    for _, part in ipairs(shape:parts()) do
      if any_outline_point(part, test) then
        return true
      end
    end
    return false
  end
  local points = shape:outline()
  for i = 1, #points, 2 do
    if test(points[i], points[i + 1]) then
      return true
    end
  end
  return false
end

local function union_area(shape)
  return shape:kind() == "compound" and shape:overlap_area(el.circle(0, 0, 99)) or shape:area()
end

local function check_sweep(a, b, turn)
  local ax, ay = a:position()
  local bx, by = b:position()
  local dx, dy = 2 * (bx - ax), 2 * (by - ay)
  local t, nx, ny, x, y = el.sweep(a, dx, dy, b, turn)
  if a:overlaps(b) then
    assert.equal(0, t)
    return "overlapping"
  end
  local moved = a:clone()
  for step = 1, 20 do
    local at = (t or 1) * step / 20
    assert.is_false(
      moved:set_pose(ax + at * dx, ay + at * dy, a:angle() + at * (turn or 0)):overlaps(b)
    )
  end
  if t then
    near(1, nx * nx + ny * ny, 1e-14)
    on_outline(moved, x, y)
    on_outline(b, x, y)
    return "hit"
  end
end

-- Each check returns a word for the case that it saw; all those in `sees` must come up.
local QUERIES = {}

QUERIES.overlaps = {
  sees = { "true", "false" },
  check = function(a, b)
    local overlaps = el.overlaps(a, b)
    assert.equal(overlaps, b:overlaps(a))
    assert.equal(
      overlaps,
      select(2, a:intersections(b)) > 0
        or a:overlap_area(b) > 0
        or any_outline_point(a, function(x, y)
          return b:contains(x, y)
        end)
        or any_outline_point(b, function(x, y)
          return a:contains(x, y)
        end)
    )
    return tostring(overlaps)
  end,
}

QUERIES.distance = {
  sees = { "apart", "overlapping" },
  check = function(a, b)
    local d, nx, ny, ax, ay, bx, by = el.distance(a, b)
    assert.equal(d < 0, a:overlaps(b))
    near({ d * nx, d * ny }, { ax - bx, ay - by }, TOLERANCE)
    on_outline(a, ax, ay)
    on_outline(b, bx, by)
    near(0, (a:clone():translate(-d * nx, -d * ny):distance(b)), TOLERANCE)
    return d < 0 and "overlapping" or "apart"
  end,
}

QUERIES.sweep = { sees = { "hit", "overlapping" }, check = check_sweep }

QUERIES["sweep with a turn"] = {
  sees = { "hit", "overlapping" },
  check = function(a, b)
    return check_sweep(a, b, 4)
  end,
}

QUERIES.manifold = {
  sees = { "apart", "contact" },
  check = function(a, b)
    local d, nx, ny = a:distance(b)
    local found = { el.manifold(a, b) }
    if d > 0 then
      assert.same({}, found)
      return "apart"
    end
    near({ nx, ny, -d }, { found[1], found[2], found[5] }, TOLERANCE)
    for i = 3, #found, 3 do
      local x, y, half = found[i], found[i + 1], found[i + 2] / 2
      assert.is_true(half >= 0 and 2 * half <= found[5])
      on_outline(a, x - half * nx, y - half * ny)
      on_outline(b, x + half * nx, y + half * ny)
    end
    return "contact"
  end,
}

QUERIES.intersections = {
  sees = { "none", "some" },
  check = function(a, b)
    local points, count = el.intersections(a, b)
    assert.equal(2 * count, #points)
    near(points, b:intersections(a), TOLERANCE)
    for i = 1, #points, 2 do
      on_outline(a, points[i], points[i + 1])
      on_outline(b, points[i], points[i + 1])
      assert.is_true(i == 1 or points[i - 2] <= points[i])
    end
    if a:area() > 0 and b:area() > 0 then
      assert.equal(0, count % 2, "a closed outline leaves as often as it enters")
    end
    return count > 0 and "some" or "none"
  end,
}

QUERIES.encloses = {
  sees = { "false" },
  check = function(a, b)
    local encloses = el.encloses(a, b)
    local strays = any_outline_point(b, function(x, y)
      return not a:contains(x, y)
    end)
    local covered = a:overlap_area(b) >= union_area(b) - TOLERANCE
    assert.equal(encloses, covered and not strays and select(2, a:intersections(b)) == 0)
    return tostring(encloses)
  end,
}

QUERIES.overlap_area = {
  sees = { "none" },
  check = function(a, b)
    local area = el.overlap_area(a, b)
    near(area, b:overlap_area(a), TOLERANCE)
    near(union_area(a) + union_area(b) - area, union_area(el.compound(0, 0, { a, b })), TOLERANCE)
    assert.equal(area > 0, a:overlaps(b) and a:area() > 0 and b:area() > 0)
    return area > 0 and "some" or "none"
  end,
}

-- Shapes that are far apart, across each other, and small on large.
local function arrangements(random, first, second)
  local list = {}
  for i = 1, 9 do
    local a = shapes.random(random, first, 0, 0, 10)
    local b = shapes.random(random, second, 0, 0, i % 3 == 0 and 0.5 or 10)
    -- Bring a point of b's outline to a point of a's, then step past it, or well back.
    local _, nx, ny, ax, ay, bx, by = a:distance(b:translate(30, random:number(-30, 30)))
    local step = ({ 1, -3, 0.5 })[i % 3 + 1]
    list[i] = { a, b:translate(ax - bx + step * nx, ay - by + step * ny) }
  end
  return list
end

for _, name in ipairs {
  "overlaps",
  "distance",
  "sweep",
  "sweep with a turn",
  "manifold",
  "intersections",
  "encloses",
  "overlap_area",
} do
  describe(name, function()
    for i, first in ipairs(shapes.kinds) do
      it(("works for a %s against every kind"):format(first), function()
        for j, second in ipairs(shapes.kinds) do
          local seen = {}
          for case, pair in ipairs(arrangements(Random(100 * i + j), first, second)) do
            local ok, result = pcall(QUERIES[name].check, pair[1], pair[2])
            assert(ok, ("%s, case %d: %s"):format(second, case, tostring(result)))
            seen[result or "nothing"] = true
          end
          for _, word in ipairs(QUERIES[name].sees) do
            assert.is_true(seen[word], second .. " never gave " .. word)
          end
        end
      end)
    end
  end)
end
