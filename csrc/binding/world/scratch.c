#include "binding/world/scratch.h"

enum { MOST_RESULTS = 1 << 25 };

static void adopt(lua_State *L, Scratch *scratch, size_t keep) {
    void *items = lua_touserdata(L, -1);
    memcpy(items, scratch->results.items, keep * scratch->item_size);
    scratch->results.items = items;
    scratch->results.capacity = (size_t)lua_rawlen(L, -1) / scratch->item_size;
    if (scratch->index == 0) {
        scratch->index = lua_gettop(L);
    } else {
        lua_replace(L, scratch->index);
    }
}

static bool take_kept(WorldCall *call, Scratch *scratch, size_t count, size_t keep) {
    lua_State *L = call->L;
    int anchors = world_anchors(call);
    if (raw_get_item(L, anchors, scratch->kept_as) != LUA_TUSERDATA ||
        (size_t)lua_rawlen(L, -1) / scratch->item_size < count) {
        lua_pop(L, 1);
        return false;
    }
    lua_pushboolean(L, false);
    lua_rawseti(L, anchors, scratch->kept_as);
    adopt(L, scratch, keep);
    return true;
}

void el_scratch_take_kept(WorldCall *call, Scratch *scratch) {
    take_kept(call, scratch, scratch->results.capacity + 1, 0);
}

void el_scratch_reserve(WorldCall *call, Scratch *scratch, size_t count, size_t keep) {
    scratch->results.count = keep;
    if (count <= scratch->results.capacity || take_kept(call, scratch, count, keep)) {
        return;
    }
    if (count > MOST_RESULTS) {
        el_argument_error(call->L, call->arg, "too many results: the limit is %d",
                          (int)MOST_RESULTS);
    }
    size_t roomy = count + count / 2 < MOST_RESULTS ? count + count / 2 : MOST_RESULTS;
    lua_newuserdata(call->L, roomy * scratch->item_size);
    adopt(call->L, scratch, keep);
}
