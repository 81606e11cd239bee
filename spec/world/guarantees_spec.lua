-- The six guarantees of world:move, over many seeded frames, for every kind of shape.
local el = require "ellipsa"
local effort = require "spec.support.effort"
local near = require "spec.support.near"
local new_random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local function for_each_kind(rounds, check)
  for index, kind in ipairs(shapes.kinds) do
    for round = 1, rounds * effort do
      local seed = 100 * round + index
      check(new_random(seed), kind, ("(%s, seed %d)"):format(kind, seed))
    end
  end
end

-- A frame of reference, turned and far from the origin at random, to build a level in.
local function random_frame(random)
  local angle = random:pick { 0, math.pi / 2, random:angle(), random:angle() }
  local far = random:pick { 0, 0, 1e3, 1e6 }
  local x0, y0 = far * random:number(-1, 1), far * random:number(-1, 1)
  local cos, sin = math.cos(angle), math.sin(angle)
  local frame = { angle = angle, scale = far + 1000 }
  function frame.vector(u, v)
    return u * cos - v * sin, u * sin + v * cos
  end
  function frame.point(u, v)
    local x, y = frame.vector(u, v)
    return x0 + x, y0 + y
  end
  function frame.of(x, y)
    return (x - x0) * cos + (y - y0) * sin, (y - y0) * cos - (x - x0) * sin
  end
  function frame.place(shape)
    local x, y = frame.point(shape:position())
    return shape:set_pose(x, y, shape:angle() + angle)
  end
  return frame
end

local function assert_free(world, mover, where)
  for _, other in ipairs((world:shapes())) do
    assert(other == mover or not mover:overlaps(other), where)
  end
end

