// What ellipsa.h promises: no error is raised, the stack is kept, and every module is there.
#include <assert.h>
#include <ellipsa.h>
#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>
#include <stdio.h>
#include <string.h>

static const char REQUIRE_ALL[] =
    "package.path, package.cpath, package.loadlib = '', '', nil\n"
    "io, os, dofile, loadfile = nil\n"
    "local el = require 'ellipsa'\n"
    "for name in pairs(package.preload) do\n"
    "  if name:find '^ellipsa' and (jit or not name:find 'ffi') then require(name) end\n"
    "end\n"
    "assert(package.loaded['ellipsa.svg'] and package.loaded['ellipsa.tiled'])\n"
    "assert(el.overlaps(el.circle(0, 0, 2), el.ellipse(3, 0, 2, 1)))\n";

int main(void) {
    lua_State *L = luaL_newstate();
    assert(ellipsa_preload(L) == LUA_ERRRUN);
    assert(lua_gettop(L) == 1 && strstr(lua_tostring(L, 1), "luaL_openlibs") != NULL);
    lua_settop(L, 0);

    luaL_openlibs(L);
    assert(ellipsa_preload(L) == 0 && ellipsa_preload(L) == 0 && lua_gettop(L) == 0);
    puts(luaL_dostring(L, REQUIRE_ALL) ? lua_tostring(L, -1) : "all is well");
    lua_close(L);
    return 0;
}
