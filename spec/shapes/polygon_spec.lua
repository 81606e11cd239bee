local el = require "ellipsa"
local near = require "spec.support.near"
local new_random = require "spec.support.random"
local outlines = require "spec.support.outlines"

local ELL = { 0, 0, 10, 0, 10, 5, 5, 5, 5, 10, 0, 10 }

local function refused(points, message)
  assert.error_matches(function()
    el.polygon(points)
  end, message, 1, true)
end

describe("a polygon", function()
  it("has its position at its centroid, in either winding", function()
    for _, points in ipairs { ELL, outlines.reversed(ELL) } do
      local polygon = el.polygon(points)
      near({ 25 / 6, 25 / 6 }, { polygon:position() }, 1e-14)
      near({ 75, 40, 6875 / 6 }, { polygon:area(), polygon:perimeter(), polygon:inertia() }, 1e-11)
      assert.same(points, polygon:points())
      near(75, outlines.signed_area(polygon:outline()), 0)
    end
  end)

  it("drops repeated and closing points, and keeps collinear ones", function()
    local polygon = el.polygon { 0, 0, 0, 0, 2, 0, 4, 0, 4, 3, 4, 3, 0, 0 }
    assert.same({ 0, 0, 2, 0, 4, 0, 4, 3 }, polygon:points())
    near(6, polygon:area(), 0)
  end)

  it("takes a closing point that is only computed to be the first", function()
    for count = 3, 60 do
      local points = outlines.generate(count + 1, function(i)
        local angle = 0.4 + 2 * math.pi * (i - 1) / count
        return 7 * math.cos(angle), 7 * math.sin(angle)
      end)
      assert.equal(2 * count, #el.polygon(points):points())
    end
  end)

  it("stays exact when its edges are cut into points that are collinear to rounding", function()
    local random = new_random(1)
    for _ = 1, 50 do
      local box = el.box(random:number(-9, 9), random:number(-9, 9), 3, 2, random:angle())
      local points = {}
      for x1, y1, x2, y2 in outlines.edges(box:points()) do
        for i = 0, 9 do
          points[#points + 1], points[#points + 2] =
            x1 + (x2 - x1) * i / 10, y1 + (y2 - y1) * i / 10
        end
      end
      local probe = el.ellipse(random:number(-9, 9), random:number(-9, 9), 5, 1, random:angle())
      near(probe:distance(box), probe:distance(el.polygon(points)), 1e-12)
    end
  end)

  it("may be a needle far from the origin", function()
    local x, width = 2 ^ 20, 2 ^ -22
    local needle = el.polygon { x, x, x + 3, x + 3, x + 6, x + 6 + 3 * width }
    near({ x + 3, x + 3 + width }, { needle:position() }, 1e-9)
    near(4.5 * width, needle:area(), 1e-20)
  end)

  it("may touch itself at a point", function()
    local hourglass = el.polygon { 0, 0, 4, 0, 2, 2, 4, 4, 0, 4, 2, 2 }
    near(8, hourglass:area(), 0)
    assert.is_false(hourglass:contains(1, 2))
    near(12, el.polygon({ 0, 0, 4, 0, 4, 4, 3, 4, 2, 0, 1, 4, 0, 4 }):area(), 0)
  end)

  it("may have a hole, by a keyhole cut that is no edge", function()
    local frame = el.polygon { 0, 0, 9, 0, 9, 9, 0, 9, 0, 0, 3, 3, 3, 6, 6, 6, 6, 3, 3, 3 }
    near({ 72, 48 }, { frame:area(), frame:perimeter() }, 1e-13)
    assert.is_false(frame:contains(4, 4))
    near(-1, frame:closest(1, 1), 1e-14)
    assert.is_true(frame:overlaps(el.segment(1, 1, 2, 2)))
  end)

  it("loses a spike of no width", function()
    local spiked = el.polygon { 0, 0, 4, 0, 4, 2, 9, 2, 4, 2, 4, 4, 0, 4 }
    near({ 0, 0, 4, 4 }, { spiked:bounds() }, 0)
    near({ 0, 0, 4, 4 }, { spiked:rotate(math.pi):bounds() }, 1e-14)
    near({ 4, 4 }, { spiked:size() }, 0)
  end)

  it("is refused if it crosses itself, with the place", function()
    refused({ 0, 0, 10, 10, 10, 0, 0, 10 }, "crosses itself at (5, 5)")
    refused({ 0, 0, 2, 2, 4, 4, 4, 0, 2, 2, 0, 4 }, "crosses itself at (2, 2)")
    refused({ 0, 0, 4, 0, 0, 4, 0, 0, 4, 0, 0, 4 }, "crosses itself at (0, 0)")
    refused(
      outlines.generate(5, function(i)
        return math.cos(i * 0.8 * math.pi), math.sin(i * 0.8 * math.pi)
      end),
      "crosses itself at"
    )
  end)

  it("is refused if it has no area", function()
    refused({ 1, 2, 2, 4, 3, 6 }, "zero area: its points lie on one line, starting at (1, 2)")
    refused({ 0, 0, 0.1, 0.1 * 3, 0.3, 0.9 }, "zero area")
    refused({ 0, 0, 4, 0, 4, 4, 4, 0 }, "zero area: its outline doubles back")
    refused({ 1, 1, 2, 2, 1, 1 }, "at least 3 distinct points")
    refused({}, "at least 3 distinct points")
    refused({ 0, 0, 1e-16, 0, 0, 1e-16 }, "under 1e-15")
  end)

  it("is refused if its list is not of numbers, or is too long", function()
    refused({ 0, 0, 1, 0, 1 }, "flat list")
    refused({ 0, 0, 1, 0, 1, "1" }, "points[6]: number expected, got string")
    refused({ 0, 0, 1, 0, 0 / 0, 1 }, "points[5] must be finite")
    refused(outlines.large.terrain(65537), "the limit is 65536")
  end)

  it("is built at the limit", function()
    local comb = outlines.large.comb(65536)
    near(1, math.abs(outlines.signed_area(comb)) / el.polygon(comb):area(), 1e-12)
  end)

  -- On so small a grid, most outlines touch, cross or retrace themselves.
  it("is accepted exactly when it winds once round all that it encloses", function()
    local random, accepted = new_random(2), 0
    local samples = outlines.generate(24 * 24, function(i)
      return (i % 24 + 0.3719) / 8, (math.floor((i - 1) / 24) + 0.6173) / 8
    end)
    for _ = 1, 400 do
      local points = outlines.generate(random:integer(4, 7), function()
        return random:integer(0, 3), random:integer(0, 3)
      end)
      local built, polygon = pcall(el.polygon, points)
      local area = outlines.signed_area(points)
      local winds_once = area ~= 0
      for x, y in outlines.edges(samples) do
        local winding = outlines.winding(points, x, y)
        winds_once = winds_once and (winding == 0 or winding == (area > 0 and 1 or -1))
        assert(not built or polygon:contains(x, y) == (winding ~= 0))
      end
      local place = table.concat(points, " ")
      if built then
        accepted = accepted + 1
        assert(winds_once, place)
        near(math.abs(area), polygon:area(), 1e-13, place)
      else
        assert(not winds_once, place)
      end
    end
    assert.is_true(accepted > 80)
  end)
end)

describe("a chain", function()
  it("has a length, no area and no inside", function()
    local open, closed = el.chain(ELL), el.chain(ELL, true)
    near(
      { 30, 40, 0, 0 },
      { open:perimeter(), closed:perimeter(), closed:area(), closed:inertia() },
      0
    )
    assert.is_false(closed:contains(2, 2))
    assert.is_true(closed:contains(0, 2))
    assert.is_false(open:contains(0, 2))
    assert.is_false(closed:overlaps(el.circle(2, 2, 1)))
  end)

  it("has its position at the centroid of its length", function()
    near({ 4.5, 3 }, { el.chain({ 0, 0, 6, 0, 6, 6 }):translate(0, 1.5):position() }, 1e-15)
  end)

  it("may cross and retrace itself", function()
    local chain = el.chain { 0, 0, 4, 4, 4, 0, 0, 4, 3, 1 }
    near(11 * 2 ^ 0.5 + 4, chain:perimeter(), 1e-14)
  end)

  it("stops an ellipse that is dropped on it", function()
    local t = el.ellipse(0, 0, 30, 10, math.pi / 6)
      :sweep(0, 200, el.chain { -99, 100, 0, 100, 99, 100 })
    near(82.679492, 200 * t, 1e-6)
  end)

  it("needs two points, or three if closed", function()
    assert.error_matches(function()
      el.chain { 1, 1, 1, 1 }
    end, "at least 2 distinct points")
    assert.error_matches(function()
      el.chain({ 0, 0, 1, 1, 0, 0 }, true)
    end, "at least 3 distinct points")
    assert.error_matches(function()
      el.chain(ELL, "yes")
    end, "closed: boolean expected")
  end)
end)
