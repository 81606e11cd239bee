--- Lets Lua 5.5, for which Debian packages no rocks, run the busted installed for Lua 5.4.

package.path = package.path .. ";/usr/share/lua/5.4/?.lua;/usr/share/lua/5.4/?/init.lua"

-- busted and Penlight assign to loop variables, which 5.5 makes constant. This searcher gives
-- their loops a copy. The project's own files never come through it.
table.insert(rawget(package, "searchers"), 2, function(name)
  local path = (name:find("^pl%.") or name:find("^busted%."))
    and rawget(package, "searchpath")(name, package.path)
  if not path or loadfile(path) then
    return nil
  end
  local file = assert(io.open(path))
  local text = file:read("a"):gsub("(for ([%w_]+)[%w_, ]* in [^\n]- do)\n", "%1 local %2 = %2\n")
  file:close()
  return assert(load(text, "@" .. path)), path
end)

-- What follows stands in for the little that busted uses of three C modules.

local function quote(path)
  return "'" .. path:gsub("'", "'\\''") .. "'"
end

local function lines_of(command)
  local pipe, lines = assert(io.popen(command)), {}
  for line in pipe:lines() do
    lines[#lines + 1] = line
  end
  pipe:close()
  return lines
end

local lfs = {}

function lfs.attributes(path, field)
  local mode = os.execute("test -d " .. quote(path)) and "directory"
    or os.execute("test -e " .. quote(path)) and "file"
  if mode then
    return field == "mode" and mode or { mode = mode }
  end
end
lfs.symlinkattributes = lfs.attributes

function lfs.dir(path)
  local names = lines_of("ls -a " .. quote(path))
  return function()
    return table.remove(names, 1)
  end
end

function lfs.currentdir()
  return lines_of("pwd")[1]
end

function lfs.chdir(path)
  assert(path == ".", "this stand-in cannot change directory")
  return true
end

package.loaded.lfs = lfs
package.loaded.system = { gettime = os.time, monotime = os.clock }
package.loaded["term.core"] = { isatty = function() end }
