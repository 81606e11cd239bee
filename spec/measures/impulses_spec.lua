local el = require "ellipsa"
local near = require "spec.support.near"
local physics = require "examples.spinning_ellipses"

describe("the spinning ellipses", function()
  it("keep momentum, angular momentum and energy through their bounces", function()
    local bodies, bounces, deepest = physics.ring(8), 0, 0
    local px, py, angular, energy = physics.totals(bodies)
    for _ = 1, 1200 do
      bounces = bounces + physics.step(bodies, 1 / 240)
      for i = 2, #bodies do
        for j = 1, i - 1 do
          deepest = math.max(deepest, -bodies[i].shape:distance(bodies[j].shape))
        end
      end
    end
    local after = { physics.totals(bodies) }
    near({ px, py }, { after[1], after[2] }, 1e-12 * math.abs(px))
    near(angular, after[3], 1e-11 * math.abs(angular))
    near(energy, after[4], 1e-12 * energy)
    assert.is_true(bounces >= 8)
    assert.is_true(deepest < 2, "none passes into another")
  end)

  it("gain the spin that the closed form gives for a blow off centre", function()
    local a, b, r = 30, 10, 4
    local ellipse = physics.body(el.ellipse(0, 0, a, b), 0, 0, 0)
    local x, y = ellipse.shape:point_at(0.4)
    local nx, ny = ellipse.shape:normal_at(0.4)
    local ball = physics.body(el.circle(x + r * nx, y + r * ny, r), -nx, -ny, 0)
    assert.equal(1, physics.step({ ball, ellipse }, 0))
    local mass, arm = math.pi * a * b, x * ny - y * nx
    local inertia = mass * (a * a + b * b) / 4
    local impulse = 2 / (1 / mass + 1 / (math.pi * r * r) + arm * arm / inertia)
    near({ -impulse * arm / inertia, 0 }, { ellipse.spin, ball.spin }, 1e-14)
  end)

  it("have the inertia that a sum over thin sectors gives", function()
    local ellipse, sum = el.ellipse(5, 6, 30, 10, 1), 0
    for i = 1, 400 do
      sum = sum + ellipse:radius_at(2 * math.pi * i / 400) ^ 4 / 4 * (2 * math.pi / 400)
    end
    near(sum, ellipse:inertia(), 1e-12 * sum)
  end)
end)
