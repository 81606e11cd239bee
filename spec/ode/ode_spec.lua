-- Compares rotations with the real ODE, through probe.c.
local el = require "ellipsa"
local near = require "spec.support.near"
local new_random = require "spec.support.random"
local space = require "spec.support.space"

local R, pi = el.rotation, math.pi
local unpack = rawget(table, "unpack") or rawget(_G, "unpack")

-- A sanitizer that is preloaded into the specs must not reach the compiler or the probe.
local function succeeds(command)
  local status = os.execute("unset LD_PRELOAD; " .. command)
  return status == true or status == 0
end

if not succeeds "pkg-config --exists ode 2>/dev/null" then
  local absent = "pkg-config does not find ODE; on Debian, install libode-dev"
  if os.getenv "CI" == "true" then
    it("ODE is installed in CI", function()
      error(absent)
    end)
  else
    pending("rotations agree with ODE: " .. absent)
  end
  return
end

describe("ODE", function()
  -- Named apart, since the specs may be running on several VMs at once.
  local scratch = os.tmpname()
  local probe = "build/ode/" .. scratch:match "[^/]+$"

  setup(function()
    local compile =
      "mkdir -p build/ode && cc -o %s spec/ode/probe.c $(pkg-config --cflags --libs ode)"
    assert(succeeds(compile:format(probe)), "spec/ode/probe.c does not compile")
  end)

  teardown(function()
    os.remove(probe)
    os.remove(probe .. ".in")
    os.remove(scratch)
  end)

  local function write_question(file, command, lists)
    file:write(command)
    for _, list in ipairs(lists) do
      for _, value in ipairs(list) do
        file:write((" %.17g"):format(value))
      end
    end
    file:write "\n"
  end

  -- `make(random)` returns lists of numbers to send, and a function that checks ODE's answer.
  local function ask(command, make)
    local random, checks = new_random(#command), {}
    local file = assert(io.open(probe .. ".in", "w"))
    for i = 1, 500 do
      local lists
      lists, checks[i] = make(random)
      write_question(file, command, lists)
    end
    file:close()
    assert(succeeds(("%s < %s.in > %s"):format(probe, probe, scratch)), "the probe failed")
    local answered = 0
    for line in io.lines(scratch) do
      local numbers = {}
      for word in line:gmatch "%S+" do
        numbers[#numbers + 1] = assert(tonumber(word))
      end
      answered = answered + 1
      checks[answered](numbers)
    end
    assert.equal(#checks, answered)
  end

  -- Our matrix is ODE's, and ODE's reads back as our rotation, through both sets of angles too.
  local function agree(ours, matrix)
    near(matrix, ours:ode(), 1e-13)
    local read = R.from_ode(matrix)
    near(0, ours:angle_to(read), 1e-13)
    near(matrix, R.from_rpy(read:rpy()):ode(), 1e-13)
    near(matrix, R.from_rpy(read:rpy(true)):ode(), 1e-13)
  end

  local function some_angles(random)
    return random:angle(), random:pick { random:angle(), pi / 2, -pi / 2 }, random:angle()
  end

  it("agrees in dRFromAxisAndAngle", function()
    ask("axis_angle", function(random)
      local x, y, z = space.direction(random)
      local input = { 3 * x, 3 * y, 3 * z, random:pick { random:number(-9, 9), pi, 1e-9 } }
      return { input }, function(matrix)
        agree(R.from_axis_angle(unpack(input)), matrix)
      end
    end)
  end)

  it("agrees in three turns joined by dMultiply0; dRFromEulerAngles is the transpose", function()
    ask("rpy", function(random)
      local angles = { some_angles(random) }
      return { angles }, function(answer)
        agree(R.from_rpy(unpack(angles)), { unpack(answer, 1, 12) })
        agree(R.from_rpy(unpack(angles)):inverse(), { unpack(answer, 13, 24) })
      end
    end)
  end)

  it("multiplies our matrices as we compose them", function()
    ask("multiply", function(random)
      local r, s = space.rotation(random), space.rotation(random)
      return { r:ode(), s:ode() }, function(product)
        agree(r * s, product)
      end
    end)
  end)

  it("poses a body with our matrix as we would", function()
    ask("pose", function(random)
      local r, vector = R.from_rpy(some_angles(random)), { space.direction(random) }
      return { r:ode(), vector }, function(answer)
        near(0, r:angle_to(R.from_quaternion(unpack(answer, 1, 4))), 1e-14)
        near({ r:apply(unpack(vector)) }, { unpack(answer, 5, 7) }, 1e-14)
      end
    end)
  end)

  for _, finite in ipairs { true, false } do
    it("spins a body as we do, with finite rotation " .. (finite and "on" or "off"), function()
      ask("spin", function(random)
        local start, steps, dt = R.from_rpy(some_angles(random)), random:pick { 1, 60 }, 1 / 60
        local speed, x, y, z = random:pick { 0, random:number(0.1, 20) }, space.direction(random)
        local motion = { speed * x, speed * y, speed * z, dt, steps, finite and 1 or 0 }
        -- ODE's default step is of the first order, and turns a little short.
        local turn = finite and speed * dt or 2 * math.atan(speed * dt / 2)
        return { start:ode(), motion }, function(matrix)
          agree(start:integrate(x * turn / dt, y * turn / dt, z * turn / dt, steps * dt), matrix)
        end
      end)
    end)
  end
end)
