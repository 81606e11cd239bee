// The searches that list shapes.
#include "world/search/search.h"
#include "world/tree/search.h"

#include "base/sort.h"
#include "plane/query.h"

static bool member_precedes(const void *a, const void *b) {
    return ((const Member *)a)->order < ((const Member *)b)->order;
}

static void sort_members(Results *results) {
    if (results->count > 1 && results_fit(results)) {
        sort_items(results->items, results->count, sizeof(Member), member_precedes);
    }
}

static void add_member(const World *world, uint32_t slot, Results *results) {
    Member *member = results_next(results, sizeof *member);
    if (member != NULL) {
        *member = world_member(world, slot);
    }
}

void el_world_members(const World *world, Results *results) {
    for (uint32_t slot = 0; slot < world->slots_used; slot++) {
        if (world->entries[slot].shape != NULL) {
            add_member(world, slot, results);
        }
    }
    sort_members(results);
}

void el_world_changed(const World *world, Results *results) {
    for (uint32_t slot = world->first_changed; slot != SLOT_END;
         slot = world->entries[slot].next_changed) {
        if (world->entries[slot].shape != NULL) {
            add_member(world, slot, results);
        }
    }
    sort_members(results);
}

typedef struct MemberSearch {
    const World *world;
    const Selection *selection;
    bool (*matches)(const Shape *shape, const void *subject);
    const void *subject;
    Results *results;
} MemberSearch;

static bool try_member(void *context, uint32_t slot) {
    const MemberSearch *search = context;
    const Shape *shape = selected(search->world, search->selection, slot);
    if (shape != NULL && search->matches(shape, search->subject)) {
        add_member(search->world, slot, search->results);
    }
    return true;
}

static void search_members(MemberSearch search, Bounds region) {
    const Tree *tree = &search.world->tree;
    tree->kernels->in_region(tree, region, try_member, &search);
    sort_members(search.results);
}

static bool holds_point(const Shape *shape, const void *point) {
    return el_shape_contains(shape, *(const Vec2 *)point);
}

static bool meets_region(const Shape *shape, const void *region) {
    return bounds_meet(el_shape_bounds(shape), *(const Bounds *)region);
}

static bool overlaps_shape(const Shape *shape, const void *asker) {
    return el_shape_overlaps(asker, shape);
}

void el_world_at(const World *world, const Selection *selection, Vec2 point, Results *results) {
    search_members((MemberSearch){world, selection, holds_point, &point, results},
                   bounds_of_point(point));
}

void el_world_in_bounds(const World *world, const Selection *selection, Bounds region,
                        Results *results) {
    search_members((MemberSearch){world, selection, meets_region, &region, results}, region);
}

void el_world_overlapping(const World *world, const Selection *selection, const Shape *shape,
                          Results *results) {
    search_members((MemberSearch){world, selection, overlaps_shape, shape, results},
                   el_shape_bounds(shape));
}
