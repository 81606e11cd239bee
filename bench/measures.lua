--- Contacts, intersections, areas, arcs and turning sweeps.
local el = require "ellipsa"
local timer = require "bench.timer"

local SHAPES, REPEATS = 200, 10

--- Calls a query with each of some shapes.
local function work(query, shapes)
  return {
    count = #shapes * REPEATS,
    run = function()
      for _ = 1, REPEATS do
        for i = 1, #shapes do
          query(shapes[i])
        end
      end
    end,
  }
end

--- Turned shapes round the origin.
local function ring(make, radius)
  local shapes = {}
  for i = 1, SHAPES do
    shapes[i] = make(radius * math.cos(i), radius * math.sin(i), 20, 8, 2.3 * i)
  end
  return shapes
end

local function wavy_polygon(count)
  local points = {}
  for i = 1, count do
    local angle = 2 * math.pi * i / count
    local radius = 5 * count / math.pi + 3 * math.sin(i)
    points[2 * i - 1], points[2 * i] = radius * math.cos(angle), radius * math.sin(angle)
  end
  return el.polygon(points)
end

local NAMES = { "manifold", "intersections", "overlap_area", "encloses", "sweep with a turn" }

--- The pair queries against `b`, for shapes on its outline, within it and outside it.
local function pair_works(b, make, across, within, outside)
  local options, crossing = { into = {} }, ring(make, across)
  return {
    distance = work(function(a)
      el.distance(a, b)
    end, crossing),
    manifold = work(function(a)
      el.manifold(a, b)
    end, crossing),
    intersections = work(function(a)
      el.intersections(a, b, options)
    end, crossing),
    overlap_area = work(function(a)
      el.overlap_area(a, b)
    end, crossing),
    encloses = work(function(a)
      el.encloses(b, a)
    end, ring(make, within)),
    ["sweep with a turn"] = work(function(a)
      local x, y = a:position()
      el.sweep(a, -60 * x / outside, -60 * y / outside, b, 1)
    end, ring(make, outside)),
  }
end

local function bench_convex(label, make, b)
  local best = timer.compare(pair_works(b, make, 45, 10, 85))
  timer.report("distance, " .. label, best.distance)
  for _, name in ipairs(NAMES) do
    timer.report(name .. ", " .. label, best[name], "%.1fx distance", best[name] / best.distance)
  end
end

local function bench_long_outline()
  local function time(count)
    local radius = 5 * count / math.pi
    local works = pair_works(wavy_polygon(count), el.ellipse, radius, radius - 30, radius + 40)
    works.distance = nil
    return timer.compare(works, 2)
  end
  local short, long = time(100), time(10000)
  for _, name in ipairs(NAMES) do
    local ratio = long[name] / short[name]
    timer.report(name .. ", on 10,000 vertices", long[name], "%.1fx 100 vertices", ratio)
  end
end

local function bench_arcs()
  local ellipses = ring(el.ellipse, 100)
  local function calling(name)
    local method = ellipses[1][name]
    return work(function(ellipse)
      method(ellipse, 0.5, 2.5)
    end, ellipses)
  end
  local names, works = { "arc_length", "advance", "tangents_from" }, { base = calling "point_at" }
  for _, name in ipairs(names) do
    works[name] = calling(name)
  end
  local best = timer.compare(works)
  for _, name in ipairs(names) do
    timer.report(name, best[name], "%.1fx point_at", best[name] / best.base)
  end
end

return function()
  bench_convex("ellipses", el.ellipse, el.ellipse(0, 0, 50, 40))
  bench_convex("boxes", el.box, el.box(0, 0, 90, 70))
  bench_long_outline()
  bench_arcs()
end
