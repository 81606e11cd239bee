--- Loads a library that is one of a LÖVE game's files.
---
--- The system loads only real files, so one inside a .love or a fused game is first copied to the
--- save folder.

local COPIES = "ellipsa-binaries"

local game = {}

--- LÖVE's own searcher, unlike package.loadlib, takes any Unicode path on Windows. It derives the
--- opener's name from the module's.
local function open_by_searcher(path)
  local previous = love.filesystem.getCRequirePath()
  love.filesystem.setCRequirePath(path)
  local opener
  for _, searcher in ipairs(rawget(package, "loaders")) do
    local ran, found = pcall(searcher, "ellipsa_core")
    opener = opener or ran and type(found) == "function" and found
  end
  love.filesystem.setCRequirePath(previous)
  return opener
end

local function open_in_place(path)
  local real_path = love.filesystem.getRealDirectory(path) .. "/" .. path
  local opener, reason = package.loadlib(real_path, "luaopen_ellipsa_core")
  return opener or open_by_searcher(path), reason
end

--- Writes under another name and renames, so that a second instance of the game or a second
--- thread never loads half a file.
local function write_whole(path, bytes)
  local files = love.filesystem
  local draft = ("%s.%s.%d"):format(path, tostring({}):match("%x+$"), os.clock() * 1e6)
  local folder = files.getSaveDirectory() .. "/"
  files.createDirectory(COPIES)
  local written, reason = files.write(draft, bytes)
  if written and not os.rename(folder .. draft, folder .. path) then
    -- Windows renames neither onto a file nor by a Unicode path, but it guards a loaded library.
    written, reason = files.write(path, bytes)
  end
  files.remove(draft)
  return files.read(path) == bytes, not written and reason or "the copy differs"
end

local function remove_copies_except(name)
  for _, other in ipairs(love.filesystem.getDirectoryItems(COPIES)) do
    if other:find("^core%-%x+%.") and other:sub(1, #name) ~= name then
      love.filesystem.remove(COPIES .. "/" .. other)
    end
  end
end

--- The copy is named by its contents, so a new library never overwrites one that is in use.
local function open_copy(path, bytes)
  local data = require("love.data")
  local name = "core-" .. data.encode("string", "hex", data.hash("sha1", bytes))
  local copy = COPIES .. "/" .. name .. path:match("%.%w+$")
  if love.filesystem.read(copy) ~= bytes then
    local written, reason = write_whole(copy, bytes)
    if not written then
      local advice = "require ellipsa from main.lua, not conf.lua, and check the folder's rights"
      return nil, ("it cannot be copied to the save folder (%s); %s"):format(reason, advice)
    end
    remove_copies_except(name)
  end
  return open_in_place(copy)
end

---@param path string
---@return string? bytes
function game.read(path)
  return (love.filesystem.read(path))
end

---@param path string
---@param bytes string
---@return function? opener
---@return string? reason
function game.open(path, bytes)
  local opener = open_in_place(path)
  if opener then
    return opener
  end
  return open_copy(path, bytes)
end

return game
