--- Collision, rotation and snapping, printed and drawn.
--- Usage: lua examples/demo.lua OUT.svg [MAP], where MAP is a Tiled map in TMX, JSON or Lua.
local el = require "ellipsa"
local svg = require "ellipsa.svg"

local BLUE, GREEN, PURPLE, GREY = "#2f6fde", "#1f9d63", "#8456ce", "#64748b"
local CAPTION = { size = 15, color = "#334155" }

local function say(format, ...)
  print((format:format(...):gsub("( ?)%-(0%.0+)%f[^0-9]", "%1%1%2"))) -- no "-0.000"
end

local function name_of(entity)
  return entity.name or entity.shape:kind() .. (entity.id and " #" .. entity.id or "")
end

local function faint(color)
  return { color = color .. "70", fill = 0.08, width = 1 }
end

-- Collision

--- Moves an ellipse until it touches something, and leaves a trail in the picture.
local function drive(picture, scene, ellipse, dx, dy)
  local other, t, nx, ny, px, py = scene:sweep(ellipse, dx, dy, { solid = true })
  local x, y = ellipse:position()
  local end_x, end_y = x + t * dx, y + t * dy
  picture:shape(ellipse, faint(BLUE)):line({ x, y, end_x, end_y }, faint(BLUE))
  picture:shape(ellipse:set_position(end_x, end_y), { color = BLUE, fill = 0.4, width = 2 })
  picture:contact(nx, ny, px, py)
  say("An ellipse driven from (%.1f, %.1f) meets %s:", x, y, name_of(other))
  say("  contact (%.3f, %.3f), normal (%.4f, %.4f)", px, py, nx, ny)
  local gap, overlaps = el.distance(ellipse, other.shape), el.overlaps(ellipse, other.shape)
  say("  gap %.9f, overlapping: %s", gap, tostring(overlaps))
end

-- Snapping

local function snap(picture, scene, box, radius)
  local before = box:clone()
  local result = el.snap.to_walls(box, scene.world, {
    radius = radius,
    align = true,
    filter = function(shape)
      return scene:entity_of(shape).solid and not scene:entity_of(shape).sensor
    end,
  })
  if not result then
    return false
  end
  local x, y = before:position()
  picture:shape(before, faint(GREEN)):line({ x, y, result.x, result.y }, faint(GREEN))
  picture:snap(result, { color = GREEN, fill = 0 })
  picture:shape(box, { color = GREEN, fill = 0.4, width = 2 })
  local wall = name_of(scene:entity_of(result.wall))
  say("A box at (%.1f, %.1f) snaps to the %s side of %s:", x, y, result.side, wall)
  say("  position (%.3f, %.3f), angle %.1f degrees", result.x, result.y, math.deg(result.angle))
  return true
end

-- Rotation

local function turn()
  local about_x = el.rotation.from_axis_angle(1, 0, 0, math.rad(45))
  local about_z = el.rotation.from_axis_angle(0, 0, 1, math.rad(90))
  local rotation = about_z * about_x
  local m, roll, pitch, yaw = rotation:ode(), rotation:rpy()
  say("A box turned 45 degrees about x, then 90 about z, has the dMatrix3")
  for i = 1, 12, 4 do
    say("  %10.6f %10.6f %10.6f %10.6f", m[i], m[i + 1], m[i + 2], m[i + 3])
  end
  say("  roll %.1f, pitch %.1f, yaw %.1f degrees", math.deg(roll), math.deg(pitch), math.deg(yaw))
  return rotation
end

local CAMERA = el.rotation.from_euler("zxy", math.rad(-118), math.rad(-68), 0)
local FACES = { { 1, 2, 3 }, { 2, 3, 1 }, { 3, 1, 2 } } -- the axis of a face, then the other two

