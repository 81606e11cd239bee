local el = require "ellipsa"
local near = require "spec.support.near"
local new_random = require "spec.support.random"
local outlines = require "spec.support.outlines"
local shapes = require "spec.support.shapes"

local TIGHT = 1e-11

local function jagged(random, kind)
  local points = outlines.polar(random:integer(5, 24), function()
    return random:number(1, 5)
  end)
  local shape = kind == "chain" and el.chain(points) or el.polygon(points)
  return shape:set_pose(random:number(-4, 4), random:number(-4, 4), random:angle())
end

-- The least of `measure(points, x, y, open, sign)` over each shape's vertices against the other.
local function over_vertices(a, b, measure)
  local best = math.huge
  for sign, pair in pairs { [1] = { a, b }, [-1] = { b, a } } do
    local points, open = pair[2]:points(), pair[2]:kind() == "chain"
    for x, y in outlines.edges(pair[1]:points()) do
      best = math.min(best, measure(points, x, y, open, sign) or math.huge)
    end
  end
  return best
end

local function brute_overlaps(a, b)
  for x1, y1, x2, y2 in outlines.edges(a:points(), a:kind() == "chain") do
    local t = outlines.raycast(b:points(), x1, y1, x2 - x1, y2 - y1, b:kind() == "chain")
    if t and t <= 1 then
      return true
    end
  end
  return over_vertices(a, b, function(points, x, y, open)
    return not open and outlines.winding(points, x, y) ~= 0 and 0
  end) == 0
end

for _, kind in ipairs { "polygon", "chain" } do
  describe("a jagged " .. kind, function()
    local open = kind == "chain"

    it("has the bounds, nearest points and ray hits of its outline", function()
      local random = new_random(1)
      for _ = 1, 60 do
        local shape = jagged(random, kind)
        local points = shape:points()
        near({ outlines.bounds(points) }, { shape:bounds() }, TIGHT)
        for _ = 1, 20 do
          local x, y = random:number(-8, 8), random:number(-8, 8)
          local inside = not open and outlines.winding(points, x, y) ~= 0
          assert.equal(inside, shape:contains(x, y))
          local d, nx, ny, px, py = shape:closest(x, y)
          near(outlines.distance(points, x, y, open) * (inside and -1 or 1), d, TIGHT)
          near({ x, y, 0 }, { px + d * nx, py + d * ny, outlines.distance(points, px, py) }, TIGHT)

          local angle = random:angle()
          local dx, dy = math.cos(angle), math.sin(angle)
          local expected = inside and { 0, -dx, -dy }
            or { outlines.raycast(points, x, y, dx, dy, open) }
          local t, hit_nx, hit_ny = shape:raycast(x, y, dx, dy)
          near(expected, { t, hit_nx, hit_ny }, 1e-9)
        end
      end
    end)

    it("overlaps, nears and hits another as their outlines do", function()
      local random, apart, hits = new_random(2), 0, 0
      for _ = 1, 150 do
        local a, b = jagged(random, kind), jagged(random, random:pick { "polygon", "chain" })
        a:translate(5, 0)
        assert.equal(brute_overlaps(a, b), a:overlaps(b))
        if not a:overlaps(b) then
          near(over_vertices(a, b, outlines.distance), a:distance(b), TIGHT)
          local dx, dy = random:number(-12, 0), random:number(-6, 6)
          local t = over_vertices(a, b, function(points, x, y, is_open, sign)
            return outlines.raycast(points, x, y, sign * dx, sign * dy, is_open)
          end)
          near({ t <= 1 and t or nil }, { (a:sweep(dx, dy, b)) }, 1e-9)
          apart, hits = apart + 1, hits + (t <= 1 and 1 or 0)
        end
      end
      assert.is_true(apart > 40 and apart < 130 and hits > 20)
    end)
  end)
end

