--- Valid numbers that are hard on geometry. Each episode draws them in one regime, so that its
--- shapes are of a size to meet each other.
local Numbers = {}
Numbers.__index = Numbers

local LEAST, MOST = 1e-15, 1e15
local EXTREMES = { 0, 5e-324, 1e-300, 1e-160, LEAST, 1, MOST, MOST - 0.125, MOST / 2 }
local REGIMES = { "grid", "grid", "grid", "plain", "plain", "needles", "needles", "wild" }

local function clamp(value, least)
  return math.max(least, math.min(MOST, value))
end

function Numbers:chance(probability)
  return self.random:number() < probability
end

function Numbers:sign()
  return self:chance(0.5) and 1 or -1
end

--- Mostly the value itself, and sometimes one that is off by about a tolerance.
function Numbers:nudged(value)
  if self:chance(self.nudging) then
    local scale = math.max(math.abs(value), self.unit)
    value = value + self:sign() * scale * self.random:magnitude(1e-16, 1e-9)
  end
  return clamp(value, -MOST)
end

--- A signed length.
function Numbers:offset()
  local random = self.random
  if self.regime == "wild" then
    local extreme = self:chance(0.2)
    return self:sign() * (extreme and random:pick(EXTREMES) or random:magnitude(LEAST, MOST))
  end
  local units = self.regime == "grid" and random:integer(-4, 4) or random:number(-4, 4)
  return self:nudged(units * self.unit)
end

function Numbers:size()
  local random, size = self.random, math.abs(self:offset())
  if self.regime == "needles" and self:chance(0.5) then
    size = self.unit * random:magnitude(self.thinnest, 10)
  elseif size == 0 then
    size = self.unit
  end
  return clamp(size, LEAST)
end

--- Picks another neighbourhood for the points to come, so that not everything overlaps.
function Numbers:wander()
  local step = 4 * self.unit
  self.x = self.origin_x + step * self.random:integer(-self.spread, self.spread)
  self.y = self.origin_y + step * self.random:integer(-self.spread, self.spread)
end

function Numbers:point()
  return clamp(self.x + self:offset(), -MOST), clamp(self.y + self:offset(), -MOST)
end

function Numbers:angle()
  local random = self.random
  if self:chance(0.02) then
    return self:sign() * random:pick { random:pick(EXTREMES), random:magnitude(LEAST, MOST) }
  elseif self.regime ~= "grid" and self:chance(0.7) then
    return random:angle()
  end
  local tilt = self:chance(self.nudging) and self:sign() * random:magnitude(1e-17, 1e-6) or 0
  return random:pick { 0, 0, 0, 0, 2, -2, 4, -4, 1, 3 } * math.pi / 4 + tilt
end

--- A `max` or a `radius`.
function Numbers:limit()
  return self.random:pick { 0, math.huge, math.huge, self:size(), self:size(), MOST }
end

---@param random table
---@param crowd integer how many shapes there will be
return function(random, crowd)
  local numbers = setmetatable({ random = random, regime = random:pick(REGIMES) }, Numbers)
  numbers.unit = random:pick { 1, 1, 16, 0.1, random:magnitude(1e-14, 1e14), 2 ^ -46, 2 ^ 46 }
  numbers.nudging = random:pick { 0, 0, 0.05, 0.4 }
  numbers.thinnest = random:pick { 1e-3, 1e-6, 1e-12, 1e-20 }
  local far = numbers.unit * random:pick { 0, 0, 0, 1024, 2 ^ 20, random:magnitude(1, 1e16) }
  numbers.origin_x = clamp(far * numbers:sign(), -MOST)
  numbers.origin_y = clamp(far * random:integer(-1, 1), -MOST)
  numbers.spread = random:integer(0, 2) + math.floor(crowd / 16)
  numbers:wander()
  return numbers
end
