local el = require "ellipsa"
local near = require "spec.support.near"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"

describe("manifold", function()
  local floor = el.rect(-50, 0, 100, 20)

  it("gives one contact for a curved shape, midway between the surfaces", function()
    near({ 0, -1, 3, 0.5, 1 }, { el.ellipse(3, -9, 30, 10):manifold(floor) }, 1e-13)
    near({ -1, 0, 4, 0, 2 }, { el.manifold(el.circle(0, 0, 5), el.circle(8, 0, 5)) }, 1e-13)
  end)

  it("gives two contacts for face on face, at the ends of what they share", function()
    near({ 0, -1, -5, 0.5, 1, 5, 0.5, 1 }, { el.box(0, -4, 10, 10):manifold(floor) }, 1e-13)
    near({ 0, -1, 43, 0.5, 1, 50, 0.5, 1 }, { el.box(48, -4, 10, 10):manifold(floor) }, 1e-13)
    near({ 0, 1, 5, 0.5, 1, -5, 0.5, 1 }, { floor:manifold(el.box(0, -4, 10, 10)) }, 1e-13)
    near({ 0, -1, -7, 0.5, 1, 7, 0.5, 1 }, { el.capsule(-7, -2, 7, -2, 3):manifold(floor) }, 1e-13)
  end)

  it("gives each sunken corner of a tilted face its own depth, the deeper first", function()
    local wedge = el.polygon { -5, 1, 5, 2, 0, -9 }
    near({ 0, -1, 5, 1, 2, -5, 0.5, 1 }, { wedge:manifold(floor) }, 1e-13)
    near({ 0, -1, 5, 0.25, 0.5 }, { wedge:translate(0, -1.5):manifold(floor) }, 1e-13)
  end)

  it("gives depth 0 for a flush face at any angle and place, and nil for a gap", function()
    for degrees = 0, 359 do
      local angle, x = math.rad(degrees), 10 ^ (degrees % 9)
      local wall = el.box(x, 0, 200, 10, angle)
      local box = el.box(x + 7, -25, 80, 40):rotate(angle, x, 0)
      local nx, ny, x1, y1, depth1, x2, y2, depth2 = box:manifold(wall)
      near({ math.sin(angle), -math.cos(angle) }, { nx, ny }, 1e-12, degrees)
      near(80, math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2), 1e-12 * (x + 100), degrees)
      assert.same({ 0, 0 }, { depth1, depth2 })
      assert.is_nil(box:translate(2e-12 * (x + 200) * nx, 2e-12 * (x + 200) * ny):manifold(wall))
    end
  end)

  it("gives one contact for corner on corner, and for end on end", function()
    near({ 50, 0, 0 }, { select(3, el.rect(50, -5, 5, 5):manifold(floor)) }, 1e-13)
    local left, right = el.capsule(-9, 0, -2, 0, 3), el.capsule(2, 0, 9, 0, 3)
    near({ -1, 0, 0, 0, 2 }, { left:manifold(right) }, 1e-13)
  end)

  it("puts the ends of each contact's depth on the two outlines", function()
    local random, seconds = Random(1), 0
    for case = 1, 3000 do
      local a = shapes.random(random, random:pick(shapes.convex_kinds), random:number(-9, 9), 0, 10)
      local b = shapes.random(random, random:pick(shapes.convex_kinds), 0, random:number(-9, 9), 10)
      local found = { a:manifold(b) }
      local nx, ny = found[1], found[2]
      for i = 3, #found, 3 do
        local x, y, half = found[i], found[i + 1], found[i + 2] / 2
        local on_a = a:closest(x - half * nx, y - half * ny)
        near({ 0, 0 }, { on_a, (b:closest(x + half * nx, y + half * ny)) }, 1e-11, case)
      end
      seconds = seconds + (#found == 8 and 1 or 0)
    end
    assert.is_true(seconds > 100)
  end)
end)
