// Box2D's dynamic tree. Rounding to floats keeps the order of numbers, so it misses nothing; what
// it finds is then checked in doubles.
#include "index.h"

#include <box2d/b2_dynamic_tree.h>

#include <vector>

namespace {

// Box2D's margins are fixed in metres, and suit shapes of about this size.
const double MEDIAN_IN_METRES = 0.5;

struct DynamicTree {
    const Items *items;
    double scale;
    std::vector<int32> proxies;
    b2DynamicTree tree;

    b2Vec2 in_metres(double x, double y) const {
        return b2Vec2(float(x * scale), float(y * scale));
    }
    b2AABB in_metres(const Area &area) const {
        return {in_metres(area.min_x, area.min_y), in_metres(area.max_x, area.max_y)};
    }
};

struct Search {
    const DynamicTree &index;
    const Area *region;
    Visitor *visit;
    void *context;

    bool QueryCallback(int32 proxy) const {
        const Area *area = static_cast<const Area *>(index.tree.GetUserData(proxy));
        return !areas_meet(area, region) || visit(context, uint32_t(area - index.items->areas));
    }
};

void *create(const Items *items) {
    DynamicTree *index = new DynamicTree{items, MEDIAN_IN_METRES / items->median_size, {}, {}};
    for (Area *area = items->areas; area < items->areas + items->count; area++) {
        index->proxies.push_back(index->tree.CreateProxy(index->in_metres(*area), area));
    }
    return index;
}

void update(void *state, uint32_t item, const Area *before) {
    DynamicTree *index = static_cast<DynamicTree *>(state);
    const Area &area = index->items->areas[item];
    b2Vec2 step = index->in_metres(area.min_x - before->min_x, area.min_y - before->min_y);
    index->tree.MoveProxy(index->proxies[item], index->in_metres(area), step);
}

void query(void *state, const Area *region, Visitor *visit, void *context) {
    Search search = {*static_cast<DynamicTree *>(state), region, visit, context};
    search.index.tree.Query(&search, search.index.in_metres(*region));
}

void destroy(void *state) {
    delete static_cast<DynamicTree *>(state);
}

} // namespace

const Index box2d_index = {"Box2D's b2DynamicTree", create, update, query, destroy};
