--- A million frames of spawning and destroying, in a level that drifts: memory must stay flat.
local el = require "ellipsa"
local host = require "host"

local FRAMES, SAMPLES, ALIVE = 1000000, 10, 200

-- What a tree of one population may differ by, from one arrangement to another. A leak of one byte
-- in every ten frames is more.
local SLACK = 64 * 1024

local MAKERS = {
  function(x, y)
    return el.ellipse(x, y, 4, 2, x)
  end,
  function(x, y)
    return el.box(x, y, 5, 3)
  end,
  function(x, y)
    return el.polygon { x, y, x + 6, y, x + 2, y + 2, x, y + 6 }
  end,
  function(x, y)
    return el.circle(x, y, 2)
  end,
}

local world, annex, alive, options = el.world(), el.world(), {}, { into = {} }

local function play(frame)
  local x, y = frame / 10 + frame * 0.7548777 % 1 * 300, frame * 0.5698403 % 1 * 300
  local slot = frame % ALIVE + 1
  if alive[slot] and frame % 3 == 0 then
    annex:add(alive[slot])
  elseif alive[slot] then
    world:remove(alive[slot])
  end
  alive[slot] = world:add(MAKERS[frame % #MAKERS + 1](x, y):set_data { frame })
  world:overlapping(alive[slot], options)
  if frame % 10 == 0 then
    world:move(alive[slot], 5, 3)
  end
  if frame % 100 == 0 then
    annex:pairs()
    annex = frame % 200 == 0 and el.world() or annex:clear()
  end
end

local function bytes_in_use()
  if jit then
    jit.flush() -- compiled traces count as memory too
  end
  for _ = 1, 4 do
    collectgarbage()
  end
  return host.bytes()
end

local first, most = nil, 0
for frame = 1, FRAMES do
  play(frame)
  if frame % (FRAMES / SAMPLES) == 0 then
    local bytes = bytes_in_use()
    first, most = first or bytes, math.max(most, bytes)
  end
end
print(
  ("%d bytes after %d frames, and at most %d by %d"):format(first, FRAMES / SAMPLES, most, FRAMES)
)
assert(most <= first + SLACK, "memory grows")
