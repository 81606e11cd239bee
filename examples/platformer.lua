-- A platformer that plays itself. The hero is an ellipse; y grows downward.
--
--                            coin
--                           ======  shelf
--           ____           ________ ______        ________
--   _______/    \_______--          ferry -->
local el = require "ellipsa"

local scene = el.scene()
local DT, GRAVITY, RUN, JUMP = 1 / 60, 900, 120, 330

local hill = { -50, 200, 80, 200, 140, 170, 180, 170, 240, 200, 300, 200 }
scene:spawn { name = "hill", shape = el.chain(hill) }
scene:spawn { name = "step", shape = el.rect(300, 194, 20, 40) }
scene:spawn { name = "terrace", shape = el.rect(320, 188, 140, 40) }
scene:spawn { name = "shelf", shape = el.segment(360, 140, 420, 140), one_way = true }
scene:spawn { name = "far side", shape = el.rect(640, 188, 100, 40) }
scene:spawn { shape = el.circle(390, 120, 4), layer = "coin", sensor = true }

local ferry = scene:spawn { name = "ferry", shape = el.rect(460, 188, 60, 8) }
ferry:run(function()
  ferry:wait_for("hit", "player")
  scene:wait(0.5)
  ferry:move_to(610, 192, 80)
end)

local hero = scene:spawn {
  shape = el.ellipse(0, 150, 8, 14),
  layer = "player",
  character = { step_height = 6 },
  heading = 0,
  fall_speed = 0,
}
local character = hero.character

scene:on("enter", "player", "coin", function(_, coin)
  print("coin")
  coin:destroy()
end)

local function stands_on(name)
  return function()
    return character.floor == scene:get(name)
  end
end

local function run_to(x)
  hero.heading = 1
  scene:wait_until(function()
    return hero:position() >= x
  end)
  hero.heading = 0
end

-- In place of a keyboard.
local player = hero:run(function()
  run_to(390)
  hero.fall_speed = -JUMP
  scene:wait_until(stands_on("shelf"))
  character:drop()
  scene:wait_until(stands_on("terrace"))
  run_to(490)
  scene:wait(2.5)
  run_to(690)
end)

local last_floor
while player:running() do
  assert(scene.time < 30, "the hero is lost")
  hero.fall_speed = hero.fall_speed + GRAVITY * DT
  character:move(hero.heading * RUN * DT, hero.fall_speed * DT)
  if character.on_floor or character.on_ceiling then
    hero.fall_speed = 0
  end
  if character.floor ~= last_floor then
    last_floor = character.floor
    print(last_floor and "on the " .. last_floor.name or "in the air")
  end
  scene:update(DT)
end
