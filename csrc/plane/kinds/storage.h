// Memory for shapes of any size: arrays within one block, and scratch while one is built.
#ifndef ELLIPSA_PLANE_KINDS_STORAGE_H
#define ELLIPSA_PLANE_KINDS_STORAGE_H

#include "base/compiler.h"

// Lays arrays out one after another. Without a block it only adds up their sizes.
typedef struct Layout {
    char *block;
    size_t bytes;
} Layout;

static inline void *layout_array(Layout *layout, int count, size_t item_bytes) {
    void *array = layout->block != NULL ? layout->block + layout->bytes : NULL;
    layout->bytes += ((size_t)count * item_bytes + 7) / 8 * 8;
    return array;
}

// Memory that the host frees. `take` never returns NULL: it jumps out, so its callers own nothing.
typedef struct Scratch {
    void *(*take)(struct Scratch *scratch, size_t bytes);
} Scratch;

static inline void *scratch_array(Scratch *scratch, int count, size_t item_bytes) {
    return scratch->take(scratch, (size_t)count * item_bytes);
}

#endif
