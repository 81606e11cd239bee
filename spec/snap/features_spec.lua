local el = require "ellipsa"
local near = require "spec.support.near"
local new_random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local to_features = el.snap.to_features

local function assert_feature(kind, x, y, result)
  assert.equal(kind, result.kind)
  near({ x, y }, { result.x, result.y }, 1e-12)
end

describe("to_features", function()
  local box, ellipse = el.rect(0, 0, 100, 60), el.ellipse(200, 0, 40, 20, math.pi / 2)
  local options = { radius = 10 }

  it("finds a box's corners, midpoints, centre and outline", function()
    local result = to_features(97, 56, { ellipse, box }, options)
    assert.same({ x = 100, y = 60, kind = "vertex", shape = box, distance = 5 }, result)
    assert_feature("midpoint", 50, 0, to_features(55, 1, { box }, options))
    assert_feature("centre", 50, 30, to_features(55, 31, { box }, options))
    assert_feature("outline", 25, 0, to_features(25, 4, { box }, options))
    assert.same({ nil, "no feature" }, { to_features(25, 30, { box }, options) })
  end)

  it("prefers any point in reach to a nearer outline", function()
    assert_feature("vertex", 0, 0, to_features(9, 0, { box }, options))
    assert_feature(
      "outline",
      9,
      0,
      to_features(9, 0, { box }, { radius = 10, kinds = { "outline" } })
    )
  end)

  it("finds the ends of the axes of ellipses and capsules", function()
    assert_feature("axis", 200, 40, to_features(203, 38, { ellipse }, options))
    assert_feature("axis", 180, 0, to_features(178, 3, { ellipse }, options))
    local capsule = el.capsule(0, 0, 0, 100, 30)
    assert_feature("axis", 0, 130, to_features(3, 128, { capsule }, options))
    assert_feature("axis", 0, -30, to_features(3, -28, { capsule }, options))
    assert_feature("midpoint", 30, 50, to_features(28, 53, { capsule }, options))
  end)

  it("finds where two outlines cross, and names both shapes", function()
    local circle = el.circle(0, -30, 50)
    local result = to_features(38, 2, { box, circle }, options)
    assert_feature("crossing", 40, 0, result)
    assert.is_true(result.shape == box and result.second == circle)
  end)

  it("finds tangent points from a point", function()
    local from_right = { radius = 10, from = { 125, 0 } }
    assert_feature("tangent", 45, 60, to_features(47, 58, { el.circle(0, 0, 75) }, from_right))
    local capsule = el.capsule(-500, 0, 0, 0, 75)
    assert_feature("tangent", 45, -60, to_features(47, -58, { capsule }, from_right))
    local options_for_far_cap = { radius = 99, from = { 125, 0 }, kinds = { "tangent" } }
    assert.is_nil((to_features(-490, 75, { capsule }, options_for_far_cap)))
    assert.error_matches(function()
      to_features(0, 0, {}, { radius = 1, kinds = { "tangent" } })
    end, "'tangent' needs the option 'from'")
  end)

  it("sees a concave polygon's edges and not its seams", function()
    local ell = el.polygon { 0, 0, 100, 0, 100, 20, 20, 20, 20, 100, 0, 100 }
    local midpoints = { radius = 25, kinds = { "midpoint" } }
    assert.is_nil((to_features(10, 10, { ell }, midpoints)))
    assert_feature("midpoint", 60, 20, to_features(60, 22, { ell }, midpoints))
    assert_feature("vertex", 20, 20, to_features(18, 18, { ell }, options))
  end)

  it("finds the features of a chain, and of a turned compound's parts", function()
    local chain = el.chain { 0, 0, 100, 0, 100, 100 }
    assert_feature("midpoint", 100, 50, to_features(98, 52, { chain }, options))
    local compound = el.compound(500, 0, { chain, el.circle(-90, 0, 30) }):set_angle(math.pi / 2)
    assert_feature("vertex", 400, 100, to_features(402, 102, { compound }, options))
    assert_feature("centre", 500, -90, to_features(502, -92, { compound }, options))
  end)

  it("gives the same answer from a world as from a list, and never a farther one", function()
    local random, world, list = new_random(8), el.world(), {}
    for i = 1, 60 do
      local x, y = random:number(-200, 200), random:number(-200, 200)
      list[i] = world:add(shapes.random(random, random:pick(shapes.kinds), x, y, 30))
    end
    for round = 1, 300 do
      local x, y = random:number(-300, 300), random:number(-300, 300)
      local kinds =
        { random:pick { "vertex", "midpoint", "centre", "axis", "crossing", "outline" } }
      local anywhere = { radius = math.huge, kinds = kinds }
      local result = to_features(x, y, list, anywhere)
      assert.same(result, to_features(x, y, world, anywhere), round)
      anywhere.radius = result.distance * 1.001
      assert.same(result, to_features(x, y, world, anywhere), round)
      anywhere.radius = result.distance * 0.999
      assert.is_nil((to_features(x, y, list, anywhere)), round)
    end
  end)
end)
