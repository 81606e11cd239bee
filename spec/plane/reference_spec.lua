-- The reference cases were computed at 60 digits. The first line of each file explains its rows.
local el = require "ellipsa"
local near = require "spec.support.near"
local shapes = require "spec.support.shapes"

local worst_value, worst_normal

local function each_case(name, check)
  local rows = dofile("spec/cases/" .. name .. ".lua")
  assert(#rows > 0)
  worst_value, worst_normal = 0, 0
  for index, row in ipairs(rows) do
    check(row, ("%s row %d (%s)"):format(name, index, row.tag))
  end
  if os.getenv "ELLIPSA_REPORT" then
    print(("\n%s: %.1e of scale; normals %.1e"):format(name, worst_value, worst_normal))
  end
end

local function check_value(row, expected, actual, tolerance, where)
  near(expected, actual, tolerance, where)
  worst_value = math.max(worst_value, math.abs(actual - expected) / row.scale)
end

local function check_normal(row, nx, ny, where)
  near(1, nx * nx + ny * ny, 1e-14, where)
  if row.nx then
    near({ row.nx, row.ny }, { nx, ny }, 1e-6, where)
    worst_normal = math.max(worst_normal, math.abs(nx - row.nx), math.abs(ny - row.ny))
  end
end

describe("the reference cases", function()
  it("give each pair's distance, normal, witnesses and overlap, in both orders", function()
    each_case("pairs", function(row, where)
      local tolerance = 1e-12 * row.scale
      local first, second = shapes.from_case(row.a), shapes.from_case(row.b)
      for sign = 1, -1, -2 do
        local a, b = sign == 1 and first or second, sign == 1 and second or first
        local d, nx, ny, ax, ay, bx, by = el.distance(a, b)
        check_value(row, row.distance, d, tolerance, where)
        check_normal(row, sign * nx, sign * ny, where)
        near({ d * nx, d * ny }, { ax - bx, ay - by }, tolerance, where)
        near({ 0, 0 }, { a:closest(ax, ay), (b:closest(bx, by)) }, tolerance, where)
        assert(el.overlaps(a, b) == (row.distance < 0), where)
      end
    end)
  end)

  it("give each point's distance and closest point", function()
    each_case("points", function(row, where)
      local shape = shapes.from_case(row.shape)
      local d, nx, ny, x, y = shape:closest(row.px, row.py)
      check_value(row, row.distance, d, 1e-12 * row.scale, where)
      near({ row.px, row.py }, { x + d * nx, y + d * ny }, 1e-12 * row.scale, where)
      if row.cx then
        near({ row.cx, row.cy }, { x, y }, 1e-9 * row.scale, where)
      end
      if row.distance <= 1e-14 * row.scale or row.distance > 1e-12 * row.scale then
        assert(shape:contains(row.px, row.py) == (row.distance <= 1e-14 * row.scale), where)
      end
    end)
  end)

  it("give each ray's length and normal", function()
    each_case("rays", function(row, where)
      local length, nx, ny, x, y = shapes.from_case(row.shape):raycast(row.x, row.y, row.dx, row.dy)
      assert((length ~= nil) == (row.distance ~= false), where)
      if length then
        check_value(row, row.distance, length, 1e-9 * row.scale, where)
        local hit = { row.x + row.distance * row.dx, row.y + row.distance * row.dy }
        near(hit, { x, y }, 1e-9 * row.scale, where)
        check_normal(row, nx, ny, where)
      end
    end)
  end)

  it("give each sweep's time, normal and a point on both shapes", function()
    each_case("sweeps", function(row, where)
      local a, b = shapes.from_case(row.a), shapes.from_case(row.b)
      local t, nx, ny, x, y = el.sweep(a, row.dx, row.dy, b)
      assert((t ~= nil) == (row.t ~= false), where)
      if t then
        local length = math.sqrt(row.dx ^ 2 + row.dy ^ 2)
        check_value(row, row.t * length, t * length, 1e-9 * row.scale, where)
        check_normal(row, nx, ny, where)
        a:translate(t * row.dx, t * row.dy)
        near({ 0, 0 }, { a:closest(x, y), (b:closest(x, y)) }, 1e-9 * row.scale, where)
      end
    end)
  end)

  it("give each ellipse's perimeter and polar point", function()
    each_case("ellipses", function(row, where)
      local ellipse = el.ellipse(row.x, row.y, row.a, row.b, row.angle)
      check_value(row, row.perimeter, ellipse:perimeter(), 1e-12 * math.max(row.a, row.b), where)
      near({ row.px, row.py }, { ellipse:point_at(row.t) }, 1e-12 * row.scale, where)
    end)
  end)
end)
