// Sort and sweep: items in order of their left edges, kept so by insertion sort. A query starts as
// far back as the widest item reaches, so very wide ones are kept apart and read by every query.
#include "index.h"

#include <math.h>
#include <stdlib.h>

#define WIDE_IN_MEDIANS 32.0

typedef struct Entry {
    Area area;
    uint32_t item;
} Entry;

typedef struct Sweep {
    const Items *items;
    Entry *entries; // the sorted ones, then the wide ones
    uint32_t sorted_count;
    uint32_t *places; // of each item among the entries
    double widest;    // of the sorted ones
} Sweep;

static int by_left_edge(const void *a, const void *b) {
    double first = ((const Entry *)a)->area.min_x, second = ((const Entry *)b)->area.min_x;
    return (first > second) - (first < second);
}

static void *create(const Items *items) {
    Sweep *sweep = calloc(1, sizeof *sweep);
    sweep->items = items;
    sweep->entries = malloc(items->count * sizeof(Entry));
    sweep->places = malloc(items->count * sizeof(uint32_t));
    uint32_t first_wide = items->count;
    for (uint32_t item = 0; item < items->count; item++) {
        Area area = items->areas[item];
        double width = area.max_x - area.min_x;
        bool is_wide = width > WIDE_IN_MEDIANS * items->median_size;
        sweep->entries[is_wide ? --first_wide : sweep->sorted_count++] = (Entry){area, item};
        sweep->widest = fmax(sweep->widest, is_wide ? 0 : width);
    }
    qsort(sweep->entries, sweep->sorted_count, sizeof(Entry), by_left_edge);
    for (uint32_t place = 0; place < items->count; place++) {
        sweep->places[sweep->entries[place].item] = place;
    }
    return sweep;
}

static inline void put(Sweep *sweep, uint32_t place, Entry entry) {
    sweep->entries[place] = entry;
    sweep->places[entry.item] = place;
}

static void update(void *state, uint32_t item, const Area *before) {
    (void)before;
    Sweep *sweep = state;
    const Entry *entries = sweep->entries;
    Area area = sweep->items->areas[item];
    uint32_t place = sweep->places[item];
    if (place < sweep->sorted_count) {
        for (; place > 0 && entries[place - 1].area.min_x > area.min_x; place--) {
            put(sweep, place, entries[place - 1]);
        }
        for (; place + 1 < sweep->sorted_count && entries[place + 1].area.min_x < area.min_x;
             place++) {
            put(sweep, place, entries[place + 1]);
        }
        double width = area.max_x - area.min_x;
        sweep->widest = width > sweep->widest ? width : sweep->widest;
    }
    put(sweep, place, (Entry){area, item});
}

// The first sorted entry whose left edge is at x or beyond.
static const Entry *first_from(const Sweep *sweep, double x) {
    const Entry *first = sweep->entries;
    for (uint32_t count = sweep->sorted_count; count > 0; count /= 2) {
        first += first[count / 2].area.min_x < x ? count - count / 2 : 0;
    }
    return first;
}

static void query(void *state, const Area *region, Visitor *visit, void *context) {
    const Sweep *sweep = state;
    const Entry *first_wide = sweep->entries + sweep->sorted_count;
    for (const Entry *entry = first_from(sweep, region->min_x - sweep->widest);
         entry < first_wide && entry->area.min_x <= region->max_x; entry++) {
        if (areas_meet(&entry->area, region)) {
            visit(context, entry->item);
        }
    }
    for (const Entry *entry = first_wide; entry < sweep->entries + sweep->items->count; entry++) {
        if (areas_meet(&entry->area, region)) {
            visit(context, entry->item);
        }
    }
}

static void destroy(void *state) {
    Sweep *sweep = state;
    free(sweep->entries);
    free(sweep->places);
    free(sweep);
}

const Index sweep_index = {"sort and sweep", create, update, query, destroy};
