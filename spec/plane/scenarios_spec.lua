local el = require "ellipsa"
local near = require "spec.support.near"
local new_random = require "spec.support.random"

describe("two shapes", function()
  it("overlap where 60 samples miss it", function()
    local flat, ball = el.ellipse(0, 0, 100, 5), el.circle(70, 5, 4)
    near(-2.572, el.distance(flat, ball), 5e-4)
    assert.same({ true, false }, { el.overlaps(flat, ball), el.overlaps_sampled(flat, ball) })
    local a, b = el.ellipse(0, 0, 100, 2), el.ellipse(60, 50, 100, 2, math.pi / 2)
    near(-41.7, el.distance(a, b), 0.05)
    assert.same(
      { true, false, false },
      { a:overlaps(b), a:overlaps_sampled(b), b:overlaps_sampled(a) }
    )
  end)

  it("are sampled over the whole turn", function()
    for _, samples in ipairs { 60, 100, 181, 720 } do
      assert.is_true(
        el.overlaps_sampled(el.ellipse(0, 0, 100, 50), el.circle(80, -40, 15), samples)
      )
    end
  end)

  it("have the distances that can be worked out by hand", function()
    near(1, el.distance(el.ellipse(0, 0, 30, 5), el.ellipse(0, 11, 30, 5)), 1e-13)
    near(-15, el.distance(el.ellipse(0, 0, 30, 10), el.ellipse(0, 0, 20, 5)), 1e-13)
    near(-25, el.distance(el.circle(0, 0, 5), el.box(0, 0, 40, 40)), 1e-13)
    near(
      math.sqrt(50) - 5,
      el.distance(el.circle(20, 20, 5), el.polygon { 0, 0, 30, 0, 0, 30 }),
      1e-13
    )
    near(3, el.distance(el.segment(0, 0, 1, 0), el.segment(4, 0, 9, 0)), 0)
  end)

  it("laid flush never overlap, at any angle", function()
    for degrees = 1, 360 do
      local angle = math.rad(degrees)
      local wall, box = el.box(300, 200, 400, 20), el.box(350, 230, 80, 40)
      wall:rotate(angle, 0, 0)
      box:rotate(angle, 0, 0)
      assert(not el.overlaps(box, wall) and el.distance(box, wall) >= 0, degrees)
    end
  end)

  it("touch at 5e-15 of the scale and overlap at 2e-12, needles included", function()
    local random = new_random(1)
    -- The point of an ellipse at the origin that is farthest along a direction.
    local function support(a, b, angle, direction)
      local u, v = a * math.cos(direction - angle), b * math.sin(direction - angle)
      local length = math.sqrt(u * u + v * v)
      u, v = a * u / length, b * v / length
      return u * math.cos(angle) - v * math.sin(angle), u * math.sin(angle) + v * math.cos(angle)
    end
    for _ = 1, 3000 do
      local thin1, thin2 = 1 / random:magnitude(100, 1e6), 1 / random:magnitude(100, 1e6)
      local angle1, angle2 = random:angle(), random:angle()
      -- Half the contacts are on the first needle's side.
      local direction =
        random:pick { random:angle(), angle1 + math.pi / 2 + thin1 * random:number(-2, 2) }
      local x1, y1 = support(1, thin1, angle1, direction)
      local x2, y2 = support(1, thin2, angle2, direction)
      local scale = math.max(1, math.abs(x1 + x2), math.abs(y1 + y2))
      local needle = el.ellipse(0, 0, 1, thin1, angle1)
      for depth, overlaps in pairs { [5e-15] = false, [2e-12] = true } do
        local x = x1 + x2 - depth * scale * math.cos(direction)
        local y = y1 + y2 - depth * scale * math.sin(direction)
        local other = el.ellipse(x, y, 1, thin2, angle2)
        -- A needle's tip may be narrower than the depth, and then the way out is sideways.
        if not overlaps or thin1 ^ 2 + thin2 ^ 2 > depth * scale then
          assert(el.overlaps(needle, other) == overlaps and el.overlaps(other, needle) == overlaps)
        end
      end
    end
  end)
end)

describe("a ray", function()
  local kinds = {
    el.ellipse(0, 0, 5, 3),
    el.circle(0, 0, 5),
    el.box(0, 0, 10, 6),
    el.capsule(-3, 0, 3, 0, 2),
    el.polygon { -5, -3, 5, -3, 5, 3, -5, 3 },
  }

  it("hits at 0 from inside, or from the boundary heading in, and not heading out", function()
    for _, shape in ipairs(kinds) do
      assert.same({ 0, -1, 0, 1, 0 }, { shape:raycast(1, 0, 7, 0) })
      near({ 0, 1, 0, 5, 0 }, { shape:raycast(5, 0, -1, 0) }, 1e-15)
      assert.is_nil(shape:raycast(5, 0, 1, 0))
      assert.is_nil(shape:raycast(6, 0, 1, 0))
    end
  end)

  it("reaches as far as max and no farther", function()
    for _, shape in ipairs(kinds) do
      near({ 4, -1, 0, -5, 0 }, { shape:raycast(-9, 0, 1e-300, 0, 4) }, 1e-14)
      assert.is_nil(shape:raycast(-9, 0, 1, 0, 3.999))
    end
  end)

  it("hits what it only brushes, at the first point", function()
    near({ 9, 0, 1, 0, 5 }, { el.circle(0, 0, 5):raycast(-9, 5, 1, 0) }, 1e-14)
    near({ 4, -1, 0, -5, 3 }, { el.box(0, 0, 10, 6):raycast(-9, 3, 1, 0) }, 1e-14)
    near({ 6, 0, 1, -3, 2 }, { el.capsule(-3, 0, 3, 0, 2):raycast(-9, 2, 1, 0) }, 1e-14)
    near({ 6, 1, 0, 3, 0 }, { el.segment(-3, 0, 3, 0):raycast(9, 0, -1, 0) }, 1e-14)
  end)

  it("leaves a segment that it starts on", function()
    assert.is_nil(el.segment(-3, 0, 3, 0):raycast(1, 0, 1, 1))
  end)
end)

describe("a sweep", function()
  local floor = el.rect(-50, 0, 100, 10)

  it("meets an overlapped shape at 0, and a touched one only by heading in", function()
    assert.same({ 0, 0, -1, 0, 0 }, { el.sweep(el.circle(0, -1, 2), 0, -9, floor) })
    near({ 0, 0, -1, 0, 0 }, { el.sweep(el.circle(0, -2, 2), 5, 1, floor) }, 1e-14)
    assert.is_nil(el.sweep(el.circle(0, -2, 2), 5, -1, floor))
    assert.is_nil(el.sweep(el.circle(0, -2, 2), 0, 0, floor))
  end)

  it("slides along a shape without a hit", function()
    assert.is_nil(el.sweep(el.ellipse(-90, -2, 5, 2), 200, 0, floor))
    assert.is_nil(el.sweep(el.box(-90, -2, 4, 4), 200, 0, floor))
    assert.is_nil(el.sweep(el.segment(0, 0, 1, 0), 9, 0, el.segment(4, 0, 5, 0)))
  end)

  it("counts arriving at the very end", function()
    assert.equal(1, (el.sweep(el.circle(0, -5, 2), 0, 3, floor)))
  end)

  it("hits in passing through, however thin both are", function()
    near(0.25, el.sweep(el.segment(0, 0, 1, 0), 0, 8, el.segment(0.5, 2, 9, 2)), 1e-15)
  end)
end)
