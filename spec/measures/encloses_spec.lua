local el = require "ellipsa"
local Random = require "spec.support.random"
local shapes = require "spec.support.shapes"

describe("encloses", function()
  it("counts the boundary, and no more than rounding beyond it", function()
    for degrees = 0, 359, 3 do
      local angle = math.rad(degrees)
      local ellipse = el.ellipse(7, 8, 30, 10, angle)
      local snug = {
        { el.box(7, 8, 60, 20, angle), ellipse },
        { el.circle(7, 8, 30), ellipse },
        { ellipse, el.circle(7, 8, 10) },
        { ellipse, el.box(7, 8, 30 * math.sqrt(2), 10 * math.sqrt(2), angle) },
        { el.capsule(-13, 8, 27, 8, 10):rotate(angle), el.box(7, 8, 40, 20, angle) },
        { ellipse, el.segment(-23, 8, 37, 8):rotate(angle) },
      }
      for i, pair in ipairs(snug) do
        assert.is_true(pair[1]:encloses(pair[2]), i)
        assert.is_false(el.encloses(pair[2], pair[1]), i)
        assert.is_false(pair[1]:encloses(pair[2]:clone():scale(1 + 1e-11)), i)
      end
    end
  end)

  it("is true of any shape and itself", function()
    local random = Random(1)
    for _, kind in ipairs(shapes.kinds) do
      for _ = 1, 20 do
        local shape = shapes.random(random, kind, random:magnitude(1, 1e6), 0, 10)
        assert.is_true(shape:encloses(shape), kind)
        assert.is_true(shape:encloses(shape:clone():rotate(2 * math.pi)), kind)
        assert.is_false(shape:encloses(shape:clone():translate(1e-4, 0)), kind)
      end
    end
  end)

  it("agrees with the distance from a circle's centre to the outline", function()
    local random = Random(2)
    for case = 1, 1000 do
      local outer = shapes.random(random, random:pick(shapes.kinds), 0, 0, 10)
      local x, y = random:number(-3, 3), random:number(-3, 3)
      local room = -outer:closest(x, y)
      if room > 1e-6 then
        assert.is_true(outer:encloses(el.circle(x, y, room)), case)
        assert.is_false(outer:encloses(el.circle(x, y, room + 1e-10)), case)
      end
    end
  end)

  it("sees a needle's tip poke out", function()
    for digits = 1, 14 do
      local outer, needle = el.circle(0, 0, 1), el.ellipse(0, 0, 1, 10 ^ -digits, 1)
      assert.is_true(outer:encloses(needle))
      assert.is_false(outer:encloses(needle:translate(0, 1e-11)), digits)
    end
  end)

  it("lets a segment enclose only what lies along it", function()
    local segment = el.segment(0, 0, 9, 9)
    assert.is_true(segment:encloses(el.segment(7, 7, 1, 1)))
    assert.is_false(segment:encloses(el.segment(7, 7, 1, 2)))
    assert.is_false(segment:encloses(el.circle(4, 4, 0.001)))
  end)
end)
