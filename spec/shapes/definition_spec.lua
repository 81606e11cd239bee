local el = require "ellipsa"
local near = require "spec.support.near"
local new_random = require "spec.support.random"
local outlines = require "spec.support.outlines"
local shapes = require "spec.support.shapes"

local function refused(definition, message)
  assert.error_matches(function()
    el.shape(definition)
  end, message, 1, true)
end

local function answers(shape)
  return {
    shape:definition(),
    shape:outline(),
    { shape:area(), shape:perimeter(), shape:inertia(), shape:size() },
    { shape:bounds() },
    { shape:closest(1, 2) },
    { shape:raycast(-40, 1, 1, 0) },
  }
end

describe("a definition", function()
  it("rebuilds a shape bit for bit, after any changes", function()
    local random = new_random(1)
    for _, kind in ipairs(shapes.kinds) do
      for _ = 1, 5 do
        local shape = shapes.random(random, kind, 1, 2, 5):set_layers(random:integer(0, 2 ^ 31))
        for _ = 1, 3 do
          assert.same(answers(shape), answers(el.shape(shape:definition())))
          shape:scale(random:magnitude(0.3, 3)):rotate(random:angle(), 1, 1):translate(0.1, 0.2)
          if kind ~= "compound" and random:number() < 0.5 then
            shape:set_size(random:number(1, 9), random:number(1, 9))
          end
        end
      end
    end
  end)

  it("rebuilds shapes at the limits of size", function()
    local random = new_random(2)
    for _ = 1, 50 do
      local x, y = random:number(-1, 1), random:number(-1, 1)
      for _, size in ipairs { 1e-15, 1e15 } do
        for _, shape in ipairs {
          el.segment(0, 0, x, y):set_size(size),
          el.polygon({ 0, 0, x, 0, 0, y }):set_size(size, size),
          el.box(0, 0, 1, 1):set_size(size, size),
        } do
          assert.same(shape:definition(), el.shape(shape:definition()):definition())
        end
      end
    end
  end)

  -- Users keep these in files, so they must go on meaning the same.
  it("has a fixed form", function()
    local function form(kind, x, y, fields)
      fields.kind, fields.x, fields.y, fields.angle, fields.layers = kind, x, y, 0, 1
      return fields
    end
    local triangle = { 0, 0, 3, 0, 0, 6 }
    for shape, definition in pairs {
      [el.ellipse(1, 2, 3, 4)] = form("ellipse", 1, 2, { a = 3, b = 4 }),
      [el.rect(0, 0, 2, 4)] = form("box", 1, 2, { w = 2, h = 4 }),
      [el.capsule(0, 0, 2, 4, 1)] = form("capsule", 1, 2, { points = { 0, 0, 2, 4 }, r = 1 }),
      [el.segment(0, 0, 2, 4):translate(5, 0)] = form("segment", 6, 2, { points = { 0, 0, 2, 4 } }),
      [el.polygon(triangle):set_size(6, 3)] = form(
        "polygon",
        1,
        2,
        { points = triangle, scale = { 2, 0.5 } }
      ),
      [el.chain { 0, 0, 2, 4 }] = form("chain", 1, 2, { points = { 0, 0, 2, 4 }, closed = false }),
      [el.compound(1, 2, { el.circle(3, 4, 5) })] = form("compound", 1, 2, {
        parts = { form("circle", 3, 4, { r = 5 }) },
      }),
    } do
      assert.same(definition, shape:definition())
      assert.same(answers(shape), answers(el.shape(definition)))
    end
  end)

  it("may leave out what has a default", function()
    local points = { 0, 0, 3, 0, 0, 6 }
    assert.same(points, el.shape({ kind = "polygon", points = points }):points())
    near(3 + 45 ^ 0.5, el.shape({ kind = "chain", points = points }):perimeter(), 1e-14)
    assert.equal(1, el.shape({ kind = "circle", x = 0, y = 0, r = 1 }):layers())
  end)

  it("is refused with the cause", function()
    local points = { 0, 0, 3, 0, 0, 6 }
    refused("circle", "definition: table expected, got string")
    refused({}, "kind: string expected, got nil")
    refused({ kind = "blob" }, "kind must be 'ellipse', 'circle'")
    refused({ kind = "circle", x = 0, y = 0, radius = 1 }, "unknown field 'radius'")
    refused({ kind = "circle", r = 1 }, "x: number expected, got nil")
    refused({ kind = "polygon", points = points, x = 1 }, "y: number expected, got nil")
    refused({ kind = "polygon", points = points, scale = 2 }, "scale must be a list of two")
    refused({ kind = "polygon", points = points, scale = { 1, 1e15 } }, "over 1e15")
    refused({ kind = "segment", points = points }, "the two ends of the segment")
    refused({ kind = "compound", x = 0, y = 0, parts = { 1 } }, "parts[1]: definition expected")
  end)

  it("is refused if it holds itself, or shares tables to pass the limits", function()
    local circular = { kind = "compound", x = 0, y = 0, parts = {} }
    circular.parts[1] = circular
    refused(circular, "nested too deeply")

    local shared = { kind = "chain", points = outlines.large.terrain(8) }
    for _ = 1, 15 do
      shared = { kind = "compound", x = 0, y = 0, parts = { shared, shared, shared, shared } }
    end
    refused(shared, "too large together")
  end)
end)
