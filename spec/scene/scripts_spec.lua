local el = require "ellipsa"
local helpers = require "spec.scene.helpers"
local near = require "spec.support.near"

local box, refuses = helpers.box, helpers.refuses

describe("scripts", function()
  local scene, hero
  local function run(frames, dt)
    for _ = 1, frames do
      scene:update(dt)
    end
  end
  local function failure()
    return select(2, pcall(scene.update, scene, 1))
  end
  before_each(function()
    scene = el.scene()
    hero = box(scene, "hero", 0, 0, { layer = "player" })
  end)

  it("start at once, and wait for a time that is a sum of rounded steps", function()
    local stage
    local script = scene:run(function(first)
      stage = first
      scene:wait(1)
      stage = "done"
    end, "started")
    run(9, 0.1)
    assert.same({ "started", true }, { stage, script:running() })
    run(1, 0.1)
    assert.same({ "done", false }, { stage, script:running() })
  end)

  it("keep time at any frame rate", function()
    for _, frames in ipairs { 1, 7, 600 } do
      local ticks = 0
      local script = scene:run(function()
        while true do
          scene:wait(0.3)
          ticks = ticks + 1
        end
      end)
      run(frames, 10 / frames)
      script:cancel()
      assert.equal(33, ticks)
    end
  end)

  it("wake in order of time, then of starting", function()
    local random, woken, expected, all = require "spec.support.random"(3), {}, {}, {}
    for i = 1, 300 do
      local delay = random:integer(1, 40)
      all[i] = scene:run(function()
        scene:wait(delay)
        woken[#woken + 1] = delay * 1000 + i
      end)
      expected[#expected + 1] = i % 3 ~= 0 and delay * 1000 + i or nil
    end
    for i = 3, 300, 3 do
      all[i]:cancel()
    end
    run(4, 10)
    table.sort(expected)
    assert.same(expected, woken)
  end)

  it("wait one update for no time or a bare yield, and for a condition", function()
    local seen, answer = {}, nil
    scene:run(function()
      seen[1] = scene:wait()
      coroutine.yield()
      seen[2] = scene.time
      seen[3] = scene:wait_until(function()
        return answer
      end)
    end)
    run(5, 0.25)
    assert.same({ 0.25, 0.5 }, seen)
    answer = "yes"
    run(1, 0.25)
    assert.equal("yes", seen[3])
  end)

  it("wait for an event, and wake in the same update", function()
    local coin, seen = box(scene, "coin", 50, 0, { layer = "coin", sensor = true }), {}
    scene:run(function()
      seen[1] = helpers.names { scene:wait_for("enter", "coin", "player") }
      seen[2] = coin:wait_for("hit") or "gone"
    end)
    run(2, 1)
    hero:move(50, 0)
    run(1, 1)
    assert.same({ "coin hero" }, seen)
    coin:destroy()
    run(1, 1)
    assert.equal("gone", seen[2])
  end)

  it("end with their entity, even from within", function()
    local ticks = 0
    for _, last in ipairs { 99, 2 } do
      hero:run(function(entity)
        for i = 1, last do
          scene:wait()
          ticks = ticks + 1
          if i == last then
            entity:destroy()
          end
        end
        scene:wait(1)
        error("outlived its entity")
      end)
    end
    run(9, 1)
    assert.equal(4, ticks)
  end)

  it(
    "raise their errors from update, with their own traceback, and leave the scene usable",
    function()
      local ticks = 0
      local function deep_inside()
        error("boom")
      end
      scene:run(function()
        scene:wait()
        deep_inside()
      end)
      scene:run(function()
        while scene:wait() do
          ticks = ticks + 1
        end
      end)
      assert.matches("boom\nstack traceback:.*deep_inside", failure())
      run(1, 1)
      assert.equal(2, ticks)
      local object = {}
      scene:run(error, object)
      assert.equal(object, failure())
      scene:run(error, "first")
      scene:run(error, "second")
      assert.matches("first.*second", failure())
    end
  )

  it("cannot hold up an update with ever shorter waits", function()
    local function again()
      scene:wait(1e-300)
      scene:run(again)
    end
    scene:run(again)
    hero:run(hero.follow, { 0, 0 }, 1, { loop = true })
    run(2, 1)
    assert.equal(2, scene.time)
  end)

  it("refuse to wait anywhere else", function()
    refuses("only in a script", function()
      scene:wait(1)
    end)
    refuses("only in a script", function()
      hero:move_to(1, 1, 1)
    end)
    box(scene, "wall", 20, 0):on("hit", function()
      scene:wait(1)
    end)
    local script = scene:run(function()
      hero:move(50, 0)
      scene:wait(5)
    end)
    assert.matches("only in a script", failure())
    assert.is_true(script:running())
  end)

  it("are not suspended by a handler that yields", function()
    box(scene, "wall", 20, 0):on("hit", function()
      coroutine.yield()
    end)
    assert.is_false(hero:run(hero.move, 50, 0):running())
    assert.matches("yield", failure())
    scene:update(1)
  end)

  it("move to a point, and land on it exactly", function()
    local script = hero:run(hero.move_to, 0.3, 0.4, 0.1)
    run(25, 0.1)
    near({ 0.15, 0.2 }, { hero:position() }, 1e-12)
    run(25, 0.1)
    assert.same({ 0.3, 0.4 }, { hero:position() })
    assert.is_false(script:running())
  end)

  it("follow a path at constant speed round its corners", function()
    hero:run(hero.follow, { 10, 0, 10, 10, 0, 10, 0, 0 }, 10, { loop = true })
    run(3, 0.7)
    near({ 9, 10 }, { hero:position() }, 1e-9)
    run(1, 41)
    near({ 0, 9 }, { hero:position() }, 1e-9)
  end)

  it("pass through walls and cross sensors, or stop if asked", function()
    local taken, results = helpers.log(scene, "enter"), nil
    box(scene, "wall", 50, 0)
    box(scene, "zone", 25, 0, { sensor = true })
    scene:run(function()
      hero:move_to(100, 0, 100)
      results = { hero:move_to(0, 0, 100, { collide = true }) }
    end)
    run(2, 1)
    assert.equal("enter hero zone", taken())
    assert.same({ false, "wall", 60 }, { results[1], results[2].other.name, (hero:position()) })
  end)

  it("give up a motion when the entity is destroyed", function()
    local arrived
    scene:run(function()
      arrived = hero:move_to(100, 0, 1)
    end)
    hero:destroy()
    run(1, 1)
    assert.is_false(arrived)
  end)

  it("orbit an ellipse at constant speed, either way", function()
    local track = el.ellipse(5, 7, 100, 20, 0.6)
    for _, sign in ipairs { 1, -1 } do
      hero.shape:set_position(track:point_at(1))
      local step = track:perimeter() / 500
      local script = hero:run(hero.orbit, track, sign * step, { laps = 2 })
      for i = 1, 1000 do
        assert(script:running())
        scene:update(1)
        near({ track:point_at(track:advance(1, sign * i * step)) }, { hero:position() }, 1e-7)
      end
      assert.is_false(script:running())
    end
  end)

  it("head for the orbit first, and stay on one that moves", function()
    local track = el.circle(100, 0, 50)
    hero:run(hero.orbit, track, 10)
    run(4, 1)
    near({ 40, 0 }, { hero:position() }, 1e-9)
    run(2, 1)
    track:translate(500, 0)
    run(1, 1)
    near(0, track:closest(hero:position()), 1e-9)
  end)

  it("name a bad argument of a motion", function()
    hero:run(hero.move_to, 1, 1, 0)
    assert.matches("speed must be", failure())
    hero:run(hero.follow, { 1, 2, 3 }, 1)
    assert.matches("got 3 items", failure())
    hero:run(hero.orbit, hero.shape, 1)
    assert.matches("got a box", failure())
  end)
end)
