// The host's allocator, in the form of lua_Alloc. It runs no Lua code and never raises.
#ifndef ELLIPSA_BASE_ALLOCATOR_H
#define ELLIPSA_BASE_ALLOCATOR_H

#include "base/compiler.h"

typedef struct Allocator {
    void *(*reallocate)(void *context, void *block, size_t old_size, size_t new_size);
    void *context;
} Allocator;

// NULL if there is no memory, and then the block is as it was. A new block is NULL, of size 0.
static inline void *allocator_resize(Allocator allocator, void *block, size_t old_size,
                                     size_t new_size) {
    return allocator.reallocate(allocator.context, block, old_size, new_size);
}

static inline void allocator_free(Allocator allocator, void *block, size_t size) {
    if (block != NULL) {
        allocator.reallocate(allocator.context, block, size, 0);
    }
}

#endif
