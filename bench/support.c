// What the benchmarks need from C: an empty call to compare with, and a count of the bytes held.
#include "binding/lua_compat.h"

static int empty(lua_State *L) {
    (void)L;
    return 0;
}

typedef struct Counter {
    lua_Alloc allocate;
    void *context;
    double bytes;
} Counter;

static void *counting_allocate(void *context, void *block, size_t old_size, size_t new_size) {
    Counter *counter = context;
    void *result = counter->allocate(counter->context, block, old_size, new_size);
    if (result != NULL || new_size == 0) {
        counter->bytes += (double)new_size - (block != NULL ? (double)old_size : 0);
    }
    return result;
}

// bytes_kept(work): the bytes that the state's allocator gives out, and does not get back, during
// the call. A world made in `work` keeps the counting allocator, so the counter is never freed.
static int bytes_kept(lua_State *L) {
    static Counter counter;
    counter.allocate = lua_getallocf(L, &counter.context);
    counter.bytes = 0;
    lua_settop(L, 1);
    lua_setallocf(L, counting_allocate, &counter);
    int status = lua_pcall(L, 0, 0, 0);
    lua_setallocf(L, counter.allocate, counter.context);
    if (status != 0) {
        return lua_error(L);
    }
    lua_pushnumber(L, counter.bytes);
    return 1;
}

EL_EXPORT int luaopen_bench_support(lua_State *L);

int luaopen_bench_support(lua_State *L) {
    lua_newtable(L);
    lua_pushcfunction(L, empty);
    lua_setfield(L, -2, "empty");
    lua_pushcfunction(L, bytes_kept);
    lua_setfield(L, -2, "bytes_kept");
    return 1;
}
