local el = require "ellipsa"
local near = require "spec.support.near"
local new_random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local to_walls = el.snap.to_walls
local ROUNDS = tonumber(os.getenv "ELLIPSA_SNAP_ROUNDS") or 25

local function pose(shape)
  local x, y = shape:position()
  return { x, y, shape:angle() }
end

local function least_distance(shape, walls)
  local least = math.huge
  for _, wall in ipairs(walls) do
    least = math.min(least, (shape:distance(wall)))
  end
  return least
end

local function is_free(shape, walls, gap)
  for _, wall in ipairs(walls) do
    if shape:overlaps(wall) or gap > 0 and shape:distance(wall) < gap then
      return false
    end
  end
  return true
end

local function assert_placed(shape, walls, result, gap, context)
  local scale = shapes.scale(shape, result.wall)
  assert(is_free(shape, walls, 0), "overlaps a wall: " .. context)
  near(gap, shape:distance(result.wall), 1e-12 * scale, context)
  near(gap, least_distance(shape, walls), 1e-12 * scale, context)
  near(pose(shape), { result.x, result.y, result.angle }, 0, context)
end

-- Tries rings of positions, the last just short of `length`.
local function assert_no_way_out(shape, walls, gap, length, context)
  local probe = shape:clone()
  local x, y = shape:position()
  for _, fraction in ipairs { 0.2, 0.4, 0.6, 0.8, 0.9, 0.97, 0.999999 } do
    for i = 1, 60 do
      local angle, step = (i + fraction) * math.pi / 30, fraction * length
      probe:set_position(x + step * math.cos(angle), y + step * math.sin(angle))
      assert(not is_free(probe, walls, gap), "a shorter move exists: " .. context)
    end
  end
end

--- Calls `check(shape, walls, random, size, context)` for a kind among walls of all kinds.
local function for_arrangements(kind, seed, check)
  for round = 1, ROUNDS do
    local random = new_random(seed * 1e6 + round)
    local size = random:magnitude(1e-3, 1e4)
    local x, y = size * random:pick { 0, 3, 1000 }, size * random:number(-2, 2)
    local spread = size * random:number(0.5, 3)
    local walls = {}
    for i = 1, random:integer(1, 6) do
      local wall_x, wall_y = x + random:number(-spread, spread), y + random:number(-spread, spread)
      walls[i] = shapes.random(random, random:pick(shapes.kinds), wall_x, wall_y, size)
    end
    local shape = shapes.random(random, kind, x, y, size)
    check(shape, walls, random, size, ("%s, round %d"):format(kind, round))
  end
end

for seed, kind in ipairs(shapes.kinds) do
  describe("to_walls for a " .. kind, function()
    it("makes the shortest move that leaves the gap, or none", function()
      for_arrangements(kind, seed, function(shape, walls, random, size, context)
        local gap = random:pick { 0, 0, size * random:number(0, 0.3) }
        local options = { radius = random:pick { math.huge, size * random:number() }, gap = gap }
        local start = shape:clone()
        local started_free = is_free(shape, walls, gap)
        local result, reason = to_walls(shape, walls, options)
        local length = options.radius
        if result then
          assert_placed(shape, walls, result, gap, context)
          local x, y = start:position()
          length = math.sqrt((result.x - x) ^ 2 + (result.y - y) ^ 2)
          assert(length <= options.radius, context)
        else
          assert.equal(started_free and "no wall" or "no room", reason, context)
          assert.same(pose(start), pose(shape))
        end
        if not started_free then
          assert_no_way_out(start, walls, gap, length, context)
        elseif result then
          near(
            least_distance(start, walls) - gap,
            length,
            1e-12 * shapes.scale(start, result.wall),
            context
          )
        else
          assert(least_distance(start, walls) - gap > length, context)
        end
      end)
    end)

    it("is placed with every option, in a world as in a list, and then stays", function()
      for_arrangements(kind, seed + 100, function(shape, walls, random, size, context)
        local options = {
          radius = math.huge,
          gap = random:pick { 0, size * 0.1 },
          corner = random:pick { true, false },
          align = random:pick { true, false },
        }
        options.grid = random:pick { size * 0.25, false } or nil
        local twin, world = shape:clone(), el.world()
        for _, wall in ipairs(walls) do
          world:add(wall)
        end
        local result = assert(to_walls(shape, walls, options))
        assert_placed(shape, walls, result, options.gap, context)
        if result.second then
          local scale = shapes.scale(shape, result.second)
          near(options.gap, shape:distance(result.second), 1e-12 * scale, context)
        end
        to_walls(twin, world, options)
        near(pose(shape), pose(twin), 1e-9 * math.max(1, shapes.scale(shape)), context)

        local placed = pose(shape)
        options.align = false
        assert(to_walls(shape, walls, options))
        near(placed, pose(shape), 0, context)
      end)
    end)

    it("lies on a wall at every angle, and stays once aligned", function()
      local random = new_random(seed + 200)
      for degrees = 0, 359 do
        local angle = math.rad(degrees)
        local wall = el.box(300, 200, 1000, 20):rotate(angle, 0, 0)
        local shape = shapes.random(random, kind, 300, random:number(140, 195), 30)
        shape:rotate(angle, 0, 0)
        local options = { radius = 100, align = degrees % 2 == 0, grid = 7, corner = true }
        local context = ("%s at %d degrees"):format(kind, degrees)
        local result = assert(to_walls(shape, { wall }, options))
        assert_placed(shape, { wall }, result, 0, context)
        local placed = pose(shape)
        assert(to_walls(shape, { wall }, options))
        near(placed, pose(shape), 0, context)
      end
    end)

    it("is placed in a slot that it fits exactly, at any angle", function()
      local random = new_random(seed + 300)
      for round = 1, ROUNDS do
        local shape = shapes.random(random, kind, random:number(-500, 500), 100, 30)
        local left, top, right, bottom = shape:bounds()
        local walls =
          { el.rect(left - 500, top - 90, 1000, 90), el.rect(left - 500, bottom, 1000, 90) }
        if round % 2 == 0 then
          walls[3], walls[4] = el.rect(left - 90, 0, 90, 200), el.rect(right, 0, 90, 200)
        end
        local angle = random:angle()
        for _, wall in ipairs(walls) do
          wall:rotate(angle, 0, 0)
        end
        local expected = pose(shape:rotate(angle, 0, 0))
        local along, across = walls[3] and random:number(-9, 9) or 0, random:number(-9, 9)
        local cos, sin = math.cos(angle), math.sin(angle)
        shape:translate(along * cos - across * sin, along * sin + across * cos)
        local context = ("%s, round %d"):format(kind, round)
        assert_placed(shape, walls, assert(to_walls(shape, walls, { radius = 20 })), 0, context)
        near(expected, pose(shape), 1e-9, context)
      end
    end)
  end)
end
