local el = require "ellipsa"
local svg = require "ellipsa.svg"

local has_expat, lxp = pcall(require, "lxp")

--- The elements of a picture, as an XML parser reads them: attributes, `tag` and `text`.
local function parse(picture)
  local list = {}
  local parser = lxp.new {
    StartElement = function(_, tag, attributes)
      list[#list + 1], attributes.tag, attributes.text = attributes, tag, ""
    end,
    CharacterData = function(_, text)
      list[#list].text = list[#list].text .. text:gsub("\n", "")
    end,
  }
  assert(parser:parse(picture:render()))
  assert(parser:parse())
  return list, table.remove(list, 1)
end

local function column(list, key)
  local values = {}
  for _, element in ipairs(list) do
    values[#values + 1] = element[key] ~= "" and element[key] or nil
  end
  return table.concat(values, " ")
end

--- One pixel to a unit, with nothing behind.
local function plain(y_up)
  return svg.picture { bounds = { 0, 0, 100, 100 }, size = 100, background = false, y_up = y_up }
end

describe("an SVG picture", function()
  if not has_expat then
    return pending("is checked with an XML parser (needs lxp)")
  end

  it("has true ellipses and capsules", function()
    local picture = plain():shape(el.ellipse(50, 40.5, 30, 10, math.pi / 6))
    local list = parse(picture:shape(el.circle(1, 2, 3)):shape(el.capsule(10, 10, 10, 50, 5)))
    assert.are.equal("ellipse ellipse rect", column(list, "tag"))
    assert.are.same(
      { "50 1", "40.5 2", "30 3 5", "10 3" },
      { column(list, "cx"), column(list, "cy"), column(list, "rx"), column(list, "ry") }
    )
    assert.are.equal("rotate(30 50 40.5) rotate(90 10 30)", column(list, "transform"))
    assert.are.same(
      { "-15", "25", "50", "10" },
      { list[3].x, list[3].y, list[3].width, list[3].height }
    )
  end)

  it("has every other kind, with only closed shapes filled", function()
    local list = parse(plain():shapes {
      el.segment(0, 0, 10, 0),
      el.chain({ 0, 0, 10, 0, 10, 10 }, true),
      el.polygon { 0, 0, 20, 0, 10, 5, 10, 20 },
      el.compound(50, 50, { el.box(0, 0, 2, 2), el.circle(10, 0, 1) }),
      el.solid.sphere(7, 0, 9, 1),
    })
    assert.are.equal("polyline polyline polygon polygon ellipse ellipse", column(list, "tag"))
    assert.are.same({ "0,0 10,0 10,10 0,0", "none" }, { list[2].points, list[2].fill })
    assert.are.same({ "60 7", "50 9" }, { column(list, "cx"), column(list, "cy") })
  end)

  it("turns over when y is up", function()
    local list = parse(plain(true):shape(el.ellipse(50, 10, 30, 10, math.pi / 6)))
    assert.are.equal("rotate(-30 50 90)", list[1].transform)
  end)

  it("fits what is drawn at any scale, as it was when drawn", function()
    for _, unit in ipairs { 1e-12, 1, 1e12 } do
      local shape = el.ellipse(5 * unit, 0, 2 * unit, unit)
      local picture = svg.picture { size = 464, background = false }:shape(shape)
      shape:scale(2)
      local list, root = parse(picture)
      assert.are.same(
        { "464", "264", "232", "200" },
        { root.width, root.height, list[1].cx, list[1].rx }
      )
    end
    assert.are.equal("64", select(2, parse(svg.picture())).width)
  end)

  it("shows a world, in styles from a function", function()
    local world = el.world()
    local hidden = world:add(el.box(0, 0, 1, 1))
    world:add(el.circle(0, 0, 1))
    local list = parse(plain():world(world, function(shape)
      return shape ~= hidden and { color = { 1, 0, 0.5, 0.5 }, fill = 0.5, label = 12 }
    end))
    assert.are.same({ "ellipse text", "12" }, { column(list, "tag"), column(list, "text") })
    assert.are.same({ "#ff0080", "0.25" }, { list[1].fill, list[1]["fill-opacity"] })
  end)

  it("shows a scene, with names and a colour for each layer", function()
    local scene = el.scene()
    scene:spawn { name = "hero", shape = el.circle(0, 0, 1), layer = "player" }
    scene:spawn { shape = el.circle(0, 0, 1), layer = "props", solid = false }
    scene:add_marker { name = "start", x = 5, y = 5 }
    local list = parse(plain():scene(scene))
    assert.are.same(
      { "ellipse ellipse circle text text", "hero start" },
      { column(list, "tag"), column(list, "text") }
    )
    assert.are_not.equal(list[1].stroke, list[2].stroke)
    assert.are.equal("none", list[2].fill)
    assert.are.equal("", column(parse(plain():scene(scene, { label = false })), "text"))
  end)

  it("shows contacts as arrows along their normals", function()
    local list = parse(plain():contact(0, -3, 50, 50, { length = 20 }))
    assert.are.same(
      { "circle polyline polygon", "50,30" },
      { column(list, "tag"), list[3].points:match("%S+") }
    )
    assert.are.same(
      list,
      (parse(plain():hits({ { x = 50, y = 50, nx = 0, ny = -1 } }, { length = 20 })))
    )
  end)

  it("shows the results of snaps, with their walls and guides", function()
    local box, wall = el.box(30, 50, 10, 10), el.rect(0, 0, 10, 100)
    local list = parse(plain():snap(el.snap.to_walls(box, { wall }, { radius = 50 })))
    assert.are.same(
      { "polygon circle polyline polygon", "15" },
      { column(list, "tag"), list[2].cx }
    )
    local guides = { { x1 = 1, y1 = 2, x2 = 3, y2 = 4 } }
    assert.are.equal(
      "1,2 3,4",
      column(parse(plain():snap { x = 0, y = 0, guides = guides }), "points")
    )
    assert.are.equal("1,2 3,4", column(parse(plain():guides(guides)), "points"))
  end)

  it("shows snaps to features, and of solids from above", function()
    local feature = el.snap.to_features(21, 21, { el.rect(10, 10, 10, 10) }, { radius = 5 })
    assert.are.equal("polygon circle", column(parse(plain():snap(feature)), "tag"))
    local cube, wall = el.solid.box(20, 0, 34, 2, 2, 2), el.solid.box(20, 0, 30, 10, 2, 2)
    local list = parse(plain():snap(el.snap.to_walls(cube, { wall }, { radius = 5 })))
    assert.are.same(
      { "20", "32", "20,60" },
      { list[2].cx, list[2].cy, list[4].points:match("%S+") }
    )
  end)

  it("keeps text as text", function()
    local text = [=[</text><script a="b">&amp; ]]> 'é池😀]=]
    local list =
      parse(svg.picture { title = text, background = text }:label(text, 0, 0, { color = text }))
    assert.are.equal("title rect text", column(list, "tag"))
    assert.are.same(
      { text, text, text, text },
      { list[1].text, list[2].fill, list[3].text, list[3].fill }
    )
  end)

  it("is well formed whatever the bytes of its text", function()
    local broken = {
      "\0",
      "\27",
      "\255",
      "\128",
      "\195",
      "\192\128",
      "\237\160\128",
      "\239\191\191",
      "\244\144\128\128",
    }
    for _, bytes in ipairs(broken) do
      assert.are.equal("a\239\191\189b", parse(plain():label("a" .. bytes .. "b", 0, 0))[1].text)
    end
    local pairs_of_bytes = {}
    for i = 0, 65535 do
      pairs_of_bytes[i + 1] = string.char(math.floor(i / 256), i % 256, 191)
    end
    assert.are.equal(1, #parse(plain():label(table.concat(pairs_of_bytes), 0, 0)))
  end)

  it("is the same where the decimal mark is a comma", function()
    local picture, before = plain():shape(el.ellipse(0.5, 0.25, 1.5, 1, 1)), os.setlocale()
    local expected = picture:render()
    if not os.setlocale("de_DE.UTF-8") then
      return pending("a picture is the same in any locale (needs the locale de_DE.UTF-8)")
    end
    local actual = picture:render()
    os.setlocale(before)
    assert.are.equal(expected, actual)
  end)

  it("is saved to a file, or says why not", function()
    local path, picture = os.tmpname(), plain():line { 0, 0, 5, 5 }
    assert.is_true(picture:save(path))
    local file = assert(io.open(path, "rb"))
    assert.are.equal(picture:render(), file:read("*a"))
    file:close()
    os.remove(path)
    local saved, reason = picture:save(path .. "/absent/a.svg")
    assert.is_nil(saved)
    assert.matches("absent/a.svg", reason, 1, true)
  end)

  it("raises misuse at the caller's line, and is left as it was", function()
    local picture, circle = plain(), el.circle(0, 0, 1)
    local function raises(cause, call, ...)
      local _, problem = pcall(function(...)
        call(...)
      end, ...)
      assert.matches("svg_spec.lua:%d+: bad argument to '%a+' %(" .. cause, problem)
    end
    raises("shape must be a shape or a solid, got 5", picture.shapes, picture, { circle, 5 })
    raises("unknown key 'colour' in the style", picture.shape, picture, circle, { colour = "#fff" })
    raises(
      "color%[1%] must be a number from 0 to 1",
      picture.shape,
      picture,
      circle,
      { color = { 255, 0, 0 } }
    )
    raises("x must be a number", picture.label, picture, "a", 0 / 0, 0)
    raises("world must be a world", picture.world, picture, circle)
    raises("scene must be a scene", picture.scene, picture, {})
    raises("result must be a table", picture.snap, picture, nil, nil)
    raises("points must hold", picture.line, picture, { 1, 2, 3 })
    raises("self must be a picture", picture.shape, circle)
    raises("bounds must be", svg.picture, { bounds = { 0, 0, 0, 1 } })
    assert.are.same({}, (parse(picture)))
  end)
end)
