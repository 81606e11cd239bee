--- ellipsa: exact ellipses, collision, rotation and snapping.

-- Siblings are required by this prefix, so that the folder works under any name.
local root = (...):gsub("%.init$", "")

---@class ellipsa
local ellipsa = require(root .. ".loader")(root)

--- A new scene of entities, events and scripts.
---@param options? table
---@return ellipsa.Scene
function ellipsa.scene(options)
  return require(root .. ".scene").new(options)
end

--- The scene that `scene:save()` wrote, or nil and the reason.
---@param text string
---@return ellipsa.Scene? scene
---@return string? reason
function ellipsa.load_scene(text)
  return require(root .. ".scene.save").load(text)
end

return ellipsa
