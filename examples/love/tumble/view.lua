--- Draws a box and its shadow in perspective, with love.graphics' flat polygons.
local el = require "ellipsa"
local draw = require "ellipsa.draw"

local view = { AXIS_COLORS = { { 1, 0.4, 0.4 }, { 0.2, 0.8, 0.6 }, { 0.4, 0.6, 1 } } }

local DISTANCE, FOCAL_LENGTH, CENTRE_X, CENTRE_Y, GROUND = 14, 1050, 300, 200, -2.4
local CAMERA = el.rotation.look_at(-4, -3, -2.2, 0, 0, 1)
local TO_CAMERA, EYE = CAMERA:inverse(), { CAMERA:apply(0, 0, DISTANCE) }
local CORNERS = { { 1, 1 }, { 1, -1 }, { -1, -1 }, { -1, 1 } }

--- Adds a point of the world to a flat list of points on the screen.
---@param points number[]
---@return number[] points
local function project(points, x, y, z)
  x, y, z = TO_CAMERA:apply(x, y, z)
  table.insert(points, CENTRE_X + x * FOCAL_LENGTH / (DISTANCE - z))
  table.insert(points, CENTRE_Y - y * FOCAL_LENGTH / (DISTANCE - z))
  return points
end

---@param shadow ellipsa.Shape
function view.ground(shadow)
  for i = -2, 2, 0.5 do
    draw.line(project(project({}, i, -2, GROUND), i, 2, GROUND), { color = "#263247" })
    draw.line(project(project({}, -2, i, GROUND), 2, i, GROUND), { color = "#263247" })
  end
  local outline, points = shadow:outline(), {}
  for i = 1, #outline, 2 do
    project(points, outline[i], outline[i + 1], GROUND)
  end
  love.graphics.setColor(0.55, 0.61, 0.71, 0.25)
  love.graphics.polygon("fill", points)
end

--- One face, if it is turned to the eye, with the name of its axis.
---@param pose ellipsa.Rotation
---@param size number[]
---@param axis integer
---@param side 1|-1
local function draw_face(pose, size, axis, side)
  local normal = { 0, 0, 0 }
  normal[axis] = side
  local nx, ny, nz = pose:apply(normal[1], normal[2], normal[3])
  local half = size[axis] / 2
  local facing = (nx * EYE[1] + ny * EYE[2] + nz * EYE[3] - half) / DISTANCE
  if facing <= 0 then
    return
  end
  local points, u, v = {}, axis % 3 + 1, (axis + 1) % 3 + 1
  for _, corner in ipairs(CORNERS) do
    local at = { [axis] = side, [u] = corner[1], [v] = corner[2] }
    project(points, pose:apply(at[1] * size[1] / 2, at[2] * size[2] / 2, at[3] * size[3] / 2))
  end
  local color, light = view.AXIS_COLORS[axis], 0.75 + 0.25 * nz
  love.graphics.setColor(color[1] * light, color[2] * light, color[3] * light)
  love.graphics.polygon("fill", points)

  local middle = project({}, nx * half, ny * half, nz * half)
  local name = (side > 0 and "+" or "-") .. ("xyz"):sub(axis, axis)
  local opacity = math.min(1, (3 * facing) ^ 2) -- fades out as the face turns edge on
  draw.label(name, middle[1], middle[2], { color = { 0.07, 0.09, 0.15, opacity } })
end

---@param box ellipsa.Solid
function view.box(box)
  local pose, size = box:rotation(), { box:size() }
  for axis = 1, 3 do
    draw_face(pose, size, axis, 1)
    draw_face(pose, size, axis, -1)
  end
end

return view
