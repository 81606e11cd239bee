local el = require "ellipsa"
local helpers = require "spec.scene.helpers"
local near = require "spec.support.near"

local GRAVITY = 0.25 -- a frame, per frame

-- stylua: ignore
local BODIES = {
  { "ellipse", function() return el.ellipse(0, 0, 8, 14) end },
  { "flat ellipse", function() return el.ellipse(0, 0, 15, 6) end },
  { "turned ellipse", function() return el.ellipse(0, 0, 15, 7, 0.6) end },
  { "circle", function() return el.circle(0, 0, 10) end },
  { "box", function() return el.box(0, 0, 12, 24) end },
  { "capsule", function() return el.capsule(0, -7, 0, 7, 6) end },
}

-- Ways to build ground whose surface runs through some points, from left to right.
local GROUNDS = {}

function GROUNDS.chain(points)
  return { el.chain(points) }
end

function GROUNDS.polygon(points)
  local outline = { points[#points - 1], 2000, points[1], 2000 }
  for i, value in ipairs(points) do
    outline[i + 4] = value
  end
  return { el.polygon(outline) }
end

function GROUNDS.tiles(points)
  local shapes = {}
  for i = 1, #points - 2, 2 do
    local x1, y1, x2, y2 = points[i], points[i + 1], points[i + 2], points[i + 3]
    local count = math.ceil((x2 - x1) / 16)
    for k = 1, count do
      local left, right = x1 + (x2 - x1) * (k - 1) / count, x1 + (x2 - x1) * k / count
      local top_left, top_right = y1 + (y2 - y1) * (k - 1) / count, y1 + (y2 - y1) * k / count
      shapes[#shapes + 1] = y1 == y2 and el.rect(left, y1, right - left, 2000 - y1)
        or el.polygon { left, top_left, right, top_right, right, 2000, left, 2000 }
    end
  end
  return shapes
end

--- A scene with one character under gravity, which is checked in every frame to be inside nothing.
local Game = {}
Game.__index = Game

local function new_game(shape, grounds, x, settings)
  local game = setmetatable({ scene = el.scene(), fall = 0, shape = shape }, Game)
  for _, ground in ipairs(grounds) do
    game.scene:spawn { shape = ground }
  end
  game.hero = game.scene:spawn { shape = shape:set_position(x, -100), character = settings or true }
  game.character = game.hero.character
  return game
end

function Game:frame(dx)
  self.fall = self.fall + GRAVITY
  local _, _, _, count = self.character:move(dx or 0, self.fall)
  if self.character.on_floor or self.character.on_ceiling then
    self.fall = 0
  end
  self.scene:update(1 / 60)
  for _, other in ipairs(self.scene:overlapping(self.hero, { solid = true })) do
    assert(other.one_way or self.character.crushed, "inside something")
  end
  return count
end

function Game:land()
  self.character:move(0, 1000)
  assert(self.character.on_floor, "did not land")
  return self
end

--- Runs some frames, on the floor in each.
function Game:walk(frames, dx)
  for i = 1, frames do
    self:frame(dx)
    if not self.character.on_floor then
      error(("in the air in frame %d, at %s"):format(i, tostring(self.shape)), 2)
    end
  end
  return self
end

function Game:run(frames, dx)
  for _ = 1, frames do
    self:frame(dx)
  end
  return self
end

function Game:x()
  return (self.shape:position())
end

function Game:feet()
  return select(4, self.shape:bounds())
end

function Game:front()
  return (select(3, self.shape:bounds()))
end

local function on_ground(body, ground)
  local function start(points, x, settings)
    return new_game(body(), ground(points), x, settings):land()
  end

  it("crosses flat ground with no seam catching it", function()
    local game = start({ -40, 100, 200, 100 }, 0):walk(300, 0.37)
    near(
      { 111, 100, 0, -1 },
      { game:x(), game:feet(), game.character.floor_nx, game.character.floor_ny },
      1e-9
    )
    assert.is_false(game.character.on_wall or game.character.on_ceiling)
  end)

  it("neither slides on landing on a 1:2 slope, nor in 5 s of standing there", function()
    local game = new_game(body(), ground { 0, 0, 200, 100 }, 77):run(50):walk(300)
    near(77, game:x(), 1e-11)
  end)

  it("keeps its speed and stays on the floor over hills, slow or fast", function()
    local hills = { -40, 100, 32, 100, 128, 148, 160, 148, 224, 84, 288, 148, 352, 116, 440, 116 }
    for _, speed in ipairs { 3.1, 13, 130 } do
      local frames = math.floor(400 / speed)
      local game = start(hills, 0):walk(frames, speed)
      near(frames * speed, game:x(), 1e-7)
      near(0, game:walk(frames, -speed):x(), 1e-7)
    end
  end)

  it("climbs up to its slope limit and no further", function()
    local ramp = { -40, 100, 32, 100, 132, 0, 240, 0 }
    near(0, start(ramp, 0, { max_slope = math.rad(45) }):walk(50, 4):feet(), 1e-9)
    for _, step_height in ipairs { 0, 5 } do
      local game = start(ramp, 0, { max_slope = math.rad(44), step_height = step_height })
      near(100, game:walk(30, 2):feet(), 1e-7)
      assert.is_true(game.character.on_wall)
      near(-math.sqrt(0.5), game.character.wall_nx, 1e-6)
    end
  end)

  it("slides down what is too steep, however hard it pushes, and stands at the foot", function()
    local game = new_game(body(), ground { -100, 200, 0, 200, 100, -50 }, 60)
    local lowest = -math.huge
    for _ = 1, 110 do
      game:frame(game.character.on_wall and 3 or 0)
      assert(game:feet() >= lowest - 1e-9)
      lowest = game:feet()
    end
    near(200, game:walk(5, 1):walk(5):feet(), 1e-7)
  end)

  it("can stand in a wedge of steep walls", function()
    local game = new_game(body(), ground { -60, -50, 0, 100, 60, -50 }, 20):run(80)
    game:walk(5):walk(5, 2):walk(5, -2)
  end)

  it("walks up and down stairs of its step height, on the floor in every frame", function()
    for _, tread in ipairs { 8, 30 } do
      local stairs = { -40, 100 }
      for i = 0, 3 do
        local x, y = 32 + tread * i, 100 - 8 * i
        stairs[#stairs + 1], stairs[#stairs + 2], stairs[#stairs + 3], stairs[#stairs + 4] =
          x, y, x, y - 8
      end
      stairs[#stairs + 1], stairs[#stairs + 2] = 240, 68
      for _, speed in ipairs { 1.5, 25 } do
        local game = start(stairs, 0, { step_height = 8 }):walk(150 / speed, speed)
        near({ 150, 68 }, { game:x(), game:feet() }, 1e-7)
        game:walk(150 / speed, -speed)
        near({ 0, 100 }, { game:x(), game:feet() }, 1e-7)
      end
    end
  end)

  it("is stopped by a step that is a little too high", function()
    for _, speed in ipairs { 0.7, 40 } do
      local game = start({ -40, 100, 32, 100, 32, 91.9, 140, 91.9 }, 0, { step_height = 8 })
      near(100, game:walk(45, speed):feet(), 1e-7)
      assert.is_true(game.character.on_wall and game:x() < 32)
    end
  end)

  it("leaves a cliff, and falls down its face without catching", function()
    local game = start({ -40, 100, 32, 100, 32, 200, 200, 200 }, 0, { step_height = 4 })
    while game:feet() < 130 do
      game:frame(2)
    end
    assert.is_false(game.character.on_floor)
    near(200, game:run(30, -3):feet(), 1e-9)
    assert.is_true(game.character.on_floor and game.character.on_wall)
  end)
end

local function with_walls(body)
  it("jumps as high along a wall of tiles as in the open, and meets the ceiling", function()
    local shapes = { el.rect(-100, 100, 300, 16) }
    for y = -60, 84, 16 do
      shapes[#shapes + 1] = el.rect(20, y, 16, 16)
    end
    local game = new_game(body(), shapes, 0):land():walk(20, 1)
    game.fall = -5
    near({ 52.5, 20 }, { game:run(20, 2):feet(), game:front() }, 1e-9)
    assert.same({ true, false }, { game.character.on_wall, game.character.on_floor })
    local roof = game:run(25).scene:spawn { shape = el.rect(-100, 50, 300, 10) }
    local x = game:x()
    game.character:move(-10, -50)
    near({ x - 10, 60 }, { game:x(), (select(2, game.shape:bounds())) }, 1e-9)
    assert.is_true(game.character.on_ceiling and game.character.ceiling == roof)
    assert.is_false(game.character.on_wall)
  end)

  it(
    "walks up a ramp into a tunnel of its own height, but not up a step under a low roof",
    function()
      local _, top, _, bottom = body():bounds()
      local roof = el.rect(100, 70 - (bottom - top), 100, 10)
      local ramp = el.chain { -40, 100, 20, 100, 60, 80, 300, 80 }
      near(210, new_game(body(), { ramp, roof }, 0):land():walk(30, 7):x(), 1e-7)
      local step = el.rect(130, 72, 50, 8)
      local game = new_game(body(), { ramp, roof, step }, 0, { step_height = 9 }):land():walk(30, 7)
      assert.is_true(game.character.on_wall and game:x() < 130)
    end
  )

  it("walks over a hill that is an ellipse", function()
    local game = new_game(body(), { el.ellipse(0, 100, 200, 40, 0.1) }, -150):land()
    near(150, game:walk(100, 3):walk(20):x(), 1e-7)
  end)
end

local function with_one_ways(body)
  local SHELVES = {
    function()
      return { el.segment(-64, 100, 64, 100) }
    end,
    function()
      local tiles = {}
      for x = -64, 60, 4 do
        tiles[#tiles + 1] = el.rect(x, 100, 4, 4)
      end
      return tiles
    end,
  }
  local function each_shelf(test)
    for _, shelf in ipairs(SHELVES) do
      local game = new_game(body(), { el.rect(-200, 150.5, 400, 10) }, 0.7):land()
      for _, shape in ipairs(shelf()) do
        game.scene:spawn { shape = shape, one_way = true }
      end
      test(game)
    end
  end

  it("falls back, with no hit, from a jump whose feet peak under a one-way top", function()
    each_shelf(function(game)
      game.fall = -5
      for frame = 1, 38 do
        assert.equal(0, game:frame(0.3))
        assert(frame ~= 20 or math.abs(game:feet() - 103) < 1e-9)
      end
      near(150.5, game:run(3):feet(), 1e-9)
    end)
  end)

  it("jumps through a one-way platform, walks on it and drops through", function()
    each_shelf(function(game)
      assert.is_false(game.character:drop())
      game.fall = -6
      near(100, game:run(40):walk(20, 1.3):walk(20, -2):feet(), 1e-9)
      assert.is_true(game.character:drop())
      game.character:move(0, 0)
      near(150.5, game:run(25, 0.4):feet(), 1e-9)
      game.fall = -6
      near(100, game:run(40):feet(), 1e-9)
    end)
  end)

  it("drops only as far as the next one-way platform", function()
    each_shelf(function(game)
      game.scene:spawn { shape = el.segment(-64, 95, 64, 95), one_way = true }
      game.shape:set_position(0, 0)
      game:land().character:drop()
      near(100, game:land():feet(), 1e-9)
    end)
  end)

  it("walks up a one-way slope, and through the side of a one-way box", function()
    local game = new_game(body(), { el.rect(-100, 100, 400, 10) }, 0):land()
    game.scene:spawn { shape = el.rect(20, 85, 10, 15), one_way = true }
    game.scene:spawn { shape = el.chain { 60, 100, 120, 70, 200, 70 }, one_way = true }
    game:walk(80, 2)
    near({ 160, 70 }, { game:x(), game:feet() }, 1e-7)
  end)
end

local function with_platforms(body)
  local function ride(shapes, one_way)
    local game = new_game(body(), shapes, 0)
    for _, entity in ipairs(game.scene:entities()) do
      entity.one_way = one_way and entity ~= game.hero
    end
    return game:land(), game.scene:entities()[1]
  end

  it("is carried sideways, down and up, on the floor in every frame", function()
    for _, motion in ipairs { { 3, 0 }, { 0, 2 }, { 0, -20 }, { -7.3, 11.1 }, { 45, -60 } } do
      for way = 1, 4 do
        local game, lift = ride({ el.rect(-30, 100, 30, 4), el.rect(0, 100, 30, 4) }, way == 4)
        local halves, dx, dy = { lift, game.scene:entities()[2] }, motion[1], motion[2]
        for frame = 1, 20 do
          for _, half in ipairs(halves) do
            local x, y = half:position()
            if way == 1 and half ~= game.character.floor or way == 4 then
              half.shape:translate(dx, dy)
            elseif way == 1 then
              half:move(dx, dy, { response = "cross" })
            elseif frame == 1 and way == 2 then
              half:run(half.move_to, x + 99 * dx, y + 99 * dy, 60 * math.sqrt(dx * dx + dy * dy))
            elseif way == 3 and half == lift then
              halves[2].parent = lift
              lift:move(dx, dy)
            end
          end
          game:walk(1)
          near({ frame * dx, 100 + frame * dy }, { game:x(), game:feet() }, 1e-7, way)
        end
      end
    end
  end)

  it("walks and jumps on a platform as it moves", function()
    local game, lift = ride { el.rect(-100, 100, 200, 4) }
    lift:run(lift.move_to, 3000, 102 - 4000, 300)
    near(20 * 3 + 20 * 2, game:walk(20, 2):x(), 1e-7)
    game.fall = -6
    assert.is_false(game:run(2).character.on_floor)
    game:run(20):walk(5)
  end)

  it("rides a platform that turns", function()
    local game, plank = ride { el.box(-60, 100, 200, 4) }
    for _ = 1, 50 do
      plank.shape:rotate(-0.01)
      game:walk(1)
    end
    near(60 * math.cos(0.5) - 60, game:x(), 9)
  end)

  it("is lifted off the ground by a platform, and set down again", function()
    local game = ride { el.rect(-100, 100, 200, 50) }
    local lift = game.scene:spawn { shape = el.rect(-30, 130, 60, 2) }
    lift:run(lift.follow, { 0, 31, 0, 131 }, 20 * 60)
    near(30, game:walk(5):feet(), 1e-9)
    near(100, game:walk(6):feet(), 1e-9)
  end)

  it("is scraped off a platform by a wall", function()
    local game, lift = ride { el.rect(-30, 100, 60, 4), el.rect(40, 0, 10, 99) }
    lift:run(lift.move_to, 500, 102, 120)
    near(40, game:walk(20):front(), 1e-9)
    assert.is_true(game:run(40):feet() > 110)
  end)

  it("is pushed by a thin, fast wall, up a slope too, but not by one that teleports", function()
    local game = ride { el.chain { -100, 100, 100, 100, 500, 0 } }
    local wall = game.scene:spawn { shape = el.segment(-50, -100, -50, 100) }
    for _ = 1, 10 do
      wall.shape:translate(35, 0)
      game:walk(1)
    end
    near(300, game.shape:bounds(), 1e-7)
    wall.shape:translate(1000, 0)
    near(300, game:walk(1).shape:bounds(), 1e-7)
  end)

  it("is crushed against a wall, stays on its side of it, and recovers", function()
    local game = ride { el.rect(-100, 100, 300, 50), el.rect(40, -100, 2, 200) }
    local press = game.scene:spawn { shape = el.rect(-120, -100, 100, 200) }
    press:run(press.follow, { -15, 0, -70, 0 }, 60)
    game:run(55)
    assert.is_true(game.character.crushed and game:front() < 40 + 1e-9)
    assert.is_false(game:run(50).character.crushed)
    near({ 40, 100 }, { game:front(), game:feet() }, 1e-7)
  end)

  it("is crushed under a roof by a solid lift, and left behind by a one-way one", function()
    for _, one_way in ipairs { false, true } do
      local game, lift = ride({ el.rect(-100, 100, 200, 40) }, one_way)
      game.scene:spawn { shape = el.rect(-100, 0, 200, 60) }
      lift:run(lift.move_to, 0, 85, 60)
      assert.equal(not one_way, game:run(40).character.crushed)
      assert.is_true(select(2, game.shape:bounds()) > 60 - 1e-9)
    end
  end)

  it("falls when its floor is destroyed, and is not carried after a teleport", function()
    local game, lift = ride { el.rect(-30, 100, 60, 4) }
    game.shape:set_position(500, 0)
    lift.shape:translate(9, 0)
    game.scene:update(0)
    assert.same({ 500, false }, { game:x(), game.character.on_floor })
    game.shape:set_position(0, 0)
    game:land()
    lift:destroy()
    assert.is_nil(game.character.floor)
    assert.is_true(game:run(5):feet() > 103)
  end)
end

for _, entry in ipairs(BODIES) do
  describe("a character that is a " .. entry[1], function()
    for _, ground in ipairs { "tiles", "polygon", "chain" } do
      describe("on " .. ground, function()
        on_ground(entry[2], GROUNDS[ground])
      end)
    end
    with_walls(entry[2])
    with_one_ways(entry[2])
    with_platforms(entry[2])
  end)
end

describe("characters", function()
  local function floor()
    return { el.rect(-200, 100, 400, 10) }
  end

  it("work with y up", function()
    local scene = el.scene { up = "+y" }
    scene:spawn { shape = el.chain { -50, 0, 20, 0, 60, 20, 90, 20, 90, 28, 200, 28 } }
    scene:spawn { shape = el.segment(100, 70, 200, 70), one_way = true }
    local hero = scene:spawn { shape = el.ellipse(0, 20, 8, 14), character = { step_height = 8 } }
    for _ = 1, 75 do
      hero.character:move(2, -10)
      assert(hero.character.on_floor)
    end
    near({ 150, 42 }, { hero:position() }, 1e-7)
    hero.character:move(0, 80)
    hero.character:move(0, -80)
    near({ 150, 84 }, { hero:position() }, 1e-7)
  end)

  it("cross sensors on their real way only, and report each hit once", function()
    local game = new_game(
      el.box(0, 0, 10, 10),
      { floor()[1], el.rect(20, 98, 50, 2) },
      0,
      { step_height = 9 }
    )
    game:land().hero.name = "hero"
    game.scene:spawn { name = "high", shape = el.rect(0, 80, 60, 5), sensor = true }
    game.scene:spawn { name = "low", shape = el.rect(40, 90, 1, 5), sensor = true }
    game.scene:spawn { name = "wall", shape = el.rect(100, 0, 10, 100) }
    local taken = helpers.log(game.scene, "enter", "hit")
    game:frame(300)
    assert.equal("hit hero ?, hit hero ?, hit hero wall, enter hero low", taken())
  end)

  it("stay on the floor while their shape rolls or grows", function()
    for _, one_way in ipairs { false, true } do
      local game = new_game(el.ellipse(0, 0, 15, 7), floor(), 0, { step_height = 2 }):land()
      game.character.floor.one_way = one_way
      for _ = 1, 70 do
        game.shape:rotate(0.1):scale(1.005)
        near(100, game:walk(1, 1):feet(), 1e-9)
      end
    end
  end)

  it("carry one another, and are pushed in a row", function()
    local game = new_game(el.box(0, 0, 20, 20), floor(), 0):land()
    local top = game.scene:spawn { shape = el.ellipse(0, 0, 8, 5), character = true }
    local ahead = game.scene:spawn { shape = el.box(40, 90, 20, 20), character = true }
    top.character:move(0, 200)
    game:walk(20, 2)
    near({ 20, 20 }, { game:x(), (top:position()) }, 1e-9)
    assert.equal(ahead, game.character.wall)
    local wall = game.scene:spawn { shape = el.rect(0, 85, 10, 15) }
    wall:run(wall.move_to, 55, 92.5, 600)
    game:walk(6)
    near({ 70, 70, 90 }, { game:x(), top:position(), (ahead:position()) }, 1e-9)
    assert.is_false(game.character.crushed or ahead.character.crushed)
  end)

  it("jump with a pile on their head only as far as the pile has room", function()
    for _, roof in ipairs { -1000, 30, 40 } do
      local game, pile = new_game(el.box(0, 0, 20, 20), floor(), 0):land(), {}
      for i = 1, 2 do
        pile[i] = game.scene:spawn { shape = el.ellipse(0, 90 - 20 * i, 8, 10), character = true }
      end
      game.scene:spawn { shape = el.rect(-200, roof - 10, 400, 10) }
      game.fall = -4 - GRAVITY
      for _ = 1, 3 do
        game:frame()
        assert.is_false(pile[1].character.crushed or pile[2].character.crushed)
      end
      assert.equal(roof == 30 and pile[1] or nil, game.character.ceiling)
      local feet = ({ [-1000] = 88.75, [30] = 92.25, [40] = 100 })[roof]
      near({ feet, feet - 50 }, { game:feet(), (select(2, pile[2]:position())) }, 1e-9)
    end
  end)

  it("queue up on a platform that passes under a wall", function()
    for _, way in ipairs { 1, -1 } do
      local scene, riders = el.scene(), {}
      local belt = scene:spawn { shape = floor()[1] }
      scene:spawn { shape = el.box(55 * way, 80, 10, 38) }
      for i = 1, 3 do
        riders[i] = scene:spawn { shape = el.box(20 * (i - 2), 90, 20, 20), character = true }
      end
      for _ = 1, 20 do
        belt.shape:translate(3 * way, 0)
        scene:update(0)
        assert.equal(0, select(2, scene.world:pairs()))
      end
      for i, rider in ipairs(riders) do
        near({ 20 * (i - 2 + way), 90 }, { rider:position() }, 1e-9)
        assert.is_false(rider.character.crushed)
      end
    end
  end)

  it("push the one that they stand on, when they are pushed into it", function()
    local game = new_game(el.circle(0, 0, 10), floor(), 0):land()
    local top = game.scene:spawn { shape = el.circle(-14, 0, 10), character = true }
    top.character:move(0, 200)
    assert.equal(game.hero, top.character.floor)
    local wall = game.scene:spawn { shape = el.rect(-34, 40, 10, 38) }
    for _ = 1, 10 do
      wall.shape:translate(3, 0)
      game.scene:update(0)
      assert.equal(0, select(2, game.scene.world:pairs()))
    end
  end)

  it("never overlap in a crowd that runs and jumps in a low room", function()
    for seed = 1, 3 do
      local random, scene, crowd = require "spec.support.random"(seed), el.scene(), {}
      scene:spawn { shape = el.chain({ 0, 0, 130, 0, 130, 60, 0, 60 }, true) }
      for i, entry in ipairs(BODIES) do
        local shape = entry[2]():set_position(40 * (i % 3) + 20, i <= 3 and 15 or 45)
        crowd[i] = scene:spawn { shape = shape, character = true, speed = 0, fall = 0 }
      end
      for frame = 1, 200 do
        for _, one in ipairs(crowd) do
          local character = one.character
          one.speed = frame % 20 == 1 and random:pick { -3, -1, 0, 1, 3 } or one.speed
          one.fall = character.on_floor and random:pick { 0, 0, 0, -4 } or one.fall + GRAVITY
          character:move(one.speed, one.fall)
          one.fall = character.on_ceiling and 0 or one.fall
        end
        scene:update(1 / 60)
        assert.equal(0, select(2, scene.world:pairs()), ("seed %d, frame %d"):format(seed, frame))
      end
    end
  end)

  it("block a plain move, and leave the ground that they are spawned in", function()
    local game = new_game(el.circle(0, 0, 10), floor(), 0)
    game.shape:set_position(0, 95)
    near(100, game:walk(1):feet(), 1e-9)
    near(-15, helpers.box(game.scene, "crate", -50, 90):move(100, 0), 1e-9)
    near(0, game:walk(1):x(), 1e-9)
  end)

  it("are carried from the start if they are spawned on a platform", function()
    local scene = el.scene()
    local ferry = scene:spawn { shape = floor()[1] }
    local hero = scene:spawn { shape = el.ellipse(0, 86, 8, 14), character = true }
    ferry:move(5, 0)
    scene:update(0)
    assert.same({ 5, 86 }, { hero:position() })
  end)

  it("refuse misuse", function()
    local game = new_game(el.circle(0, 0, 10), {}, 0)
    helpers.refuses("dy must be a number", function()
      game.character:move(1)
    end)
    game.character.step_height = -1
    helpers.refuses("step_height must be", function()
      game.character:move(1, 0)
    end)
    game.hero:destroy()
    helpers.refuses("destroyed entity", function()
      game.character:drop()
    end)
  end)

  it("never end up inside or under random ground, at any size or distance", function()
    for seed = 1, 12 do
      local random = require "spec.support.random"(seed)
      local unit, points = random:magnitude(1e-3, 1e3), {}
      local origin = random:pick { 0, 1e4 * unit }
      for i = 0, 30 do
        local y = (i == 0 or i == 30) and -5000 or random:number(-20, 20)
        points[2 * i + 1], points[2 * i + 2] = origin + 25 * (i - 15) * unit, y * unit
      end
      local scene, shape = el.scene(), BODIES[seed % #BODIES + 1][2]():scale(unit)
      local ground = scene:spawn { shape = el.chain(points) }.shape
      shape:set_position(origin, -60 * unit)
      local character =
        scene:spawn { shape = shape, character = { step_height = 5 * unit } }.character
      local dx, fall = 0, 0
      for frame = 1, 300 do
        dx = frame % 20 == 1 and random:number(-9, 9) * unit or dx
        fall = character.on_floor and random:pick { 0, 0, 0, 0, -4 } or fall + GRAVITY
        local old_x = shape:position()
        local x, y = character:move(dx, fall * unit)
        assert(not shape:overlaps(ground) and ground:raycast(x, y, 0, 1), seed)
        assert(math.abs(x - old_x) <= math.abs(dx) + (math.abs(fall) + 1e-4) * unit, seed)
      end
    end
  end)
end)
