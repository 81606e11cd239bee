--- Times pieces of work against each other. Only ratios from one run mean anything.
local timer = {}

local ROUNDS = 7

---@class bench.Work
---@field run fun() does the work `count` times
---@field count integer

--- The best seconds per item of each work. They take turns, so that noise falls on all alike.
---@param works table<string, bench.Work>
---@param rounds? integer
---@return table<string, number>
function timer.compare(works, rounds)
  local best = {}
  for _ = 1, rounds or ROUNDS do
    for name, work in pairs(works) do
      collectgarbage()
      local start = os.clock()
      work.run()
      best[name] = math.min(best[name] or math.huge, (os.clock() - start) / work.count)
    end
  end
  return best
end

--- Prints one line: what was timed, its time per item, and how it compares.
---@param label string
---@param seconds number
---@param format? string
---@param ... any
function timer.report(label, seconds, format, ...)
  print(("  %-52s %10.1f ns  %s"):format(label, seconds * 1e9, (format or ""):format(...)))
end

return timer
