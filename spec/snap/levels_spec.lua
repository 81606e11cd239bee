-- Levels built on a lattice, where faces are flush, corners coincide and gaps fit exactly.
local el = require "ellipsa"
local near = require "spec.support.near"
local new_random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local ROUNDS = 10 * (tonumber(os.getenv "ELLIPSA_SNAP_ROUNDS") or 25)

local function lattice_shape(random, x, y)
  local w, h = random:integer(1, 3), random:integer(1, 3)
  local kind = random:integer(1, 10)
  if kind == 1 then
    return el.circle(x, y, w / 2)
  elseif kind == 2 then
    return el.ellipse(x, y, w / 2, h / 2)
  elseif kind == 3 then
    return el.capsule(x, y, x + w, y, 0.5)
  elseif kind == 4 then
    return el.segment(x, y, x + w - 1, y + (w == 1 and h or h - 1))
  elseif kind == 5 then
    return el.polygon {
      x,
      y,
      x + w + 1,
      y,
      x + w + 1,
      y + 1,
      x + 1,
      y + 1,
      x + 1,
      y + h + 1,
      x,
      y + h + 1,
    }
  elseif kind == 6 then
    return el.chain { x, y, x + w, y, x + 2 * w, y + h - 2, x + 2 * w, y + h }
  elseif kind == 7 then
    return el.compound(x, y, { el.rect(0, 0, 1, h), el.rect(1, 0, w, 1) })
  end
  return el.rect(x, y, w, h)
end

local function overlaps_any(shape, walls)
  for _, wall in ipairs(walls) do
    if shape:overlaps(wall) then
      return true
    end
  end
  return false
end

local function has_width(shape)
  return shape:area() > 0
end

-- The nearest free position among half steps of the lattice, which is turned by `angle`.
local function nearest_free_node(shape, walls, angle)
  local probe, best = shape:clone(), math.huge
  local x, y = shape:position()
  local cos, sin = math.cos(angle), math.sin(angle)
  for u = -3, 3, 0.5 do
    for v = -3, 3, 0.5 do
      local length = math.sqrt(u * u + v * v)
      probe:set_position(x + u * cos - v * sin, y + u * sin + v * cos)
      if length < best and not overlaps_any(probe, walls) then
        best = length
      end
    end
  end
  return best
end

describe("to_walls on a lattice", function()
  it("misses no opening, overlaps nothing, and then stays", function()
    for round = 1, ROUNDS do
      local random = new_random(round)
      local origin, angle = random:pick { 0, 0, 1000 }, random:pick { 0, random:angle() }
      local function place(spread)
        local x, y = random:integer(-spread, spread), random:integer(-spread, spread)
        return lattice_shape(random, origin + x, y):rotate(angle, 0, 0)
      end
      local shape, walls = place(0), {}
      for i = 1, random:integer(2, 14) do
        walls[i] = place(4)
      end
      local x, y = shape:position()
      local result = assert(el.snap.to_walls(shape, walls, { radius = math.huge, preview = true }))
      if has_width(shape) and overlaps_any(shape, walls) then
        local length = math.sqrt((result.x - x) ^ 2 + (result.y - y) ^ 2)
        assert(
          length <= nearest_free_node(shape, walls, angle) + 1e-9,
          "not the shortest: " .. round
        )
      end

      local options = { radius = 50, corner = round % 2 == 0, grid = round % 3 == 0 and 2 or nil }
      result = assert(el.snap.to_walls(shape, walls, options))
      assert(not overlaps_any(shape, walls), "overlaps: " .. round)
      near(0, shape:distance(result.wall), 1e-12 * shapes.scale(shape, result.wall), round)
      assert(el.snap.to_walls(shape, walls, options))
      near({ result.x, result.y }, { shape:position() }, 0, round)
    end
  end)
end)

describe("to_walls deep in 25,000 tiles", function()
  it("finds the one hollow, also with align", function()
    local world = el.world()
    for i = 0, 160 * 160 - 1 do
      local x, y = i % 160, math.floor(i / 160)
      if not (x >= 120 and x < 124 and y >= 96 and y < 100) then
        world:add(el.rect(x, y, 1, 1))
      end
    end
    local crate = el.box(80.3, 80.1, 2, 1, 0.2)
    local result = assert(el.snap.to_walls(crate, world, { radius = 64, align = true }))
    near({ 121, 96.5, 0 }, { result.x, result.y, result.angle }, 1e-9)
  end)
end)
