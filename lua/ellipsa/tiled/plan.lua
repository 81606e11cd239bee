--- What a map will spawn. All is counted before any is built, so too much is refused quickly.
local here = (...):match("^.*%.")
local properties = require(here .. "properties")
local shapes = require(here .. "shapes")

---@class ellipsa.tiled.Plan
---@field job ellipsa.tiled.Job
---@field private steps { piece: ellipsa.tiled.Piece, x: number, y: number, [string]: number }[]
local Plan = {}
Plan.__index = Plan

---@param job ellipsa.tiled.Job
---@return ellipsa.tiled.Plan
function Plan.new(job)
  return setmetatable({ job = job, steps = {} }, Plan)
end

--- Adds a copy of a piece. A step has the `piece` and the `x, y` to move it by; then an `angle`
--- to turn it by first, or the `column` and `row` of its cell.
---@param step table
function Plan:add(step)
  local piece = step.piece
  self.job:spend("entities", 1, piece.traits.where)
  self.job:spend("values", piece.points + piece.traits.weight, piece.traits.where)
  self.steps[#self.steps + 1] = step
end

local function common_fields(step)
  local traits = step.piece.traits
  return {
    name = traits.name,
    class = traits.class,
    layer = traits.layer,
    id = traits.id,
    gid = traits.gid,
    column = step.column,
    row = step.row,
    visible = traits.visible,
    properties = (properties.copy(traits.properties)),
  }
end

local function add_marker(scene, step)
  local marker, piece = common_fields(step), step.piece
  marker.angle = step.angle or 0
  local cos, sin = math.cos(marker.angle), math.sin(marker.angle)
  marker.x = step.x + cos * piece.x - sin * piece.y
  marker.y = step.y + sin * piece.x + cos * piece.y
  scene:add_marker(marker)
end

local function add_entity(scene, step)
  local entity, traits = common_fields(step), step.piece.traits
  entity.shape = step.piece.shape:clone()
  if step.angle and step.angle ~= 0 then
    entity.shape:rotate(step.angle, 0, 0)
  end
  entity.shape:translate(step.x, step.y)
  entity.tags = traits.class and { traits.class }
  entity.sensor, entity.solid = traits.role == "sensor", traits.role ~= "decoration"
  entity.one_way = traits.one_way
  scene:spawn(entity)
end

---@param scene ellipsa.Scene
function Plan:spawn_into(scene)
  for _, step in ipairs(self.steps) do
    local add = step.piece.shape and add_entity or add_marker
    shapes.attempt(self.job, step.piece.traits.where, add, scene, step)
  end
end

return Plan