-- Four walls with no thickness, round a clutter of every kind.
local function cluttered_room(random, frame)
  local world = el.world()
  local walls = { { -1, -1, 1, -1 }, { 1, -1, 1, 1 }, { 1, 1, -1, 1 }, { -1, 1, -1, -1 } }
  for _, wall in ipairs(walls) do
    world:add(frame.place(el.segment(100 * wall[1], 100 * wall[2], 100 * wall[3], 100 * wall[4])))
  end
  for i = 1, 18 do
    local turn, far = random:angle(), random:number(45, 95)
    local kind = shapes.kinds[i % #shapes.kinds + 1]
    world:add(
      frame.place(shapes.random(random, kind, far * math.cos(turn), far * math.sin(turn), 22))
    )
  end
  return world
end

local FLOORS = {
  function(add)
    for i = -20, 20 do
      add(el.rect(16 * i, 0, 16, 16))
    end
  end,
  function(add)
    for i = -20, 20 do
      add(el.segment(16 * i, 0, 16 * i + 16, 0))
    end
  end,
  function(add)
    local parts = {}
    for i = -20, 20 do
      parts[#parts + 1] = el.rect(16 * i, 0, 16, 16)
    end
    add(el.compound(0, 0, parts))
  end,
  function(add) -- a comb, whose cells meet along its flat top
    local points = { 330, 0, -330, 0 }
    for i = -20, 20 do
      points[#points + 1], points[#points + 2] = 16 * i, i % 2 == 0 and 30 or 4
    end
    add(el.polygon(points))
  end,
  function(add)
    local points = {}
    for i = -20, 20 do
      points[#points + 1], points[#points + 2] = 16 * i, 0
    end
    add(el.chain(points))
  end,
  function(add) -- from one huge slab on to small tiles
    add(el.rect(-1e5, 0, 1e5, 50))
    for i = 0, 20 do
      add(el.polygon { 16 * i, 0, 16 * i + 16, 0, 16 * i + 8, 9 })
    end
  end,
}

describe("the guarantees of move", function()
  it("never tunnels, ends free, and never travels farther than asked", function()
    for_each_kind(3, function(random, kind, where)
      local frame = random_frame(random)
      local world = cluttered_room(random, frame)
      local mover = world:add(frame.place(shapes.random(random, kind, 0, 0, 12)))
      local turn = random:angle()
      for _ = 1, 60 do
        turn = random:number() < 0.3 and random:angle() or turn
        local length = random:pick { 1e-9, 0.5, 5, 5, 40, 40, 300, 1e6, 1e12 }
        local x0, y0 = mover:position()
        local x, y = world:move(mover, length * math.cos(turn), length * math.sin(turn), {
          response = random:pick { "slide", "slide", "slide", "bounce", "touch" },
        })
        local min_x, min_y, max_x, max_y = mover:bounds() -- a position may lie off its shape
        local u, v = frame.of(select(4, mover:closest((min_x + max_x) / 2, (min_y + max_y) / 2)))
        assert(math.max(math.abs(u), math.abs(v)) <= 100 + 1e-12 * frame.scale, where)
        assert(math.sqrt((x - x0) ^ 2 + (y - y0) ^ 2) <= length + 1e-12 * frame.scale, where)
        assert_free(world, mover, where)
      end
    end)
  end)

  it("stops at the first shape in its way, touching it", function()
    for_each_kind(3, function(random, kind, where)
      local frame = random_frame(random)
      local world = cluttered_room(random, frame)
      for _ = 1, 8 do
        local mover = frame.place(shapes.random(random, kind, 0, 0, 12))
        local turn = random:angle()
        local dx, dy, first = 400 * math.cos(turn), 400 * math.sin(turn), 1
        for _, other in ipairs((world:shapes())) do
          first = math.min(first, el.sweep(mover, dx, dy, other) or 1)
        end
        local _, _, hits = world:move(mover, dx, dy, { response = "touch" })
        near(400 * first, 400 * hits[1].t, 1e-9 * frame.scale, where)
        local gap = el.distance(mover, hits[1].other)
        assert(gap >= 0 and gap <= 1e-12 * shapes.scale(mover, hits[1].other), where)
      end
    end)
  end)

  it("is caught by no seam at any angle, and can slide along or leave what it touches", function()
    for_each_kind(12, function(random, kind, where)
      local frame, world = random_frame(random), el.world()
      random:pick(FLOORS)(function(shape)
        world:add(frame.place(shape))
      end)
      local mover = shapes.random(random, kind, -100, -30, 12)
      frame.place(random:number() < 0.4 and mover:set_angle(0) or mover)
      world:move(mover, frame.vector(0, 100))
      local u, v = frame.of(mover:position())
      for _ = 1, 50 do
        local along = random:pick { 4, 4, 8, 16, random:number(-3, 9) }
        world:move(mover, frame.vector(along, random:pick { 0, 1e-11, 0.01, 4, 50 }))
        u = u + along
        if u > 250 then
          world:move(mover, frame.vector(-350, 1))
          u = u - 350
        end
        near({ u, v }, { frame.of(mover:position()) }, 1e-9 * frame.scale, where)
      end
      assert_free(world, mover, where)
      world:move(mover, frame.vector(1, -0.001))
      near({ u + 1, v - 0.001 }, { frame.of(mover:position()) }, 1e-9 * frame.scale, where)
    end)
  end)

  it("comes to rest in a wedge, without jitter, and can leave it", function()
    for_each_kind(8, function(random, kind, where)
      local frame, world = random_frame(random), el.world()
      local spread = random:pick { 0.05, 0.3, math.pi / 4, 1.2 }
      local u, v = 900 * math.sin(spread), -900 * math.cos(spread)
      local walls = random:pick {
        { el.segment(-u, v, 0, 0), el.segment(0, 0, u, v) },
        { el.chain { -u, v, 0, 0, u, v } },
        { el.polygon { -u, v, 0, 0, u, v, 999, 99, -999, 99 } },
        { el.ellipse(-300, 0, 300, 700), el.circle(700, 0, 700) },
      }
      for _, wall in ipairs(walls) do
        world:add(frame.place(wall))
      end
      local mover = frame.place(shapes.random(random, kind, 0, -400, 12))
      local dx, dy = frame.vector(random:number(-0.5, 0.5), 9)
      for _ = 1, 150 do
        world:move(mover, dx, dy)
      end
      local x, y = mover:position()
      for _ = 1, 5 do
        world:move(mover, dx, dy)
        near({ x, y }, { mover:position() }, 0, where)
      end
      assert_free(world, mover, where)
      dx, dy = frame.vector(0, -5)
      world:move(mover, dx, dy)
      near({ x + dx, y + dy }, { mover:position() }, 1e-9 * frame.scale, where)
    end)
  end)

  it("lets an overlapped shape move outward, and never teleports it", function()
    for_each_kind(18, function(random, kind, where)
      local world = el.world()
      local other = world:add(shapes.random(random, random:pick(shapes.kinds), 0, 0, 30))
      local mover = shapes.random(random, kind, random:number(-9, 9), random:number(-9, 9), 15)
      local d, nx, ny = el.distance(mover, other)
      local x0, y0 = mover:position()
      for _ = 1, 5 do
        local dx, dy = random:number(-1, 1), random:number(-1, 1)
        local x, y = world:check(mover, dx, dy)
        assert((x - x0) ^ 2 + (y - y0) ^ 2 <= dx ^ 2 + dy ^ 2 + 1e-10, where)
      end
      if d < 0 then
        for _ = 1, 10 do
          world:move(mover, -d * nx / 10, -d * ny / 10)
        end
        near({ x0 - d * nx, y0 - d * ny }, { mover:position() }, 1e-9, where)
      end
    end)
  end)
end)
