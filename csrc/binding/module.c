// The entry point of ellipsa.core.
#include "binding/objects.h"
#include "binding/openers.h"

static int run_openers(lua_State *L) {
    lua_newtable(L);
#define EL_CALL_OPENER(name) name(L);
    EL_OPENERS(EL_CALL_OPENER)
    return 1;
}

int luaopen_ellipsa_core(lua_State *L) {
    el_push_metatables(L);
    lua_pushcclosure(L, run_openers, TYPE_COUNT);
    lua_call(L, 0, 1);
    return 1;
}
