--- Runs busted on the interpreter that runs this file. The `busted` command picks its own.

local found, runner = pcall(require, "busted.runner")
if not found then
  io.stderr:write("busted does not load on ", jit and jit.version or _VERSION, ". ")
  io.stderr:write("`make test` installs it, as does `luarocks install busted`.\n", runner, "\n")
  os.exit(1)
end
runner { standalone = false }
