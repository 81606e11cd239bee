--- Scenes: named entities in a world, with events, scripts and saves.
local root = (...):gsub("%.scene$", "")
local el = require(root .. ".loader")(root)
local Entity = require(root .. ".scene.entity")
local Roster = require(root .. ".scene.roster")
local check = require(root .. ".scene.check")
local lazy = require(root .. ".scene.lazy")
local rules = require(root .. ".scene.rules")

---@module "ellipsa.scene.events"
local events = lazy "scene.events"
---@module "ellipsa.scene.frame"
local frame = lazy "scene.frame"
---@module "ellipsa.scene.markers"
local markers = lazy "scene.markers"
---@module "ellipsa.scene.queries"
local queries = lazy "scene.queries"
---@module "ellipsa.scene.save"
local save = lazy "scene.save"
---@module "ellipsa.scene.scripts"
local scripts = lazy "scene.scripts"

--- What the scene's modules share. The user holds the `ellipsa.Scene` in front of it.
---@class ellipsa.SceneState
---@field scene ellipsa.Scene
---@field world ellipsa.World
---@field time number
---@field up "-y"|"+y"
---@field up_y integer the y of the unit vector that points up
---@field serial integer the last number given to a record, listener or script
---@field all ellipsa.Roster
---@field named table<string, ellipsa.Roster>
---@field tagged table<string, ellipsa.Roster>
---@field records table<ellipsa.Shape, ellipsa.Record>
---@field bits table<string, integer> of each layer
---@field layers string[] in the order met
---@field markers ellipsa.Marker[]
---@field changed { into: ellipsa.Shape[] } the options of `world:changed`
---@field touched table<ellipsa.Record, true> those whose contacts may have changed
---@field shifts table<ellipsa.Record, ellipsa.Shift> motion yet to be passed on to characters
---@field character_count integer
---@field staying table<ellipsa.Contact, true> at least the contacts that have "stay" listeners
---@field listeners table<string, ellipsa.Roster>
---@field queue table actions and their subjects, waiting their turn
---@field errors { value: any }[] caught in scripts and handlers, and not yet raised
---@field updating? boolean
---@field flushing? boolean
---@field schedule? ellipsa.Schedule
---@field script? ellipsa.Script the one that is running

---@class ellipsa.Scene
---@field properties table your own values, which are saved
---@field world ellipsa.World holds the entities' shapes
---@field time number the sum of every `dt`
---@field up "-y"|"+y"
---@field _state ellipsa.SceneState
local Scene = {}

local READ_ONLY = { world = true, time = true, up = true }
local UP_Y = { ["-y"] = -1, ["+y"] = 1 }

local meta = {}

function meta.__index(scene, key)
  return Scene[key] or READ_ONLY[key] and scene._state[key] or nil
end

function meta.__newindex(scene, key, value)
  if READ_ONLY[key] then
    check.fail("a scene's %s is read only", key)
  end
  rawset(scene, key, value)
end

function meta.__tostring(scene)
  return ("scene(entities=%d)"):format(scene._state.all.count)
end

---@return ellipsa.SceneState
local function state_of(scene, call)
  check.self(call, scene, meta)
  return scene._state
end

local function listed(roster)
  if roster then
    return roster:entities()
  end
  return {}, 0
end

--- Adds an entity. Fields that the scene does not know become the entity's own.
---@param fields ellipsa.EntityFields
---@return ellipsa.Entity
function Scene:spawn(fields)
  return (Entity.spawn(state_of(self, "spawn"), fields))
end

--- Advances the clock, runs scripts, carries attachments and characters, then fires events.
--- Raises, at its end, whatever errors the scripts and handlers raised.
---@param dt number seconds
function Scene:update(dt)
  frame.advance(state_of(self, "update"), check.number("update", "dt", dt, 0))
end

--- The first entity spawned with a name.
---@param name string
---@return ellipsa.Entity?
function Scene:get(name)
  local roster = state_of(self, "get").named[check.type("get", "name", name, "string")]
  return roster and roster:first().entity
end

---@param name string
---@return ellipsa.Entity[] entities
---@return integer count
function Scene:named(name)
  return listed(state_of(self, "named").named[check.type("named", "name", name, "string")])
end

---@param tag string
---@return ellipsa.Entity[] entities
---@return integer count
function Scene:tagged(tag)
  return listed(state_of(self, "tagged").tagged[check.type("tagged", "tag", tag, "string")])
end

