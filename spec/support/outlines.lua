--- Flat point lists, and answers about them by plain brute force.
local outlines = {}

--- Iterates over x1, y1, x2, y2 of each edge.
function outlines.edges(points, open)
  local i = -1
  return function()
    i = i + 2
    if i < #points - (open and 2 or 0) then
      local j = (i + 1) % #points + 1
      return points[i], points[i + 1], points[j], points[j + 1]
    end
  end
end

function outlines.signed_area(points)
  local sum = 0
  for x1, y1, x2, y2 in outlines.edges(points) do
    sum = sum + (x1 - points[1]) * (y2 - points[2]) - (x2 - points[1]) * (y1 - points[2])
  end
  return sum / 2
end

function outlines.winding(points, x, y)
  local turns = 0
  for x1, y1, x2, y2 in outlines.edges(points) do
    if (y1 <= y) ~= (y2 <= y) and x1 + (y - y1) / (y2 - y1) * (x2 - x1) > x then
      turns = turns + (y2 > y1 and 1 or -1)
    end
  end
  return turns
end

--- From a point to the nearest edge.
function outlines.distance(points, x, y, open)
  local best = math.huge
  for x1, y1, x2, y2 in outlines.edges(points, open) do
    local dx, dy = x2 - x1, y2 - y1
    local t = math.max(0, math.min(1, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy)))
    best = math.min(best, math.sqrt((x1 + t * dx - x) ^ 2 + (y1 + t * dy - y) ^ 2))
  end
  return best
end

--- The multiple of dx, dy at which a ray first crosses an edge, and the normal facing it.
function outlines.raycast(points, x, y, dx, dy, open)
  local best, nx, ny
  for x1, y1, x2, y2 in outlines.edges(points, open) do
    local ex, ey = x2 - x1, y2 - y1
    local across = dx * ey - dy * ex
    local t = ((x1 - x) * ey - (y1 - y) * ex) / across
    local along = ((x1 - x) * dy - (y1 - y) * dx) / across
    if t >= 0 and along >= 0 and along <= 1 and t < (best or math.huge) then
      local length = math.sqrt(ex * ex + ey * ey) * (across > 0 and -1 or 1)
      best, nx, ny = t, ey / length, -ex / length
    end
  end
  return best, nx, ny
end

function outlines.bounds(points)
  local min_x, min_y, max_x, max_y = math.huge, math.huge, -math.huge, -math.huge
  for x, y in outlines.edges(points) do
    min_x, min_y = math.min(min_x, x), math.min(min_y, y)
    max_x, max_y = math.max(max_x, x), math.max(max_y, y)
  end
  return min_x, min_y, max_x, max_y
end

function outlines.reversed(points)
  local reversed = {}
  for i = 1, #points, 2 do
    reversed[i], reversed[i + 1] = points[#points - i], points[#points - i + 1]
  end
  return reversed
end

--- The points that `point(i)` gives for i from 1 to count.
function outlines.generate(count, point)
  local points = {}
  for i = 1, count do
    points[2 * i - 1], points[2 * i] = point(i)
  end
  return points
end

--- Points at even angles round the origin, at the distances that `radius(i, angle)` gives.
function outlines.polar(count, radius)
  return outlines.generate(count, function(i)
    local angle = 2 * math.pi * i / count
    local r = radius(i, angle)
    return r * math.cos(angle), r * math.sin(angle)
  end)
end

--- Large outlines of about `count` points, each hard in its own way.
outlines.large = {}

function outlines.large.star(count)
  return outlines.polar(count, function(i)
    return i % 2 == 0 and 1000 or 100
  end)
end

function outlines.large.island(count)
  return outlines.polar(count, function(_, angle)
    return count * (2 + math.sin(7 * angle) / 3) + 20 * math.sin(angle * count / 8)
  end)
end

function outlines.large.terrain(count)
  return outlines.generate(count, function(i)
    if i > count - 2 then
      return i == count and 16 or 16 * (count - 2), 500
    end
    return 16 * i, 40 * math.sin(i / 9) + 10 * math.sin(i * 1.3)
  end)
end

-- Its teeth point along x and differ in length, so that a sweep along x holds them all at once.
function outlines.large.comb(count)
  return outlines.generate(count - count % 4, function(i)
    local tooth, corner = math.floor((i - 1) / 4), (i - 1) % 4
    local is_end = i == 1 or i == count - count % 4
    local x = (corner == 1 or corner == 2) and -100 - tooth * 7919 % 1009 or (is_end and 10 or 0)
    return x, 2 * tooth + (corner < 2 and 0 or 1)
  end)
end

function outlines.large.spiral(count)
  return outlines.generate(count, function(i)
    local angle = (i <= count / 2 and i or count + 1 - i) * math.pi / 16
    local radius = 10 + angle + (i <= count / 2 and 3 or 0)
    return radius * math.cos(angle), radius * math.sin(angle)
  end)
end

return outlines
