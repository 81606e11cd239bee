--- The bulk calls against the same work done one call at a time.
local el = require "ellipsa"
local new_random = require "spec.support.random"
local timer = require "bench.timer"

local COUNT, REPEATS = 10000, 10

---@param ranges number[][] the range of each number of an item
---@return number[]
local function random_items(ranges)
  local random, numbers = new_random(4), {}
  for _ = 1, COUNT do
    for _, range in ipairs(ranges) do
      numbers[#numbers + 1] = random:number(range[1], range[2])
    end
  end
  return numbers
end

--- Each way does all the items once, and returns how many it found.
---@param label string
---@param numbers number[]
---@param one_by_one fun(): integer
---@param bulk fun(input: number[]|ellipsa.Buffer, packed: boolean): integer
local function compare(label, numbers, one_by_one, bulk)
  local buffer = el.buffer(numbers)
  local ways = {
    scalar = one_by_one,
    list = function()
      return bulk(numbers, false)
    end,
    buffer = function()
      return bulk(buffer, true)
    end,
  }
  assert(ways.scalar() == ways.list() and ways.scalar() == ways.buffer(), "the ways disagree")
  local works = {}
  for name, way in pairs(ways) do
    works[name] = {
      count = COUNT * REPEATS,
      run = function()
        for _ = 1, REPEATS do
          way()
        end
      end,
    }
  end
  local time = timer.compare(works)
  timer.report(label .. ", one call each", time.scalar)
  timer.report(label .. ", from a list", time.list, "%.1fx as fast", time.scalar / time.list)
  timer.report(label .. ", from a buffer", time.buffer, "%.1fx as fast", time.scalar / time.buffer)
end

local function points_and_circles()
  local ellipse, across = el.ellipse(0, 0, 80, 40, 0.5), { -100, 100 }
  local options = { [false] = { into = {} }, [true] = { into = el.buffer(COUNT) } }
  local found = options[false].into

  local points = random_items { across, across }
  compare("points in an ellipse", points, function()
    local count = 0
    for i = 1, COUNT do
      if ellipse:contains(points[2 * i - 1], points[2 * i]) then
        count = count + 1
        found[count] = i
      end
    end
    return count
  end, function(input, packed)
    return (select(2, ellipse:find_points(input, options[packed])))
  end)

  local numbers, circles = random_items { across, across, { 1, 10 } }, {}
  for i = 1, COUNT do
    circles[i] = el.circle(numbers[3 * i - 2], numbers[3 * i - 1], numbers[3 * i])
  end
  compare("circles on an ellipse", numbers, function()
    local count, overlaps = 0, el.overlaps
    for i = 1, COUNT do
      if overlaps(ellipse, circles[i]) then
        count = count + 1
        found[count] = i
      end
    end
    return count
  end, function(input, packed)
    return (select(2, ellipse:find_circles(input, options[packed])))
  end)
end

local function positions_and_rays()
  local world, shapes, across = el.world(), {}, { 0, 4800 }
  local places = random_items { across, across }
  for i = 1, COUNT do
    shapes[i] = world:add(el.ellipse(0, 0, 11, 7, i))
  end
  compare("positions", places, function()
    for i = 1, COUNT do
      shapes[i]:set_position(places[2 * i - 1], places[2 * i])
    end
    return COUNT
  end, function(input)
    el.set_positions(shapes, input)
    return COUNT
  end)

  local rays, options =
    random_items { across, across, { -1, 1 }, { -1, 1 }, { 100, 300 } }, { into = {} }
  compare("rays", rays, function()
    local count = 0
    for i = 1, 5 * COUNT, 5 do
      if world:raycast(rays[i], rays[i + 1], rays[i + 2], rays[i + 3], rays[i + 4]) then
        count = count + 1
      end
    end
    return count
  end, function(input)
    return (select(2, world:raycast_many(input, options)))
  end)
end

return function()
  points_and_circles()
  positions_and_rays()
end