--- The faces of a 3D box that a camera sees, as polygons around x, y.
local function faces_of(rotation, half_sizes, x, y)
  local view, faces = CAMERA * rotation, {}
  for _, axes in ipairs(FACES) do
    local corner, points = { 0, 0, 0 }, {}
    corner[axes[1]] = 1
    local _, _, toward = view:apply(corner[1], corner[2], corner[3])
    corner[axes[1]] = (toward > 0 and 1 or -1) * half_sizes[axes[1]]
    for i, signs in ipairs { { 1, 1 }, { 1, -1 }, { -1, -1 }, { -1, 1 } } do
      corner[axes[2]] = signs[1] * half_sizes[axes[2]]
      corner[axes[3]] = signs[2] * half_sizes[axes[3]]
      local right, up = view:apply(corner[1], corner[2], corner[3])
      points[2 * i - 1], points[2 * i] = x + right, y - up
    end
    faces[#faces + 1] = el.polygon(points)
  end
  return faces
end

local function draw_turn(picture, rotation, x, y)
  local half_sizes = { 62, 36, 18 }
  picture:shapes(faces_of(el.rotation.identity(), half_sizes, x, y - 95), faint(PURPLE))
  picture:line({ x, y - 42, x, y - 12 }, faint(PURPLE))
  for i, face in ipairs(faces_of(rotation, half_sizes, x, y + 55)) do
    picture:shape(face, { color = PURPLE, fill = 0.15 * i, width = 2 })
  end
  local roll, pitch, yaw = rotation:rpy()
  local angles = "roll %.0f°, pitch %.0f°, yaw %.0f°"
  angles = angles:format(math.deg(roll), math.abs(math.deg(pitch)), math.deg(yaw))
  picture:label(angles, x, y + 145, { color = PURPLE, size = 13 })
end

-- The built-in scene

local function show_built_in()
  local scene = el.scene()
  scene:spawn { name = "the ellipse", shape = el.ellipse(305, 112, 92, 42, math.rad(38)) }
  scene:spawn { name = "the circle", shape = el.circle(320, 285, 48) }
  scene:spawn { name = "the leaning wall", shape = el.box(660, 185, 20, 290, math.rad(14)) }

  local picture = svg.picture { bounds = { 0, 0, 960, 400 }, title = "ellipsa" }
  picture:scene(scene, { color = GREY, fill = 0.2, label = false })
  drive(picture, scene, el.ellipse(80, 165, 54, 22, math.rad(-28)), 300, -90)
  drive(picture, scene, el.ellipse(80, 300, 54, 22, math.rad(20)), 300, -70)
  assert(snap(picture, scene, el.box(515, 175, 64, 104, math.rad(-20)), 120))
  draw_turn(picture, turn(), 845, 190)
  picture:label("Exact contacts", 205, 374, CAPTION)
  picture:label("Snapping to walls", 585, 374, CAPTION)
  return picture:label("3D rotations", 845, 374, CAPTION)
end

-- A Tiled map

local MOST_OF_A_KIND, MOST_TRIED, DIRECTIONS = 3, 200, 16

--- The rectangles and ellipses that block, in the order of the map.
local function targets_in(scene)
  local targets = {}
  for _, entity in ipairs((scene:entities())) do
    local kind = entity.shape:kind()
    if entity.solid and not entity.sensor and (kind == "box" or kind == "ellipse") then
      targets[#targets + 1] = #targets < MOST_TRIED and entity or nil
    end
  end
  return targets
end

--- Puts `shape` in free space a little way from a target, and returns a move that reaches it.
local function aim(scene, shape, target, taken)
  local x, y = target.shape:position()
  local left, top, right, bottom = target.shape:bounds()
  local outside = right - left + bottom - top
  for step = 1, DIRECTIONS do
    local angle = 2 * math.pi * (step + 1.5) / DIRECTIONS
    local dx, dy, reach = math.cos(angle), math.sin(angle), 3 * shape:size()
    local _, _, _, px, py = target.shape:raycast(x + outside * dx, y + outside * dy, -dx, -dy)
    shape:set_position(px + reach * dx, py + reach * dy)
    local is_free = not taken:nearest(shape, reach / 2)
      and #scene:overlapping(shape, { solid = true }) == 0
    if is_free and scene:sweep(shape, -reach * dx, -reach * dy, { solid = true }) == target then
      return -reach * dx, -reach * dy
    end
  end
end

local function show_map(path)
  local scene, notes = require("ellipsa.tiled").load(path)
  if not scene then
    return nil, notes
  end
  say("%s: %d entities, %d markers", path, #scene:entities(), #scene:markers())
  for _, note in ipairs(notes) do
    say("  %s", note)
  end
  local picture, unit =
    svg.picture({ title = path }):scene(scene), scene.properties.tiled.tile_width
  local targets, taken, counts = targets_in(scene), el.world(), { box = 0, ellipse = 0 }
  for _, target in ipairs(targets) do
    local kind, ellipse = target.shape:kind(), el.ellipse(0, 0, 0.6 * unit, 0.3 * unit, 0.5)
    local dx, dy = aim(scene, ellipse, target, taken)
    if dx and counts[kind] < MOST_OF_A_KIND then
      counts[kind] = counts[kind] + 1
      taken:add(ellipse:clone())
      drive(picture, scene, taken:add(ellipse), dx, dy)
    end
  end
  for _, target in ipairs(targets) do
    local box = el.box(0, 0, 0.8 * unit, 0.6 * unit, 0.4)
    if aim(scene, box, target, taken) and snap(picture, scene, box, 3 * unit) then
      break
    end
  end
  if counts.box + counts.ellipse == 0 then
    say("It has no solid rectangle or ellipse with room beside it to drive into.")
  end
  turn()
  return picture
end

local function stop(problem)
  io.stderr:write(problem, "\n")
  os.exit(1)
end

local out, map = ...
if not out then
  stop("Usage: lua examples/demo.lua OUT.svg [MAP]")
end
local picture, problem = (map and show_map or show_built_in)(map)
if not picture then
  stop(problem)
end
local saved, reason = picture:save(out)
if not saved then
  stop(reason)
end
say("Wrote %s", out)
