local el = require "ellipsa"
local near = require "spec.support.near"
local new_random = require "spec.support.random"
local outlines = require "spec.support.outlines"
local shapes = require "spec.support.shapes"

local function refused(message, call, ...)
  local passed, problem = pcall(call, ...)
  assert.is_false(passed)
  assert.matches(message, problem, 1, true)
end

local function each_kind(seed, check)
  local random = new_random(seed)
  for _, kind in ipairs(shapes.kinds) do
    for _ = 1, 8 do
      check(shapes.random(random, kind, random:number(-9, 9), random:number(-9, 9), 5), random)
    end
  end
end

describe("a shape", function()
  it("reads back as built", function()
    assert.equal(
      "ellipse(x=1, y=2, a=30, b=10, angle=0.5)",
      tostring(el.ellipse(1, 2, 30, 10, 0.5))
    )
    assert.equal("circle(x=1, y=2, r=3)", tostring(el.circle(1, 2, 3)))
    assert.equal("box(x=3, y=5, w=4, h=6)", tostring(el.rect(1, 2, 4, 6)))
    assert.equal("capsule(x=3, y=4, length=10, r=2)", tostring(el.capsule(0, 0, 6, 8, 2)))
    assert.equal("chain(x=2, y=0, w=4, h=0)", tostring(el.chain { 0, 0, 4, 0 }))
    assert.same({ 0.1, 0.2, 0.7, 1.3 }, el.segment(0.1, 0.2, 0.7, 1.3):points())
    assert.same({ 0.1, 0.2, 0.7, 1.3, 0.3, 5 }, el.chain({ 0.1, 0.2, 0.7, 1.3, 0.3, 5 }):points())
  end)

  it("has tight bounds when turned", function()
    local bounds = { el.ellipse(0, 0, 30, 10, math.pi / 6):bounds() }
    near({ -26.457513, -17.320508, 26.457513, 17.320508 }, bounds, 1e-6)
    each_kind(1, function(shape)
      near({ outlines.bounds(shape:outline(1e-4)) }, { shape:bounds() }, 1e-4)
    end)
  end)

  it("moves and turns, about itself or a pivot", function()
    each_kind(2, function(shape)
      assert.equal(shape, shape:set_pose(1, 2, 3):translate(4, -2):rotate(-2))
      assert.same({ 5, 0, 1 }, { shape:position(), select(2, shape:position()), shape:angle() })
      near({ 1, 4 }, { shape:rotate(math.pi / 2, 1, 0):position() }, 1e-15)
      near(1 + math.pi / 2, shape:angle(), 0)
    end)
  end)

  it("scales about its position", function()
    each_kind(3, function(shape)
      local x, y = shape:position()
      local scaled = shape:clone():scale(3)
      near({ x, y }, { scaled:position() }, 0)
      near(
        { 3 * shape:perimeter(), 9 * shape:area(), 81 * shape:inertia(), 3 * shape:size() },
        { scaled:perimeter(), scaled:area(), scaled:inertia(), (scaled:size()) },
        1e-9
      )
      near(3 * shape:closest(x + 1, y + 2), scaled:closest(x + 3, y + 6), 1e-11)
      near(shape:closest(7, 1), scaled:set_size(shape:size()):closest(7, 1), 1e-11)
    end)
  end)

  it("is as it was after a change that is refused", function()
    each_kind(4, function(shape)
      local before = shape:scale(10):definition()
      refused("over 1e15", shape.scale, shape, 1e15)
      refused("k must be positive", shape.scale, shape, 0)
      refused("must be finite", shape.set_pose, shape, 1, 2, 0 / 0)
      refused("must be finite", shape.set_size, shape, math.huge, 1)
      refused("number expected, got string", shape.translate, shape, 1, "2")
      refused("integer of 32 bits", shape.set_layers, shape, 0.5)
      assert.same(before, shape:definition())
    end)
  end)

  it("has clones that outlive it, with its data and layers", function()
    each_kind(5, function(shape)
      local data = {}
      local clone = shape:set_data(data):set_layers(-1):clone()
      local expected = { shape:closest(7, 1) }
      shape:scale(2):translate(1, 1)
      assert.same(expected, { clone:closest(7, 1) })
      assert.equal(data, clone:data())
      assert.equal(2 ^ 32 - 1, clone:layers())
    end)
  end)

  it("has the measures of its dense outline", function()
    each_kind(6, function(shape)
      if shape:kind() ~= "compound" and shape:area() > 0 then
        local dense = el.polygon(shape:outline(1e-5))
        near({ 1, 1, 1 }, {
          dense:area() / shape:area(),
          dense:perimeter() / shape:perimeter(),
          dense:inertia() / shape:inertia(),
        }, 1e-4)
        near({ shape:position() }, { dense:position() }, 1e-12)
      end
    end)
  end)

  it("names what is wrong with its arguments", function()
    refused("b must be positive", el.ellipse, 0, 0, 1, 0)
    refused("r: number expected, got no value", el.circle, 0, 0)
    refused("x must be at most 1e15", el.box, 2e15, 0, 1, 1)
    refused("its ends coincide", el.segment, 1, 1, 1, 1)
    refused("points: table expected, got number", el.polygon, 0, 0, 1, 0, 0, 1)
    local circle, box = el.circle(0, 0, 1), el.box(0, 0, 1, 1)
    refused("not given by points", circle.points, circle)
    refused("compound expected, got box", box.parts, box)
    refused("ellipse or circle expected, got box", box.foci, box)
    refused("shape expected, got table", box.area, {})
  end)
end)

