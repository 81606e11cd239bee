-- Cases that the fuzzer found in the pure-Lua layer.
local el = require "ellipsa"
local files = require "spec.support.files"
local maps = require "spec.support.tiled"
local svg = require "ellipsa.svg"
local tiled = require "ellipsa.tiled"

describe("at the end of the range of numbers", function()
  it("a character can be spawned, moved, saved and loaded", function()
    local scene = el.scene()
    local hero = scene:spawn { shape = el.circle(0, 1e15, 1e4), character = true }
    assert.equal(1e15 - 1e5, (select(2, hero.character:move(0, -1e5))))
    hero.shape:set_position(0, 1e15)
    assert.equal(scene:save(), assert(el.load_scene(scene:save())):save())
  end)

  it("a character as large as the range can move", function()
    local giant = el.scene():spawn { shape = el.circle(0, 0, 1e15), character = true }
    assert.equal(1e13, (giant.character:move(1e13, 0)))
  end)

  it("a script can take an entity from one end to the other", function()
    local scene = el.scene()
    local comet = scene:spawn { shape = el.circle(-1e15, 0, 1) }
    comet:run(comet.move_to, 1e15, 0, 1e15)
    scene:update(3)
    assert.equal(1e15, (comet:position()))
  end)

  it("an orbit that reaches past it stays within", function()
    local scene = el.scene()
    local moon = scene:spawn { shape = el.circle(1e15, 0, 1) }
    moon:run(moon.orbit, el.circle(9e14, 0, 5e14):set_angle(1e15), 1e14)
    scene:update(1)
    assert.equal(1e15, (moon:position()))
  end)

  it("a slide past it is the caller's error, and moves nothing", function()
    local scene = el.scene()
    scene:spawn { shape = el.segment(1e15 - 2e6, -1e6, 1e15, 1e6):scale(9) }
    local ball = scene:spawn { shape = el.circle(1e15 - 1e5, 0, 1e3) }
    assert.error_matches(function()
      ball:move(0, 5e6)
    end, "bad argument to 'move' .*over 1e15")
    assert.same({ 1e15 - 1e5, 0 }, { ball:position() })
  end)

  it("a compound with a part past it is refused by a picture", function()
    assert.error_matches(function()
      svg.picture():shape(el.compound(1e15, 0, { el.circle(1e15, 0, 1) }))
    end, "bad argument to 'shape' .*a part whose position is over 1e15")
  end)
end)

describe("a handler that yields in a coroutine of the user's own", function()
  it("gets an error, and leaves the scene in working order", function()
    local scene, heard = el.scene(), 0
    scene:on("destroy", function()
      coroutine.yield()
    end)
    scene:on("destroy", function()
      heard = heard + 1
    end)
    local entity = scene:spawn { shape = el.circle(0, 0, 1) }
    local finished, problem = coroutine.resume(coroutine.create(entity.destroy), entity)
    assert.is_false(finished)
    assert.matches("yield", problem)
    assert.equal(1, heard)
    scene:update(1)
  end)
end)

if rawget(coroutine, "isyieldable") then
  describe("a script that waits within a filter", function()
    it("gets an error, and is not woken for that wait", function()
      local scene, problem, woke_at = el.scene(), nil, nil
      scene:spawn { shape = el.circle(0, 0, 1) }
      local function filter()
        scene:wait(1)
      end
      scene:run(function()
        problem = select(2, pcall(scene.at, scene, 0, 0, { filter = filter }))
        scene:wait_for "destroy"
        woke_at = scene.time
      end)
      scene:update(2)
      assert.matches("'wait' waits, so it cannot be called from a filter", problem)
      assert.is_nil(woke_at)
    end)
  end)
end

describe("an error in a response function", function()
  it("keeps its traceback", function()
    local scene = el.scene()
    scene:spawn { shape = el.circle(5, 0, 1) }
    local ball, line = scene:spawn { shape = el.circle(0, 0, 1) }, nil
    local function response()
      line = debug.getinfo(1, "l").currentline + 1
      error("", 0)
    end
    local _, traceback = xpcall(function()
      ball:move(9, 0, { response = response })
    end, debug.traceback)
    assert.matches("spec.lua:" .. line .. ":", traceback, 1, true)
  end)
end)

describe("tiled.load", function()
  it("takes options that are inherited", function()
    local defaults = {}
    function defaults.read()
      return nil, "confined"
    end
    local _, reason = tiled.load("level.lua", setmetatable({}, { __index = defaults }))
    assert.matches("confined", reason)
  end)
end)

describe("an orbit of very many laps in one update", function()
  it("ends on its ellipse", function()
    local scene, track = el.scene(), el.circle(0, 0, 3e-15)
    local moon = scene:spawn { shape = el.circle(3e-15, 0, 1) }
    moon:run(moon.orbit, track, 7e14)
    for _ = 1, 20 do
      scene:update(1e9 / 7)
    end
    assert.is_true(math.abs(track:closest(moon:position())) < 1e-27)
  end)
end)

describe("a list whose metamethods make things up", function()
  local function lying(list)
    local function lie()
      return 0 / 0
    end
    return setmetatable(list, { __index = lie, __len = lie })
  end

  it("is read raw by tiled.load", function()
    local map = maps.map(lying { maps.tiles(1, { 1 }) })
    assert.equal(1, #assert(tiled.load(map, { solid = lying { "Ground" } })):entities())
  end)

  it("can take the results of a scene's query", function()
    local scene = el.scene()
    local entity = scene:spawn { shape = el.circle(0, 0, 1) }
    assert.equal(entity, scene:at(0, 0, { into = lying {} })[1])
  end)
end)

if jit then
  describe("a null pointer, which LuaJIT takes as equal to nil", function()
    local null, scene = require("ffi").new "void *", el.scene()
    local entity = scene:spawn { shape = el.circle(0, 0, 1) }

    it("is refused by a scene for an optional value", function()
      for _, call in ipairs {
        { scene.spawn, scene, { shape = el.circle(0, 0, 1), sensor = null } },
        { scene.at, scene, 0, 0, { filter = null } },
        { entity.move, entity, 1, 0, { response = null } },
        { entity.push_out, entity, null },
      } do
        local succeeded, problem = pcall(rawget(_G, "unpack")(call))
        assert.is_false(succeeded)
        assert.matches("bad argument to .*got cdata", problem)
      end
    end)

    it("is not dropped from a save without a word", function()
      entity.shape:set_data(null)
      assert.error_matches(function()
        scene:save()
      end, "it is a cdata")
    end)
  end)
end

describe("the Lua source", function()
  it("leaves LuaJIT no traversal to compile, but for the FFI route's check of options", function()
    local paths = files.list("lua", "*.lua")
    assert.is_true(#paths > 50)
    for _, path in ipairs(paths) do
      local source = files.read(path)
      local traverses = source:find "%sin%s+pairs%W" or source:find "%sin%s+next%W"
      assert(not traverses or path:find "ffi_route", path)
    end
  end)
end)
