-- The answers come from how each pair is built, with none of the library's overlap code. A pair
-- that a plane divides to within a touch does not overlap. A pair in which a point of one has a
-- ball about it inside the other is at least as deep as that ball's radius.
local el = require "ellipsa"
local new_random = require "spec.support.random"
local space = require "spec.support.space"

local R, S = el.rotation, el.solid
local ROUNDS = 700

local function cross(ax, ay, az, bx, by, bz)
  return ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
end

local function some_axis(random, solid)
  local m, column = solid:rotation():matrix(), random:integer(1, 3)
  return m[column], m[column + 3], m[column + 6]
end

local function random_pair(random, kind_a, kind_b, aspect)
  local a, b = space.solid(random, kind_a, aspect), space.solid(random, kind_b, aspect)
  if random:number() < 0.5 then -- nearly parallel, or nearly so about one axis
    local tilt = space.rotation(random, random:magnitude(1e-17, 0.1))
    local twist = R.from_rpy(random:pick { 0, random:angle() }, 0, 0)
    b:set_rotation(a:rotation() * tilt * twist * space.square_rotation(random))
  end
  return a, b
end

-- A normal for every sort of contact: tips and corners, faces, edges, and edges that cross.
local function contact_normal(random, a, b)
  local sort, solid = random:integer(1, 5), random:pick { a, b }
  local x, y, z = space.direction(random)
  if sort == 1 then
    x, y, z = select(4, space.surface_point(random, solid))
  elseif sort == 2 then
    x, y, z = some_axis(random, solid)
  elseif sort == 3 then
    x, y, z = cross(x, y, z, some_axis(random, solid))
  elseif sort == 4 then
    local ax, ay, az = some_axis(random, a)
    x, y, z = cross(ax, ay, az, some_axis(random, b))
  end
  local dx, dy, dz = space.direction(random)
  local off = random:pick { 1e-30, random:magnitude(1e-16, 1e-3) }
  return space.unit(x + off * dx, y + off * dy, z + off * dz)
end

-- In the solid's own frame, a farthest point along n: anywhere on a box's face or edge.
local function contact_point(random, solid, nx, ny, nz)
  local half, n = { space.half_sizes(solid) }, { solid:rotation():inverse():apply(nx, ny, nz) }
  local point = { space.unit(half[1] * n[1], half[2] * n[2], half[3] * n[3]) }
  for i = 1, 3 do
    if solid:kind() == "box" then
      point[i] = math.abs(n[i]) < 1e-15 and random:number(-1, 1) or n[i] / math.abs(n[i])
    end
    point[i] = point[i] * half[i]
  end
  return point
end

local function scaled(point, k)
  return { k * point[1], k * point[2], k * point[3] }
end

-- Draws an own point inward just until a ball about it is in the solid; nil if none fits.
local function sink(solid, point, radius)
  local half = { space.half_sizes(solid) }
  if math.min(half[1], half[2], half[3]) < 2 * radius then
    return nil
  end
  if solid:kind() == "box" then
    local sunk = {}
    for i = 1, 3 do
      sunk[i] = math.max(radius - half[i], math.min(half[i] - radius, point[i]))
    end
    return sunk
  end
  local inside, outside = 0, 1
  for _ = 1, 54 do
    local k, level = (inside + outside) / 2, 0
    for i = 1, 3 do
      level = level + ((math.abs(k * point[i]) + radius) / half[i]) ^ 2
    end
    inside, outside = level <= 1 and k or inside, level <= 1 and outside or k
  end
  return scaled(point, inside)
end

-- Moves b so that an own point of each is at the same place.
local function join(a, of_a, b, of_b)
  local x, y, z = space.to_world(a, of_a[1], of_a[2], of_a[3])
  local dx, dy, dz = b:rotation():apply(of_b[1], of_b[2], of_b[3])
  b:set_position(x - dx, y - dy, z - dz)
end

local function expect(overlap, a, b, context)
  if a:overlaps(b) ~= overlap or b:overlaps(a) ~= overlap then
    local pair = tostring(a) .. " and " .. tostring(b)
    error(("%s: expected %s for %s"):format(context, tostring(overlap), pair), 2)
  end
end