describe("an outline", function()
  it("is on the boundary, in positive winding, with chords within the tolerance", function()
    each_kind(7, function(shape, random)
      if shape:kind() ~= "compound" and shape:area() > 0 then
        local tolerance = random:magnitude(1e-3, 1)
        local points = shape:outline(tolerance)
        assert.is_true(outlines.signed_area(points) > 0)
        for x1, y1, x2, y2 in outlines.edges(points) do
          near(0, shape:closest(x1, y1), 1e-12)
          near(0, shape:closest((x1 + x2) / 2, (y1 + y2) / 2), tolerance)
        end
      end
    end)
  end)

  it("has a number of points that does not depend on size by default, and is capped", function()
    assert.equal(2 * 72, #el.circle(0, 0, 1e-9):outline())
    assert.equal(2 * 72, #el.circle(0, 0, 1e9):outline())
    assert.equal(2 * 8, #el.circle(0, 0, 1):outline(100))
    assert.is_true(#el.capsule(0, 0, 1, 0, 1e15):outline(1e-15) <= 2 * 4096)
  end)

  it("of a compound is those of its parts in turn", function()
    local compound = el.compound(10, 0, { el.segment(0, 0, 2, 0), el.rect(0, 0, 2, 2) })
    assert.same({ 10, 0, 12, 0, 10, 0, 12, 0, 12, 2, 10, 2 }, compound:outline())
  end)
end)

describe("resizing a polygon or a chain", function()
  local ELL = { 0, 0, 10, 0, 10, 5, 5, 5, 5, 10, 0, 10 }

  it("stretches it along its own axes", function()
    local polygon = el.polygon(ELL):set_angle(1):set_size(30, 5)
    near({ 30, 5, 112.5 }, { polygon:size(), select(2, polygon:size()), polygon:area() }, 1e-13)
    near(el.polygon(polygon:points()):closest(9, 3), polygon:closest(9, 3), 1e-13)
  end)

  it("never wears it down", function()
    local polygon = el.polygon(ELL):set_size(1e15, 1e-15):scale(1e-20 ^ 0.5):set_size(10, 10)
    assert.same(el.polygon(ELL):definition(), polygon:definition())
    assert.same({ el.polygon(ELL):closest(6, 7) }, { polygon:closest(6, 7) })
  end)

  it("cannot give a straight chain a height", function()
    local chain = el.chain { 0, 0, 4, 0 }
    assert.same({ -2, 0, 6, 0 }, chain:set_size(8, 0):points())
    refused("across its line", chain.set_size, chain, 8, 1)
  end)
end)

describe("a compound", function()
  it("holds copies, and gives copies posed in the world", function()
    local part = el.box(0, 7, 20, 10):set_layers(4)
    local compound = el.compound(100, 0, { part }):set_angle(math.pi / 2)
    part:translate(50, 50)
    compound:parts()[1]:translate(50, 50)
    local copy = compound:parts()[1]
    near({ 88, -10, 98, 10 }, { copy:bounds() }, 1e-13)
    near({ copy:bounds() }, { compound:bounds() }, 1e-13)
    assert.equal(4, copy:layers())
  end)

  it("adds up its parts' measures, with inertia about its own position", function()
    local half = el.compound(1, 0, { el.box(1, 0, 4, 2) }):set_angle(math.pi / 2)
    local compound = el.compound(5, 5, { half, el.circle(1, 1, 1) })
    local inertia = 8 * (20 / 12 + 2) + math.pi * (0.5 + 2)
    near(
      { 8 + math.pi, 12 + 2 * math.pi, inertia },
      { compound:area(), compound:perimeter(), compound:inertia() },
      1e-13
    )
  end)

  it("keeps its proportions", function()
    local compound = el.compound(0, 0, { el.circle(-1, 0, 1), el.circle(1, 0, 1) })
    near({ -4, -2, 4, 2 }, { compound:set_size(8, 4):bounds() }, 0)
    refused("keeps its proportions", compound.set_size, compound, 8, 8)
  end)

  it("scales all of its parts or none", function()
    local compound = el.compound(0, 0, { el.circle(0, 0, 1), el.circle(1, 0, 1e-9) })
    refused("under 1e-15", compound.scale, compound, 1e-9)
    near(1, compound:parts()[1]:size(), 0)
  end)

  it("has limits", function()
    refused("at least one shape", el.compound, 0, 0, {})
    refused("parts[2]: shape expected, got table", el.compound, 0, 0, { el.circle(0, 0, 1), {} })
    local nested, many = el.circle(0, 0, 1), {}
    for _ = 1, 16 do
      nested = el.compound(1, 0, { nested })
    end
    near(15, nested:closest(0, 0), 1e-13)
    refused("the limit is 16", el.compound, 0, 0, { nested })
    for i = 1, 65536 do
      many[i] = nested
    end
    many[65537] = nested
    refused("the limit is 65536", el.compound, 0, 0, many)
    local large = el.chain(outlines.large.terrain(100))
    for i = 1, 65537 do
      many[i] = i <= 10000 and large or nil
    end
    refused("the limit is 64 MiB", el.compound, 0, 0, many)
  end)
end)

describe("an ellipse's polar form", function()
  it("is exact on an axis, given integers", function()
    assert.same({ 100, 0 }, { el.ellipse(0, 0, 100, 50):point_at(0) })
  end)

  it("agrees with the foci, and with differences of its points", function()
    local random = new_random(8)
    for _ = 1, 100 do
      local ellipse = shapes.random(random, random:pick { "ellipse", "circle" }, 1, 2, 5)
      local t, step = random:angle(), 1e-4
      local x, y = ellipse:point_at(t)
      local radius = ellipse:radius_at(t)
      near({ 1 + radius * math.cos(t), 2 + radius * math.sin(t) }, { x, y }, 1e-14)

      local x1, y1, x2, y2 = ellipse:foci()
      local string_length = math.sqrt((x - x1) ^ 2 + (y - y1) ^ 2)
        + math.sqrt((x - x2) ^ 2 + (y - y2) ^ 2)
      near(2 * math.max(ellipse:size()), string_length, 1e-13)

      local bx, by = ellipse:point_at(t - step)
      local ax, ay = ellipse:point_at(t + step)
      local chord = math.sqrt((ax - bx) ^ 2 + (ay - by) ^ 2)
      local tx, ty = ellipse:tangent_at(t)
      near({ (ax - bx) / chord, (ay - by) / chord }, { tx, ty }, 1e-5)
      near({ ty, -tx }, { ellipse:normal_at(t) }, 0)

      local before_x, before_y = ellipse:normal_at(t - step)
      local after_x, after_y = ellipse:normal_at(t + step)
      near(1, (before_x * after_y - before_y * after_x) / chord / ellipse:curvature_at(t), 1e-4)
    end
  end)
end)
