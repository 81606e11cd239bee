-- A top-down game that plays itself: take the key, slip past the guard, leave by the door.
local el = require "ellipsa"

local scene = el.scene()
local DT, SPEED = 1 / 60, 90

local room = el.chain({ 0, 0, 400, 0, 400, 200, 0, 200 }, true)
scene:spawn { shape = room, layer = "wall" }
scene:spawn { shape = el.rect(295, 0, 10, 80), layer = "wall" }
scene:spawn { shape = el.rect(295, 120, 10, 80), layer = "wall" }
scene:spawn { name = "pond", shape = el.ellipse(110, 95, 50, 25, 0.4), layer = "wall" }
scene:spawn { name = "door", shape = el.rect(297, 80, 6, 40), layer = "wall" }
scene:spawn { name = "key", shape = el.circle(200, 170, 4), layer = "item", sensor = true }
scene:spawn { name = "stairs", shape = el.box(370, 100, 20, 20), layer = "goal", sensor = true }

local hero = scene:spawn { name = "hero", shape = el.ellipse(30, 100, 10, 6), layer = "player" }
hero.bag = {}

-- The guard walks round the pond, and its field of view goes with it.
local guard = scene:spawn { name = "guard", shape = el.circle(190, 95, 6), layer = "guard" }
local view = scene:spawn { shape = el.circle(190, 95, 20), sensor = true, parent = guard }
guard:run(guard.orbit, el.ellipse(110, 95, 80, 55), -40)
view:on("enter", "player", function()
  print("the guard sees the hero")
end)

scene:on("enter", "player", "item", function(player, item)
  print("the hero takes the " .. item.name)
  player.bag[item.name] = true
  item:destroy()
end)

scene:get("door"):run(function(door)
  repeat
    door:wait_for("hit", "player")
  until hero.bag.key
  print("the door opens")
  door:move_to(300, 60, 80)
end)

-- In place of a keyboard: head for a thing, sliding round whatever is in the way.
local function walk_to(target)
  while not target.destroyed and not hero.shape:overlaps(target.shape) do
    local x, y = hero:position()
    local goal_x, goal_y = target:position()
    local dx, dy = goal_x - x, goal_y - y
    local step = SPEED * scene:wait() / math.sqrt(dx * dx + dy * dy)
    hero:move(dx * step, dy * step)
  end
end

local player = hero:run(function()
  walk_to(scene:get("key"))
  hero:move_to(270, 100, SPEED, { collide = true })
  walk_to(scene:get("stairs"))
  print("the hero reaches the stairs")
end)

while player:running() do
  assert(scene.time < 30, "the hero is lost")
  scene:update(DT)
end
