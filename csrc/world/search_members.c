// The searches that list shapes, or pairs of them.
#include "world/search.h"
#include "world/tree_search.h"

#include "base/sort.h"
#include "plane/query.h"

// A search that overflows counts on to this many times its room, to tell how much it needs.
enum { OVERFLOW_FACTOR = 16 };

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

typedef struct PairFinder {
    const World *world;
    Selection firsts, seconds;
    Results *results;
} PairFinder;

static bool is_first(void *context, uint32_t slot) {
    const PairFinder *finder = context;
    return selected(finder->world, &finder->firsts, slot) != NULL;
}

static bool try_pair(void *context, uint32_t first_slot, uint32_t second_slot) {
    const PairFinder *finder = context;
    const World *world = finder->world;
    const Shape *first = selected(world, &finder->firsts, first_slot);
    const Shape *second = selected(world, &finder->seconds, second_slot);
    if (first == NULL || second == NULL) {
        return true;
    }
    MemberPair pair = {world_member(world, first_slot), world_member(world, second_slot)};
    if (pair.second.order < pair.first.order) {
        if (finder->firsts.mask == finder->seconds.mask) {
            pair = (MemberPair){pair.second, pair.first};
        } else if ((second->layers & finder->firsts.mask) != 0 &&
                   (first->layers & finder->seconds.mask) != 0) {
            return true; // it is found the other way round too
        }
    }
    if (el_shape_overlaps(world->entries[pair.first.slot].shape,
                          world->entries[pair.second.slot].shape)) {
        MemberPair *place = results_next(finder->results, sizeof pair);
        if (place != NULL) {
            *place = pair;
        }
    }
    return finder->results->count <= OVERFLOW_FACTOR * finder->results->capacity;
}

static bool pair_precedes(const void *a, const void *b) {
    const MemberPair *p = a;
    const MemberPair *q = b;
    return p->first.order != q->first.order ? p->first.order < q->first.order
                                            : p->second.order < q->second.order;
}

void el_world_pairs(const World *world, const Selection *selection, uint32_t against,
                    Results *results) {
    PairFinder finder = {world, *selection, *selection, results};
    finder.seconds.mask = against;
    // Asking about every shape costs a cache miss each, and is no use if nearly all are wanted.
    ItemVisitor *prefilter = selection->mask == UINT32_MAX ? NULL : is_first;
    world->tree.kernels->pairs(
        &world->tree, &(PairSearch){prefilter, try_pair, &finder, against == selection->mask});
    if (results_fit(results)) {
        sort_items(results->items, results->count, sizeof(MemberPair), pair_precedes);
    }
}
