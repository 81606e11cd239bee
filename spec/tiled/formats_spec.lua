local el = require "ellipsa"
local files = require "spec.support.files"
local maps = require "spec.support.tiled"
local near = require "spec.support.near"
local tiled = require "ellipsa.tiled"

local FOLDER = "spec/tiled/maps/"
local LEVELS = { "level.tmx", "level.tmj", "level.lua" }
local it_reads = maps.needing(it, pending, "lxp", "dkjson", "zlib")

local function described(scene, reason)
  return maps.describe(assert(scene, reason))
end

--- The level and the files it refers to, each changed by `edit`.
local function edited_files(edit)
  local contents = {}
  for _, name in ipairs {
    "tilesets/blocks.tsx",
    "templates/coin.tx",
    LEVELS[1],
    LEVELS[2],
    LEVELS[3],
  } do
    contents[name] = edit(files.read(FOLDER .. name), name)
  end
  return contents
end

describe("a level", function()
  it_reads("has its shapes, names, classes and properties", function()
    local entities, notes, scene = maps.entities(FOLDER .. "level.tmx")
    local pond, coin = scene:get("étang 池"), scene:get("coin")
    assert.are.equal(9, #entities)
    near({ 80.5, 10, 100.5, 90 }, { pond.shape:bounds() }, 1e-12)
    assert.are.same(
      { 1, "water", "Things", true },
      { pond.id, pond.class, pond.layer, pond.sensor }
    )
    local sign = '"Deep" & {cold}\n-- keep out'
    assert.are.same(
      { depth = 2.25, sensor = true, sign = sign, spring = 4, tint = "#ff102030", zone = "north" },
      pond.properties
    )
    near({ 124.5, 76, 132.5, 88 }, { coin.shape:bounds() }, 1e-12)
    assert.are.same(
      { "coin", 5, 5, true },
      { coin.class, coin.gid, coin.properties.worth, coin.properties.shiny }
    )
    near({ 136.5, -10, 184.5, 70 }, { scene:get("tree").shape:bounds() }, 0)
    assert.are.equal(2, select(2, scene:tagged("slope")))
    assert.are.same(
      { gravity = 9.5, tiled = { width = 6, height = 4, tile_width = 16, tile_height = 16 } },
      scene.properties
    )
    assert.are.same({
      FOLDER .. "level.tmx, layer 'Sky': skipped, as an image layer has no shapes",
      FOLDER .. "level.tmx, layer 'Ground': skipped the tiles that neither block nor sense",
      FOLDER .. "level.tmx, layer 'Things', object 7: skipped, as a 'text' object has no shape",
    }, notes)
  end)

  it_reads("is the same from TMX, JSON, Lua and a table, which is left as it was", function()
    local expected, export =
      described(tiled.load(FOLDER .. "level.tmx")), dofile(FOLDER .. "level.lua")
    assert.are.same(expected, described(tiled.load(FOLDER .. "level.tmj")))
    assert.are.same(expected, described(tiled.load(FOLDER .. "level.lua")))
    assert.are.same(expected, described(tiled.load(export, { folder = "spec/tiled/maps" })))
    assert.are.same(dofile(FOLDER .. "level.lua"), export)
  end)

  it_reads("survives a save", function()
    local scene = assert(tiled.load(FOLDER .. "level.tmx"))
    assert.are.same(described(scene), described(el.load_scene(scene:save())))
  end)

  it_reads("is the same with a byte-order mark, CRLF, backslashes and any file name", function()
    local expected = described(tiled.load(FOLDER .. "level.tmx"))
    local contents = edited_files(function(text, name)
      local backslash = name:find("%.t[ms]?x$") and "\\" or "\\\\"
      text = text:gsub("\n", "\r\n"):gsub("(te?[a-z]+s)\\?/", "%1" .. backslash)
      return "\239\187\191" .. text
    end)
    for _, name in ipairs(LEVELS) do
      assert.matches("tilesets\\", contents[name], 1, true)
      contents["Niveau é." .. name:upper()] = contents[name]
      assert.are.same(expected, described(maps.load_files("Niveau é." .. name:upper(), contents)))
    end
  end)

  it_reads("is the same where the decimal mark is a comma", function()
    local expected, before = described(tiled.load(FOLDER .. "level.tmx")), os.setlocale()
    if not os.setlocale("de_DE.UTF-8") then
      return pending("a map loads in any locale (needs the locale de_DE.UTF-8)")
    end
    finally(function()
      os.setlocale(before)
    end)
    for _, name in ipairs(LEVELS) do
      assert.are.same(expected, described(tiled.load(FOLDER .. name)))
    end
  end)

  it_reads("is refused, by name, wherever it is cut short", function()
    for _, name in ipairs {
      "tilesets/blocks.tsx",
      "templates/coin.tx",
      LEVELS[1],
      LEVELS[2],
      LEVELS[3],
    } do
      local contents = edited_files(tostring)
      local whole = contents[name]
      for length = 0, #whole - 3, 23 do
        contents[name] = whole:sub(1, length)
        local scene, reason = maps.load_files(name:find("^level") and name or LEVELS[1], contents)
        assert.is_nil(scene)
        assert.are.equal(name .. ": ", reason:sub(1, #name + 2))
      end
    end
  end)
end)

describe("tile data", function()
  local BYTES = "\1\0\0\0" .. "\0\0\0\0" .. "\0\0\0\0" .. "\1\1\0\128"

  local function load_data(data, attributes)
    local tileset = '<tileset firstgid="1" tilewidth="16" tileheight="16"/>'
    local layer = '<layer name="A" width="2" height="2">' .. data .. "</layer>"
    local text = maps.tmx(tileset .. layer, attributes)
    return maps.entities("a.tmx", {
      merge = false,
      solid = { "A" },
      read = function()
        return text
      end,
    })
  end

  it_reads("is read in every encoding", function()
    local encodings = {
      '<data encoding="csv">\n1,0,\n0,2147483905\n</data>',
      '<data><tile gid="1"/><tile/><tile gid="0"/><tile gid="2147483905"/></data>',
      '<data encoding="base64">\n ' .. maps.base64(BYTES) .. "\n</data>",
    }
    for _, compression in ipairs { "zlib", "gzip" } do
      local element = '<data encoding="base64" compression="%s">%%s</data>'
      local text = maps.base64(maps.compress(BYTES, compression))
      table.insert(encodings, element:format(compression):format(text))
      table.insert(
        encodings,
        element
          :format(compression)
          :format('<chunk x="0" y="0" width="2" height="2">' .. text .. "</chunk>")
      )
    end
    for _, data in ipairs(encodings) do
      local entities = load_data(data)
      assert.are.same({ 2, 1, 2147483905 }, { #entities, entities[1].gid, entities[2].gid })
      near({ 24, 24 }, { entities[2]:position() }, 0, data)
    end
  end)

  it_reads("may be absent from an infinite map", function()
    assert.are.same({}, (load_data('<data encoding="base64" compression="zlib"/>', 'infinite="1"')))
  end)
end)

describe("references", function()
  it_reads("lead to JSON tilesets and templates, from the file that holds them", function()
    local scene = assert(maps.load_files("game/maps/a.json", {
      ["game/maps/a.json"] = [[{ "tilewidth": 8, "tileheight": 8,
        "layers": [{ "type": "objectgroup", "objects": [
        { "template": "../parts/ball.tj", "x": 100, "name": "big", "width": 20, "height": 20 },
        { "template": "../parts/./path.tj", "name": "bent",
          "polyline": [{ "x": 0, "y": 0 }, { "x": 1, "y": 2 }] },
        { "template": "../parts/path.tj" } ] }] }]],
      ["game/parts/ball.tj"] = [[{ "type": "template",
        "object": { "gid": 1, "name": "ball", "class": "toy" },
        "tileset": { "firstgid": 1, "source": "sets/balls.tsj" } }]],
      ["game/parts/path.tj"] = [[{ "object": { "name": "path",
        "polyline": [{ "x": 0, "y": 0 }, { "x": 9, "y": 0 }] } }]],
      ["game/parts/sets/balls.tsj"] = [[{ "type": "tileset",
        "tilewidth": 10, "tileheight": 10, "tiles": [{ "id": 0,
        "objectgroup": { "objects": [{ "ellipse": true, "width": 10, "height": 10 }] } }] }]],
    }))
    assert.are.same({ "ellipse", "toy" }, { scene:get("big").shape:kind(), scene:get("big").class })
    near({ 100, -20, 120, 0 }, { scene:get("big").shape:bounds() }, 0)
    near({ 0, 0, 1, 2 }, scene:get("bent").shape:points(), 1e-12)
    near({ 0, 0, 9, 0 }, scene:get("path").shape:points(), 1e-12)
  end)

  it("prefer a tileset's own Lua export", function()
    local scene = assert(maps.load_files("a.lua", {
      ["a.lua"] = [==[--[[ a {comment ]] return { tilewidth = 8, tileheight = 8, -- another {
        tilesets = { { firstgid = 1, filename = "t.tsx", exportfilename = 't.lua' } },
        layers = { { type = "objectgroup",
          objects = { { gid = 1, x = -1e+02, y = 2.5e1, name = [[a"]] } } } } }]==],
      ["t.lua"] = "return { tilewidth = 4, tileheight = 5 }",
    }))
    near({ -100, 20, -96, 25 }, { scene:get('a"').shape:bounds() }, 0)
  end)
end)

describe("properties", function()
  it_reads("that are classes and lists are plain tables from every format", function()
    local contents = {
      tmx = maps.tmx [[<properties><property name="boss" type="class"><properties>
        <property name="hp" type="int" value="3"/></properties></property>
        <property name="loot" type="list"><item value="key"/>
        <item type="list"><item type="bool" value="false"/></item></property>
        <property name="bare" type="class"/></properties>]],
      json = [[{ "tilewidth": 16, "tileheight": 16, "layers": [], "properties": [
        { "name": "boss", "type": "class", "value": { "hp": 3 } },
        { "name": "bare", "type": "class", "value": {} },
        { "name": "loot", "type": "list", "value": [{ "type": "string", "value": "key" },
          { "type": "list", "value": [{ "type": "bool", "value": false }] }] }] }]],
    }
    for name in pairs(contents) do
      local properties = assert(maps.load_files(name, contents)).properties
      properties.tiled = nil
      assert.are.same({ boss = { hp = 3 }, loot = { "key", { false } }, bare = {} }, properties)
    end
  end)
end)
