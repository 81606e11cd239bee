-- The accuracy that docs/contacts.md states. With ELLIPSA_REPORT set, it prints what it measures.
local el = require "ellipsa"
local areas = require "spec.support.areas"
local near = require "spec.support.near"
local Random = require "spec.support.random"

local function measure(label, bound, error_of)
  it(label, function()
    local random, worst = Random(1), 0
    for _ = 1, 1000 do
      local found = math.abs(error_of(random))
      near(0, found, bound)
      worst = math.max(worst, found)
    end
    if os.getenv "ELLIPSA_REPORT" then
      print(("%.1e  %s"):format(worst, label))
    end
  end)
end

local function needle(random, x, aspect)
  return el.ellipse(x, 0, 1, 1 / aspect, random:angle())
end

-- Two like ellipses that overlap by `depth` along their minor axes, turned together.
local function nicked_pair(random, aspect, depth)
  local b, angle = 1 / aspect, random:angle()
  return el.ellipse(0, 0, 1, b, angle), el.ellipse(0, 2 * b - depth, 1, b):rotate(angle, 0, 0)
end

-- The area that two unit circles share at a depth.
local function lens(depth)
  local angle = 4 * math.asin(math.sqrt(depth) / 2)
  return angle - math.sin(angle)
end

describe("the error in", function()
  for _, aspect in ipairs { 1e1, 1e3, 1e6, 1e9 } do
    local suffix = (", at aspect %g"):format(aspect)

    measure(
      "the area of a needle across a box, over the needle's" .. suffix,
      1e-14,
      function(random)
        local ellipse, cut = needle(random, 0, aspect), random:number(-0.9, 0.9)
        local box = el.rect(cut, -2, 4, 4):rotate(ellipse:angle(), 0, 0)
        local part = (math.acos(cut) - cut * math.sqrt(1 - cut * cut)) / math.pi
        return ellipse:overlap_area(box) / ellipse:area() - part
      end
    )

    -- Turning the pair moves a centre by a rounding, which is this much of a needle's width.
    local rounding = 1e-15 * aspect
    measure("the area of needles side by side, over one's" .. suffix, rounding, function(random)
      local depth = random:magnitude(1e-3, 2)
      local a, b = nicked_pair(random, aspect, depth / aspect)
      local lengthwise = random:number(0, 1)
      local apart = math.sqrt((2 - depth) ^ 2 + lengthwise ^ 2)
      b:translate(lengthwise * math.cos(a:angle()), lengthwise * math.sin(a:angle()))
      return a:overlap_area(b) / a:area() - lens(math.max(2 - apart, 0)) / math.pi
    end)

    measure("a crossing's distance from the outlines" .. suffix, 1e-14, function(random)
      local a, worst = needle(random, 0, aspect), 0
      local b = needle(random, 0, aspect):set_angle(a:angle() + random:number(1, 2))
      local points = a:intersections(b:translate(0.2, 0))
      assert.equal(8, #points)
      for i = 1, #points, 2 do
        local x, y = points[i], points[i + 1]
        worst = math.max(worst, math.abs((a:closest(x, y))), math.abs((b:closest(x, y))))
      end
      return worst
    end)

    measure("a step of advance, over the perimeter" .. suffix, rounding, function(random)
      local ellipse, length = needle(random, 0, aspect), random:number(0, 4)
      local t = ellipse:advance(0, length)
      return (ellipse:arc_length(0, t) - length) / ellipse:perimeter()
    end)
  end

  measure("the area of an ellipse and a box, over the smaller's", 1e-13, function(random)
    local ellipse = needle(random, 0, random:number(1, 10))
    local box = el.box(random:number(-1, 1), 0, 1, random:number(0.2, 2), random:angle())
    local smaller = math.min(ellipse:area(), box:area())
    return (ellipse:overlap_area(box) - areas.shared(box:points(), ellipse)) / smaller
  end)

  for _, depth in ipairs { 1e-4, 1e-8, 1e-12 } do
    local suffix = (", at depth %g"):format(depth)

    measure("the area of a nick, over an ellipse's" .. suffix, 1e-15, function(random)
      local a, b = nicked_pair(random, 2, depth)
      return a:overlap_area(b) / a:area() - lens(2 * depth) / math.pi
    end)

    measure("the width of a nick" .. suffix, 2e-15 / math.sqrt(depth), function(random)
      local p = el.intersections(nicked_pair(random, 2, depth))
      local width = math.sqrt((p[3] - p[1]) ^ 2 + (p[4] - p[2]) ^ 2)
      return width - 2 * math.sqrt(depth * (2 - depth))
    end)
  end
end)
