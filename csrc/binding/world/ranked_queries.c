// The queries that find the nearest shape: along a ray, along a sweep, or all around.
#include "binding/rays.h"
#include "binding/world/hit_list.h"
#include "binding/world/openers.h"
#include "binding/world/selection.h"

// `into` is accepted everywhere, so that one table of options serves every query.
static const char *const OPTIONS[] = {SELECTION_OPTIONS, "into", NULL};
enum { OPTION_INTO = SELECTION_OPTION_COUNT };

// Each time a filter refuses all that it was shown, it is shown this many times more.
enum { WIDENING = 8 };

typedef struct RankedQuery {
    WorldCall call;
    Criteria criteria;
    int into;
    void (*search)(const struct RankedQuery *query, const World *world, size_t most,
                   Results *results);
    Ray ray;
    const Shape *shape;
    Vec2 motion;
    double radius;
} RankedQuery;

static void search_ray(const RankedQuery *query, const World *world, size_t most,
                       Results *results) {
    el_world_raycast(world, &query->criteria.selection, query->ray, most, results);
}

static void search_sweep(const RankedQuery *query, const World *world, size_t most,
                         Results *results) {
    el_world_sweep(world, &query->criteria.selection, query->shape, query->motion, most, results);
}

static void search_nearest(const RankedQuery *query, const World *world, size_t most,
                           Results *results) {
    el_world_nearest(world, &query->criteria.selection, query->shape, query->radius, most, results);
}

static void read_options(RankedQuery *query, int arg) {
    lua_State *L = query->call.L;
    query->criteria = (Criteria){select_all(query->shape), 0};
    if (!lua_isnoneornil(L, arg)) {
        int first = el_check_options(L, arg, OPTIONS);
        query->criteria = el_read_criteria(L, arg, first, query->shape);
        query->into = read_into(L, first + OPTION_INTO, arg);
    }
    query->criteria.selection.order_limit = live_world(&query->call)->next_order;
}

// Pushes the nearest shape that the filter accepts, asking about each shape at most once.
static bool push_nearest(RankedQuery *query, Match *found) {
    WorldCall *call = &query->call;
    ResultStore store;
    store_begin(&store, sizeof(Match), KEPT_RESULTS);
    *found = (Match){.impact.at = -HUGE_VAL};
    bool accepted = false;
    for (size_t most = 1; !accepted; most *= WIDENING) {
        if (most > 1) {
            size_t all = live_world(call)->count + 1U;
            el_store_reserve(call, &store, 2 * most < all ? 2 * most : all, 0);
        }
        do {
            query->search(query, current_world(call), most, &store.results);
        } while (store_outgrown(call, &store));
        const Match *matches = store.results.items;
        for (size_t i = 0; i < store.results.count && !accepted; i++) {
            if (match_precedes(found, &matches[i])) {
                *found = matches[i];
                world_anchors(call);
                accepted = el_filter_accepts(call, query->criteria.filter, found->member) &&
                           push_member(call, found->member);
            }
        }
        if (store.results.count < most) {
            break;
        }
    }
    store_end(call, &store);
    return accepted;
}

static int return_nearest(RankedQuery *query) {
    Match found;
    return push_nearest(query, &found) ? 1 + push_impact(query->call.L, &found.impact)
                                       : push_miss(query->call.L);
}

static void read_ray_query(RankedQuery *query, lua_State *L) {
    *query = (RankedQuery){.call = check_world(L, 1), .search = search_ray};
    query->ray = check_ray(L, 2);
    read_options(query, 7);
}

static int world_raycast(lua_State *L) {
    RankedQuery query;
    read_ray_query(&query, L);
    return return_nearest(&query);
}

static int world_raycast_all(lua_State *L) {
    RankedQuery query;
    read_ray_query(&query, L);
    ResultStore store;
    store_begin(&store, sizeof(Match), KEPT_RESULTS);
    do {
        search_ray(&query, current_world(&query.call), SIZE_MAX, &store.results);
    } while (store_outgrown(&query.call, &store));
    Match *matches = store.results.items;
    int count = 0;
    for (size_t i = 0; i < store.results.count; i++) {
        if (el_filter_accepts(&query.call, query.criteria.filter, matches[i].member)) {
            matches[count++] = matches[i];
        }
    }
    HitList hits = el_hit_list_begin(&query.call, query.into, count, HITS_OF_RAYS);
    for (int i = 0; i < count; i++) {
        el_hit_list_add(&hits, &matches[i], HELD_DISTANCE, -1);
    }
    el_hit_list_end(&hits);
    store_end(&query.call, &store);
    return 2;
}

static int world_sweep(lua_State *L) {
    RankedQuery query = {.call = check_world(L, 1), .search = search_sweep};
    query.shape = check_shape(L, 2);
    query.motion = check_vec2(L, 3, "dx", "dy");
    read_options(&query, 5);
    return return_nearest(&query);
}

static int world_nearest(lua_State *L) {
    RankedQuery query = {.call = check_world(L, 1), .search = search_nearest};
    query.shape = check_shape(L, 2);
    query.radius = el_read_limit(L, 3, 3, "radius");
    read_options(&query, 4);
    Match found;
    if (!push_nearest(&query, &found)) {
        return push_miss(L);
    }
    push_number(L, found.impact.at);
    push_vec2(L, found.impact.normal);
    return 4;
}

void el_open_ranked_queries(lua_State *L) {
    static const luaL_Reg METHODS[] = {
        {"raycast", world_raycast},
        {"raycast_all", world_raycast_all},
        {"sweep", world_sweep},
        {"nearest", world_nearest},
        {NULL, NULL},
    };
    el_add_methods_holding(L, TYPE_WORLD, METHODS, el_hit_strings);
}
