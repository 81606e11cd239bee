local el = require "ellipsa"
local new_random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local function buffer_values(buffer, count)
  local values = {}
  for i = 1, count do
    values[i] = buffer:get(i)
  end
  return values
end

-- Checks a find method, from a list and from a buffer, into a list and into a buffer.
local function assert_finds(expected, shape, method, numbers)
  for _, input in ipairs { numbers, el.buffer(numbers) } do
    assert.same({ expected, #expected }, { shape[method](shape, input) })
    local into, count = shape[method](shape, input, { into = el.buffer(#numbers) })
    assert.same(expected, buffer_values(into, count))
  end
end

describe("find_points and find_circles", function()
  it("agree with contains and overlaps, on the boundary too", function()
    local random = new_random(1)
    local subjects =
      { el.ellipse(1e6, 0, 3, 1e-6, 1), el.circle(0, 0, 1e-9), el.ellipse(0, 0, 5, 3) }
    for _, kind in ipairs(shapes.kinds) do
      subjects[#subjects + 1] = shapes.random(random, kind, 7, -3, 5)
    end
    for _, shape in ipairs(subjects) do
      local points, circles, inside, overlapping = {}, {}, {}, {}
      local scale, size, cx, cy = shapes.scale(shape), math.max(shape:size()), shape:position()
      for i = 1, 403 do
        local x, y = cx + size * random:number(-2, 2), cy + size * random:number(-2, 2)
        local r = size * random:magnitude(1e-3, 1)
        local d, nx, ny, px, py = shape:closest(x, y)
        local gap = random:pick { d, d, 0, scale * random:number(-3e-13, 3e-13) }
        points[2 * i - 1], points[2 * i] = px + gap * nx, py + gap * ny
        x, y = px + (gap + r) * nx, py + (gap + r) * ny
        circles[3 * i - 2], circles[3 * i - 1], circles[3 * i] = x, y, r
        inside[#inside + 1] = shape:contains(points[2 * i - 1], points[2 * i]) and i or nil
        overlapping[#overlapping + 1] = shape:overlaps(el.circle(x, y, r)) and i or nil
      end
      assert_finds(inside, shape, "find_points", points)
      assert_finds(overlapping, shape, "find_circles", circles)
    end
  end)

  it("look at only the first `count`, and clear the tail of `into`", function()
    local into = { 7, 8, 9 }
    local found =
      { el.circle(0, 0, 1):find_points({ 5, 5, 0, 0, 0, 0 }, { into = into, count = 2 }) }
    assert.same({ { 2 }, 1 }, found)
    assert.equal(into, found[1])
  end)

  it("name the number that is wrong, and write nothing", function()
    local ball, into = el.circle(0, 0, 1), { "kept" }
    for message, call in pairs {
      ["points[4] must be finite, got NaN"] = function()
        ball:find_points({ 0, 0, 0, 0 / 0 }, { into = into })
      end,
      ["points[1]: number expected, got string"] = function()
        ball:find_points { "0", 0 }
      end,
      ["points[2] must be finite, got infinity"] = function()
        ball:find_points(el.buffer { 0, math.huge })
      end,
      ["circles[3] must be positive"] = function()
        ball:find_circles { 0, 0, 0 }
      end,
      ["3 numbers to an item, but its length is 4"] = function()
        ball:find_circles(el.buffer(4))
      end,
      ["into holds 1 numbers, but 2 were found"] = function()
        ball:find_points({ 0, 0, 0, 0 }, { into = el.buffer(1) })
      end,
      ["count must be an integer from 0 to 1"] = function()
        ball:find_points({ 0, 0 }, { count = 2 })
      end,
    } do
      assert.error_matches(call, message, 1, true)
      assert.matches("bulk_spec%.lua:%d+: bad argument", select(2, pcall(call)))
    end
    assert.same({ "kept" }, into)
  end)
end)

describe("set_poses and set_positions", function()
  it("place each shape, and its world sees that", function()
    local world = el.world()
    local list = { world:add(el.box(0, 0, 2, 2)), world:add(el.ellipse(0, 0, 2, 1, 3)) }
    el.set_poses(list, el.buffer { 10, 0, 1, 20, 0, 2 })
    assert.same({ { list[2] }, 1, 2 }, { world:at(20, 0), list[1]:angle(), list[2]:angle() })
    el.set_positions(list, { 5, 6, 7, 8, 9, 9 })
    assert.same({ { list[1] }, 2, 7, 8 }, { world:at(5, 6), list[2]:angle(), list[2]:position() })
  end)

  it("have step_poses beside them, which adds to each pose", function()
    local world = el.world()
    local list = { world:add(el.box(1, 1, 2, 2)), el.ellipse(0, 0, 2, 1, 3) }
    el.step_poses(list, el.buffer { 20, 0, 1, 2, 4, -2 }, 0.5)
    assert.same({ { list[1] }, 2, 1, 2 }, { world:at(11, 1), list[2]:angle(), list[2]:position() })
    assert.error_matches(function()
      el.step_poses(list, { 1, 0, 0, 1e15, 0, 0 }, 2)
    end, "the pose of shapes[2] would be over 1e15", 1, true)
    assert.same({ 11, 1 }, { list[1]:position() })
  end)

  it("move none if anything is wrong", function()
    local ball = el.circle(0, 0, 1)
    for message, arguments in pairs {
      ["shapes[2]: shape expected, got table"] = { { ball, {} }, { 1, 1, 2, 2 } },
      ["positions[3] must be at most 1e15"] = { { ball, ball }, { 1, 1, 1e16, 2 } },
      ["there are 2 shapes but only 1 positions"] = { { ball, ball }, { 1, 1 } },
    } do
      assert.error_matches(function()
        el.set_positions(arguments[1], arguments[2])
      end, message, 1, true)
    end
    assert.same({ 0, 0 }, { ball:position() })
  end)
end)

describe("world:raycast_many", function()
  it("gives what raycast gives for each ray that hits", function()
    local random, world, rays, expected = new_random(2), el.world(), {}, {}
    for i = 1, 60 do
      local shape = shapes.random(
        random,
        random:pick(shapes.kinds),
        random:number(0, 200),
        random:number(0, 200),
        9
      )
      world:add(shape:set_layers(i % 2 + 1))
    end
    for i = 1, 200 do
      local ray = {
        random:number(0, 200),
        random:number(0, 200),
        random:number(-1, 1),
        1,
        random:pick { 30, math.huge },
      }
      local hit = { i, world:raycast(ray[1], ray[2], ray[3], ray[4], ray[5], { mask = 2 }) }
      for k = 1, 5 do
        rays[#rays + 1] = ray[k]
        expected[#expected + 1] = hit[2] and hit[k]
      end
    end
    for _, input in ipairs { rays, el.buffer(rays) } do
      assert.same({ expected, #expected / 5 }, { world:raycast_many(input, { mask = 2 }) })
    end
    assert.error_matches(function()
      world:raycast_many { 0, 0, 1, 0, 9, 0, 0, 0, 0, 9 }
    end, "the direction of ray 2 must not be zero")
  end)
end)

describe("a buffer", function()
  it("holds numbers from 1 to its length", function()
    local buffer = el.buffer(7):set(2, 1.5):set(3, 3, 4, 5, 6, math.huge)
    assert.same({ 0, 1.5, 3, 4, 5, 6, math.huge }, { buffer:get(1, #buffer) })
    assert.equal("buffer(7)", tostring(buffer))
  end)

  it("refuses a place that it does not have, or a bad value, and changes nothing", function()
    local buffer = el.buffer { 1, 2 }
    for _, call in ipairs {
      function()
        buffer:get(0)
      end,
      function()
        buffer:get(3)
      end,
      function()
        buffer:get(1.5)
      end,
      function()
        buffer:set(2, 9, 9)
      end,
      function()
        buffer:set(0 / 0, 9)
      end,
      function()
        buffer:set(1, 9, 0 / 0)
      end,
      function()
        buffer:set(1)
      end,
      function()
        el.buffer(-1)
      end,
    } do
      assert.matches("bulk_spec%.lua:%d+: bad argument", select(2, pcall(call)))
    end
    assert.same({ 1, 2 }, { buffer:get(1, 2) })
  end)
end)