local function check_contact(random, a, b, round)
  local nx, ny, nz = contact_normal(random, a, b)
  local of_a = contact_point(random, a, nx, ny, nz)
  local of_b = contact_point(random, b, -nx, -ny, -nz)
  join(a, of_a, b, of_b)
  local scale = math.max(space.scale(a), space.scale(b))
  for _, gap in ipairs { -1e-14, 0, random:magnitude(1e-15, 1) } do
    local moved = b:clone():translate(gap * scale * nx, gap * scale * ny, gap * scale * nz)
    expect(false, a, moved, ("round %d, gap %g"):format(round, gap))
  end
  local depth = random:magnitude(3e-14, 3e-13) * scale -- either answer is right, but only one
  local unsure = b:clone():translate(-depth * nx, -depth * ny, -depth * nz)
  expect(a:overlaps(unsure), a, unsure, round)
  for _, draw in ipairs { 1, 1 - random:magnitude(1e-12, 1) } do
    local sunk = sink(a, scaled(of_a, draw), 1e-12 * scale)
    if sunk then
      join(a, sunk, b, scaled(of_b, random:pick { 1, draw }))
      expect(true, a, b, ("round %d, drawn to %.17g"):format(round, draw))
    end
  end
end

describe("solids that graze", function()
  for i, kind_a in ipairs(space.kinds) do
    for j, kind_b in ipairs(space.kinds) do
      it(("touch or overlap by the rule: %s and %s"):format(kind_a, kind_b), function()
        local random = new_random(3 * i + j)
        for round = 1, ROUNDS do
          local aspect = random:pick { 2, 100, 1e4, 1e6, 1e6, 1e10, 1e14 }
          local a, b = random_pair(random, kind_a, kind_b, aspect)
          if round % 10 == 0 then
            a:translate(1e4, -1e5, 1e3)
          end
          check_contact(random, a, b, round)
        end
      end)
    end
  end
end)

describe("solids", function()
  it("that are blades and discs as thin as rounding do not overlap where they touch", function()
    local random = new_random(3)
    for round = 1, 3 * ROUNDS do
      local a = S.ellipsoid(0, 0, 0, random:magnitude(1e-9, 1), 1e-15, 1, space.rotation(random))
      local b = S.ellipsoid(0, 0, 0, 1e-15, 0.1, 0.2, space.rotation(random))
      check_contact(random, a, b, round)
    end
  end)

  it("overlap when one holds the other, or they are the same", function()
    local random = new_random(1)
    for round = 1, 200 do
      local outer = space.solid(random, random:pick(space.kinds), 10):set_position(0, 0, 0)
      local inner = space.solid(random, random:pick(space.kinds), 1e6)
      local x, y, z = space.surface_point(random, outer)
      inner:set_size(1e-4, 1e-5, 1e-9):set_position(0.9 * x, 0.9 * y, 0.9 * z)
      expect(true, outer, inner, round)
      expect(true, outer, outer, round)
    end
  end)

  it("that stand upright at one height overlap as their footprints do", function()
    local random, overlaps = new_random(2), 0
    for round = 1, 2000 do
      local pair = {}
      for i = 1, 2 do
        pair[i] = space.solid(random, random:pick(space.kinds), random:pick { 3, 1e6 })
        pair[i]:set_position(random:number(-1, 1), 0, random:number(-1, 1))
        pair[i]:set_rotation(R.from_rpy(0, random:angle(), 0))
      end
      local overlap = el.overlaps(pair[1]:footprint(), pair[2]:footprint())
      expect(overlap, pair[1], pair[2], round)
      overlaps = overlaps + (overlap and 1 or 0)
    end
    assert(overlaps > 200 and overlaps < 1800)
  end)

  it("of the least and the greatest sizes give the right answer", function()
    local turn = R.from_rpy(1, 2, 3)
    for _, small in ipairs { S.box, S.ellipsoid } do
      for _, large in ipairs { S.box, S.ellipsoid } do
        local speck = small(0, 0, 0, 1e-15, 2e-15, 3e-15, turn)
        expect(true, speck, large(1e14, 0, 0, 1e15, 1e15, 1e13), "within")
        expect(false, speck, large(0, 0, 1e14, 1e15, 1e15, 1e-15), "above")
        expect(true, speck, large(1e-15, 0, 0, 3e-15, 1e-15, 1e-15), "specks")
      end
    end
  end)
end)
