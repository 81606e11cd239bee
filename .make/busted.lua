--- Runs busted on the interpreter that runs this file. The `busted` command picks its own.

if _VERSION == "Lua 5.5" and not rawget(package, "searchpath")("busted.runner", package.path) then
  dofile(".make/borrow_busted.lua")
end

local found, runner = pcall(require, "busted.runner")
if not found then
  io.stderr:write("busted does not load on ", jit and jit.version or _VERSION, ". ")
  io.stderr:write("`make test` installs it, as does `luarocks install busted`.\n", runner, "\n")
  os.exit(1)
end
runner { standalone = false }
