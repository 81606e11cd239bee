--- For the length of one call, runs a whole collection at every allocation, with a finalizer that
--- calls the library. It also holds a world and a shape that have been finalized just before it.
local el = require "ellipsa"
local host = require "host"

local storm = {}

local MOST_FINALIZERS = 8

local raging, finalizers_left = nil, 0

local function set_collector(eager)
  if _VERSION == "Lua 5.1" then
    collectgarbage("setpause", eager and 0 or 200)
    collectgarbage("setstepmul", eager and 0 or 200)
  else
    collectgarbage("incremental", eager and 1 or 200, 100, eager and 40 or 13)
  end
end

local function arm()
  local held = {}
  local function finalize()
    if not raging then
      return
    end
    finalizers_left = finalizers_left - 1
    if raging.current then
      if raging:chance(0.2) then
        raging:keep(held[raging.random:integer(1, 2)])
      end
      if raging:chance(0.6) then
        raging:interfere()
      end
    end
    if finalizers_left > 0 then
      arm()
    else
      set_collector(false)
    end
  end
  -- Finalizers run newest first. Lua would swallow an error in one.
  host.userdata(0, {
    __gc = function()
      xpcall(finalize, function(problem)
        host.fail(debug.traceback(problem))
      end)
    end,
  })
  held[1] = el.world()
  held[2] = held[1]:add(el.box(0, 0, 1, 1))
end

--- With a collection always due, a compiled trace would exit to run it and start again for ever.
---@param expected boolean whether there will be storms in this episode
function storm.prepare(expected)
  if jit and expected then
    jit.off()
    jit.flush()
  elseif jit then
    jit.on()
  end
  collectgarbage()
end

function storm.begin(episode)
  collectgarbage()
  collectgarbage "stop"
  raging, finalizers_left = episode, MOST_FINALIZERS
  arm()
  set_collector(true)
end

--- The next allocation starts it.
function storm.release()
  collectgarbage "restart"
end

function storm.finish()
  raging = nil
  set_collector(false)
end

return storm
