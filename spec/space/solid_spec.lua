local el = require "ellipsa"
local near = require "spec.support.near"
local new_random = require "spec.support.random"
local space = require "spec.support.space"

local R, S, pi = el.rotation, el.solid, math.pi
local refuses = space.refuses

describe("a solid", function()
  it("has a kind, sizes and a volume", function()
    local box, ellipsoid = S.box(1, 2, 3, 4, 5, 6), S.ellipsoid(1, 2, 3, 4, 5, 6)
    local sphere = S.sphere(1, 2, 3, 2)
    assert.same({ "box", 4, 5, 6 }, { box:kind(), box:size() })
    assert.same({ "ellipsoid", 4, 5, 6 }, { ellipsoid:kind(), ellipsoid:size() })
    assert.same({ "sphere", 2 }, { sphere:kind(), sphere:size() })
    near(
      { 120, 160 * pi, 32 * pi / 3 },
      { box:volume(), ellipsoid:volume(), sphere:volume() },
      1e-12
    )
    assert.same({ 0, 0, 0, 2, 4, 6 }, { box:set_size(2, 4, 6):bounds() })
    assert.same({ 0, 1, 2, 2, 3, 4 }, { sphere:set_size(1):bounds() })
  end)

  it("is posed by setters that chain", function()
    local quarter = R.from_quaternion(1, 0, 0, 1)
    local box =
      S.box(0, 0, 0, 2, 4, 6):set_position(1, 2, 3):translate(9, 8, 7):set_rotation(quarter)
    assert.same({ 10, 10, 10 }, { box:position() })
    assert.same({ 8, 9, 7, 12, 11, 13 }, { box:bounds() })
    assert.same(quarter:matrix(), box:rotation():matrix())
  end)

  it("keeps its own copy of its rotation", function()
    local r = R.from_rpy(0.1, 0.2, 0.3)
    local box = S.box(0, 0, 0, 1, 1, 1, r)
    R.identity(r)
    R.identity(box:rotation())
    assert.equal(r, box:rotation(r))
    near({ 0.1, 0.2, 0.3 }, { r:rpy() }, 1e-15)
  end)

  it("has layers and data, which a clone and a footprint share", function()
    local box, data = S.box(1, 2, 3, 4, 5, 6), {}
    assert.same({ 1 }, { box:layers(), box:data() })
    local copy = box:set_layers(-1):set_data(data):clone()
    for _, other in ipairs { copy, box:footprint() } do
      assert.equal(0xffffffff, other:layers())
      assert.equal(data, other:data())
    end
    copy:translate(1, 0, 0):set_data(nil)
    assert.same({ 1, 2, 3 }, { box:position() })
    assert.equal(data, box:data())
  end)

  it("prints its pose", function()
    assert.equal("solid.sphere(x=1, y=2, z=3, r=4)", tostring(S.sphere(1, 2, 3, 4)))
    assert.equal(
      "solid.box(x=0, y=0, z=0, sx=1, sy=2, sz=3, roll=0, pitch=0, yaw=0.5)",
      tostring(S.box(0, 0, 0, 1, 2, 3, R.from_rpy(0, 0, 0.5)))
    )
  end)

  it("has tight bounds, and contains its boundary but no more", function()
    local random = new_random(1)
    for i = 1, 600 do
      local solid = space.solid(random, random:pick(space.kinds), 1e6)
      local bounds = { solid:bounds() }
      for axis = 1, 3 do
        local n = { 0, 0, 0 }
        n[axis] = 1
        near(bounds[axis + 3], select(axis, space.support(solid, n[1], n[2], n[3])), 1e-13, i)
        near(bounds[axis], select(axis, space.support(solid, -n[1], -n[2], -n[3])), 1e-13, i)
      end
      local nx, ny, nz = space.direction(random)
      local x, y, z = space.support(solid, nx, ny, nz)
      local out = 1e-12 * space.scale(solid)
      assert(solid:contains(x, y, z), i)
      assert(not solid:contains(x + out * nx, y + out * ny, z + out * nz), i)
    end
  end)

  it("answers queries with no garbage", function()
    local box, ellipsoid = S.box(0, 0, 0, 1, 2, 3), S.ellipsoid(1, 1, 1, 1, 2, 3)
    local garbage = space.garbage(function()
      box:overlaps(ellipsoid)
      box:raycast(5, 0, 0, -1, 0, 0)
      box:translate(0, 0, 0):bounds()
    end)
    assert.equal(0, garbage)
  end)
end)

