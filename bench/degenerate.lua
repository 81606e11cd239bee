--- Worlds that defeat a naive broad phase, against an even scatter. A cost is for each shape or
--- query and each result, so a ratio near 1 or below means that the output explains the time.
local el = require "ellipsa"
local timer = require "bench.timer"

local SHAPES, QUERIES = 16000, 500

local function scattered(i)
  return 4000 * (i * 0.7548777 % 1), 4000 * (i * 0.5698403 % 1)
end

local function small(i)
  local x, y = scattered(i)
  return el.circle(x, y, 5)
end

local function among_small(every, size)
  return function(i)
    local x, y = scattered(i)
    return el.circle(x, y, i % every == 1 and size or 0.01)
  end
end

local function at_one_point()
  return el.circle(7, 7, 5)
end

local function in_a_row(i)
  return el.circle(12 * i, 0, 5)
end

local function ever_farther(i)
  return el.circle(1.002 ^ i, 0, 1.002 ^ i / 2000)
end

-- Shapes at one point make pairs by the square of their number, so there are fewer of them.
local LAYOUTS = {
  { "all at one point", at_one_point, 1000 },
  { "sorted along a line", in_a_row, SHAPES },
  { "sorted, at growing distances", ever_farther, SHAPES },
  { "one huge among many", among_small(SHAPES, 1e9), SHAPES },
  { "many huge among many tiny", among_small(SHAPES / 50, 1e6), SHAPES },
}

--- Works by name. Each is run once here, to count its results.
local function works_on(make, count)
  local world, shapes, options, works = el.world(), {}, { into = {} }, {}
  for i = 1, count do
    shapes[i] = make(i)
  end
  local function define(name, base, run)
    works[name] = { run = run, count = base + run() }
  end
  -- A search after each addition, so that the tree cannot be built in one go.
  define("add one by one", count, function()
    world:clear()
    for i = 1, count do
      world:add(shapes[i])
      world:at(-1e12, 0, options)
    end
    return 0
  end)
  define("search at a point", QUERIES, function()
    local results = 0
    for i = 1, QUERIES do
      local x, y = shapes[i * 7919 % count + 1]:position()
      results = results + select(2, world:at(x, y, options))
    end
    return results
  end)
  local pair_options, shift = { into = {} }, 1
  define("move all and list pairs", count, function()
    shift = -shift
    for i = 1, count do
      shapes[i]:translate(0, shift)
    end
    return (select(2, world:pairs(pair_options)))
  end)
  return works
end

return function()
  local even = works_on(small, SHAPES)
  for _, layout in ipairs(LAYOUTS) do
    local works = works_on(layout[2], layout[3])
    for _, name in ipairs { "add one by one", "search at a point", "move all and list pairs" } do
      local best = timer.compare({ even = even[name], degenerate = works[name] }, 3)
      local ratio = best.degenerate / best.even
      timer.report(layout[1] .. ": " .. name, best.degenerate, "%.2fx an even scatter", ratio)
    end
  end
end
