--- The floor, its walls, and the furniture that the editor starts with.
local el = require "ellipsa"
local draw = require "ellipsa.draw"
local furniture = require "furniture"

local CORNERS = { 60, 60, 760, 60, 900, 200, 900, 510, 300, 510, 300, 400, 60, 400 }
local THICKNESS = 12
local RUGS = { el.ellipse(680, 350, 165, 120), el.box(185, 310, 130, 90) }

local plan = { floor = el.polygon(CORNERS) }

---@return ellipsa.Scene
function plan.furnished()
  local scene = el.scene()
  for i = 1, #CORNERS, 2 do
    local j = (i + 2) % #CORNERS
    local wall = el.capsule(CORNERS[i], CORNERS[i + 1], CORNERS[j], CORNERS[j + 1], THICKNESS / 2)
    scene:spawn { shape = wall, layer = "wall" }
  end
  scene:spawn { shape = el.rect(294, 60, THICKNESS, 170), layer = "wall" }

  furniture.spawn(scene, "bed", 126, 146)
  furniture.spawn(scene, "plant", 90, 370)
  furniture.spawn(scene, "desk", 370, 120):snap { radius = 30, corner = true }
  furniture.spawn(scene, "sofa", 420, 400, math.pi)
  furniture.spawn(scene, "table", 680, 350)
  furniture.spawn(scene, "chair", 680, 278)
  furniture.spawn(scene, "chair", 680, 422, math.pi)
  furniture.spawn(scene, "chair", 570, 170)
  return scene
end

---@param scene ellipsa.Scene
function plan.draw(scene)
  draw.shape(plan.floor, { color = "#efe3cf", fill = 1 })
  draw.shapes(RUGS, { color = "#dfcfb2", fill = 0.5, width = 3 })
  for _, wall in ipairs(scene:entities("wall")) do
    draw.shape(wall.shape, { color = "#3d3a45", fill = 1, width = 0 })
  end
end

return plan
