--- `pairs` and `next` for loops, in a form that LuaJIT does not compile. Many builds of 2.1 get a
--- compiled traversal wrong now and then: they end it early, or crash.
local root = (...):gsub("%.traversal$", "")
local el = require(root .. ".loader")(root)

local traversal = { each = pairs, raw_next = next }

if jit then
  local raw_next = el._next
  traversal.raw_next = raw_next
  ---@diagnostic disable-next-line: duplicate-set-field
  function traversal.each(source)
    return raw_next, source, nil
  end
end

return traversal
