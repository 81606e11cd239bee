-- Ways out of several walls at once, and poses that `align` has no more to say about.
local el = require "ellipsa"
local near = require "spec.support.near"
local new_random = require "spec.support.random"
local shapes = require "spec.support.shapes"

local to_walls = el.snap.to_walls

local function pose(shape)
  local x, y = shape:position()
  return { x, y, shape:angle() }
end

describe("an ellipse near a box", function()
  it("moves by the distance between them, however deep it is", function()
    local random = new_random(4)
    for case = 1, 5000 do
      local box = el.box(0, 0, random:magnitude(0.1, 20), random:magnitude(0.1, 20), random:angle())
      local ellipse = el.ellipse(0, 0, random:magnitude(0.1, 9), random:magnitude(0.1, 9))
      local spread = random:magnitude(0.1, 10)
      local x, y = random:number(-spread, spread), random:number(-spread, spread)
      local distance = ellipse:set_pose(x, y, random:angle()):distance(box)
      local result = assert(to_walls(ellipse, { box }, { radius = 99 }))
      near(math.abs(distance), math.sqrt((result.x - x) ^ 2 + (result.y - y) ^ 2), 1e-12, case)
    end
  end)
end)

describe("a shape in two walls", function()
  local function corner(thickness)
    return { el.rect(-99, -thickness, 198, thickness), el.rect(-thickness, -99, thickness, 198) }
  end

  it("goes to their corner", function()
    local ellipse = el.ellipse(1, -2, 5, 3)
    assert(to_walls(ellipse, corner(50), { radius = 20 }))
    near({ 5, 3, 0 }, pose(ellipse), 1e-12)
  end)

  it("takes the nearest of the four corners where thin ones cross", function()
    local random = new_random(1)
    for case = 1, 500 do
      local thickness = random:number(0.1, 3)
      local x, y = random:number(-4, 4), random:number(-2.5, 2.5)
      local ellipse = el.ellipse(x, y, 5, 3)
      assert(to_walls(ellipse, corner(thickness), { radius = 20 }))
      local expected_x = x > -thickness / 2 and 5 or -5 - thickness
      local expected_y = y > -thickness / 2 and 3 or -3 - thickness
      near({ expected_x, expected_y, 0 }, pose(ellipse), 1e-11, case)
    end
  end)
end)

describe("a shape deep in thousands of turned tiles", function()
  local function block(size, is_hole)
    local tiles = {}
    for x = 0, size - 1 do
      for y = 0, size - 1 do
        tiles[#tiles + 1] = not is_hole(x, y) and el.rect(x, y, 1, 1) or nil
      end
    end
    return el.compound(0, 0, tiles):rotate(0.3)
  end

  it("finds the nearest side", function()
    local solid = block(120, function() end)
    local ellipse = el.ellipse(54, 62, 0.7, 0.4):rotate(0.3, 0, 0)
    near(-54.7, (ellipse:distance(solid)), 1e-10)
    near(-54, (solid:closest(ellipse:position())), 1e-10)
  end)

  it("finds a hole that it fits exactly", function()
    local holed = block(50, function(x, y)
      return x == 30 and y == 37
    end)
    for _, shape in ipairs { el.box(25.5, 25.5, 1, 1), el.circle(25.5, 25.5, 0.5) } do
      near(-13, (shape:rotate(0.3, 0, 0):distance(holed)), 1e-10)
    end
  end)
end)

describe("align", function()
  it("ends with an ellipse's axis along a round wall where they touch", function()
    local wall = el.circle(0, 0, 10)
    local ellipse = el.ellipse(0, 16, 4, 2, 0.5)
    local result = assert(to_walls(ellipse, { wall }, { radius = 10, align = true }))
    near({ 0, 12, 0 }, { result.x, result.y, result.angle }, 1e-11)
  end)

  it("leaves nothing for a second snap to change", function()
    local random = new_random(2)
    for case = 1, 400 do
      local walls = {}
      for i = 1, 3 do
        local kind = random:pick { "box", "ellipse", "capsule" }
        walls[i] = shapes.random(random, kind, random:number(-15, 15), random:number(-15, 15), 14)
      end
      local x, y = random:number(-12, 12), random:number(-12, 12)
      local shape = shapes.random(random, random:pick { "box", "ellipse" }, x, y, 4)
      local options = { radius = 40, align = true }
      local result = assert(to_walls(shape, walls, options))
      near(0, (shape:distance(result.wall)), 1e-11, case)
      local placed = pose(shape)
      assert(to_walls(shape, walls, options))
      near(placed, pose(shape), 0, case)
    end
  end)

  it("never takes the shape farther than the radius", function()
    local random = new_random(3)
    for case = 1, 400 do
      local walls = {}
      for i = 1, 5 do
        local kind = random:pick(shapes.kinds)
        walls[i] = shapes.random(random, kind, random:number(-9, 9), random:number(-9, 9), 8)
      end
      local shape = shapes.random(random, random:pick(shapes.kinds), 0, 0, 4)
      to_walls(shape, walls, { radius = 2, align = true })
      local x, y = shape:position()
      assert.is_true(math.sqrt(x * x + y * y) <= 2 + 1e-11, case)
    end
  end)
end)
