--- The kinds of furniture. Each has a shape, and details that are only drawn, in the shape's frame.
local el = require "ellipsa"
local draw = require "ellipsa.draw"

local furniture = { KINDS = { "sofa", "table", "chair", "bed", "desk", "plant" } }

local OUTLINE = { color = "#3d3a45", fill = 0, width = 1.5 }
local LOOKS = {
  sofa = {
    shape = el.box(0, 0, 170, 70),
    color = "#3f7cac",
    trim = "#6aa3cf",
    details = { el.box(-35, 8, 66, 46), el.box(35, 8, 66, 46) },
  },
  table = {
    shape = el.ellipse(0, 0, 90, 52),
    color = "#b9804f",
    trim = "#fdf6e9",
    details = { el.circle(-48, 0, 13), el.circle(48, 0, 13), el.ellipse(0, 0, 20, 11) },
  },
  chair = {
    shape = el.box(0, 0, 40, 40),
    color = "#c8553d",
    trim = "#e58a6f",
    details = { el.box(0, 4, 32, 24) },
  },
  bed = {
    shape = el.box(0, 0, 120, 160),
    color = "#8878b8",
    trim = "#f6f2ff",
    details = { el.box(-28, -60, 46, 26), el.box(28, -60, 46, 26), el.box(0, -30, 116, 16) },
  },
  desk = {
    shape = el.polygon { 0, 0, 140, 0, 140, 50, 50, 50, 50, 110, 0, 110 },
    color = "#d2a56d",
    trim = "#4b5563",
    details = { el.box(35, -20, 42, 26), el.circle(-30, 42, 9) },
  },
  plant = {
    shape = el.circle(0, 0, 24),
    color = "#3c7a57",
    trim = "#7cc48f",
    details = {
      el.ellipse(0, 0, 20, 5),
      el.ellipse(0, 0, 20, 5, math.pi / 3),
      el.ellipse(0, 0, 20, 5, -math.pi / 3),
    },
  },
}

---@param scene ellipsa.Scene
---@param kind string
---@param x number
---@param y number
---@param angle? number
---@return ellipsa.Entity
function furniture.spawn(scene, kind, x, y, angle)
  local shape = LOOKS[kind].shape:clone():set_pose(x, y, angle or 0)
  return scene:spawn { name = kind, shape = shape, layer = "furniture" }
end

---@param piece ellipsa.Entity
function furniture.draw(piece)
  local look = LOOKS[piece.name]
  draw.shape(piece.shape, { color = look.color, fill = 1 })
  draw.shape(piece.shape, OUTLINE)
  love.graphics.push()
  love.graphics.translate(piece:position())
  love.graphics.rotate(piece.shape:angle())
  draw.shapes(look.details, { color = look.trim, fill = 1, width = 1 })
  love.graphics.pop()
end

return furniture
