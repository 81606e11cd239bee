--- Where Tiled draws a tile: the affine map from the tile's own pixels, flips included.
local frames = {}

--- Takes (x, y) to (ux·x + vx·y + ox, uy·x + vy·y + oy).
---@alias ellipsa.tiled.Frame table<"ux"|"uy"|"vx"|"vy"|"ox"|"oy", number>

frames.IDENTITY = { ux = 1, uy = 0, vx = 0, vy = 1, ox = 0, oy = 0 }

---@param frame ellipsa.tiled.Frame
---@param x number
---@param y number
---@return number, number
function frames.apply(frame, x, y)
  return frame.ux * x + frame.vx * y + frame.ox, frame.uy * x + frame.vy * y + frame.oy
end

--- The frame of something at x, y in `frame`, turned there by `angle`.
---@param frame ellipsa.tiled.Frame
---@param x number
---@param y number
---@param angle number
---@return ellipsa.tiled.Frame
function frames.within(frame, x, y, angle)
  local cos, sin, result = math.cos(angle), math.sin(angle), {}
  result.ux, result.uy = frame.ux * cos + frame.vx * sin, frame.uy * cos + frame.vy * sin
  result.vx, result.vy = frame.vx * cos - frame.ux * sin, frame.vy * cos - frame.uy * sin
  result.ox, result.oy = frames.apply(frame, x, y)
  return result
end

--- A tile drawn at a size, with its bottom left corner at left, bottom.
local function drawn(placed, width, height, left, bottom)
  local tile, tileset = placed.tile, placed.tileset
  local scale_x = tile.width > 0 and width / tile.width or 1
  local scale_y = tile.height > 0 and height / tile.height or 1
  if tileset.keeps_aspect then
    scale_x = math.min(scale_x, scale_y)
    scale_y = scale_x
  end
  local sign_x, sign_y = placed.flip_x and -1 or 1, placed.flip_y and -1 or 1
  local frame = { ux = sign_x * scale_x, uy = 0, vx = 0, vy = sign_y * scale_y, ox = 0, oy = 0 }
  if placed.flip_diagonal then -- swaps the axes, before the other flips
    frame.ux, frame.uy, frame.vx, frame.vy = 0, sign_y * scale_x, sign_x * scale_y, 0
    width, height = height, width
  end
  local centre_x, centre_y = frames.apply(frame, tile.width / 2, tile.height / 2)
  frame.ox = left + width / 2 + tileset.offset_x * scale_x - centre_x
  frame.oy = bottom - height / 2 + tileset.offset_y * scale_y - centre_y
  return frame
end

--- A tile on a tile layer, from the top left corner of its cell.
---@param placed ellipsa.tiled.PlacedTile
---@param map ellipsa.tiled.Map
---@return ellipsa.tiled.Frame
function frames.of_cell(placed, map)
  if placed.tileset.fits_grid then
    return drawn(placed, map.tile_width, map.tile_height, 0, map.tile_height)
  end
  return drawn(placed, placed.tile.width, placed.tile.height, 0, map.tile_height)
end

--- The tile of a tile object, from the object's position and before its rotation.
---@param object ellipsa.tiled.Object
---@return ellipsa.tiled.Frame
function frames.of_object(object)
  local placed = object.tile --[[@as ellipsa.tiled.PlacedTile]]
  local width = object.width ~= 0 and object.width or placed.tile.width
  local height = object.height ~= 0 and object.height or placed.tile.height
  local anchor = placed.tileset.anchor
  return drawn(placed, width, height, -anchor[1] * width, (1 - anchor[2]) * height)
end

return frames
