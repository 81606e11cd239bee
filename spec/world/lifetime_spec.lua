local el = require "ellipsa"

local function collect()
  for _ = 1, 4 do
    collectgarbage()
  end
end

local function row_of(count)
  local world, all = el.world(), {}
  for i = 1, count do
    all[i] = world:add(el.box(10 * i, 0, 8, 8))
  end
  return world, all
end

describe("a world's shapes", function()
  it("are added once, removed and cleared", function()
    local world, all = row_of(3)
    assert.equal(all[1], world:add(all[1]))
    assert.same({ true, false }, { world:remove(all[2]), world:remove(all[2]) })
    assert.same({ true, false, 2 }, { world:has(all[1]), world:has(all[2]), world:count() })
    assert.equal("world(2 shapes)", tostring(world))
    assert.same({ {}, 0 }, { world:clear():shapes() })
    assert.is_false(world:has(all[1]))
    assert.same({ all[3] }, (world:at(world:add(all[3]):position())))
  end)

  it("move to the world that adds them, and a clone is in none", function()
    local first, all = row_of(2)
    local second = el.world()
    second:add(all[1])
    assert.same({ { all[2] }, { all[1] } }, { first:shapes(), (second:shapes()) })
    assert.same({}, (first:at(10, 0)))
    assert.is_false(second:has(all[1]:clone()))
  end)

  it("live with their data for as long as they are in it", function()
    local world, other, weak = el.world(), el.world(), setmetatable({}, { __mode = "v" })
    for i = 1, 4 do
      weak[i] = world:add(el.circle(10 * i, 0, 1):set_data { i })
    end
    world:remove(weak[2])
    other:remove(other:add(weak[3]))
    collect()
    assert.same({ { 1 }, { 4 } }, { weak[1]:data(), weak[4]:data() })
    assert.same({}, { weak[2], weak[3] })
    world:clear()
    collect()
    assert.is_nil(next(weak))
  end)

  it("are collected with it, cycles included, but for those still in use", function()
    local weak = setmetatable({}, { __mode = "v" })
    local kept = (function()
      local world, all = row_of(2)
      all[1]:set_data { world = world, shape = all[1] }
      weak.world, weak.shape = world, all[1]
      return all[2]
    end)()
    collect()
    assert.is_nil(next(weak))
    local world = el.world()
    assert.same({ kept }, (world:at(world:add(kept:translate(1, 1)):position())))
  end)

  it("outlive a world that is finalized by hand", function()
    local world, all = row_of(2)
    debug.getmetatable(world).__gc(world)
    assert.same({ 11, 1 }, { all[1]:translate(1, 1):position() })
    assert.error_matches(function()
      world:add(all[1])
    end, "the world has been finalized")
  end)
end)

describe("a callback", function()
  it("may raise, and leaves everything as it was", function()
    local world, all = row_of(300)
    local ball, into = el.circle(0, 0, 1), { "kept" }
    local function fail()
      error "on purpose"
    end
    assert.error_matches(function()
      world:in_bounds(0, 0, 9999, 1, { filter = fail, into = into })
    end, "on purpose")
    assert.error_matches(function()
      world:move(ball, 99, 0, { response = fail, into = into })
    end, "on purpose")
    assert.same({ "kept", 0, 0 }, { into[1], ball:position() })
    assert.same(all, (world:in_bounds(0, 0, 9999, 1)))
  end)

  it("may search the world", function()
    local world, all = row_of(300)
    assert.same(all, (world:in_bounds(0, 0, 9999, 1, {
      filter = function()
        return select(2, world:in_bounds(0, 0, 9999, 1)) == 300
      end,
    })))
  end)

  it("may change the world: the removed are not reported, nor the added", function()
    local world, all = row_of(4)
    local found = world:in_bounds(0, 0, 99, 1, {
      filter = function(shape)
        if shape == all[2] then
          world:remove(all[1])
          world:remove(all[3])
          world:add(el.box(30, 0, 8, 8))
        end
        return true
      end,
    })
    assert.same({ all[2], all[4] }, found)
  end)

  it("may change what a move meets, and the move respects the change", function()
    local world, all = row_of(3)
    local x, _, hits = world:move(el.circle(0, 0, 1), 99, 0, {
      response = function(_, other)
        world:remove(all[1])
        all[3]:set_position(12, 0)
        return other ~= all[2] and "slide" or nil
      end,
    })
    assert.same({ 7, all[3] }, { x, hits[1].other })
  end)

  it("cannot keep a move going for ever", function()
    local world = row_of(1)
    assert.error_matches(function()
      world:move(el.circle(0, 0, 1), 99, 0, {
        response = function(_, other)
          world:add(other:clone())
        end,
      })
    end, "a callback keeps putting new shapes in the way")
  end)

  it("cannot yield", function()
    local world, all = row_of(1)
    local ok, message = coroutine.resume(coroutine.create(function()
      world:at(10, 0, {
        filter = function()
          return coroutine.yield()
        end,
      })
    end))
    assert.is_false(ok)
    assert.matches("yield", message)
    assert.same(all, (world:at(10, 0)))
  end)
end)
