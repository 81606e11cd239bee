--- ellipsa: exact ellipses, collision, rotation and snapping.

-- Siblings are required by this prefix, so that the folder works under any name.
local root = (...):gsub("%.init$", "")

---@class ellipsa
local ellipsa = require(root .. ".core")

return ellipsa
