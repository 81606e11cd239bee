--- Loading a tile map takes time and memory in proportion to its cells.
local tiled = require "ellipsa.tiled"
local timer = require "bench.timer"

local SIDES = { 250, 500, 1000 }
local ROOM = 10
local WALL, FLOOR, SLOPE = 1, 2, 3

--- Rooms with doors, each with a slope in one corner.
local function gid_at(column, row)
  local x, y = column % ROOM, row % ROOM
  if x == 0 or y == 0 then
    return (x == ROOM / 2 or y == ROOM / 2) and FLOOR or WALL
  end
  return x == 1 and y == ROOM - 1 and SLOPE or FLOOR
end

local function rooms(side)
  local data = {}
  for i = 1, side * side do
    data[i] = gid_at((i - 1) % side, math.floor((i - 1) / side))
  end
  local slope = { polygon = { { x = 0, y = 0 }, { x = 16, y = 16 }, { x = 0, y = 16 } } }
  local tiles = {
    { id = WALL - 1, properties = { solid = true } },
    { id = SLOPE - 1, objectGroup = { objects = { slope } } },
  }
  return {
    tilewidth = 16,
    tileheight = 16,
    tilesets = { { firstgid = 1, tilewidth = 16, tileheight = 16, tiles = tiles } },
    layers = { { type = "tilelayer", width = side, height = side, data = data } },
  }
end

local function bytes_in_use()
  collectgarbage()
  collectgarbage()
  return collectgarbage("count") * 1024
end

--- The bytes that the scene keeps, and its number of entities.
local function footprint(map)
  local before = bytes_in_use()
  local scene = assert(tiled.load(map))
  return bytes_in_use() - before, select(2, scene:entities())
end

return function()
  local maps, works = {}, {}
  for _, side in ipairs(SIDES) do
    maps[side] = rooms(side)
    works[side] = {
      count = side * side,
      run = function()
        assert(tiled.load(maps[side]))
      end,
    }
  end
  local seconds, smallest = timer.compare(works, 3), SIDES[1]
  local least_bytes = footprint(maps[smallest]) / smallest ^ 2
  for _, side in ipairs(SIDES) do
    local bytes, entities = footprint(maps[side])
    timer.report(
      ("tiled.load, per cell of %d x %d (%d entities)"):format(side, side, entities),
      seconds[side],
      "%.2fx the time and %.2fx the memory (%.0f bytes) of a cell of the smallest",
      seconds[side] / seconds[smallest],
      bytes / side ^ 2 / least_bytes,
      bytes / side ^ 2
    )
  end
end
