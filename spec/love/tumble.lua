local player = require "spec.love.player"
local check, near, same = player.check, player.near, player.same

local box = player.game.box

--- Twice the kinetic energy, which a free body keeps.
local function energy()
  local x, y, z = box:rotation():inverse():apply(2, 14, 3)
  return x * x / 5 + y * y / 10 + z * z / 13
end

check("tumbles end over end, and keeps its energy", function()
  local before, lowest = energy(), 1
  for _ = 1, 600 do
    player.step()
    lowest = math.min(lowest, (select(2, box:rotation():apply(0, 1, 0))))
  end
  assert(lowest < -0.9, "the middle axis did not flip")
  assert(math.abs(energy() / before - 1) < 0.01, "the energy drifted")
  player.look("tumble").shows("Space  pause")
end)

check("pauses and resets", function()
  player.tap("space")
  local pose = box:rotation()
  player.step(30)
  near({ 0 }, pose:angle_to(box:rotation()))
  player.tap("r")
  near({ 0, 0, 0 }, box:rotation():rpy())
  local frame = player.look()
  frame.shows("roll\n0.0°\npitch\n0.0°\nyaw\n0.0°")
  same("#6699ff", frame.color(330, 160)) -- the +z face, fully lit
end)

check("turns about x, y and z give roll, pitch and yaw", function()
  player.hold("e", 45)
  player.hold("w", 30)
  player.hold("d", 60)
  near({ math.rad(45), math.rad(-30), math.rad(60) }, box:rotation():rpy())
  local frame = player.look()
  frame.shows("roll\n45.0°\npitch\n-30.0°\nyaw\n60.0°")
  -- Rz(60°)·Ry(-30°)·Rx(45°)
  frame.shows(table.concat({
    "0.433\n-0.789\n0.436\n0.000",
    "0.750\n0.047\n-0.660\n0.000",
    "0.500\n0.612\n0.612\n0.000",
  }, "\n"))
end)

check("shows another face once it is on its side", function()
  player.tap("r")
  player.hold("e", 90)
  same("#33cc99", player.look().color(310, 140)) -- the +y face, now on top
end)
