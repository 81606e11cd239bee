local el = require "ellipsa"
local effort = require "spec.support.effort"
local new_random = require "spec.support.random"
local shapes = require "spec.support.shapes"

-- luassert's `same` is slow on long lists.
local function assert_equal_lists(expected, actual, count, where)
  assert(#expected == #actual and count, where)
  for i = 1, #expected do
    assert(expected[i] == actual[i], where)
  end
end

local function shares_layer(shape, mask)
  local layers = shape:layers()
  return layers % 2 + mask % 2 == 2 or (layers >= 2 and mask % 4 >= 2)
end

-- A world, beside a plain list of its shapes in the order added.
local function new_model(random)
  local model = { world = el.world(), list = {} }
  local centre = random:pick { 0, 1e9 }

  function model.place()
    return centre + random:number(-300, 300), random:number(-300, 300)
  end

  function model.shape()
    local x, y = model.place()
    local size = random:pick { 0.01, 10, 30, 30, 30, 400 }
    local shape = shapes.random(random, random:pick(shapes.kinds), x, y, size)
    return shape:set_layers(random:pick { 0, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3 })
  end

  function model.change()
    local choice, index = random:number(), random:integer(1, math.max(1, #model.list))
    local shape = model.list[index]
    if not shape or choice < 0.3 then
      model.list[#model.list + 1] = model.world:add(model.shape())
    elseif choice < 0.5 then
      assert(model.world:remove(table.remove(model.list, index)))
    elseif choice < 0.6 then
      shape:set_position(model.place())
    elseif choice < 0.7 then
      shape:rotate(random:angle()):scale(random:number(0.8, 1.2))
    else
      shape:translate(random:number(-3, 3), random:number(-3, 3))
    end
  end

  function model.options()
    local refused = {}
    for _, shape in ipairs(model.list) do
      refused[shape] = random:number() < 0.7
    end
    return {
      mask = random:pick { 1, 2, 3, 3 },
      ignore = random:pick(model.list),
      filter = random:number() < 0.4 and function(shape)
        return not refused[shape]
      end or nil,
    }
  end

  -- The selected shapes for which `measure` gives something: by that if it is a number.
  function model.brute_force(options, asker, measure)
    local found, rank, order = {}, {}, {}
    for index, shape in ipairs(model.list) do
      local selected = shape ~= asker
        and shape ~= options.ignore
        and shares_layer(shape, options.mask)
      local value = selected and (not options.filter or options.filter(shape)) and measure(shape)
      if value then
        found[#found + 1], rank[shape], order[shape] = shape, value, index
      end
    end
    table.sort(found, function(a, b)
      return rank[a] == rank[b] and order[a] < order[b] or rank[a] ~= rank[b] and rank[a] < rank[b]
    end)
    return found, rank
  end

  return model
end

local function check_lists(model, random, where)
  local world, options, asker = model.world, model.options(), random:pick(model.list)
  local x, y = model.place()
  local function check(self, measure, list, count)
    assert_equal_lists(model.brute_force(options, self, measure), list, count == #list, where)
  end
  check(nil, function(shape)
    return shape:contains(x, y)
  end, world:at(x, y, options))
  check(nil, function(shape)
    local min_x, min_y, max_x, max_y = shape:bounds()
    return min_x <= x + 90 and x <= max_x and min_y <= y + 40 and y <= max_y
  end, world:in_bounds(x, y, x + 90, y + 40, options))
  check(asker, function(shape)
    return asker:overlaps(shape)
  end, world:overlapping(asker, options))
  assert_equal_lists(model.list, world:shapes(), world:count() == #model.list, where)
end

local function check_ranked(model, random, where)
  local world, options = model.world, model.options()
  local x, y = model.place()
  local asker = shapes.random(random, random:pick(shapes.convex_kinds), x, y, 10)
  local dx, dy = random:pick { 0, random:number(-200, 200) }, random:number(-200, 200)
  local reach = random:pick { 0, 30, math.huge }
  local function check(measure, shape, value)
    local found, rank = model.brute_force(options, asker, measure)
    assert(shape == found[1] and value == rank[shape], where)
    return found
  end
  local along_ray = check(function(shape)
    return shape:raycast(x, y, dx, dy, reach)
  end, world:raycast(x, y, dx, dy, reach, options))
  local hits, count = world:raycast_all(x, y, dx, dy, reach, options)
  assert(count == #along_ray, where)
  for i, hit in ipairs(hits) do
    local alone = { along_ray[i], along_ray[i]:raycast(x, y, dx, dy, reach) }
    assert_equal_lists(
      alone,
      { hit.other, hit.distance, hit.nx, hit.ny, hit.x, hit.y },
      true,
      where
    )
  end
  check(function(shape)
    return asker:sweep(dx, dy, shape)
  end, world:sweep(asker, dx, dy, options))
  check(function(shape)
    local d = asker:distance(shape)
    return d <= reach and d
  end, world:nearest(asker, reach, options))
end

local function check_pairs(model, random, where)
  local masks = { 1, 2, 3, -1 }
  local mask, against, expected = random:pick(masks), random:pick(masks), {}
  for i, a in ipairs(model.list) do
    for j, b in ipairs(model.list) do
      local fits = i ~= j and shares_layer(a, mask) and shares_layer(b, against)
      local listed = j < i and shares_layer(b, mask) and shares_layer(a, against)
      if fits and not listed and a:overlaps(b) then
        expected[#expected + 1], expected[#expected + 2] = a, b
      end
    end
  end
  local list, count = model.world:pairs { mask = mask, against = against }
  assert_equal_lists(expected, list, 2 * count == #list, where)
end

describe("a world's queries", function()
  it("equal brute force under random adds, removes and moves", function()
    for seed = 1, 3 * effort do
      local random = new_random(seed)
      local model = new_model(random)
      for round = 1, 60 do
        for _ = 1, round == 1 and 300 or random:pick { 1, 5, 40 } do
          model.change()
        end
        local where = ("seed %d, round %d"):format(seed, round)
        check_lists(model, random, where)
        check_ranked(model, random, where)
        if round % 12 == 0 then
          check_pairs(model, random, where)
        end
      end
    end
  end)

  it("break a tie for the shape added first, and return nil for a miss", function()
    local world, twins = el.world(), {}
    for i = 1, 50 do
      twins[i] = world:add(el.box(10, 0, 2, 2))
    end
    local probe = el.circle(0, 0, 1)
    assert.same({ twins[1], 9, -1, 0, 9, 0 }, { world:raycast(0, 0, 1, 0, 99) })
    assert.same({ twins[1], 8, -1, 0 }, { world:nearest(probe, math.huge) })
    assert.same({ twins[1], 0.5, -1, 0, 9, 0 }, { world:sweep(probe, 16, 0) })
    assert.is_nil(world:raycast(0, 0, 1, 0, 8.9))
    assert.is_nil(world:nearest(probe, 7.9))
    assert.is_nil(el.world():sweep(probe, 1, 1))
    assert.equal(50 * 49 / 2, select(2, world:pairs()))
  end)

  it("let no ray through the joint of two segments", function()
    local random = new_random(7)
    for _ = 1, 2000 do
      local world, x, y = el.world(), random:number(-99, 99), random:number(-99, 99)
      world:add(el.segment(x - random:number(1, 9), y + random:number(-1, 1), x, y))
      world:add(el.segment(x, y, x + random:number(1, 9), y + random:number(-1, 1)))
      local dx, dy = random:number(-9, 9), random:number(20, 90)
      assert(world:raycast(x - dx, y - dy, dx, dy, 999))
    end
  end)

  it("give a filter of pairs both shapes", function()
    local world = el.world()
    local a, b, c =
      world:add(el.circle(0, 0, 2)), world:add(el.circle(1, 0, 2)), world:add(el.circle(2, 0, 2))
    local list = world:pairs {
      filter = function(first, second)
        return not (first == a and second == c)
      end,
    }
    assert.same({ a, b, b, c }, list)
  end)

  it("list what has changed since they were last asked", function()
    local world = el.world()
    local a, b, c =
      world:add(el.circle(0, 0, 1)), world:add(el.circle(5, 0, 1)), world:add(el.circle(9, 0, 1))
    assert.same({ { a, b, c }, 3 }, { world:changed() })
    assert.same({ {}, 0 }, { world:changed() })
    c:rotate(1)
    world:move(a, 0, 1)
    world:remove(b:translate(1, 1))
    assert.same({ { a, c }, 2 }, { world:changed() })
  end)

  it("fill `into`, reuse its hits and clear its tail", function()
    local world, into = el.world(), { "a", "b", "c", "d" }
    local first, second = world:add(el.circle(5, 0, 1)), world:add(el.circle(9, 0, 1))
    assert.equal(into, (world:at(5, 0, { into = into })))
    assert.same({ first }, into)
    local hit = world:raycast_all(0, 0, 1, 0, 99, { into = into })[1]
    assert.equal(hit, world:raycast_all(7, 0, 1, 0, 99, { into = into })[1])
    assert.same({ { other = second, distance = 1, nx = -1, ny = 0, x = 8, y = 0 } }, into)
  end)

  it("make no garbage in a steady state with `into`", function()
    local world, random, all = el.world(), new_random(3), {}
    for i = 1, 400 do
      all[i] = world:add(el.ellipse(i % 20 * 25, math.floor(i / 20) * 25, 15, 9, random:angle()))
    end
    local function accept()
      return true
    end
    local lists, rays, hits = { into = {} }, { into = {}, filter = accept }, { into = {} }
    local asking = {
      into = {},
      response = function()
        return "cross"
      end,
    }
    local function frame()
      for i = 1, #all, 7 do
        local shape, x = all[i], i
        world:check(shape, 9, 4, hits)
        world:move(shape, 0, 0, asking)
        world:check(shape, 900, 400, asking)
        world:at(x, x, lists)
        world:in_bounds(0, 0, x, x, lists)
        world:overlapping(shape, lists)
        world:raycast(x, 0, 1, 1, 999, rays)
        world:raycast_all(x, 0, -1, 1, 999, rays)
        world:nearest(shape, 50)
        world:sweep(shape, 50, 0)
      end
      world:pairs(lists)
      world:shapes(lists)
    end
    if jit then
      jit.off(frame) -- traces are collectable objects too
    end
    frame()
    frame()
    collectgarbage "stop"
    local before = collectgarbage "count"
    frame()
    local after = collectgarbage "count"
    collectgarbage "restart"
    assert.equal(before, after)
  end)
end)
