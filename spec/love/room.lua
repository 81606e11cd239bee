local player = require "spec.love.player"
local check, near, same, game = player.check, player.near, player.same, player.game

local FLOOR, SOFA = "#efe3cf", "#3f7cac"
local sofa, chair = game.scene:get("sofa"), game.scene:named("chair")[3]

local function take(piece)
  player.point(piece:position())
  player.button("mousepressed")
end

local function put(x, y)
  player.point(x, y)
  player.button("mousereleased")
end

local function count()
  return #game.scene:entities("furniture")
end

check("starts with nothing overlapping, and nothing to load", function()
  same(0, select(2, game.scene.world:pairs { mask = game.scene:mask("furniture"), against = -1 }))
  player.tap("l")
  local frame = player.look()
  frame.shows("Nothing has been saved yet.")
  frame.shows("Drag  move")
end)

check("drags by the point that was taken, and turns, freely with Shift", function()
  player.point(430, 410)
  player.button("mousepressed")
  player.tap("e")
  love.handlers.wheelmoved(0, 2)
  player.tap("q")
  player.press("lshift")
  put(460, 327)
  player.release("lshift")
  near({ 450, 317 }, sofa:position())
  near({ math.rad(210) }, sofa.shape:angle())
end)

check("touches a wall with its corner, and then lies flat against it", function()
  take(sofa)
  player.point(480, 425)
  near({ 504 }, select(4, sofa.shape:bounds()))
  near({ math.rad(210) }, sofa.shape:angle())
  put(480, 455)
  near({ 480, 504 - 35 }, sofa:position())
  near({ math.pi }, sofa.shape:angle())
end)

check("snaps into a corner", function()
  take(sofa)
  put(403, 458)
  near({ 306 + 85, 504 - 35 }, sofa:position())
  local frame = player.look()
  same(SOFA, frame.color(309, 501))
  same(FLOOR, frame.color(450, 317))
end)

check("turns to lie along the slanted wall", function()
  take(sofa)
  for _ = 1, 10 do
    player.tap("q")
  end
  put(792, 168)
  local x, y = sofa:position()
  near({ math.rad(45) }, sofa.shape:angle())
  near({ 6 + 35 }, (700 - x + y) / math.sqrt(2))
end)

check("lines up with a guide, which is drawn", function()
  take(chair)
  player.point(560, 281)
  near({ 560, 278 }, chair:position())
  same("#d6409f", player.look().color(620, 258))
  player.press("lshift")
  put(560, 281)
  player.release("lshift")
  near({ 560, 281 }, chair:position())
end)

check("a chair turns to meet the oval table", function()
  take(chair)
  player.tap("q")
  put(612, 290)
  local gap, nx, ny = chair.shape:distance(game.scene:get("table").shape)
  near({ 0 }, gap)
  assert(nx < -0.3 and ny < -0.3, "it is not at the table's shoulder")
  assert(math.abs(math.sin(chair.shape:angle()) - nx) < 0.02, "it does not face the table")
end)

check("a piece that does not fit goes back", function()
  local home = { chair:position() }
  for _, place in ipairs { { 126, 146 }, { 150, 470 } } do -- on the bed, and outside
    take(chair)
    put(place[1], place[2])
    near(home, chair:position())
    player.look().shows("The chair does not fit there.")
  end
end)

check("adds and removes every kind", function()
  local before = count()
  for key = 1, 6 do
    player.point(450, 300)
    player.tap(tostring(key))
    player.look()
    same(before + 1, count())
    player.tap("delete")
    same(before, count())
  end
  player.tap("6")
  player.point(860, 470)
  player.button("mousepressed")
  player.button("mousereleased")
  near({ 894 - 24, 504 - 24 }, game.scene:named("plant")[2]:position())

  player.tap("1")
  for _ = 1, 12 do
    player.tap("e")
  end
  put(400, 460)
  same(before + 2, count())
end)

check("snaps to a piece and a guide at once", function()
  player.tap("3")
  for _ = 1, 6 do
    player.tap("e")
  end
  player.point(800, 353)
  near({ 770 + 20, 350 }, game.scene:named("chair")[4]:position())
  same("#d6409f", player.look("room").color(610, 350))
  put(800, 353)
end)

check("loads exactly what it saved", function()
  player.tap("s")
  local saved = game.scene:save()
  same(saved, (love.filesystem.read("room.json")))
  take(game.scene:get("bed"))
  player.tap("delete")
  player.button("mousereleased")
  same(FLOOR, player.look().color(126, 180))
  player.tap("l")
  same(saved, game.scene:save())
  same("#8878b8", player.look().color(126, 180))
end)

check("goes on snapping after a load", function()
  local bed = game.scene:get("bed")
  take(bed)
  put(225, 155)
  near({ 294 - 60, 66 + 80 }, bed:position())
end)

check("keeps the room if the file is damaged", function()
  local scene, text = game.scene, love.filesystem.read("room.json"):sub(1, 200)
  love.filesystem.write("room.json", text)
  player.tap("l")
  same(scene, game.scene)
  player.look().shows(select(2, require("ellipsa").load_scene(text)))
end)
