local el = require "ellipsa"
local new_random = require "spec.support.random"
local space = require "spec.support.space"

local R, S = el.rotation, el.solid

describe("at the limits of the input,", function()
  local random = new_random(1)

  local function number()
    local size = random:pick { 0, 5e-324, 1e-200, 1e-15, 1, 1e15, random:magnitude(1e-20, 1e15) }
    return random:pick { -1, 1 } * size
  end

  local function vector()
    return number(), number(), number()
  end

  local function direction()
    local x, y, z = vector()
    return x, y, (x == 0 and y == 0 and z == 0) and 5e-324 or z
  end

  local function size()
    return random:pick { 1e-15, 1, 5e14, random:magnitude(1e-15, 5e14) }
  end

  local function rotation()
    local x, y, z = direction()
    return random:pick {
      R.identity(),
      space.rotation(random),
      space.square_rotation(random),
      R.from_quaternion(number(), x, y, z),
      R.from_axis_angle(x, y, z, number()),
      R.from_rpy(vector()),
      R.between(x, y, z, direction()),
      R.look_at(x, y, z, direction()),
    }
  end

  local function solid()
    local made = random:pick { S.box, S.ellipsoid }(0, 0, 0, size(), size(), size(), rotation())
    return random:number() < 0.3 and made or made:set_position(vector())
  end

  local function finite(...)
    for _, value in ipairs { ... } do
      if value - value ~= 0 then
        error("not finite: " .. tostring(value), 2)
      end
    end
  end

  it("rotations stay rotations", function()
    for _ = 1, 2000 do
      local x, y, z = vector()
      local r = rotation():slerp(rotation(), number()):integrate(x, y, z, number())
      for _, s in ipairs { r, rotation() } do
        finite(s:axis_angle())
        finite(s:apply(vector()))
        assert(s:angle_to(R.from_matrix(s:matrix())) < 1e-14)
        assert(s:angle_to(R.from_euler("ZXZ", s:euler "ZXZ")) < 1e-13)
      end
    end
  end)

  it("solids give finite answers, the same in either order", function()
    for _ = 1, 4000 do
      local a, b = solid(), solid()
      local x, y, z = vector()
      assert(a:overlaps(b) == b:overlaps(a))
      finite(a:volume(), a:bounds())
      finite(a:raycast(x, y, z, direction()))
      local shadow = a:footprint(random:pick { "y", "z" })
      finite(shadow:area(), shadow:bounds())
    end
  end)
end)
