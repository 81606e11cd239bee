// Memory for a search's results. A little is on the C stack. More is a userdata, so an error leaks
// nothing, which the world keeps between calls, so a steady game makes no garbage. A call takes it
// away while using it, so a callback's own searches get their own.
#ifndef ELLIPSA_BINDING_WORLD_RESULT_STORE_H
#define ELLIPSA_BINDING_WORLD_RESULT_STORE_H

#include "binding/world/world_object.h"

#include "world/search/search.h"

enum { STORE_LOCAL_WORDS = 256 };

typedef struct ResultStore {
    Results results;
    size_t item_size;
    int kept_as; // the key under which the world keeps the userdata
    int index;   // of the userdata on the stack; 0 while the local memory is in use
    uint64_t local[STORE_LOCAL_WORDS];
} ResultStore;

EL_INLINE void store_begin(ResultStore *store, size_t item_size, int kept_as) {
    store->results = (Results){store->local, sizeof store->local / item_size, 0};
    store->item_size = item_size;
    store->kept_as = kept_as;
    store->index = 0;
}

// Makes room for `count` items, keeping the first `keep`. It may leave a value on the stack, and
// may run finalizers.
void el_store_reserve(WorldCall *call, ResultStore *store, size_t count, size_t keep);

// Starts with the memory that the world keeps, if it has more than the stack does.
void el_store_take_kept(WorldCall *call, ResultStore *store);

// For `do { search } while (store_outgrown(...))`.
EL_INLINE bool store_outgrown(WorldCall *call, ResultStore *store) {
    if (results_fit(&store->results)) {
        return false;
    }
    el_store_reserve(call, store, store->results.count, 0);
    return true;
}

EL_INLINE void store_end(const WorldCall *call, const ResultStore *store) {
    if (store->index != 0) {
        lua_pushvalue(call->L, store->index);
        lua_rawseti(call->L, call->anchors, store->kept_as);
    }
}

#endif
