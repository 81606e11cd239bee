local el = require "ellipsa"
local areas = require "spec.support.areas"
local near = require "spec.support.near"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local pi = math.pi

-- A compound of the 10 by 10 tiles that a picture marks with "#". Its least corner is the origin.
local function tiles(rows)
  local parts = {}
  for row, text in ipairs(rows) do
    for column in text:gmatch "()#" do
      parts[#parts + 1] = el.rect(10 * (column - 1), 10 * (row - 1), 10, 10)
    end
  end
  return el.compound(0, 0, parts)
end

local function comb(teeth)
  local points = { 2 * teeth, -1, 0, -1 }
  for i = 0, teeth - 1 do
    for _, value in ipairs { 2 * i, 2 * teeth, 2 * i + 1, 2 * teeth, 2 * i + 1, 0, 2 * i + 2, 0 } do
      points[#points + 1] = value
    end
  end
  return el.polygon(points)
end

describe("a block of tiles", function()
  local function same_answers(other, block, box, context)
    near(other:overlap_area(box), other:overlap_area(block), 1e-10, context)
    near(other:intersections(box), other:intersections(block), 1e-9, context)
    assert.equal(box:encloses(other), block:encloses(other), context)
    assert.equal(other:encloses(box), other:encloses(block), context)
  end

  it("measures like one box, against random shapes", function()
    local random = Random(1)
    local block, box = tiles { "####", "####", "####" }, el.rect(0, 0, 40, 30)
    for case = 1, 400 do
      local kind = random:pick(shapes.kinds)
      local other = shapes.random(random, kind, random:number(0, 40), random:number(0, 30), 15)
      same_answers(other, block, box, case)
    end
  end)

  it("measures like one box, against shapes along its seams and sides", function()
    for degrees = 0, 359, 15 do
      local angle = math.rad(degrees)
      local block = tiles({ "####", "####", "####" }):rotate(angle)
      for i, other in ipairs {
        el.segment(-5, 0, 45, 0),
        el.segment(10, -5, 10, 35),
        el.segment(10, 0, 10, 30),
        el.segment(0, 0, 30, 30),
        el.rect(10, 0, 20, 10),
        el.rect(10, -10, 20, 10),
        el.rect(0, 0, 40, 30),
        el.circle(20, 10, 10),
        tiles { " ###", " ###" },
      } do
        local box = el.rect(0, 0, 40, 30):rotate(angle, 0, 0)
        same_answers(other:rotate(angle, 0, 0), block, box, degrees .. " degrees, shape " .. i)
      end
    end
  end)

  it("gives the contacts of one box, in either role", function()
    local random = Random(2)
    local floor, slab = tiles { "######", "######" }, el.rect(0, 0, 60, 20)
    for case = 1, 300 do
      local x = random:pick { 20, 25, 30, random:number(20, 40) }
      local other = shapes.random(random, random:pick(shapes.convex_kinds), x, 0, 12)
      other:set_angle(random:pick { 0, 1e-3, -0.02, random:angle() })
      other:translate(0, random:pick { 0, 0.5 } - select(4, other:bounds()))
      if select(2, other:bounds()) < 0 then -- a flat segment on the surface has no side
        near({ other:manifold(slab) }, { other:manifold(floor) }, 1e-9, case)
        near({ slab:manifold(other) }, { floor:manifold(other) }, 1e-9, case)
      end
    end
  end)

  it("stops a turning shape like one box, even on a seam", function()
    local random = Random(3)
    local floor, slab = tiles { "######" }, el.rect(0, 0, 60, 10)
    for case = 1, 200 do
      local other = shapes.random(random, random:pick(shapes.kinds), 30, -15, 8)
      local turn = random:number(-6, 6)
      other:translate(30 - select(4, other:sweep(0, 20, slab, turn)), 0)
      near({ other:sweep(0, 20, slab, turn) }, { other:sweep(0, 20, floor, turn) }, 1e-9, case)
    end
  end)
end)

describe("a compound whose parts overlap", function()
  it("has the area of their union", function()
    local random = Random(4)
    for case = 1, 200 do
      local a = shapes.random(random, random:pick { "box", "concave" }, 2, 0, 10)
      local b = shapes.random(random, random:pick { "ellipse", "capsule", "concave" }, 0, 2, 10)
      local union = a:area() + b:area() - areas.shared(a:points(), b)
      local compound = el.compound(5, 5, { a, b, a }):rotate(1)
      near(union, compound:overlap_area(el.circle(0, 0, 99)), 1e-12 * union, case)
      near(union, compound:overlap_area(compound), 1e-12 * union, case)
    end
  end)

  it("is crossed only where it shows", function()
    local pair = el.compound(0, 0, { el.circle(-3, 0, 5), el.circle(3, 0, 5) })
    near({ -8, 0, 8, 0 }, pair:intersections(el.segment(-20, 0, 20, 0)), 1e-13)
    near({ 0, -4, 0, 4 }, pair:intersections(el.segment(0, -20, 0, 20)), 1e-13)
    near({ 0, -4, 0, 4 }, pair:intersections(el.circle(3, 0, 5)), 1e-13)
    assert.same({}, (pair:intersections(pair)))
    assert.is_true(pair:encloses(el.ellipse(0, 0, 8, 4)))
    assert.is_false(pair:encloses(el.ellipse(0, 0, 7, 4.001)))
  end)

  it("may have many parts on top of each other", function()
    local random, parts = Random(5), {}
    for i = 1, 60 do
      parts[i] = shapes.random(random, "ellipse", random:number(), random:number(), 10)
    end
    local heap = el.compound(0, 0, parts)
    assert.is_true(heap:encloses(heap))
    near(parts[1]:area(), heap:overlap_area(parts[1]), 1e-11)
    assert.equal(2, select(2, heap:intersections(el.segment(-20, 0.5, 20, 0.5))))
  end)
end)

describe("encloses", function()
  it("sees a hole, however small or snugly filled", function()
    local ring = tiles { "###", "# #", "###" }
    assert.is_true(ring:encloses(el.chain({ 5, 5, 25, 5, 25, 25, 5, 25 }, true)))
    assert.is_false(ring:encloses(el.box(15, 15, 20, 20)))
    assert.is_false(ring:encloses(el.box(15, 15, 10, 10)))
    local plugged =
      el.compound(0, 0, { ring, el.rect(10, 10, 10, 9), el.rect(10, 10, 10 - 1e-9, 10) })
    assert.is_false(plugged:encloses(el.circle(15, 15, 14)))
    plugged = el.compound(0, 0, { plugged, el.rect(10, 10, 10, 10 - 1e-9) })
    assert.is_false(plugged:encloses(el.circle(15, 15, 14)))
    assert.is_true(
      el.compound(0, 0, { plugged, el.circle(20, 20, 1) }):encloses(el.circle(15, 15, 14))
    )
  end)

  it("sees the hole between three circles that touch", function()
    local top = math.sqrt(3)
    local three =
      el.compound(0, 0, { el.circle(-1, 0, 1), el.circle(1, 0, 1), el.circle(0, top, 1) })
    assert.is_true(three:encloses(el.chain({ -1, 0, 1, 0, 0, top }, true)))
    assert.is_false(three:encloses(el.polygon { -1, 0, 1, 0, 0, top }))
  end)

  it("gives a closed chain no inside", function()
    local square = { 0, 0, 9, 0, 9, 9, 0, 9 }
    assert.is_true(el.polygon(square):encloses(el.chain(square, true)))
    assert.is_false(el.chain(square, true):encloses(el.polygon(square)))
    assert.is_true(el.chain(square, true):encloses(el.chain { 3, 0, 9, 0, 9, 3 }))
  end)

  it("sees a needle cross a thin slot", function()
    local slotted = el.polygon { 0, 0, 7, 0, 7, 8, 7 + 1e-9, 8, 7 + 1e-9, 0, 10, 0, 10, 10, 0, 10 }
    for digits = 1, 15 do
      assert.is_false(slotted:encloses(el.ellipse(5, 5, 4, 10 ^ -digits, 0.1)), digits)
      assert.is_true(slotted:encloses(el.ellipse(5, 9, 4, 10 ^ -digits, 0.1)), digits)
    end
  end)
end)

describe("a composite's manifold", function()
  it("is that of a box, however deep one block of tiles is in another", function()
    local function sorted(nx, ny, x1, y1, depth1, x2, y2, depth2)
      local contacts = { nx, ny, x1, y1, depth1, x2, y2, depth2 }
      return (y2 - y1) * nx < (x2 - x1) * ny and { nx, ny, x2, y2, depth2, x1, y1, depth1 }
        or contacts
    end
    local rows = { "####", "####", "####", "####" }
    for case = 1, 70 do
      local dx, dy, angle = 5 * (case % 7) + 5, case % 5 - 2, case % 2 * 0.8
      local block, other = tiles(rows):translate(dx, dy), tiles(rows):rotate(angle, 0, 0)
      local box, other_box = el.rect(dx, dy, 40, 40), el.rect(0, 0, 40, 40):rotate(angle, 0, 0)
      local expected = sorted(box:rotate(angle, 0, 0):manifold(other_box))
      near(expected, sorted(block:rotate(angle, 0, 0):manifold(other)), 1e-9, case)
    end
  end)

  local floor = el.rect(-50, 0, 100, 20)

  it("has a contact under each wheel", function()
    local cart =
      el.compound(0, -2, { el.circle(-9, 0, 3), el.circle(9, 0, 3), el.box(0, -2, 20, 2) })
    near({ 0, -1, -9, 0.5, 1, 9, 0.5, 1 }, { cart:manifold(floor) }, 1e-11)
  end)

  it("has a contact on each slope of a valley", function()
    local valley = el.polygon { -20, -20, 0, 0, 20, -20, 20, 9, -20, 9 }
    local ball = el.circle(0, 1 - 5 * math.sqrt(2), 5)
    local k = 5 / math.sqrt(2)
    near({ 0, -1, -k, 0.5 - k, 1, k, 0.5 - k, 1 }, { ball:manifold(valley) }, 1e-10)
  end)

  it("keeps both contacts of a box that is flush with a wall", function()
    local corner = tiles { "#  ", "#  ", "###" }
    near({ 0, -1, 10, 20.5, 1, 24, 20.5, 1 }, { el.rect(10, 15, 14, 6):manifold(corner) }, 1e-10)
  end)
end)

describe("long outlines", function()
  it("cross each other many times", function()
    local upright = comb(40)
    local sideways = comb(40):rotate(-pi / 2, 0, 0):translate(0.5, 79.5)
    near(areas.shared(upright:points(), sideways), upright:overlap_area(sideways), 1e-8)
    assert.is_true(select(2, upright:intersections(sideways)) > 4 * 39 * 39)
  end)

  it("are refused past the limit on crossings, with the list left alone", function()
    local into = { 1, 2 }
    assert.error_matches(function()
      comb(510):intersections(comb(510):rotate(pi / 2), { into = into })
    end, "the outlines meet more than 1000000 times")
    assert.same({ 1, 2 }, into)
    assert.error_matches(function()
      local slanted = el.compound(0, 0, { comb(520):rotate(0.7) })
      slanted:overlap_area(slanted:clone():rotate(pi / 2, 520, 520))
    end, "the outlines cross more than 1000000 times")
  end)

  it("let a ring spin on an axle that fits it exactly", function()
    local points = {}
    for i = 1, 12 do
      points[2 * i - 1], points[2 * i] = 10 * math.cos(i * pi / 6), 10 * math.sin(i * pi / 6)
    end
    local ring, axle = el.chain(points, true), el.circle(0, 0, 10 * math.cos(pi / 12))
    assert.is_nil(ring:sweep(0, 0, axle, 100))
    near(0, ring:sweep(1, 0, axle, 100), 1e-9)
  end)

  it("are refused when two would stay close for too many steps", function()
    local function hoop(radius)
      return el.chain(areas.stand_in(el.circle(0, 0, radius), 2000), true)
    end
    assert.is_nil(hoop(100):sweep(0, 0, el.circle(0, 0, 99.99), 100))
    assert.is_nil(hoop(100):sweep(0, 0, hoop(99.9), 0.01))
    assert.error_matches(function()
      hoop(100):sweep(0, 0, hoop(99.9), 100)
    end, "more than 2000000 steps; sweep a smaller turn")
  end)

  it("stop a turning segment at a joint", function()
    local chain = el.chain { 0, -5, 0, 0, 0, 5 }
    for digits = 1, 16 do
      local turn = 10 ^ -digits
      local t, nx, ny = el.segment(-11, 0, -9, 0):rotate(-turn * 0.45):sweep(20, 0, chain, turn)
      near({ 0.45, -1, 0 }, { t, nx, ny }, 1e-9, digits)
      local hook = el.chain { 3, 2, -2, 0, 3, -1, -3, -3, -3, 1 }
      near(0, el.segment(-2, 0, 0, 0):sweep(-4, 0, hook, turn), 1e-9, digits)
    end
  end)
end)
