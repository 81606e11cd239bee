-- On LuaJIT some functions are Lua in front of the FFI. The metatables keep the C API ones.
local el = require "ellipsa"
local new_random = require "spec.support.random"
local shapes = require "spec.support.shapes"

if not (jit and jit.status()) then
  return
end

local unpack = rawget(_G, "unpack")

-- s is a shape, r a rotation, b a buffer, n a number, i an index, p six numbers, l two shapes.
local SIGNATURES = {
  overlaps = "ss",
  distance = "ss",
  sweep = "snns",
  contains = "snn",
  closest = "snn",
  raycast = "snnnnn",
  bounds = "s",
  position = "s",
  angle = "s",
  set_pose = "snnn",
  set_position = "snn",
  translate = "snn",
  set_angle = "sn",
  rotate = "sn",
  find_points = "sp",
  find_circles = "sp",
  set_positions = "lp",
  set_poses = "lp",
  apply = "rnnn",
  apply_all = "rp",
  get = "bi",
  set = "binn",
}

local HOSTILE = {
  0 / 0,
  math.huge,
  -math.huge,
  2e15,
  1e15,
  -0.0,
  "1",
  true,
  false,
  {},
  io.stdout,
  el.world(),
  require("ffi").new "double[32]",
}

local function make_arguments(random, signature)
  local makers = {}
  function makers.n()
    return random:number() < 0.03 and random:pick(HOSTILE) or random:number(-1, 4)
  end
  function makers.s()
    return shapes.random(
      random,
      random:pick(shapes.kinds),
      random:number(0, 3),
      random:number(0, 3),
      2
    )
  end
  function makers.r()
    return el.rotation.from_rpy(random:angle(), random:angle(), random:angle())
  end
  function makers.b()
    return el.buffer { 1, 2, 3 }
  end
  function makers.i()
    return random:integer(0, 4)
  end
  function makers.p()
    return { makers.n(), makers.n(), makers.n(), makers.n(), makers.n(), makers.n() }
  end
  function makers.l()
    return { makers.s(), random:number() < 0.1 and random:pick(HOSTILE) or makers.s() }
  end
  local arguments = {}
  for letter in signature:gmatch "." do
    local value = makers[letter]()
    if random:number() < 0.05 then
      value = random:pick(HOSTILE)
    end
    arguments[#arguments + 1] = value
  end
  return arguments, #signature - (random:number() < 0.1 and 1 or 0)
end

-- Numbers to the bit, and objects by their state.
local function describe_all(values)
  local texts = {}
  for i, value in ipairs(values) do
    local text = type(value) == "number" and ("%a"):format(value) or tostring(value)
    if type(value) == "table" then
      text = describe_all(value)
    elseif text == "buffer(3)" then
      text = describe_all { value:get(1, 3) }
    end
    texts[i] = text
  end
  return table.concat(texts, " ")
end

local function outcome(method, seed, signature)
  local arguments, count = make_arguments(new_random(seed), signature)
  local results = {
    pcall(function()
      return { method(unpack(arguments, 1, count)) }
    end),
  }
  return describe_all(results) .. "; " .. describe_all(arguments)
end

describe("the FFI route", function()
  it("gives the same results, effects and errors as the C API", function()
    local tried = 0
    for _, sample in ipairs { el.circle(0, 0, 1), el.rotation.identity(), el.buffer(0) } do
      local metatable = debug.getmetatable(sample)
      for name, plain in pairs(metatable.plain) do
        local fast = metatable.__index[name] or el[name]
        assert.are_not.equal(plain, fast)
        for seed = 1, 300 do
          assert.equal(
            outcome(plain, seed, SIGNATURES[name]),
            outcome(fast, seed, SIGNATURES[name]),
            name
          )
        end
        tried = tried + 1
      end
    end
    assert.equal(22, tried)
  end)

  it("keeps one call's results when a compiled loop makes the next", function()
    local a, b, wrong = el.circle(1, 2, 1), el.circle(11, 22, 1), 0
    for _ = 1, 1000 do
      local ax, bx = a:position(), b:position()
      local a_left, b_left = a:bounds(), b:bounds()
      local a_far, b_far = a:closest(1, 22), b:closest(1, 22)
      wrong = wrong
        + math.abs(bx - ax - 10)
        + math.abs(b_left - a_left - 10)
        + math.abs(a_far - b_far - 10)
    end
    assert.equal(0, wrong)
  end)

  it("compiles into one trace, with no call to the C API to break it", function()
    local a, b, turn = el.ellipse(0, 0, 3, 1), el.box(2, 0, 2, 2), el.rotation.identity()
    local jit_util, links = require "jit.util", {}
    local function on_trace(event, trace)
      links[#links + 1] = event == "stop" and jit_util.traceinfo(trace).linktype or nil
    end
    jit.flush()
    jit.attach(on_trace, "trace")
    local sum = 0
    for i = 1, 500 do
      a:set_pose(0, 0, i):translate(0.1, 0)
      sum = sum + el.distance(a, b) + a:closest(9, 9) + a:position() + turn:apply(1, 2, 3)
      sum = sum + (el.overlaps(a, a) and a:raycast(-9, 0, 1, 0) or 0)
    end
    jit.attach(on_trace)
    assert.is_true(sum > 0)
    assert.matches("loop", table.concat(links, " "))
    assert.not_matches("stitch", table.concat(links, " "))
  end)
end)
