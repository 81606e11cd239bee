--- A set of records that reads back in the order spawned. Changes take constant time on average.
---@class ellipsa.Roster
---@field count integer
---@field private order ellipsa.Record[] may still hold removed records
---@field private members table<ellipsa.Record, boolean> false for those
---@field private shuffled? boolean
local Roster = {}
Roster.__index = Roster

---@return ellipsa.Roster
function Roster.new()
  return setmetatable({ count = 0, order = {}, members = {} }, Roster)
end

--- Orders records, or anything else with a serial number, as they were made.
---@param a { serial: integer }
---@param b { serial: integer }
---@return boolean
function Roster.earlier(a, b)
  return a.serial < b.serial
end

---@param record ellipsa.Record not a member
function Roster:add(record)
  local order = self.order
  if self.members[record] == nil then
    local last = order[#order]
    if last and last.serial > record.serial then
      self.shuffled = true
    end
    order[#order + 1] = record
  end
  self.members[record] = true
  self.count = self.count + 1
end

---@private
function Roster:compact()
  local kept = {}
  for _, record in ipairs(self.order) do
    if self.members[record] then
      kept[#kept + 1] = record
    else
      self.members[record] = nil
    end
  end
  if self.shuffled then
    table.sort(kept, Roster.earlier)
  end
  self.order, self.shuffled = kept, nil
end

---@param record ellipsa.Record a member
function Roster:remove(record)
  self.members[record] = false
  self.count = self.count - 1
  if #self.order > 2 * self.count then
    self:compact()
  end
end

--- The members, in a list that the caller must not change.
---@return ellipsa.Record[]
function Roster:records()
  if self.shuffled or #self.order > self.count then
    self:compact()
  end
  return self.order
end

--- The members' entities, in a new list.
---@return ellipsa.Entity[] entities
---@return integer count
function Roster:entities()
  local entities = {}
  for i, record in ipairs(self:records()) do
    entities[i] = record.entity
  end
  return entities, self.count
end

--- Adds a record to one of many rosters, such as those of the tags.
---@param index table<any, ellipsa.Roster>
---@param key any
---@param record ellipsa.Record
function Roster.file(index, key, record)
  index[key] = index[key] or Roster.new()
  index[key]:add(record)
end

--- Undoes `file`.
---@param index table<any, ellipsa.Roster>
---@param key any
---@param record ellipsa.Record
function Roster.unfile(index, key, record)
  index[key]:remove(record)
  if index[key].count == 0 then
    index[key] = nil
  end
end

return Roster
