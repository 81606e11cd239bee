--- The pair queries on random ellipses, of which about 40% overlap.
local el = require "ellipsa"
local new_random = require "spec.support.random"
local timer = require "bench.timer"

local PAIRS, REPEATS, SIDES = 2000, 100, 32

---@return ellipsa.Shape[], ellipsa.Shape[]
local function random_pairs()
  local random = new_random(1)
  local function ellipse()
    local x, y = random:number(0, 100), random:number(0, 100)
    return el.ellipse(x, y, random:number(10, 35), random:number(10, 35), random:angle())
  end
  local firsts, seconds = {}, {}
  for i = 1, PAIRS do
    firsts[i], seconds[i] = ellipse(), ellipse()
  end
  return firsts, seconds
end

-- Each work compiles a loop of its own, so that LuaJIT's traces of one do not slow another.
local LOOP = [[
  local query, firsts, seconds, repeats, results = ...
  return function()
    for _ = 1, repeats do
      for i = 1, #firsts do
        local a, b = firsts[i], seconds[i]
        %s
      end
    end
  end
]]

local compile = rawget(_G, "loadstring") or load

--- The timed loop only makes the call. A second one counts the pairs of which `test` is true.
---@param call string a call that uses `query`, `a` and `b`
---@param test? string what follows the call to make a condition
---@return bench.Work
local function looped(call, query, firsts, seconds, repeats, test)
  local results = { hits = 0 }
  local counting = ("if %s %s then results.hits = results.hits + 1 end"):format(call, test or "")
  assert(compile(LOOP:format(counting)))(query, firsts, seconds, 1, results)()
  local run = assert(compile(LOOP:format("local _ = " .. call)))(query, firsts, seconds, repeats)
  return { run = run, count = repeats * #firsts, hits = results.hits }
end

---@param ellipses ellipsa.Shape[]
local function as_polygons(hc_shapes, ellipses)
  local polygons = {}
  for i, ellipse in ipairs(ellipses) do
    local a, b = ellipse:size()
    local points = {}
    for k = 1, SIDES do
      local t = 2 * math.pi * k / SIDES
      points[2 * k - 1], points[2 * k] = a * math.cos(t), b * math.sin(t)
    end
    polygons[i] = hc_shapes.newPolygonShape(rawget(_G, "unpack")(points))
    polygons[i]:rotate(ellipse:angle(), 0, 0)
    polygons[i]:move(ellipse:position())
  end
  return polygons
end

---@param settings bench.Settings
return function(settings)
  local firsts, seconds = random_pairs()
  local works = {
    empty = looped("query(a, b)", settings.empty, firsts, seconds, REPEATS),
    overlaps = looped("query(a, b)", el.overlaps, firsts, seconds, REPEATS),
    distance = looped("query(a, b)", el.distance, firsts, seconds, REPEATS / 10, "< 0"),
    sweep = looped("query(a, 40, 30, b)", el.sweep, firsts, seconds, REPEATS / 10),
    overlaps_sampled = looped("query(a, b)", el.overlaps_sampled, firsts, seconds, 2),
  }
  if settings.peer "HC" then
    local hc_shapes = require "HC.shapes"
    works.hc = looped(
      "a:collidesWith(b)",
      nil,
      as_polygons(hc_shapes, firsts),
      as_polygons(hc_shapes, seconds),
      1
    )
  end
  local time = timer.compare(works, 15)
  timer.report("an empty C call", time.empty)
  for _, name in ipairs { "overlaps", "distance", "sweep", "overlaps_sampled" } do
    timer.report(
      name,
      time[name],
      "%.2fx an empty call; true of %d pairs in %d",
      time[name] / time.empty,
      works[name].hits,
      PAIRS
    )
  end
  if time.hc then
    timer.report(
      "HC with 32-gons",
      time.hc,
      "overlaps is %.0fx as fast; true of %d",
      time.hc / time.overlaps,
      works.hc.hits
    )
  end
end