describe("a compound", function()
  local function nested(random)
    local parts = {}
    for i, kind in ipairs(shapes.kinds) do
      parts[i] = shapes.random(random, kind, random:number(-5, 5), random:number(-5, 5), 3)
    end
    return el.compound(1, 2, parts):set_angle(random:angle())
  end

  local function least(compound, measure)
    local best = math.huge
    for _, part in ipairs(compound:parts()) do
      local value = part:kind() == "compound" and least(part, measure) or measure(part)
      best = math.min(best, value or math.huge)
    end
    return best
  end

  it("answers from outside as the first of its parts does", function()
    local random = new_random(3)
    for _ = 1, 100 do
      local compound = nested(random)
      for side, sign in ipairs { 1, 1, -1, -1 } do
        local expected = sign
          * least(compound, function(part)
            return sign * select(side, part:bounds())
          end)
        near(expected, (select(side, compound:bounds())), TIGHT)
      end
      local other = shapes.random(random, random:pick(shapes.kinds), 15, random:number(-9, 9), 2)
      local x, y = other:position()
      local dx, dy = -30, random:number(-9, 9) - y
      for _, measure in ipairs {
        function(shape)
          return other:distance(shape)
        end,
        function(shape)
          return other:sweep(dx, dy, shape)
        end,
        function(shape)
          return shape:raycast(x, y, dx, dy)
        end,
        function(shape)
          return shape:closest(x, y)
        end,
      } do
        near(math.min(least(compound, measure), 99), measure(compound) or 99, 1e-9)
      end
    end
  end)

  it("finds from inside the nearest point that is in no part", function()
    local random, tried = new_random(4), 0
    while tried < 60 do
      local compound = shapes.random(random, "compound", 3, 4, 5)
      local x, y = random:number(1, 5), random:number(2, 6)
      if compound:contains(x, y) then
        tried = tried + 1
        local d, _, _, px, py = compound:closest(x, y)
        near(
          0,
          least(compound, function(part)
            return part:closest(px, py)
          end),
          TIGHT
        )
        for step = 1, 60 do
          local radius = -d * (1 - 1e-9)
          assert.is_true(
            compound:contains(x + radius * math.cos(step), y + radius * math.sin(step))
          )
        end
      end
    end
  end)
end)

describe("overlapping shapes with pieces", function()
  it("touch after the translation that distance gives, and after no shorter one", function()
    local random = new_random(5)
    for _, kind in ipairs { "concave", "chain", "compound" } do
      for _, other_kind in ipairs(shapes.kinds) do
        for _ = 1, 6 do
          local a = shapes.random(random, kind, 3, 4, 5)
          local b = shapes.random(random, other_kind, random:number(2, 4), random:number(3, 5), 5)
          local d, nx, ny, ax, ay, bx, by = a:distance(b)
          assert.equal(d < 0, a:overlaps(b))
          near(d, b:distance(a), TIGHT)
          near({ ax - bx, ay - by }, { d * nx, d * ny }, TIGHT)
          near({ 0, 0 }, { a:closest(ax, ay), (b:closest(bx, by)) }, TIGHT)
          for step = 1, d < 0 and 12 or 0 do
            local length = -d * random:number(0.5, 0.999)
            local moved = a:clone():translate(length * math.cos(step), length * math.sin(step))
            assert.is_true(moved:overlaps(b))
          end
          near(0, a:translate(-d * nx, -d * ny):distance(b), TIGHT)
          assert.is_false(a:overlaps(b))
        end
      end
    end
  end)
end)

describe("a large outline", function()
  for name, make in pairs(outlines.large) do
    it("such as a " .. name .. " gives the answers of brute force", function()
      local random = new_random(6)
      local polygon = el.polygon(make(10000)):rotate(0.3)
      local points = polygon:points()
      local chain = el.chain(points, true)
      local tolerance = 1e-12 * shapes.scale(polygon)
      near(1, math.abs(outlines.signed_area(points)) / polygon:area(), 1e-9)
      near({ outlines.bounds(points) }, { polygon:bounds() }, tolerance)
      for _ = 1, 6 do
        local i = 2 * random:integer(1, 10000)
        local x, y = points[i - 1] + random:number(-9, 9), points[i] + random:number(-9, 9)
        local distance = outlines.distance(points, x, y)
        local sign = outlines.winding(points, x, y) ~= 0 and -1 or 1
        near(
          { sign * distance, distance },
          { polygon:closest(x, y), (chain:closest(x, y)) },
          tolerance
        )
        near(
          { (outlines.raycast(points, x, y, 0.6, 0.8)) },
          { (chain:raycast(x, y, 3, 4)) },
          1e3 * tolerance
        )
        assert.equal(sign * distance < 2, el.circle(x, y, 2):overlaps(polygon))
      end
    end)
  end
end)
