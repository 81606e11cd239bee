--- Spoils a well-typed call, as a buggy script would.
local describe = require "spec.hardening.fuzz.describe"
local host = require "host"

local function raise()
  error(describe.MISCHIEF)
end

-- No call needs a metamethod, so any that runs may do its worst.
local function misbehaving(episode)
  local function act()
    episode:misbehave()
    return episode:pick { 0 / 0, -1, 2 ^ 31, "x", {} }
  end
  local metatable = { __name = episode:pick { "ellipsa.shape", "%s%n", 7 }, __call = raise }
  for _, event in ipairs { "index", "newindex", "len", "eq", "lt", "tostring", "concat" } do
    metatable["__" .. event] = act
  end
  function metatable.__pairs()
    return next, { act() }
  end
  return metatable
end

local function cyclic()
  local definition = { kind = "compound", x = 0, y = 0 }
  definition.parts, definition[1] = { definition }, definition
  return definition
end

-- Its length may be taken for 2^30, though it has 31 items.
local function sparse()
  local list = {}
  for power = 30, 0, -1 do
    list[2 ^ power] = 1
  end
  return list
end

local NUMBERS =
  { 0 / 0, 1 / 0, -1 / 0, 0, -1, 0.5, 1e-16, 1e15 + 1, -1e308, 2 ^ 31, 2 ^ 32, 2 ^ 53, -2 ^ 63 }

local function wrong_value(episode)
  if episode:chance(0.35) then
    return episode:pick(NUMBERS)
  elseif episode:chance(0.1) then
    return nil
  end
  local pool = episode.pools[episode:pick { "shape", "world", "rotation", "solid", "buffer" }]
  return episode:pick {
    episode:pick(pool),
    episode:pick { true, false, "", "1", "%s%s%n", "slide\0", ("x"):rep(999) },
    episode:pick { {}, { {} }, { "1", "2" }, cyclic(), sparse() },
    episode:pick { raise, coroutine.create(raise), io.stdout, host.userdata() },
    setmetatable({}, misbehaving(episode)),
    host.userdata(
      episode:pick { 0, 1, 8, 4096 },
      episode:chance(0.7) and misbehaving(episode) or nil
    ),
    jit and require("ffi").new(episode:pick { "double", "void *", "double[4]" }) or false,
  }
end

local function spoil_table(episode, target, depth)
  local keys = describe.keys(target)
  local key = episode:pick(keys)
  if key == nil or episode:chance(0.15) then
    key = episode:pick { #keys + 1, "unknown", "into", "filter", true, 0.5 }
  end
  local inner = rawget(target, key)
  if episode:chance(0.15) then
    setmetatable(target, misbehaving(episode))
  elseif describe.type(inner) == "table" and depth < 3 and episode:chance(0.7) then
    spoil_table(episode, inner, depth + 1)
  else
    rawset(target, key, wrong_value(episode))
  end
end

return function(episode, call)
  local arguments = call.arguments
  local place = episode.random:integer(1, arguments.n + 1)
  if describe.type(arguments[place]) == "table" and episode:chance(0.8) then
    spoil_table(episode, arguments[place], 1)
  elseif episode:chance(0.1) then
    arguments.n = place - 1
  else
    arguments[place], arguments.n = wrong_value(episode), math.max(place, arguments.n)
  end
  call.spoiled = true
end
