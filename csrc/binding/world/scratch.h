// Memory for a search's results. A little is on the C stack. More is a userdata, so an error leaks
// nothing, which the world keeps between calls, so a steady game makes no garbage. A call takes it
// away while using it, so a callback's own searches get their own.
#ifndef ELLIPSA_BINDING_WORLD_SCRATCH_H
#define ELLIPSA_BINDING_WORLD_SCRATCH_H

#include "binding/world/world_object.h"

#include "world/search/search.h"

enum { SCRATCH_LOCAL_WORDS = 256 };

typedef struct Scratch {
    Results results;
    size_t item_size;
    int kept_as; // the key under which the world keeps the userdata
    int index;   // of the userdata on the stack; 0 while the local memory is in use
    uint64_t local[SCRATCH_LOCAL_WORDS];
} Scratch;

EL_INLINE void scratch_begin(Scratch *scratch, size_t item_size, int kept_as) {
    scratch->results = (Results){scratch->local, sizeof scratch->local / item_size, 0};
    scratch->item_size = item_size;
    scratch->kept_as = kept_as;
    scratch->index = 0;
}

// Makes room for `count` items, keeping the first `keep`. It may leave a value on the stack, and
// may run finalizers.
void el_scratch_reserve(WorldCall *call, Scratch *scratch, size_t count, size_t keep);

// Starts with the memory that the world keeps, if it has more than the stack does.
void el_scratch_take_kept(WorldCall *call, Scratch *scratch);

// For `do { search } while (scratch_outgrown(...))`.
EL_INLINE bool scratch_outgrown(WorldCall *call, Scratch *scratch) {
    if (results_fit(&scratch->results)) {
        return false;
    }
    el_scratch_reserve(call, scratch, scratch->results.count, 0);
    return true;
}

EL_INLINE void scratch_end(const WorldCall *call, const Scratch *scratch) {
    if (scratch->index != 0) {
        lua_pushvalue(call->L, scratch->index);
        lua_rawseti(call->L, call->anchors, scratch->kept_as);
    }
}

#endif
