-- Cases that the fuzzer found.
local el = require "ellipsa"
local near = require "spec.support.near"
local world_of = require "spec.support.world_of"

local PLACERS = {
  push_out = function(world, shape, radius)
    return world:push_out(shape, { radius = radius })
  end,
  to_walls = function(world, shape, radius)
    return el.snap.to_walls(shape, world, { radius = radius })
  end,
  ["to_walls with a gap of a rounding"] = function(world, shape, radius)
    return el.snap.to_walls(shape, world, { radius = radius, gap = 1e-15 })
  end,
}

for name, place in pairs(PLACERS) do
  describe(name, function()
    it("does not leave a speck in a seam of a huge shape", function()
      local wall = el.compound(0, 0, { el.rect(-1e9, 0, 1e9, 1e9), el.rect(0, 0, 1e9, 1e9) })
      local world, speck = world_of { wall }, el.circle(1, 50, 1e-7)
      assert.truthy(place(world, speck, 100))
      assert.same({}, (world:overlapping(speck)))
      near(0, select(2, speck:position()), 1e-3)
    end)

    it("does not push a speck from a small shape into a huge one's sliver", function()
      local spire = el.polygon { -11.1, -5.5, -6.2, -4.4, -5.8, -6.2, -7.8, 2 ^ 31 }
      local world = world_of { el.circle(-4.9, 11, 3.8), spire }
      local speck = el.box(-7.3, 7.5, 2.5e-14, 2.8e-7)
      assert.truthy(place(world, speck, 100))
      assert.same({}, (world:overlapping(speck)))
    end)

    it("sees the small shapes that lie within a touch of a huge one", function()
      local world = world_of { el.segment(0, 5, 0, 1e15) }
      for i = -8, 8 do
        for j = -8, 8 do
          world:add(el.box(i, j, 1, 1))
        end
      end
      for _, radius in ipairs { 0.01, 0.5, 3, 100 } do
        local shape = el.circle(0.1, 5, 0.1)
        local placed = place(world, shape, radius)
        assert(placed and #world:overlapping(shape) == 0 or not placed and radius < 100)
      end
    end)
  end)
end

describe("the depth of a circle and a composite", function()
  -- Two clusters of circles, at x = -0.5 and 0.5; the way out is square to the line between them.
  local function assert_least(radius, growth)
    local parts, circle = {}, el.circle(0, 0, 1)
    for i = 0, 39 do
      parts[i + 1] = el.circle(i % 2 - 0.5 + i * 1e-13, i * 7 % 40 * 1e-13, radius + i * growth)
    end
    local clusters = el.compound(0, 0, parts):rotate(0.3)
    local depth = math.sqrt((1 + radius) ^ 2 - 0.25)
    near(-depth, circle:distance(clusters), 1e-10)
    near(-depth, clusters:distance(circle), 1e-10)
  end

  it("is the least, though equal parts lie a hair apart", function()
    assert_least(0.01, 0)
  end)

  it("is the least, though unequal specks lie a hair apart", function()
    assert_least(1e-13, 1e-14)
  end)
end)

describe("the way out of two round walls that lie a hair apart", function()
  -- Each pair is a unit circle, to 1e-11. A third circle blocks the straight way out.
  local WALLS = {
    ["circles at different angles"] = function(x)
      return el.circle(x, 0, 1):set_angle(1e12 * x)
    end,
    ["ellipses that are nearly circles"] = function(x)
      return el.ellipse(x, 0, 1, 1 + 1e-12, 1e12 * x)
    end,
    ["capsules of nearly no length"] = function(x)
      return el.capsule(x, 0, x, 1e-12, 1)
    end,
  }
  for name, wall_at in pairs(WALLS) do
    it("is the shortest, for " .. name, function()
      local world = world_of { wall_at(0), wall_at(1e-12), el.circle(1, 0, 0.3) }
      local x, y = world:push_out(el.circle(0.1, 0.001, 0.01), { radius = 5 })
      local nook_x = (1.01 ^ 2 - 0.31 ^ 2 + 1) / 2
      near({ nook_x, math.sqrt(1.01 ^ 2 - nook_x ^ 2) }, { x, y }, 1e-10)
    end)
  end
end)

if jit then
  describe("a null pointer, which LuaJIT takes as equal to nil", function()
    local null = require("ffi").new "void *"
    local a, b, points = el.circle(0, 0, 1), el.circle(5, 0, 1), { 0, 0 }

    it("is refused for an optional argument", function()
      for _, call in ipairs {
        { a.rotate, a, 1, null, null },
        { a.sweep, a, 9, 0, b, null },
        { a.raycast, a, 9, 0, -1, 0, null },
        { a.find_points, a, points, null },
        { a.find_points, a, points, { into = null } },
        { a.find_points, a, points, { count = null } },
        { el.buffer(1).get, el.buffer(1), 1, null },
        { el.rotation.identity().apply_all, el.rotation.identity(), { 1, 2, 3 }, null },
      } do
        local succeeded, problem = pcall(rawget(_G, "unpack")(call))
        assert.is_false(succeeded)
        assert.matches("bad argument", problem)
      end
    end)

    it("is cleared from the tail of a list", function()
      assert.equal(1, #a:find_points(points, { into = { 7, null, 7 } }))
    end)
  end)
end
