#include "binding/shapes/scratch.h"

static void *take(Scratch *base, size_t bytes) {
    StackScratch *scratch = (StackScratch *)base;
    bytes = (bytes + 7) / 8 * 8;
    if (bytes <= sizeof scratch->room - scratch->used) {
        scratch->used += bytes;
        return scratch->room + (scratch->used - bytes);
    }
    luaL_checkstack(scratch->L, LUA_MINSTACK, NULL);
    return lua_newuserdata(scratch->L, bytes);
}

Scratch *el_scratch_begin(StackScratch *scratch, lua_State *L) {
    scratch->scratch.take = take;
    scratch->L = L;
    scratch->top = lua_gettop(L);
    scratch->used = 0;
    return &scratch->scratch;
}

void el_scratch_end(StackScratch *scratch, int result) {
    lua_pushvalue(scratch->L, result);
    lua_replace(scratch->L, scratch->top + 1);
    lua_settop(scratch->L, scratch->top + 1);
}
