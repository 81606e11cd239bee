--- Snapping: against an empty C call, and as the world grows.
local el = require "ellipsa"
local timer = require "bench.timer"

local to_walls = el.snap.to_walls
local CALLS = 4000
local SPACING = 100

--- Turned boxes on a square lattice, and places to snap from that are spread over all of it.
local function level(count)
  local world, columns = el.world(), math.ceil(math.sqrt(count))
  for i = 0, count - 1 do
    world:add(el.box(SPACING * (i % columns), SPACING * math.floor(i / columns), 60, 12, i * 2.4))
  end
  local places, extent = {}, SPACING * (columns - 2)
  for i = 1, CALLS do
    places[i] = { extent * (i * 0.7548777 % 1), extent * (i * 0.5698403 % 1) }
  end
  return world, places
end

--- Five turned boxes round the origin, and places among them that are apart from all or not.
local function ring(ellipse, overlapping)
  local walls, places = {}, {}
  for i = 1, 5 do
    local angle = i * 2 * math.pi / 5
    walls[i] = el.box(50 * math.cos(angle), 50 * math.sin(angle), 12, 50, angle + 0.2)
  end
  local i = 0
  while #places < CALLS do
    i = i + 1
    local x, y = 80 * (i * 0.7548777 % 1) - 40, 80 * (i * 0.5698403 % 1) - 40
    local overlaps = false
    for _, wall in ipairs(walls) do
      overlaps = overlaps or ellipse:set_position(x, y):overlaps(wall)
    end
    if overlaps == overlapping then
      places[#places + 1] = { x, y }
    end
  end
  return walls, places
end

local function snaps(shape, options, walls, places)
  local function run()
    for i = 1, CALLS do
      to_walls(shape:set_position(places[i][1], places[i][2]), walls, options)
    end
  end
  return { run = run, count = CALLS }
end

return function(settings)
  local ellipse, empty = el.ellipse(0, 0, 18, 8, 0.5), settings.empty
  local options = { radius = 100 }
  local function call_empty()
    for _ = 1, 100 * CALLS do
      empty(ellipse, options)
    end
  end
  local times = timer.compare {
    empty = { run = call_empty, count = 100 * CALLS },
    apart = snaps(ellipse, options, ring(ellipse, false)),
    overlapping = snaps(ellipse, options, ring(ellipse, true)),
    aligned = snaps(ellipse, { radius = 100, align = true, corner = true }, ring(ellipse, false)),
    small = snaps(ellipse, options, level(1000)),
    large = snaps(ellipse, options, level(100000)),
  }
  local function against_empty(label, seconds)
    timer.report(label, seconds, "%.0fx an empty C call", seconds / times.empty)
  end
  against_empty("snap an ellipse among 5 turned boxes", times.apart)
  against_empty("  starting in one or more of them", times.overlapping)
  against_empty("  with align and corner", times.aligned)
  timer.report("snap in a world of 1,000 walls", times.small)
  timer.report(
    "snap in a world of 100,000 walls",
    times.large,
    "%.2fx 1,000",
    times.large / times.small
  )
end
