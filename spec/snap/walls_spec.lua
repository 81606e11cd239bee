local el = require "ellipsa"
local near = require "spec.support.near"
local world_of = require "spec.support.world_of"

local to_walls = el.snap.to_walls

local function pose(shape)
  local x, y = shape:position()
  return { x, y, shape:angle() }
end

local function floor_of_tiles(count)
  local tiles = {}
  for i = 1, count do
    tiles[i] = el.rect(16 * (i - 1), 100, 16, 16)
  end
  return tiles
end

describe("to_walls", function()
  it("lays a turned box's corner on a wall, or its face with align", function()
    local wall = el.rect(50, -500, 50, 1000)
    local box = el.box(160, 0, 80, 40, math.rad(30))
    local result = to_walls(box, { wall }, { radius = 50, preview = true })
    near({ 144.641016, 0, math.rad(30) }, { result.x, result.y, result.angle }, 1e-6)
    assert.same({ 160, 0, math.rad(30) }, pose(box))

    result = to_walls(box, { wall }, { radius = 50, align = true })
    assert.same({ x = 140, y = 0, angle = 0, wall = wall, side = "+x", nx = 1, ny = 0 }, result)
    assert.same({ 140, 0, 0 }, pose(box))
  end)

  it("fails with no wall in reach, and takes one at exactly the radius", function()
    local box, walls = el.box(0, 0, 10, 10), { el.rect(25, -50, 10, 100) }
    assert.same({ nil, "no wall" }, { to_walls(box, walls, { radius = 19.999 }) })
    assert.same({ nil, "no wall" }, { to_walls(box, {}, { radius = math.huge }) })
    assert.same({ nil, "no wall" }, { to_walls(box, el.world(), { radius = math.huge }) })
    assert.same({ 0, 0, 0 }, pose(box))
    assert.equal(20, to_walls(box, walls, { radius = 20 }).x)
    assert.equal("-x", to_walls(box, walls, { radius = 0 }).side)
  end)

  it("finds no room in a room that is too small", function()
    local box = el.box(0, 0, 80, 80)
    local room = {
      el.rect(-85, -85, 50, 170),
      el.rect(35, -85, 50, 170),
      el.rect(-85, -85, 170, 50),
      el.rect(-85, 35, 170, 50),
    }
    assert.same({ nil, "no room" }, { to_walls(box, room, { radius = 20, align = true }) })
    assert.same({ 0, 0, 0 }, pose(box))
    local outside = to_walls(box, room, { radius = math.huge })
    near(125, math.abs(outside.x) + math.abs(outside.y), 1e-12)
  end)

  it("places a compound by its parts", function()
    local compound = el.compound(0, 70, { el.box(0, 7, 20, 20) })
    assert.equal(83, to_walls(compound, { el.rect(-99, 100, 200, 9) }, { radius = 50 }).y)
  end)

  it("tells itself from a wall by identity", function()
    local box, twin = el.box(0, 0, 10, 20), el.box(0, 0, 10, 20)
    assert.same({ nil, "no wall" }, { to_walls(box, { box }, { radius = 50 }) })
    for _, walls in ipairs { { box, twin }, world_of { box, twin } } do
      local result = to_walls(box, walls, { radius = 50, preview = true })
      assert.equal(twin, result.wall)
      assert.same({ 10, 0 }, { math.abs(result.x), result.y })
    end
  end)

  it("names the side in the wall's own frame, and x on a tie", function()
    local wall = el.box(0, 0, 200, 10, math.pi / 2)
    assert.equal("-y", to_walls(el.circle(20, 90, 5), { wall }, { radius = 50 }).side)
    assert.equal("+x", to_walls(el.circle(0, 120, 5), { wall }, { radius = 50 }).side)
    assert.equal("+x", to_walls(el.box(2, 2, 1, 1), { el.box(0, 0, 2, 2) }, { radius = 1 }).side)
  end)

  it("gives a tie to the first wall", function()
    local left, right = el.box(-20, 0, 10, 90), el.box(20, 0, 10, 90)
    local box, options = el.box(0, 0, 10, 10), { radius = 50, preview = true }
    assert.equal(left, to_walls(box, { left, right }, options).wall)
    assert.equal(right, to_walls(box, world_of { right, left }, options).wall)
  end)

  it("reports the floor's normal on a seam between tiles", function()
    local tiles = floor_of_tiles(3)
    local result = to_walls(el.box(24, 92, 16, 16), tiles, { radius = 1 })
    assert.same({ tiles[2], 0, -1 }, { result.wall, result.nx, result.ny })
  end)

  it("takes mask, ignore and filter, from lists and worlds", function()
    local walls = {}
    for i = 1, 4 do
      walls[i] = el.box(20 * i, 0, 2, 100):set_layers(i == 1 and 2 or 1)
    end
    local options = { radius = 100, preview = true, mask = 1, ignore = walls[2] }
    function options.filter(wall)
      return wall ~= walls[3]
    end
    assert.equal(walls[4], to_walls(el.circle(0, 0, 5), walls, options).wall)
    assert.equal(walls[4], to_walls(el.circle(0, 0, 5), world_of(walls), options).wall)
  end)

  it("tells its world that the shape has moved", function()
    local box = el.box(0, 0, 10, 10)
    local world = world_of { box, el.rect(1000, -50, 10, 100) }
    assert.same({ box }, (world:at(0, 0)))
    to_walls(box, world, { radius = math.huge })
    assert.same({ box }, (world:at(995, 0)))
  end)

  it("looks at few walls of a large world, whatever the radius", function()
    local world, asked = world_of(floor_of_tiles(2000)), 0
    local function filter()
      asked = asked + 1
      return true
    end
    assert.equal(
      95,
      to_walls(el.circle(9000, 0, 5), world, { radius = math.huge, filter = filter }).y
    )
    assert.is_true(asked < 100)
  end)

  it("is as exact near the origin after a long way", function()
    local wall, ellipse = el.circle(0, 0, 1e-3), el.ellipse(3e12, 4e12, 2e-3, 1e-3, 1)
    assert.is_table(to_walls(ellipse, { wall }, { radius = math.huge }))
    assert.is_false(ellipse:overlaps(wall))
    near(0, ellipse:distance(wall), 3e-15)
  end)

  it("stays on a vast wall when a small one is nearer, but is not touched", function()
    local walls = { el.box(0, -1 - 1e-8, 1, 1), el.rect(-1e6, 0.5 + 1e-7, 2e6, 1e6) }
    local result = to_walls(el.box(0, 0, 1, 1), walls, { radius = 1 })
    assert.is_true(result.y == 0 and result.wall == walls[2])
  end)

  describe("from an overlap", function()
    it("leaves two walls at once", function()
      local walls = { el.rect(-50, -50, 50, 200), el.rect(-50, 100, 200, 50) }
      local result = to_walls(el.circle(2, 99, 5), walls, { radius = 20 })
      near({ 5, 95 }, { result.x, result.y }, 1e-12)
    end)

    it("comes to rest between two round walls", function()
      local walls = { el.circle(-30, 0, 40), el.circle(30, 0, 40) }
      local result = to_walls(el.circle(1, 5, 10), walls, { radius = 100 })
      near({ 0, 40 }, { result.x, result.y }, 1e-11)
    end)

    it("finds the exact point on a curve when the nearer side is blocked", function()
      local wall = el.ellipse(0, 0, 100, 20)
      local walls = { wall, el.rect(-200, 1, 400, 100) }
      local _, nx, ny, px, py = wall:closest(30, -40)
      local result = to_walls(el.circle(px - 25 * nx, py - 25 * ny, 3), walls, { radius = 100 })
      near({ px + 3 * nx, py + 3 * ny }, { result.x, result.y }, 1e-10)
    end)

    it("leaves a circle about the same centre, with one way barred", function()
      local walls = { el.circle(0, 0, 50), el.rect(20, -99, 99, 200), el.circle(0, 0, 50) }
      local result = to_walls(el.circle(0, 0, 5), walls, { radius = 100 })
      near(55, math.sqrt(result.x ^ 2 + result.y ^ 2), 1e-11)
      assert.is_true(result.x <= 15 + 1e-11)
    end)

    it("finds a pocket of exactly its size", function()
      local tiles = {}
      for i = 0, 48 do
        if i ~= 24 then
          tiles[#tiles + 1] = el.box(16 * (i % 7), 16 * math.floor(i / 7), 16, 16)
        end
      end
      for _, shape in ipairs { el.box(30, 41, 16, 16), el.circle(60, 58, 8) } do
        local result = to_walls(shape, tiles, { radius = 100 })
        near({ 48, 48 }, { result.x, result.y }, 1e-11)
      end
    end)

    it("does not leave a segment in the crack between two tiles", function()
      local walls = { el.rect(0, 0, 50, 100), el.rect(50, 0, 50, 100) }
      local result = to_walls(el.segment(49, 10, 49, 30), walls, { radius = 100 })
      near({ 49, -10 }, { result.x, result.y }, 1e-10)
    end)

    it("does not leave a wall with no width in a seam, or a segment in a joint", function()
      local pair = el.compound(1, 0, { el.box(-10, 0, 20, 90), el.box(10, 0, 20, 90) })
      near(20, to_walls(pair, { el.segment(0, -500, 0, 500) }, { radius = 50 }).x, 1e-9)
      local chain = el.chain { -99, 0, 0, 0, 99, 0 }
      local result = to_walls(el.segment(1, -9, 1, 5), { chain }, { radius = 50 })
      near({ 1, -7 }, { result.x, result.y }, 1e-9)
    end)

    it("may rest with its seam on the end of a segment", function()
      local ell = el.polygon { 2, 3, 6, 3, 6, 4, 3, 4, 3, 6, 2, 6 }
      local walls = { el.rect(3, 4, 9, 9), el.segment(3, -9, 3, 3), el.rect(-9, -9, 11, 30) }
      local x, y = ell:position()
      local result = to_walls(ell:translate(0.1, 0.2), walls, { radius = 0.5 })
      near({ x, y }, { result.x, result.y }, 1e-12)
    end)

    it("fits a concave shape into a shaft of chains", function()
      local ell = el.polygon { 0, 0, 32, 0, 32, 16, 16, 16, 16, 48, 0, 48 }
      local shaft = el.chain { 0, -200, 0, 200, 32, 200, 32, -200 }
      local x, y = ell:position()
      local result = to_walls(ell:translate(3, 0), { shaft }, { radius = 10 })
      near({ x, y }, { result.x, result.y }, 1e-11)
    end)

    it("gets out of thousands of tiles", function()
      local tiles = {}
      for i = 0, 3599 do
        tiles[i + 1] = el.box(i % 60, math.floor(i / 60), 1, 1)
      end
      local result = to_walls(el.box(28.2, 30.1, 0.5, 0.5), tiles, { radius = math.huge })
      near({ -0.75, 30.1 }, { result.x, result.y }, 1e-10)
    end)
  end)

  it("leaves a segment on a segment on the side that it came from", function()
    local wall = el.segment(-50, 100, 50, 100)
    for _, side in ipairs { -1, 1 } do
      local segment = el.segment(0, 100 + side, 10, 100 + side)
      local gap = (to_walls(segment, { wall }, { radius = 5 }).y - 100) * side
      assert.is_true(gap > 1e-11 and gap < 1e-10)
      segment:set_position(5, 1e14 * side)
      gap = (to_walls(segment, { wall }, { radius = math.huge }).y - 100) * side
      assert.is_true(gap > 1e-11 and gap < 1e-10)
    end
  end)

  describe("with align", function()
    it("lays an ellipse's nearer axis along the wall", function()
      local walls = { el.rect(-500, 100, 1000, 10) }
      local options = { radius = 100, align = true }
      local result = to_walls(el.ellipse(0, 50, 30, 10, 0.7), walls, options)
      near({ 0, 90, 0 }, { result.x, result.y, result.angle }, 1e-12)
      result = to_walls(el.ellipse(0, 50, 30, 10, 0.9 + 2 * math.pi), walls, options)
      near({ 0, 70, 2.5 * math.pi }, { result.x, result.y, result.angle }, 1e-12)
    end)

    it("does not turn a circle", function()
      local circle = el.circle(0, 0, 5):set_angle(0.3)
      assert.equal(
        0.3,
        to_walls(circle, { el.box(20, 0, 5, 90) }, { radius = 50, align = true }).angle
      )
    end)

    it("follows the wall's face when the shape would meet its corner", function()
      local box = el.box(0, -20, 80, 10, 0.2)
      assert.equal(0, to_walls(box, { el.box(0, 0, 10, 10) }, { radius = 50, align = true }).angle)
    end)

    it("follows a curved wall's tangent", function()
      local box = el.box(0, -70, 80, 10, 0.2)
      near(0.2, to_walls(box, { el.circle(0, 0, 50) }, { radius = 50, align = true }).angle, 1e-12)
    end)

    it("turns a shape into a slot that it fits no other way", function()
      local walls = { el.rect(-500, -70, 1000, 50), el.rect(-500, 20, 1000, 50) }
      local result = to_walls(el.box(7, 3, 80, 40, 0.2), walls, { radius = 20, align = true })
      near({ 7, 0, 0 }, { result.x, result.y, result.angle }, 1e-12)
    end)
  end)

  describe("with corner", function()
    it("slides over flush tiles to a second wall", function()
      local walls = floor_of_tiles(8)
      walls[9] = el.rect(112, 0, 16, 100)
      for _, shape in ipairs { el.box(60, 90, 12, 12), el.circle(60, 90, 6) } do
        local result = to_walls(shape, walls, { radius = 50, corner = true })
        near({ 106, 94 }, { result.x, result.y }, 1e-12)
        assert.equal(walls[7], result.wall)
        assert.equal(walls[9], result.second)
      end
    end)

    it("succeeds with none in reach, or none before the wall ends", function()
      local walls = { el.rect(0, 100, 50, 10), el.rect(80, 0, 10, 200) }
      for _, radius in ipairs { 10, 100 } do
        local result = to_walls(el.box(20, 90, 10, 10), walls, { radius = radius, corner = true })
        assert.same({ 20, 95 }, { result.x, result.y, result.second })
      end
    end)

    it("finds the corner of a room that is one shape", function()
      local room = el.chain({ 0, 0, 100, 0, 100, 100, 0, 100 }, true)
      local result = to_walls(el.box(80, 92, 10, 10), { room }, { radius = 30, corner = true })
      near({ 95, 95 }, { result.x, result.y }, 1e-12)
      assert.is_true(result.wall == room and result.second == room)
    end)

    it("keeps the gap from both walls", function()
      local walls = { el.rect(0, 100, 200, 10), el.rect(80, 0, 10, 200) }
      local result =
        to_walls(el.box(50, 90, 10, 10), walls, { radius = 30, corner = true, gap = 2 })
      near({ 73, 93 }, { result.x, result.y }, 1e-12)
    end)

    it("follows a curved wall", function()
      local walls = { el.circle(0, 0, 40), el.rect(-200, 40, 400, 10) }
      local result = to_walls(el.circle(52, 5, 10), walls, { radius = 40, corner = true })
      near({ 40, 30, 0.8, 0.6 }, { result.x, result.y, result.nx, result.ny }, 1e-11)
      assert.equal(walls[2], result.second)
    end)
  end)

  describe("with grid", function()
    local floor = el.rect(-500, 53, 1000, 50)

    it("rounds the position along the wall", function()
      local result = to_walls(el.box(217, 128, 80, 40), { floor }, { radius = 20, grid = 10 })
      assert.same({ 220, 123 }, { result.x, result.y })
      result = to_walls(el.box(-217, 128, 80, 40), { floor }, { radius = 20, grid = 10 })
      assert.same({ -220, 123 }, { result.x, result.y })
    end)

    it("does not round into a wall, or off the end of one", function()
      local options = { radius = 20, grid = 10 }
      local post = el.rect(258, 110, 5, 5)
      assert.equal(217, to_walls(el.box(217, 123.5, 80, 40), { floor, post }, options).x)
      assert.equal(506, to_walls(el.box(506, 110, 14, 10), { floor }, options).x)
    end)
  end)

  describe("given bad input", function()
    local box, walls = el.box(0, 0, 10, 10), { el.box(20, 0, 10, 10) }
    local cases = {
      ["'radius' is required"] = { box, walls },
      ["radius must not be negative"] = { box, walls, { radius = -1 } },
      ["gap must be finite"] = { box, walls, { radius = 50, gap = 0 / 0 } },
      ["grid must be positive"] = { box, walls, { radius = 50, grid = 0 } },
      ["unknown option 'corners'"] = { box, walls, { radius = 50, corners = true } },
      ["align: boolean expected"] = { box, walls, { radius = 50, align = 1 } },
      ["'up' is for solids"] = { box, walls, { radius = 50, up = "z" } },
      ["shape or solid expected, got table"] = { {}, walls, { radius = 50 } },
      ["world or list of shapes expected, got shape"] = { box, walls[1], { radius = 50 } },
      ["walls[2]: shape expected, got number"] = { box, { walls[1], 7 }, { radius = 50 } },
    }
    for message, arguments in pairs(cases) do
      it("says: " .. message, function()
        assert.error_matches(function()
          to_walls(arguments[1], arguments[2], arguments[3])
        end, message, 1, true)
        assert.same({ 0, 0, 0 }, pose(box))
      end)
    end
  end)

  it("survives a filter that empties the list, and passes on its errors", function()
    local box, walls = el.box(0, 0, 10, 10), floor_of_tiles(100)
    local function empty()
      for i = #walls, 1, -1 do
        walls[i] = nil
        collectgarbage "step"
      end
      return true
    end
    assert.error_matches(function()
      to_walls(box, walls, {
        radius = 1e4,
        filter = function()
          error "refused"
        end,
      })
    end, "refused")
    assert.same({ 0, 0, 0 }, pose(box))
    assert.equal(95, to_walls(box, walls, { radius = 1e4, filter = empty }).y)
  end)
end)
