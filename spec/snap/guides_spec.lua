local el = require "ellipsa"
local near = require "spec.support.near"
local new_random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local to_guides = el.snap.to_guides

describe("to_guides", function()
  it("lines up an edge, and spans every shape on the line", function()
    local above, below = el.rect(100, 0, 80, 10), el.rect(100, 500, 70, 10)
    local box = el.rect(102, 200, 20, 20)
    local guide = { x1 = 100, y1 = 0, x2 = 100, y2 = 510, axis = "x", other = above }
    guide.line, guide.other_line = "min", "min"
    local result = to_guides(box, { above, box, below }, { radius = 5 })
    assert.same({ x = 110, y = 210, angle = 0, guides = { guide } }, result)
    assert.same({ 110, 210 }, { box:position() })
  end)

  it("moves along each axis to a different shape, in a world", function()
    local world = el.world()
    local column, row = world:add(el.circle(3, -900, 50)), world:add(el.rect(700, 8, 50, 50))
    local circle = world:add(el.circle(0, 0, 10))
    local result = to_guides(circle, world, { radius = 4, preview = true })
    assert.same({ 3, -2, 2 }, { result.x, result.y, #result.guides })
    local upright, level = result.guides[1], result.guides[2]
    assert.is_true(upright.other == column and level.other == row)
    assert.same({ "centre", 3, -950, 8 }, { upright.line, upright.x1, upright.y1, upright.y2 })
    assert.same(
      { "max", "min", -7, 750, 8 },
      { level.line, level.other_line, level.x1, level.x2, level.y1 }
    )
    assert.same({ 0, 0 }, { circle:position() })
  end)

  it("gives a guide for each line that matches, and one for a shape with no width", function()
    local others = { el.box(0, 100, 20, 20) }
    assert.equal(3, #to_guides(el.box(1, 0, 20, 10), others, { radius = 2 }).guides)
    assert.equal(1, #to_guides(el.segment(1, 0, 1, 9), others, { radius = 2 }).guides)
  end)

  it("keeps to the kinds, radius and range", function()
    local box, others = el.box(1, 0, 16, 10), { el.box(0, 100, 20, 20) }
    assert.equal(
      2,
      to_guides(box:clone():translate(0.25, 0), others, { radius = 5, kinds = { "edge" } }).x
    )
    assert.equal(0, to_guides(box:clone(), others, { radius = 5, kinds = { "centre" } }).x)
    assert.same({ nil, "no guide" }, { to_guides(box, others, { radius = 0.5 }) })
    assert.same({ nil, "no guide" }, { to_guides(box, others, { radius = 5, range = 80 }) })
    assert.same({ 1, 0 }, { box:position() })
    assert.error_matches(function()
      to_guides(box, others, { radius = 5, kinds = { "center" } })
    end, "must be 'edge' or 'centre', got 'center'")
  end)

  it("gives guides on the bounds of any kind, and then stays", function()
    local random = new_random(7)
    local function any()
      local x, y = random:number(-99, 99), random:number(-99, 99)
      return shapes.random(random, random:pick(shapes.kinds), x, y, 20)
    end
    local function line_of(shape, axis, line)
      local bounds, first = { shape:bounds() }, axis == "x" and 1 or 2
      local min, max = bounds[first], bounds[first + 2]
      return ({ min = min, centre = (min + max) / 2, max = max })[line]
    end
    for round = 1, 200 do
      local shape, others = any(), { any(), any(), any() }
      local result = to_guides(shape, others, { radius = math.huge })
      assert.same({ "x", "y" }, { result.guides[1].axis, result.guides[#result.guides].axis })
      for _, guide in ipairs(result.guides) do
        local at = guide[guide.axis .. "1"]
        near(at, line_of(shape, guide.axis, guide.line), 1e-11, round)
        near(at, line_of(guide.other, guide.axis, guide.other_line), 1e-11, round)
      end
      to_guides(shape, others, { radius = math.huge })
      assert.same({ result.x, result.y }, { shape:position() })
    end
  end)
end)
