// A broad phase, as broad_phase.c drives it. All must find exactly the same items.
#ifndef ELLIPSA_BENCH_INDEX_H
#define ELLIPSA_BENCH_INDEX_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Area {
    double min_x, min_y, max_x, max_y;
} Area;

typedef struct Items {
    Area *areas;
    uint32_t count;
    double median_size; // of their longer sides
} Items;

// Always returns true. It has the type of the tree's own visitors.
typedef bool Visitor(void *context, uint32_t item);

typedef struct Index {
    const char *name;
    void *(*create)(const Items *items);                            // they outlast it
    void (*update)(void *state, uint32_t item, const Area *before); // after its area has changed
    void (*query)(void *state, const Area *region, Visitor *visit, void *context);
    void (*destroy)(void *state);
} Index;

extern const Index tree_index, grid_index, sweep_index, box2d_index;

static inline bool areas_meet(const Area *a, const Area *b) {
    return (a->min_x <= b->max_x) & (b->min_x <= a->max_x) & (a->min_y <= b->max_y) &
           (b->min_y <= a->max_y);
}

#ifdef __cplusplus
}
#endif

#endif
