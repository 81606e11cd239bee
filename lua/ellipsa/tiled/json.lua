--- Reads Tiled's JSON files, with dkjson.
local here = (...):match("^.*%.")
local failure = require(here .. "failure")

local DEPTH_CHANGE = { ["{"] = 1, ["["] = 1, ["}"] = -1, ["]"] = -1 }

--- dkjson has no limits of its own, so brackets outside strings are counted first.
local function check_size(job, text, path)
  local depth, in_string, escaped = 0, false, 0
  for position, mark in text:gmatch('()([][{}"\\/])') do
    if in_string then
      if position ~= escaped then
        in_string = mark ~= '"'
        escaped = mark == "\\" and position + 1 or 0
      end
    elseif mark == '"' then
      in_string = true
    elseif DEPTH_CHANGE[mark] then
      depth = depth + DEPTH_CHANGE[mark]
      job.check_depth(depth, path)
      job:spend("nodes", 0.5, path) -- half at each end
    else
      -- dkjson would take a comment, and one could hide brackets from this count.
      failure.raise(path, "the JSON is broken: a comment or a stray %s at byte %d", mark, position)
    end
  end
  if depth > 0 or in_string then
    failure.raise(path, "the JSON is broken or cut short: a bracket or a string is left open")
  end
end

---@param job ellipsa.tiled.Job
---@param text string
---@param path string
---@return any
return function(job, text, path)
  local dkjson = failure.need_library("dkjson", "JSON", path)
  check_size(job, text, path)
  local ran, document, position, problem = pcall(dkjson.decode, text, 1, nil, nil, nil)
  if not ran or problem then
    failure.raise(path, "the JSON is broken: %s", tostring(problem or document))
  elseif text:find("[^ \t\r\n]", position) then
    failure.raise(path, "the JSON is broken: more follows its end at byte %d", position)
  end
  return document
end
