local player = require "spec.love.player"
local check, near, same = player.check, player.near, player.same

local BLUE, ORANGE, GREEN = "#4c8dff", "#f5a524", "#2ec4a6"
local ship = player.game.player
local circle, ellipse = player.game.obstacles[1].shape, player.game.obstacles[2].shape

--- Which of the three shapes are opaque on the screen.
local function opaque(frame)
  local names = {}
  for _, item in ipairs {
    { "ship", ship, BLUE },
    { "circle", circle, ORANGE },
    { "ellipse", ellipse, GREEN },
  } do
    names[#names + 1] = frame.color(item[2]:position()) == item[3] and item[1] or nil
  end
  return table.concat(names, " ")
end

check("starts apart, with its controls shown", function()
  local frame = player.look()
  same("", opaque(frame))
  frame.shows("Arrows  move")
  frame.shows(("gap %.2f"):format(ship:distance(circle)))
end)

check("moves and turns", function()
  player.hold("up", 20)
  near({ 460, 230 }, ship:position())
  player.hold("down", 20)
  player.hold("d", 20)
  near({ 0.1 }, ship:angle())
  player.hold("a", 4)
  near({ 460, 290 }, ship:position())
  near({ 0 }, ship:angle())
end)

check("both go opaque in the frame that they meet, with the normal drawn", function()
  player.hold("left", 18) -- the tip is at 276, and the circle ends at 275
  same("", opaque(player.look()))
  player.hold("left", 1)
  local frame = player.look()
  same("ship circle", opaque(frame))
  frame.shows("depth 2.00")
  same("#f1f5f9", frame.color(275 + 40, 290))
  same(BLUE, frame.color(275 + 40, 296))
end)

check("the same against the ellipse", function()
  player.hold("a", 20)
  player.hold("right", function()
    return ship:distance(ellipse) < -22
  end)
  same("ship ellipse", opaque(player.look("collide")))
end)

check("sampling misses a shallow overlap, until it has more points", function()
  player.hold("d", 21)
  player.press("lshift")
  player.hold("left", function()
    return not ship:overlaps_sampled(ellipse, 16)
  end)
  player.release("lshift")
  same("ship ellipse", opaque(player.look()))

  player.tap("tab")
  local frame = player.look("collide-sampled")
  same("", opaque(frame))
  frame.shows("which sampling misses")
  for _ = 1, 4 do
    player.tap("w")
  end
  frame = player.look()
  frame.shows("el.overlaps_sampled(a, b, 128)")
  same("ship ellipse", opaque(frame))
end)

check("stays in the window", function()
  player.hold("up", 200)
  same(0, select(2, ship:position()))
end)
