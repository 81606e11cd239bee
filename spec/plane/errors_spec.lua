local el = require "ellipsa"

local shape, world, nan = el.ellipse(0, 0, 2, 1), el.world(), 0 / 0

-- Each call is a statement, so the error must name this file.
local MISUSE = {
  {
    "#2 to 'overlaps' (shape expected, got no value)",
    function()
      el.overlaps(shape)
    end,
  },
  {
    "#1 to 'overlaps' (shape expected, got table)",
    function()
      el.overlaps({}, shape)
    end,
  },
  {
    "#2 to 'overlaps' (shape expected, got userdata)",
    function()
      el.overlaps(shape, io.stdout)
    end,
  },
  {
    "#1 to 'overlaps' (shape expected, got userdata)",
    function()
      el.overlaps(io.stdout, io.stdout)
    end,
  },
  {
    "#2 to 'distance' (shape expected, got world)",
    function()
      el.distance(shape, world)
    end,
  },
  {
    "#1 to 'contains' (x must be finite, got NaN)",
    function()
      shape:contains(nan, 0)
    end,
  },
  {
    "#2 to 'closest' (y: number expected, got string)",
    function()
      shape:closest(0, "1")
    end,
  },
  {
    "#1 to 'raycast' (x must be finite, got infinity)",
    function()
      shape:raycast(1 / 0, 0, 1, 0)
    end,
  },
  {
    "#3 to 'raycast' (the direction dx, dy must not be zero)",
    function()
      shape:raycast(0, 0, 0, 0)
    end,
  },
  {
    "#5 to 'raycast' (max must not be negative",
    function()
      shape:raycast(0, 0, 1, 0, -1)
    end,
  },
  {
    "#2 to 'sweep' (dx must be at most 1e15 in magnitude",
    function()
      el.sweep(shape, 2e15, 0, shape)
    end,
  },
  {
    "#3 to 'overlaps_sampled' (samples must be an integer from 1 to 100000",
    function()
      el.overlaps_sampled(shape, shape, 1e9)
    end,
  },
  {
    "#1 to 'overlaps_sampled' (ellipse or circle expected, got box)",
    function()
      el.overlaps_sampled(el.box(0, 0, 1, 1), shape)
    end,
  },
  {
    "#1 to 'add' (shape expected, got nil)",
    function()
      world:add(nil)
    end,
  },
  {
    "#3 to 'at' (unknown option 'masks'; expected 'mask'",
    function()
      world:at(0, 0, { masks = 1 })
    end,
  },
  {
    "#3 to 'at' (unknown option: a key is a number)",
    function()
      world:at(0, 0, { 1 })
    end,
  },
  {
    "#3 to 'at' (table expected, got function)",
    function()
      world:at(0, 0, print)
    end,
  },
  {
    "#1 to 'pairs' (against must be an integer of 32 bits",
    function()
      world:pairs { against = 0.5 }
    end,
  },
  {
    "#2 to 'overlapping' (ignore: shape expected, got table)",
    function()
      world:overlapping(shape, { ignore = {} })
    end,
  },
  {
    "#3 to 'in_bounds' (max_x must not be less than min_x)",
    function()
      world:in_bounds(1, 0, 0, 0)
    end,
  },
  {
    "#2 to 'nearest' (radius: number expected, got no value)",
    function()
      world:nearest(shape)
    end,
  },
  {
    "#4 to 'move' (into: table expected, got boolean)",
    function()
      world:move(shape, 1, 1, { into = true })
    end,
  },
  {
    "#2 to 'move' (the position would be over 1e15",
    function()
      world:move(el.circle(1e15, 0, 1), 1e15, 0)
    end,
  },
}

describe("misuse of a query", function()
  it("raises an argument error at the caller's line, with the cause", function()
    for _, case in ipairs(MISUSE) do
      local ok, message = pcall(case[2])
      assert.is_false(ok, case[1])
      assert.matches("errors_spec%.lua:%d+: bad argument ", message)
      assert.matches(case[1], message, 1, true)
    end
    assert.same({ 0, 0 }, { shape:position() })
  end)
end)