describe("a ray at a solid", function()
  local box, sphere = S.box(0, 0, 0, 2, 4, 6), S.sphere(0, 0, 0, 1)

  it("gives a distance, a normal and a point", function()
    assert.same({ 4, 1, 0, 0, 1, 1, 2 }, { box:raycast(5, 1, 2, -7, 0, 0) })
    near({ 4.2, 0.6, 0, -0.8, 0.6, 0, -0.8 }, { sphere:raycast(0.6, 0, -5, 0, 0, 1) }, 1e-15)
  end)

  for _, solid in ipairs { box, sphere } do
    it("follows the rules at the start and the end, for a " .. solid:kind(), function()
      assert.same({ 0, 0, -1, 0, 0.5, 0, 0 }, { solid:raycast(0.5, 0, 0, 0, 3, 0) })
      assert.same({ 0, 1, 0, 0, 1, 0, 0 }, { solid:raycast(1, 0, 0, -1, 0, 0) })
      assert.is_nil(solid:raycast(1, 0, 0, 1, 1, 0))
      assert.is_nil(solid:raycast(1, 0, 0, 0, 1, 0))
      assert.is_nil(solid:raycast(5, 0, 0, 1, 0, 0))
      assert.is_nil(solid:raycast(5, 0, 0, -1, 0, 0, 3.999))
      assert.equal(4, (solid:raycast(5, 0, 0, -1, 0, 0, 4)))
      assert.equal(4, (solid:raycast(5, 0, 0, -1e-320, 0, 0, math.huge)))
    end)
  end

  it("hits what it brushes, and misses what it passes", function()
    local random = new_random(2)
    for i = 1, 300 do
      local r = i == 1 and R.identity() or space.rotation(random)
      local dx, dy, dz = r:apply(0, 1, 0)
      for solid, length in pairs { [box:clone()] = 3, [sphere:clone()] = 5 } do
        solid:set_rotation(r)
        local x, y, z = r:apply(1, -5, 0)
        near(length, solid:raycast(x, y, z, dx, dy, dz), length == 3 and 1e-14 or 1e-7, i)
        x, y, z = r:apply(1 + 1e-12, -5, 0)
        assert.is_nil(solid:raycast(x, y, z, dx, dy, dz))
      end
    end
  end)

  it("finds a point of the surface that it is aimed at, on needles and discs too", function()
    local random = new_random(3)
    for i = 1, 3000 do
      local solid = space.solid(random, random:pick(space.kinds), random:pick { 3, 1e6 })
      local px, py, pz, nx, ny, nz = space.surface_point(random, solid)
      local ux, uy, uz = space.direction(random)
      ux, uy, uz = space.unit(nx + 0.9 * ux, ny + 0.9 * uy, nz + 0.9 * uz)
      local length = random:magnitude(1e-6, 100)
      local x, y, z = px + length * ux, py + length * uy, pz + length * uz
      local at, mx, my, mz, hx, hy, hz = solid:raycast(x, y, z, -ux, -uy, -uz)
      near({ length, px, py, pz }, { at, hx, hy, hz }, 1e-12 * (100 + space.scale(solid)), i)
      near({ nx, ny, nz }, { mx, my, mz }, 1e-6, i)
    end
  end)
end)

describe("misuse of a solid", function()
  local box, circle = S.box(0, 0, 0, 1, 1, 1), el.circle(0, 0, 1)

  it("as a shape, or of a shape as a solid, is named", function()
    refuses("shape expected, got solid", el.overlaps, box, circle)
    assert.is_true(el.overlaps(box, box:clone()))
    refuses("shape expected, got solid", el.distance, circle, box)
    refuses("shape expected, got solid", circle.overlaps, circle, box)
    refuses("solid expected, got shape", box.overlaps, box, circle)
    refuses("z: number expected, got no value", box.contains, box, 1, 2)
  end)

  it("is refused with the cause, and changes nothing", function()
    refuses("sy must be positive", S.box, 0, 0, 0, 1, 0, 1)
    refuses("c must be finite", S.ellipsoid, 0, 0, 0, 1, 1, math.huge)
    refuses("rotation expected, got number", S.box, 0, 0, 0, 1, 1, 1, 0.5)
    refuses("rotation expected, got number", S.sphere, 0, 0, 0, 1, 2, 3)
    refuses("direction must not be zero", box.raycast, box, 0, 0, 0, 0, 0, 0)
    refuses("max must not be negative", box.raycast, box, 0, 0, 0, 1, 0, 0, -1)
    refuses("up must be 'y' or 'z'", box.footprint, box, "x")
    local far = S.box(0, 0, 1e15, 1, 1, 1)
    local before = tostring(far)
    refuses("over 1e15", far.translate, far, 1, 1, 1e15)
    refuses("sz must be positive", far.set_size, far, 2, 2, -2)
    refuses("z must be finite", far.set_position, far, 1, 1, 0 / 0)
    refuses("rotation expected, got table", far.set_rotation, far, {})
    assert.equal(before, tostring(far))
  end)
end)
