-- Plays the level from the start to the last coin.
local player = require "spec.love.player"
local check, near, same, game = player.check, player.near, player.same, player.game

local function x_of(entity)
  return (entity:position())
end

local function y_of(entity)
  return (select(2, entity:position()))
end

local function floor()
  local entity = game.hero.character.floor
  return entity and entity.name
end

local function run_to(x, each_frame)
  local heading = x > x_of(game.hero) and 1 or -1
  player.hold(heading > 0 and "right" or "left", function()
    if each_frame then
      each_frame()
    end
    return (x_of(game.hero) - x) * heading >= 0
  end)
end

local function walk_to(x)
  run_to(x, function()
    assert(floor(), "the hero left the ground")
  end)
end

local function jump_to(x, name)
  player.tap("space")
  run_to(x)
  player.step_until(floor)
  same(name, floor())
end

local function wait_for(name, x, y)
  player.step_until(function()
    local platform = game.scene:get(name)
    return math.abs(x_of(platform) - x) + math.abs(y_of(platform) - y) < 1e-9
  end)
end

check("an ellipse stands at the start", function()
  player.step(10)
  same("ellipse", game.hero.shape:kind())
  near({ 56, 448 - 17 }, game.hero:position())
  local frame = player.look()
  frame.shows("Coins  0 of 12")
  frame.shows("Left, Right  run")
  same("#6c4bd8", frame.color(56, 440))
  same("#ffd54a", frame.color(160, 398))
end)

check("stands still on a slope, and takes the coin there", function()
  walk_to(160)
  local place = { game.hero:position() }
  player.step(30)
  near(place, game.hero:position())
  near({ -1 / math.sqrt(5) }, game.hero.character.floor_nx)
  same(1, game.hero.coins)
  walk_to(210)
  same("#a9d6e0", player.look().color(160, 398))
end)

check("jumps up through a ledge, and drops down through it", function()
  jump_to(216, "low ledge")
  near({ 320 - 17 }, y_of(game.hero))
  walk_to(264)
  same(3, game.hero.coins)
  player.tap("down")
  player.step_until(floor)
  same("west bank", floor())
end)

check("rides the ferry", function()
  walk_to(385)
  wait_for("ferry", 600, 455)
  wait_for("ferry", 440, 455)
  walk_to(440)
  local x = x_of(game.hero)
  wait_for("ferry", 600, 455)
  same("ferry", floor())
  near({ x + 160, 448 - 17 }, game.hero:position())
  same(5, game.hero.coins)
end)

check("walks over the elliptical mound", function()
  walk_to(752)
  same("mound", floor())
  walk_to(850)
  same("east bank", floor())
end)

check("rides the lift", function()
  wait_for("lift", 912, 247)
  wait_for("lift", 912, 439)
  jump_to(912, "lift")
  wait_for("lift", 912, 247)
  near({ 240 - 17 }, y_of(game.hero))
  same(7, game.hero.coins)
end)

check("crosses the islands to the last coin", function()
  run_to(670)
  jump_to(552, "east ledge")
  walk_to(520)
  jump_to(408, "west ledge")
  walk_to(376)
  jump_to(260, "west island")
  walk_to(96)
  player.look().shows("Coins  12 of 12. You have them all!")
end)

check("restarts, and the river sends the hero back", function()
  player.tap("r")
  player.look().shows("Coins  0 of 12")
  player.step(10)
  walk_to(330)
  player.step(30)
  run_to(385)
  player.tap("space")
  player.hold("right", 14)
  player.look("platformer")
  player.step_until(function()
    return x_of(game.hero) == 56
  end)
end)
