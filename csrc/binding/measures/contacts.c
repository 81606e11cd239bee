// What two shapes have in common: contacts, crossings and area.
#include "binding/measures/openers.h"
#include "binding/shape_object.h"

#include "plane/manifold.h"
#include "plane/overlap_area.h"

// Memory for a query: on the C stack if that is enough, and otherwise the collector's.
typedef struct Scratch {
    void *block;
    size_t bytes;
    double local[640];
} Scratch;

static void start_scratch(Scratch *scratch) {
    scratch->block = scratch->local;
    scratch->bytes = sizeof scratch->local;
}

// False if there was enough already. Otherwise a finalizer may have changed the shapes, so the
// query must start again; doubling puts an end to that.
static bool grow_scratch(lua_State *L, Scratch *scratch, size_t needed) {
    if (needed <= scratch->bytes) {
        return false;
    }
    if (scratch->block != scratch->local) {
        lua_pop(L, 1);
    }
    scratch->bytes = needed > 2 * scratch->bytes ? needed : 2 * scratch->bytes;
    scratch->block = lua_newuserdata(L, scratch->bytes);
    return true;
}

static int manifold(lua_State *L) {
    const Shape *a = check_shape(L, 1);
    Manifold found = el_shape_manifold(a, check_shape(L, 2));
    if (found.count == 0) {
        return push_miss(L);
    }
    push_vec2(L, found.normal);
    for (int i = 0; i < found.count; i++) {
        push_vec2(L, found.contacts[i].point);
        push_number(L, found.contacts[i].depth);
    }
    return 2 + 3 * found.count;
}

static int overlap_area(lua_State *L) {
    const Shape *a = check_shape(L, 1);
    const Shape *b = check_shape(L, 2);
    Scratch scratch;
    start_scratch(&scratch);
    double area = 0;
    size_t needed = 0;
    do {
        needed = el_shape_overlap_area(a, b, scratch.block, scratch.bytes, &area);
    } while (grow_scratch(L, &scratch, needed));
    return push_number(L, area);
}

void el_open_contacts(lua_State *L) {
    static const luaL_Reg PAIRS[] = {
        {"manifold", manifold},
        {"overlap_area", overlap_area},
        {NULL, NULL},
    };
    el_add_methods(L, TYPE_SHAPE, PAIRS);
    el_add_functions(L, NULL, PAIRS);
}
