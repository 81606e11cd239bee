--- Joins cells of a grid into rectangles: first along rows, then runs of equal span down columns.
---@class ellipsa.tiled.Runs
---@field private rows table<integer, ellipsa.tiled.Run[]>
---@field private last? ellipsa.tiled.Run
local root = (...):gsub("%.tiled%.runs$", "")
local each = require(root .. ".traversal").each

local Runs = {}
Runs.__index = Runs

---@class ellipsa.tiled.Run
---@field column integer
---@field row integer
---@field width integer
---@field height integer
---@field kind { stacks: boolean } only cells of one kind are joined; downward only if it stacks

---@return ellipsa.tiled.Runs
function Runs.new()
  return setmetatable({ rows = {} }, Runs)
end

local function continues(run, kind, column)
  return run and run.kind == kind and run.column + run.width == column
end

--- Adds a cell, and says whether it began a new run.
---@param kind { stacks: boolean }
---@param column integer
---@param row integer
---@return boolean
function Runs:add(kind, column, row)
  local last = self.last
  if last and last.row == row and continues(last, kind, column) then
    last.width = last.width + 1
    return false
  end
  local runs = self.rows[row] or {}
  self.last = { kind = kind, column = column, row = row, width = 1, height = 1, order = #runs }
  self.rows[row], runs[#runs + 1] = runs, self.last
  return true
end

local function is_left_of(a, b)
  return a.column < b.column or a.column == b.column and a.order < b.order
end

--- A row may have come in pieces, from chunks in any order.
local function joined(runs)
  for i = 2, #runs do
    if is_left_of(runs[i], runs[i - 1]) then
      table.sort(runs, is_left_of)
      break
    end
  end
  local result = {}
  for _, run in ipairs(runs) do
    local last = result[#result]
    if continues(last, run.kind, run.column) then
      last.width = last.width + run.width
    else
      result[#result + 1] = run
    end
  end
  return result
end

local function sorted_keys(map)
  local keys = {}
  for key in each(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

--- Ends the collection. The rectangles come by top row, then by left column.
---@return ellipsa.tiled.Run[]
function Runs:rectangles()
  local rectangles, latest_at = {}, {}
  for _, row in ipairs(sorted_keys(self.rows)) do
    for _, run in ipairs(joined(self.rows[row])) do
      local above = latest_at[run.column]
      local is_alike = above and above.kind == run.kind and above.width == run.width
      if is_alike and run.kind.stacks and above.row + above.height == row then
        above.height = above.height + 1
      else
        rectangles[#rectangles + 1], latest_at[run.column] = run, run
      end
    end
  end
  self.rows, self.last = {}, nil -- LuaJIT's compiled code may keep this collection alive
  return rectangles
end

return Runs
