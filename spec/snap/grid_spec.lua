local el = require "ellipsa"
local near = require "spec.support.near"

describe("to_grid", function()
  it("rounds to the nearest node on both sides of the origin", function()
    assert.same({ 10, -20 }, { el.snap.to_grid(14.9, -15.1, 10) })
    assert.same({ -10, 0 }, { el.snap.to_grid(-14.9, -4, 10) })
    assert.equal(math.huge, 1 / el.snap.to_grid(-4, 0, 10))
  end)

  it("rounds a half up in every cell", function()
    assert.same({ 10, 0 }, { el.snap.to_grid(5, -5, 10) })
    assert.equal(0, (el.snap.to_grid(0.49999999999999994, 0, 1)))
  end)

  it("takes a step for each axis, an origin and an angle", function()
    assert.same({ 13, -2 }, { el.snap.to_grid(11, -3, 10, { step_y = 4, origin = { 3, 2 } }) })
    local options = { step_y = 4, origin = { 100, 0 }, angle = math.pi / 2 }
    near({ 96, 20 }, { el.snap.to_grid(95, 17, 10, options) }, 1e-13)
  end)

  it("refuses a step of 0, and an origin that is no point", function()
    assert.error_matches(function()
      el.snap.to_grid(1, 2, 0)
    end, "step must be positive")
    assert.error_matches(function()
      el.snap.to_grid(1, 2, 3, { origin = { x = 1, y = 2 } })
    end, "origin must be a list of two numbers")
  end)
end)

describe("snap.angle", function()
  it("rounds to a multiple of the step, without wrapping", function()
    local cases = { [22] = 15, [23] = 30, [-22] = -15, [-23] = -30, [370] = 375 }
    for degrees, expected in pairs(cases) do
      near(math.rad(expected), el.snap.angle(math.rad(degrees), math.rad(15)), 1e-14)
    end
  end)
end)
