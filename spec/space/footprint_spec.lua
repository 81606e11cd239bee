local el = require "ellipsa"
local near = require "spec.support.near"
local new_random = require "spec.support.random"
local space = require "spec.support.space"

local R, S = el.rotation, el.solid

-- A convex shadow is right if it reaches as far as the solid in every level direction.
local function check_shadow(solid, up, angle, context)
  local c, s = math.cos(angle), math.sin(angle)
  local x, y, z = space.support(solid, c, up == "z" and s or 0, up == "y" and s or 0)
  local _, _, reach = solid:footprint(up):rotate(-angle, 0, 0):bounds()
  near(x * c + (up == "y" and z or y) * s, reach, 1e-13 * space.scale(solid), context)
end

describe("a footprint", function()
  it("of an upright box is a rectangle in (x, z) or (x, y)", function()
    local box = S.box(10, 20, 30, 2, 4, 6)
    assert.equal("polygon", box:footprint():kind())
    assert.equal(8, #box:footprint():points())
    assert.same({ 10, 30 }, { box:footprint():position() })
    assert.same({ 9, 27, 11, 33 }, { box:footprint("y"):bounds() })
    assert.same({ 9, 18, 11, 22 }, { box:footprint("z"):bounds() })
  end)

  it("of a cube on its corner is a regular hexagon", function()
    local shadow = S.box(0, 0, 0, 1, 1, 1, R.between(1, 1, 1, 0, 1, 0)):footprint()
    assert.equal(12, #shadow:points())
    near({ math.sqrt(3), 6 * math.sqrt(2 / 3) }, { shadow:area(), shadow:perimeter() }, 1e-14)
  end)

  it("of a sphere is a circle", function()
    local shadow = S.sphere(1, 2, 3, 0.7, R.from_rpy(1, 2, 3)):footprint()
    assert.same({ "circle", 0.7 }, { shadow:kind(), shadow:size() })
    assert.same({ 0, 1, 3 }, { shadow:angle(), shadow:position() })
  end)

  it("of an upright ellipsoid keeps its sizes and its turn", function()
    for turn = -3, 3, 0.25 do
      local solid = S.ellipsoid(0, 0, 0, 2, 9, 5, R.from_rpy(0, turn, 0))
      local shadow = solid:footprint()
      assert.equal("ellipse", shadow:kind())
      near({ -turn, 2, 5 }, { shadow:angle(), shadow:size() }, 1e-14)
      shadow = solid:set_rotation(R.from_rpy(0, 0, turn)):footprint "z"
      near({ turn, 2, 9 }, { shadow:angle(), shadow:size() }, 1e-14)
    end
  end)

  it("reaches as far as its solid, for needles and for plates seen nearly edge-on", function()
    local random = new_random(1)
    for i = 1, 3000 do
      local solid = space.solid(random, random:pick(space.kinds), random:pick { 3, 1e6, 1e13 })
      local up = random:pick { "y", "z" }
      if i % 3 > 0 then
        local turn = R.from_euler(up .. "x" .. up, 0, 0, random:angle())
        local tilt = space.rotation(random, random:magnitude(1e-17, 1e-3))
        local lean = R.from_rpy(i % 3 == 1 and random:angle() or 0, 0, 0)
        solid:set_rotation(turn * tilt * lean * space.square_rotation(random))
      end
      for _ = 1, 3 do
        check_shadow(solid, up, random:angle(), i)
      end
      for _, across in ipairs {
        { solid:rotation():apply(1, 0, 0) },
        { solid:rotation():apply(0, 1, 0) },
      } do
        local level = across[up == "y" and 3 or 2]
        check_shadow(solid, up, math.pi / 2 + math.atan(level / (across[1] + 1e-300)), i)
      end
    end
  end)

  it("of a box thinner than rounding is still a polygon", function()
    local random = new_random(2)
    for i = 1, 300 do
      local box =
        S.box(1e9, 0, 0, 1e6, 1e-15, random:pick { 1e-15, 1e6 }, space.square_rotation(random))
      box:set_rotation(R.from_rpy(0, random:angle(), 0) * box:rotation())
      assert(box:footprint():area() > 0, i)
      check_shadow(box, "y", random:angle(), i)
    end
  end)
end)
