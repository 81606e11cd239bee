--- The state of one load: its options, its notes, and how much of each limit it has used.
local here = (...):match("^.*%.")
local failure = require(here .. "failure")
local limits = require(here .. "limits")

---@class ellipsa.tiled.Job
---@field options ellipsa.tiled.Options
---@field private listed table<string, table<string, boolean>> for each list, whether a name was met
---@field notes string[]
---@field tilesets table<string, ellipsa.tiled.Tileset> by path, so that each is read once
---@field templates table<string, table> by path
---@field private noted table<string, boolean>
---@field private spent table<string, number>
local Job = {}
Job.__index = Job

local NAME_LISTS = { "solid", "sensor", "decoration", "skip" }

---@param options ellipsa.tiled.Options
---@return ellipsa.tiled.Job
function Job.new(options)
  local job = { options = options, notes = {}, noted = {}, spent = {} }
  job.tilesets, job.templates, job.listed = {}, {}, {}
  for _, option in ipairs(NAME_LISTS) do
    job.listed[option] = {}
    for _, name in ipairs(options[option] or {}) do
      job.listed[option][name] = false
    end
  end
  return setmetatable(job, Job)
end

---@param option "solid"|"sensor"|"decoration"|"skip"
---@param name? string
---@return boolean
function Job:is_listed(option, name)
  local names = self.listed[option]
  if name == nil or names[name] == nil then
    return false
  end
  names[name] = true
  return true
end

--- A name that matched nothing is likely misspelt.
---@param where string
function Job:note_unused_names(where)
  for _, option in ipairs(NAME_LISTS) do
    for _, name in ipairs(self.options[option] or {}) do
      if not self.listed[option][name] then
        self:note(where, "%s in the %s option matches nothing", failure.show(name), option)
      end
    end
  end
end

--- Records, once, something that was skipped or changed.
---@param where string
---@param format string
---@param ... any
function Job:note(where, format, ...)
  local note = where .. ": " .. format:format(...)
  if not self.noted[note] then
    self.noted[note] = true
    self.notes[#self.notes + 1] = note
  end
end

--- Counts work before it is done, and refuses the map if that passes a limit.
---@param total "bytes"|"nodes"|"cells"|"values"|"entities"|"runs"|"tiles"
---@param amount number
---@param where string
function Job:spend(total, amount, where)
  local limit, spent = limits.totals[total], (self.spent[total] or 0.0) + amount
  if spent > limit.most then
    failure.raise(where, "the map is over the limit of %d %s", limit.most, limit.unit)
  end
  self.spent[total] = spent
end

---@param depth integer
---@param where string
function Job.check_depth(depth, where)
  if depth > limits.nesting then
    failure.raise(where, "nesting is over the limit of %d levels", limits.nesting)
  end
end

return Job
