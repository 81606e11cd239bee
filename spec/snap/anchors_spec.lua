local el = require "ellipsa"
local near = require "spec.support.near"

local by_anchors = el.snap.by_anchors

local ENDS = {
  { name = "rail", x = -20, y = 0, angle = math.pi },
  { name = "rail", x = 20, y = 0, angle = 0 },
}

local function rail(x, y, angle)
  return el.box(x, y, 40, 10, angle):set_data(ENDS)
end

local function within(radius, options)
  options = options or {}
  options.radius = radius
  options.anchors = options.anchors or function(shape)
    return shape:data()
  end
  return options
end

local function pose(shape)
  local x, y = shape:position()
  return { x, y, shape:angle() }
end

describe("by_anchors", function()
  it("joins the nearest sockets face to face", function()
    local laid, piece = rail(0, 0, math.pi / 2), rail(3, 44, 1.2)
    local result = by_anchors(piece, { laid, piece }, within(15))
    near({ 0, 40, math.pi / 2 }, pose(piece), 1e-13)
    assert.same(pose(piece), { result.x, result.y, result.angle })
    assert.is_true(
      result.other == laid and result.anchor == ENDS[1] and result.other_anchor == ENDS[2]
    )
    by_anchors(piece, { laid }, within(15))
    assert.same(pose(piece), { result.x, result.y, result.angle })
  end)

  it("keeps to the radius and max_turn, and previews", function()
    local others, piece = { rail(0, 0) }, rail(45, 0, 0.5)
    assert.same({ nil, "no anchor" }, { by_anchors(piece, others, within(5)) })
    assert.same({ nil, "no anchor" }, { by_anchors(piece, others, within(15, { max_turn = 0.4 })) })
    local result = by_anchors(piece, others, within(15, { preview = true }))
    assert.same({ 40, 0, 0 }, { result.x, result.y, result.angle })
    assert.same({ 45, 0, 0.5 }, pose(piece))
  end)

  it("refuses a pose that overlaps, and takes the next one", function()
    local others, piece = { rail(0, 0), el.circle(50, 0, 3) }, rail(45, 0)
    assert.same({ nil, "no room" }, { by_anchors(piece, others, within(15)) })
    assert.same({ 45, 0, 0 }, pose(piece))
    near(-40, by_anchors(piece, others, within(math.huge)).x, 1e-13)
  end)

  it("does not lay a piece with no width on one that is there", function()
    local function track(x)
      return el.segment(x - 20, 0, x + 20, 0):set_data(ENDS)
    end
    assert.same(
      { nil, "no room" },
      { by_anchors(track(41), { track(0), track(40) }, within(5, { max_turn = 1 })) }
    )
  end)

  it("matches names, or what each fits", function()
    local wall, piece = el.box(0, 0, 40, 10), el.box(0, 12, 10, 10)
    local socket = { name = "socket", fits = "plug", x = 0, y = 5, angle = math.pi / 2 }
    local plug = { name = "plug", x = 0, y = -5, angle = -math.pi / 2 }
    local options = within(5, { anchors = { [wall] = { socket }, [piece] = { plug } } })
    assert.same({ nil, "no anchor" }, { by_anchors(piece, { wall }, options) })
    plug.fits = "socket"
    near(10, by_anchors(piece, { wall }, options).y, 1e-13)
  end)

  it("closes a ring of bends in a world", function()
    local count, world = 24, el.world()
    local half = math.pi / count
    local points = {}
    for i, corner in ipairs { { 90, -half }, { 110, -half }, { 110, half }, { 90, half } } do
      points[2 * i - 1], points[2 * i] =
        corner[1] * math.cos(corner[2]), corner[1] * math.sin(corner[2])
    end
    local bend = el.polygon(points)
    local x, y = 100 * math.cos(half) - bend:position(), 100 * math.sin(half)
    bend:set_data {
      { name = "bend", x = x, y = -y, angle = -math.pi / 2 - half },
      { name = "bend", x = x, y = y, angle = math.pi / 2 + half },
    }
    world:add(bend)
    for i = 1, count - 1 do
      local piece = world:add(bend:clone():set_data(bend:data()):rotate(2 * half * i, 0, 0))
      local expected = pose(piece)
      assert(by_anchors(piece:translate(2, -1):rotate(0.1), world, within(8)))
      near(expected, pose(piece), 1e-11, i)
    end
  end)

  it("names what is wrong with an anchor", function()
    local cases = {
      ["anchors: function or table expected"] = 5,
      ["an anchor's angle: number expected, got nil"] = { { name = "a", x = 0, y = 0 } },
      ["an anchor's name: string expected"] = { { x = 0, y = 0, angle = 0 } },
      ["unknown anchor field 'dx'"] = { { name = "a", x = 0, y = 0, dx = 1 } },
      ["must be a list, not named fields"] = { left = ENDS[1] },
    }
    for message, anchors in pairs(cases) do
      local piece = rail(0, 0)
      assert.error_matches(function()
        by_anchors(piece, {}, { radius = 1, anchors = anchors == 5 and 5 or { [piece] = anchors } })
      end, message, 1, true)
    end
  end)
end)

describe("by_anchors at the socket of a huge shape", function()
  it("sees a speck in the way, though that lies past the radius", function()
    local world, piece = el.world(), el.circle(0, 0, 1e-6)
    local huge = world:add(el.segment(-1e9, 1e-6, 1e9, 1e-6))
    local speck = world:add(el.circle(5e-5, 0, 1e-6))
    local anchors = {
      [piece] = { { name = "a", x = 0, y = 0, angle = 0 } },
      [huge] = { { name = "a", x = 5e-5, y = -1e-6, angle = math.pi } },
    }
    el.snap.by_anchors(piece, world, { radius = 1e-6, anchors = anchors })
    assert.is_false(piece:overlaps(speck))
  end)
end)
