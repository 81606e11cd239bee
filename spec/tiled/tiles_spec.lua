local el = require "ellipsa"
local maps = require "spec.support.tiled"
local near = require "spec.support.near"

local FLIP_X, FLIP_Y, FLIP_DIAGONAL, HEX_TURN = 0x80000000, 0x40000000, 0x20000000, 0x10000000
local SOLID = { solid = true }

local function all_bounds(map, options)
  local list = {}
  for i, entity in ipairs((maps.entities(map, options))) do
    list[i] = { entity.shape:bounds() }
  end
  return list
end

local function corners(shape)
  local points, list = shape:points(), {}
  for i = 1, #points, 2 do
    list[#list + 1] = ("%.9f %.9f"):format(points[i] + 1, points[i + 1] + 1)
  end
  table.sort(list)
  return list
end

describe("a tile's collision shape", function()
  local function in_column_3_row_2(points, gid)
    local layer = maps.tiles(4, { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, gid })
    local tileset = maps.tile_with { { polygon = maps.points(points) } }
    return maps.entities(maps.map({ layer }, tileset))[1]
  end

  it("lands in its cell", function()
    local entity = in_column_3_row_2({ 0, 16, 16, 16, 16, 0 }, 1)
    near({ 48, 48, 64, 48, 64, 32 }, entity.shape:points(), 1e-12)
    assert.are.same({ 3, 2, 1 }, { entity.column, entity.row, entity.gid })
  end)

  it("follows all eight flips", function()
    local expected = {
      [0] = { 48, 48, 64, 48, 64, 40 },
      [FLIP_X] = { 64, 48, 48, 48, 48, 40 },
      [FLIP_Y] = { 48, 32, 64, 32, 64, 40 },
      [FLIP_X + FLIP_Y] = { 64, 32, 48, 32, 48, 40 },
      [FLIP_DIAGONAL] = { 64, 32, 64, 48, 56, 48 },
      [FLIP_DIAGONAL + FLIP_X] = { 48, 32, 48, 48, 56, 48 },
      [FLIP_DIAGONAL + FLIP_Y] = { 64, 48, 64, 32, 56, 32 },
      [FLIP_DIAGONAL + FLIP_X + FLIP_Y] = { 48, 48, 48, 32, 56, 32 },
      [HEX_TURN] = { 48, 48, 64, 48, 64, 40 },
    }
    for flags, points in pairs(expected) do
      local shape = in_column_3_row_2({ 0, 16, 16, 16, 16, 8 }, 1 + flags).shape
      assert.are.same(corners(el.polygon(points)), corners(shape))
    end
  end)

  it("stands on the bottom left of its cell if its tile is larger, flipped or not", function()
    local tileset = maps.tile_with(
      { { width = 20, height = 48 } },
      { tilewidth = 20, tileheight = 48 }
    )
    local map = maps.map({ maps.tiles(2, { 1, 1 + FLIP_DIAGONAL }) }, tileset)
    assert.are.same({ { 0, -32, 20, 16 }, { 16, -4, 64, 16 } }, all_bounds(map))
    tileset.tilerendersize = "grid"
    near({ 0, 0, 16, 16 }, all_bounds(maps.map({ maps.tiles(1, { 1 }) }, tileset))[1], 1e-12)
  end)
end)

describe("a JSON tileset from before Tiled 1.2", function()
  local function load(tileset)
    return maps.entities(maps.map({ maps.tiles(3, { 1, 2, 11 }) }, tileset))
  end

  it("has its tiles and their properties keyed by id", function()
    local shapes = { objects = { { x = 2, y = 4, width = 8, height = 6 } } }
    local entities = load {
      tiles = { ["0"] = { type = "bump", objectgroup = shapes }, ["1"] = { terrain = {} } },
      tileproperties = { ["0"] = { grip = 2 }, ["10"] = SOLID },
    }
    assert.are.equal(2, #entities)
    assert.are.same({ "bump", { grip = 2 } }, { entities[1].class, entities[1].properties })
    assert.are.same({ 2, 4, 10, 10 }, { entities[1].shape:bounds() })
    assert.are.same({ 32, 0, 48, 16 }, { entities[2].shape:bounds() })
  end)

  it("may have the properties alone", function()
    local entities = load { tileproperties = { ["1"] = SOLID } }
    assert.are.same({ 16, 0, 32, 16 }, { entities[1].shape:bounds() })
  end)

  it("is refused if a key is no id", function()
    local scene, reason = require("ellipsa.tiled").load(maps.map({}, { tiles = { first = {} } }))
    assert.is_nil(scene)
    assert.matches("a tile: id must be a whole number", reason, 1, true)
  end)
end)

describe("a tile layer", function()
  it("gives nothing but a note unless it is marked solid", function()
    local entities, notes = maps.entities(maps.map { maps.tiles(2, { 1, 1 }) })
    assert.are.same({}, entities)
    assert.are.same(
      { "map, layer 'Ground': skipped the tiles that neither block nor sense" },
      notes
    )
  end)

  it("is left out, collision shapes and all, if it is marked as not solid", function()
    local tileset = maps.tile_with { { width = 8, height = 8 } }
    assert.are.same({}, all_bounds(maps.map({ maps.tiles(1, { 1 }, { solid = false }) }, tileset)))
  end)

  it("joins solid tiles into boxes", function()
    -- ###.
    -- ###.
    -- #..#
    local map = maps.map { maps.tiles(4, { 1, 2, 3, 0, 1, 1 + FLIP_X, 1, 0, 1, 0, 0, 1 }, SOLID) }
    assert.are.same({ { 0, 0, 48, 32 }, { 0, 32, 16, 48 }, { 48, 32, 64, 48 } }, all_bounds(map))
    assert.are.equal(8, #all_bounds(map, { merge = false }))
  end)

  it("leaves a cell empty however its zero is written", function()
    local map = maps.map { maps.tiles(4, { "0", FLIP_X, "1", 0 }, SOLID) }
    assert.are.same({ { 32, 0, 48, 16 } }, all_bounds(map))
  end)

  it("covers exactly the solid cells, once each", function()
    local data, seed = {}, 1
    for i = 1, 900 do
      seed = seed * 16807 % 2147483647
      data[i] = seed % 4 > 0 and 1 or 0
    end
    local _, _, scene = maps.entities(maps.map { maps.tiles(30, data, SOLID) })
    for i, gid in ipairs(data) do
      local _, count = scene:at((i - 1) % 30 * 16 + 8, math.floor((i - 1) / 30) * 16 + 8)
      assert.are.equal(gid, count)
    end
  end)

  it("keeps apart tiles with a class or properties, each with its own copy", function()
    local tileset =
      { tiles = { { id = 0, type = "brick" }, { id = 1, properties = { hits = { left = 2 } } } } }
    local entities = maps.entities(maps.map({ maps.tiles(4, { 1, 1, 2, 2 }, SOLID) }, tileset))
    assert.are.equal(4, #entities)
    assert.is_true(entities[1]:has_tag("brick"))
    entities[3].properties.hits.left = 1
    assert.are.equal(2, entities[4].properties.hits.left)
  end)

  it("joins one-way tiles only where no face is lost", function()
    local function bounds_with(one_way)
      return all_bounds(maps.map { maps.tiles(2, { 1, 1, 1, 1 }, { one_way = one_way }) })
    end
    assert.are.same({ { 0, 0, 32, 16 }, { 0, 16, 32, 32 } }, bounds_with(true))
    assert.are.equal(4, #bounds_with("+x"))
  end)

  it("leaves little in memory but its entities", function()
    local function memory_kept_by(make)
      collectgarbage()
      collectgarbage()
      local before, kept = collectgarbage("count"), make()
      collectgarbage()
      collectgarbage()
      return collectgarbage("count") - before, kept
    end
    local data = {}
    for i = 1, 101 * 100 do
      data[i] = i % 2
    end
    for name in pairs(package.loaded) do -- LuaJIT holds on to a function's first few closures only
      package.loaded[name] = not name:find("^ellipsa%.tiled") and package.loaded[name] or nil
    end
    local tiled = require "ellipsa.tiled"
    local loaded, entities = memory_kept_by(function()
      return (tiled.load(maps.map { maps.tiles(101, data, SOLID) }):entities())
    end)
    local spawned = memory_kept_by(function()
      local scene = el.scene()
      for _, entity in ipairs(entities) do
        scene:spawn { shape = entity.shape:clone(), visible = true, properties = { solid = true } }
      end
      return scene
    end)
    assert.is_true(loaded < 1.5 * spawned, loaded / spawned)
  end)

  it("joins across the chunks of an infinite map, in any order", function()
    local layer = { type = "tilelayer", properties = SOLID, offsetx = 0.5, chunks = {} }
    for i, corner in ipairs { { 0, 0 }, { -2, 0 }, { 0, -1 }, { -2, -1 } } do
      layer.chunks[i] = { x = corner[1], y = corner[2], width = 2, height = 1, data = { 1, 1 } }
    end
    assert.are.same({ { -31.5, -16, 32.5, 16 } }, all_bounds(maps.map { layer }))
  end)
end)

describe("what blocks", function()
  local function role_of(object, layer_properties, options)
    object.width, object.height = 8, 8
    local group =
      { type = "group", name = "All", layers = { maps.objects({ object }, layer_properties) } }
    local entity = maps.entities(maps.map { group }, options)[1]
    return entity.sensor and "sensor" or entity.solid and "solid" or "decoration", entity
  end

  it("is said by the nearest property", function()
    assert.are.equal("solid", role_of {})
    assert.are.equal("decoration", role_of { properties = { solid = false } })
    assert.are.equal("decoration", role_of({}, { collidable = "false" }))
    assert.are.equal("solid", role_of({ gid = 1 }, { collidable = true }))
    assert.are.equal("sensor", role_of({}, { sensor = true }))
    assert.are.equal("solid", role_of({ properties = SOLID }, { sensor = true }))
    assert.are.equal("solid", role_of({ properties = { sensor = false } }, { sensor = true }))
  end)

  it("is said by options, by name or class", function()
    assert.are.equal("solid", role_of({ gid = 1 }, { solid = false }, { solid = { "Things" } }))
    assert.are.equal("decoration", role_of({}, nil, { decoration = { "All" } }))
    assert.are.equal("sensor", role_of({ class = "door" }, SOLID, { sensor = { "door" } }))
    assert.are.equal("solid", role_of({ properties = SOLID }, nil, { sensor = { "Things" } }))
  end)

  it("comes with a layer and a side", function()
    assert.are.equal("Things", select(2, role_of {}).layer)
    local role, entity = role_of({ gid = 1, properties = { one_way = "-x" } }, { layer = "gates" })
    assert.are.same({ "solid", "-x", "gates" }, { role, entity.one_way, entity.layer })
  end)

  it("notes skipped layers, properties that say nothing and names that match nothing", function()
    local things =
      maps.objects { { id = 1, width = 1, height = 1, properties = { solid = "yes" } } }
    local map = maps.map { maps.tiles(1, { 1 }, SOLID), things }
    local entities, notes = maps.entities(map, { skip = { "Ground" }, solid = { "Wals" } })
    assert.are.equal(1, #entities)
    assert.are.same({
      "map, layer 'Ground': skipped, as the skip option names it",
      "map, layer 'Things', object 1: property solid is ignored: "
        .. "it must be true or false, not 'yes'",
      "map: 'Wals' in the solid option matches nothing",
    }, notes)
  end)
end)
