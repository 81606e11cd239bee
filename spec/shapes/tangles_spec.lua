-- Shapes in which hundreds of pieces meet at one place. bench/tangles.lua measures what they cost.
local el = require "ellipsa"
local near = require "spec.support.near"
local tangles = require "spec.support.tangles"
local world_of = require "spec.support.world_of"

local function joined(points, more)
  for _, number in ipairs(more) do
    points[#points + 1] = number
  end
  return el.chain(points)
end

describe("two chains that lie along each other many times", function()
  it("only touch, and meet at the two ends of that stretch", function()
    local a, b = tangles.shuttle(200), tangles.shuttle(200)
    assert.is_false(a:overlaps(b))
    assert.equal(0, (a:distance(b)))
    near({ 0, 0, 100, 0 }, (a:intersections(b)), 1e-12)
  end)

  it("part by the shortest way once they cross", function()
    local a, b = tangles.shuttle(200), tangles.shuttle(200):rotate(0.4)
    near(-50 * math.sin(0.4), a:distance(b), 1e-10)
  end)

  it("snap to a corner and an angle without overlapping", function()
    local a, b = tangles.shuttle(120), tangles.shuttle(120):translate(1, 0.5)
    assert(el.snap.to_walls(b, { a }, { radius = 9, align = true, corner = true }))
    near({ 51, 0 }, { b:position() }, 1e-9)
    assert.is_false(a:overlaps(b))
  end)
end)

describe("two fans with one hub", function()
  local fan = tangles.fan(200)

  it("only touch there if they face away from each other", function()
    local opposite = el.chain(tangles.spokes(200, math.pi))
    assert.is_false(fan:overlaps(opposite))
    near({ 0, 0 }, (fan:intersections(opposite)), 1e-12)
  end)

  it("overlap if their spokes alternate", function()
    assert.is_true(fan:overlaps(el.chain(tangles.spokes(200, 0.005))))
  end)

  it("are still seen to cross at a joint elsewhere", function()
    local function overlap(last_x)
      local a = joined(tangles.spokes(200, 0, 1e-12), { 0, 200, 0, 300, 0, 400 })
      local b = joined(tangles.spokes(200, math.pi, 1e-12), { -50, 250, 0, 300, last_x, 350 })
      return a:overlaps(b)
    end
    assert.is_true(overlap(50))
    assert.is_false(overlap(-50))
  end)
end)

describe("a line that brushes the hub of a fan", function()
  local fan = el.chain(tangles.spokes(400, 0.5))

  it("is no hit for a ray that began along the shape", function()
    assert.is_nil(el.compound(0, 0, { el.rect(-30, 0, 10, 5), fan }):raycast(-25, 0, 1, 0))
  end)

  it("is swept on, up to a joint that it would cross", function()
    local shape = el.compound(0, 0, { fan, el.chain { 190, -50, 200, 0, 190, 50 } })
    near(210 / 215, el.segment(-20, 0, -10, 0):sweep(215, 0, shape), 1e-9)
  end)
end)

describe("two compounds of tiles, one on the other", function()
  it("have the depth and the contacts of two boxes", function()
    local a, b = tangles.tiles(100), tangles.tiles(100):translate(3, 0)
    local nx, ny, x1, y1, depth1, x2, y2, depth2 = b:manifold(a)
    near({ 1, 0, 6.5, 6.5, 7, 7 }, { nx, ny, x1, x2, depth1, depth2 }, 1e-10)
    near({ 0, 10 }, { math.min(y1, y2), math.max(y1, y2) }, 1e-10)
  end)

  it("can move outward but not deeper", function()
    local world, b = world_of({ tangles.tiles(100) }), tangles.tiles(100):translate(3, 0)
    near(3, (world:move(b, -2, 0)), 1e-10)
    near(23, (world:move(b, 20, 0)), 1e-10)
  end)
end)

describe("a way out that is too hard to find exactly", function()
  it("still frees the shape", function()
    local a, b = tangles.spiral(200), tangles.spiral(200):rotate(0.4)
    assert(world_of({ a }):push_out(b, { radius = math.huge }))
    assert.is_false(a:overlaps(b))
    near(0, a:distance(b), 1e-9)
  end)
end)

describe("a line across a pile of ellipses", function()
  it("shares no area with it, however often they cross each other", function()
    assert.equal(0, tangles.pile(2000):overlap_area(el.segment(0, 0, 30, 0)))
  end)
end)
