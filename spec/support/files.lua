--- Reads the project's own files.
local files = {}

function files.exists(path)
  local file = io.open(path, "rb")
  return file ~= nil and file:close()
end

function files.read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

--- The sorted paths whose names match a shell pattern. `folder` may be several, between spaces.
function files.list(folder, pattern)
  local pipe, paths = assert(io.popen(("find %s -name '%s'"):format(folder, pattern))), {}
  for path in pipe:lines() do
    paths[#paths + 1] = path
  end
  pipe:close()
  table.sort(paths)
  return paths
end

return files
