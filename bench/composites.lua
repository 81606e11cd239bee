--- Concave polygons, chains and compounds: how the cost of a query grows with their size.
local el = require "ellipsa"
local new_random = require "spec.support.random"
local outlines = require "spec.support.outlines"
local timer = require "bench.timer"

local SMALL, LARGE, CALLS = 100, 10000, 2000

local MAKERS = {
  { "polygon", el.polygon },
  { "chain", el.chain },
  {
    "compound",
    function(points)
      local parts = {}
      for x, y in outlines.edges(points) do
        parts[#parts + 1] = el.rect(x, y, 16, 64)
      end
      return el.compound(0, 0, parts)
    end,
  },
}

local probe = el.ellipse(0, 0, 8, 4, 0.3)

-- Each is asked at a point of the outline.
local QUERIES = {
  {
    "overlaps",
    function(shape, x, y)
      return probe:set_position(x, y - 6):overlaps(shape)
    end,
  },
  {
    "distance, apart",
    function(shape, x, y)
      return probe:set_position(x, y - 40):distance(shape)
    end,
  },
  {
    "distance, overlapping",
    function(shape, x, y)
      return probe:set_position(x, y):distance(shape)
    end,
  },
  {
    "sweep",
    function(shape, x, y)
      return probe:set_position(x, y - 60):sweep(5, 90, shape)
    end,
  },
  {
    "closest",
    function(shape, x, y)
      return shape:closest(x + 1, y - 5)
    end,
  },
  {
    "raycast",
    function(shape, x, y)
      return shape:raycast(x, y - 60, 1, 4)
    end,
  },
}

local function asking(query, shape, points)
  local random, places = new_random(1), {}
  for i = 1, CALLS do
    places[i] = 2 * random:integer(1, #points / 2 - 2)
  end
  local function run()
    for _, i in ipairs(places) do
      query(shape, points[i - 1], points[i])
    end
  end
  return { run = run, count = CALLS }
end

local function building(make, points)
  local count = #points / 2
  local function run()
    for _ = 1, LARGE / count do
      make(points)
    end
  end
  return { run = run, count = LARGE }
end

local function compare(label, small, large)
  local best = timer.compare({ small = small, large = large }, 3)
  timer.report(label, best.large, "%.1fx that of %d", best.large / best.small, SMALL)
end

return function()
  local few, many = outlines.large.terrain(SMALL), outlines.large.terrain(LARGE)
  for _, maker in ipairs(MAKERS) do
    local name, make = ("%s of %d: "):format(maker[1], LARGE), maker[2]
    compare(name .. "building, for each point", building(make, few), building(make, many))
    local small, large = make(few), make(many)
    for _, query in ipairs(QUERIES) do
      compare(name .. query[1], asking(query[2], small, few), asking(query[2], large, many))
    end
  end
end