--- All entities, or those of one layer, in the order spawned.
---@param layer? string
---@return ellipsa.Entity[] entities
---@return integer count
function Scene:entities(layer)
  local state, entities = state_of(self, "entities"), {}
  check.optional("entities", "layer", layer, "string")
  for _, record in ipairs(state.all:list()) do
    if layer == nil or record.layer == layer then
      entities[#entities + 1] = record.entity
    end
  end
  return entities, #entities
end

--- The entity that has a shape.
---@param shape ellipsa.Shape
---@return ellipsa.Entity?
function Scene:entity_of(shape)
  local record = state_of(self, "entity_of").records[check.shape("entity_of", "shape", shape)]
  return record and record.entity
end

--- The `mask` for `scene.world` that matches some layers.
---@param layers string|string[]
---@return integer bits
function Scene:mask(layers)
  return rules.mask(state_of(self, "mask"), (check.names("mask", "layers", layers)))
end

--- Adds a named point, which may have fields of your own.
---@param fields ellipsa.Marker
---@return ellipsa.Marker marker a shallow copy
function Scene:add_marker(fields)
  return (markers.add(state_of(self, "add_marker"), fields))
end

--- The first marker added with a name.
---@param name string
---@return ellipsa.Marker?
function Scene:marker(name)
  return markers.find(state_of(self, "marker"), check.type("marker", "name", name, "string"))[1]
end

--- All markers, or those of one name, in the order added.
---@param name? string
---@return ellipsa.Marker[] markers
---@return integer count
function Scene:markers(name)
  return markers.find(state_of(self, "markers"), check.optional("markers", "name", name, "string"))
end

---@param marker ellipsa.Marker
---@return boolean removed
function Scene:remove_marker(marker)
  local state = state_of(self, "remove_marker")
  return markers.remove(state, check.type("remove_marker", "marker", marker, "table"))
end

--- The entities that contain a point.
---@param x number
---@param y number
---@param options? ellipsa.SceneQuery
---@return ellipsa.Entity[] entities
---@return integer count
function Scene:at(x, y, options)
  return queries.at(state_of(self, "at"), x, y, options)
end

--- As `world:in_bounds`, for entities.
---@param min_x number
---@param min_y number
---@param max_x number
---@param max_y number
---@param options? ellipsa.SceneQuery
---@return ellipsa.Entity[] entities
---@return integer count
function Scene:in_bounds(min_x, min_y, max_x, max_y, options)
  return queries.in_bounds(state_of(self, "in_bounds"), min_x, min_y, max_x, max_y, options)
end

--- The entities that overlap a shape or another entity.
---@param shape ellipsa.Shape|ellipsa.Entity
---@param options? ellipsa.SceneQuery
---@return ellipsa.Entity[] entities
---@return integer count
function Scene:overlapping(shape, options)
  return queries.overlapping(state_of(self, "overlapping"), shape, options)
end

--- The first entity along a ray.
---@param x number
---@param y number
---@param dx number
---@param dy number
---@param max number
---@param options? ellipsa.SceneQuery
---@return ellipsa.Entity? entity
---@return number distance, number nx, number ny, number px, number py
function Scene:raycast(x, y, dx, dy, max, options)
  return queries.raycast(state_of(self, "raycast"), x, y, dx, dy, max, options)
end

--- The entity nearest to a shape or another entity.
---@param shape ellipsa.Shape|ellipsa.Entity
---@param radius number
---@param options? ellipsa.SceneQuery
---@return ellipsa.Entity? entity
---@return number distance, number nx, number ny
function Scene:nearest(shape, radius, options)
  return queries.nearest(state_of(self, "nearest"), shape, radius, options)
end

--- The first entity that a moving shape or entity would meet.
---@param shape ellipsa.Shape|ellipsa.Entity
---@param dx number
---@param dy number
---@param options? ellipsa.SceneQuery
---@return ellipsa.Entity? entity
---@return number t, number nx, number ny, number px, number py
function Scene:sweep(shape, dx, dy, options)
  return queries.sweep(state_of(self, "sweep"), shape, dx, dy, options)
end

--- Listens to an event between two layers. The handler gets the entities in the layers' order.
---@param event ellipsa.Event
---@param layer_a? string
---@param layer_b? string
---@param handler ellipsa.Handler
---@return ellipsa.Listener
---@overload fun(self, event: ellipsa.Event, handler: ellipsa.Handler): ellipsa.Listener
---@overload fun(self, event: ellipsa.Event, a: string, handler: ellipsa.Handler): ellipsa.Listener
function Scene:on(event, layer_a, layer_b, handler)
  return events.listen("on", state_of(self, "on"), nil, event, layer_a, layer_b, handler)
end

--- Starts a script, which runs at once up to its first wait.
---@param body function
---@param ... any passed to the body
---@return ellipsa.Script
function Scene:run(body, ...)
  return scripts.start(state_of(self, "run"), nil, body, ...)
end

--- In a script, waits for a time, or else for the next update.
---@param seconds? number
---@return number seconds the time that passed
function Scene:wait(seconds)
  return scripts.wait(state_of(self, "wait"), seconds)
end

--- In a script, waits until a condition holds. It is tested now, then once in each update.
---@generic T
---@param condition fun(): T?
---@return T result
function Scene:wait_until(condition)
  return scripts.wait_until(state_of(self, "wait_until"), condition)
end

--- In a script, waits for an event, and returns what its handler would get.
---@param event ellipsa.Event
---@param layer_a? string
---@param layer_b? string
---@return ellipsa.Entity a, ellipsa.Entity b, ellipsa.EntityHit? hit
function Scene:wait_for(event, layer_a, layer_b)
  return scripts.wait_for(state_of(self, "wait_for"), nil, event, layer_a, layer_b)
end

--- The scene as JSON, for `ellipsa.load_scene`. Scripts and handlers are not saved.
---@return string
function Scene:save()
  return (save.write(state_of(self, "save")))
end

---@param options? { up?: "-y"|"+y", properties?: table }
---@return ellipsa.Scene
local function new(options)
  options = check.options("scene", options, { up = true, properties = true })
  local up = options.up == nil and "-y" or options.up
  if not UP_Y[up] then
    check.expected("scene", "up", '"-y" or "+y"', up)
  end
  local scene = {
    properties = check.optional("scene", "properties", options.properties, "table") or {},
  }
  scene._state = {
    scene = scene,
    world = el.world(),
    time = 0.0,
    up = up,
    up_y = UP_Y[up],
    serial = 0,
    all = Roster.new(),
    named = {},
    tagged = {},
    records = {},
    bits = {},
    layers = {},
    markers = {},
    changed = { into = {} },
    touched = {},
    shifts = {},
    character_count = 0,
    staying = {},
    listeners = {},
    queue = {},
    errors = {},
  }
  return setmetatable(scene, meta)
end

return { new = new }
