// Heapsort, for comparisons that need a context, or that rounding may leave inconsistent: unlike
// the faster sort of sort.h, it stays in bounds whatever they answer.
#ifndef ELLIPSA_BASE_HEAPSORT_H
#define ELLIPSA_BASE_HEAPSORT_H

#include "base/compiler.h"

enum { SORT_ITEM_BYTES = 32 }; // the largest item

typedef bool PrecedesIn(const void *context, const void *a, const void *b);

// Sinks `item` from the hole at `root` to its place in a heap of `count`.
EL_INLINE void sift_down(char *items, size_t root, size_t count, const void *item, size_t size,
                         PrecedesIn *precedes, const void *context) {
    for (size_t child = 2 * root + 1; child < count; child = 2 * root + 1) {
        if (child + 1 < count &&
            precedes(context, items + child * size, items + (child + 1) * size)) {
            child++;
        }
        if (!precedes(context, item, items + child * size)) {
            break;
        }
        memcpy(items + root * size, items + child * size, size);
        root = child;
    }
    memcpy(items + root * size, item, size);
}

// Inlined, so that each use is compiled for its own item and comparison.
EL_INLINE void heapsort_items(void *array, int count, size_t size, PrecedesIn *precedes,
                              const void *context) {
    char *items = array;
    _Alignas(double) char held[SORT_ITEM_BYTES];
    for (size_t root = (size_t)count / 2; root-- > 0;) {
        memcpy(held, items + root * size, size);
        sift_down(items, root, (size_t)count, held, size, precedes, context);
    }
    for (size_t last = (size_t)count; last-- > 1;) {
        memcpy(held, items + last * size, size);
        memcpy(items + last * size, items, size);
        sift_down(items, 0, last, held, size, precedes, context);
    }
}

#endif
