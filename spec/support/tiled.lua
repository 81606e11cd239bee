--- Builds small Tiled maps for specs, and describes what they load to.
local tiled = require "ellipsa.tiled"

local maps = {}

--- `it` if every named library loads; otherwise something that leaves the spec pending.
function maps.needing(it, pending, ...)
  for _, name in ipairs { ... } do
    if not pcall(require, name) then
      return function(title)
        pending(("%s (needs %s)"):format(title, name))
      end
    end
  end
  return it
end

--- A map of 16 px cells, as a Lua export, with one tileset.
function maps.map(layers, tileset)
  tileset = tileset or {}
  tileset.firstgid = 1
  tileset.tilewidth, tileset.tileheight = tileset.tilewidth or 16, tileset.tileheight or 16
  return { tilewidth = 16, tileheight = 16, tilesets = { tileset }, layers = layers }
end

function maps.objects(objects, properties)
  return { type = "objectgroup", name = "Things", objects = objects, properties = properties }
end

function maps.tiles(width, data, properties)
  local layer = { type = "tilelayer", name = "Ground", data = data, properties = properties }
  layer.width, layer.height = width, #data / width
  return layer
end

--- A tileset whose first tile has these collision shapes.
function maps.tile_with(shapes, tileset)
  tileset = tileset or {}
  tileset.tiles = { { id = 0, objectGroup = { objects = shapes } } }
  return tileset
end

function maps.points(flat)
  local points = {}
  for i = 1, #flat, 2 do
    points[#points + 1] = { x = flat[i], y = flat[i + 1] }
  end
  return points
end

--- The entities of a map that must load, its notes and its scene.
function maps.entities(source, options)
  local scene, notes = tiled.load(source, options)
  assert(scene, notes)
  return scene:entities(), notes, scene
end

--- Loads a map from files held in a table.
function maps.load_files(path, contents)
  return tiled.load(path, {
    read = function(wanted)
      return contents[wanted]
    end,
  })
end

--- A TMX map of 16 px cells round some XML.
function maps.tmx(body, attributes)
  local opening = '<map version="1.10" orientation="orthogonal" tilewidth="16" tileheight="16" %s>'
  return opening:format(attributes or "") .. body .. "</map>"
end

local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

function maps.base64(bytes)
  return (
    bytes:gsub("..?.?", function(group)
      local a, b, c = group:byte(1, 3)
      local value, digits = a * 65536 + (b or 0) * 256 + (c or 0), ""
      for i = 3, 0, -1 do
        local index = math.floor(value / 64 ^ i) % 64 + 1
        digits = digits .. (3 - i > #group and "=" or ALPHABET:sub(index, index))
      end
      return digits
    end)
  )
end

function maps.compress(bytes, compression)
  return (require("zlib").deflate(6, compression == "gzip" and 31 or 15)(bytes, "finish"))
end

local FIELDS = { "name", "class", "layer", "id", "gid", "column", "row", "visible", "properties" }

local function fields_of(item)
  local fields = {}
  for _, key in ipairs(FIELDS) do
    fields[key] = item[key]
  end
  return fields
end

--- All that a scene holds, as plain data.
function maps.describe(scene)
  local items = { properties = scene.properties }
  for i, entity in ipairs((scene:entities())) do
    items[i] = fields_of(entity)
    items[i].role = { entity.solid, entity.sensor, entity.one_way }
    items[i].shape = entity.shape:definition()
  end
  for _, marker in ipairs((scene:markers())) do
    items[#items + 1] = fields_of(marker)
    items[#items].position = { marker.x, marker.y }
  end
  return items
end

return maps
