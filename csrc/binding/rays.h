// Rays as arguments, and impacts as results.
#ifndef ELLIPSA_BINDING_RAYS_H
#define ELLIPSA_BINDING_RAYS_H

#include "binding/arguments.h"
#include "binding/results.h"

#include "plane/convex/cast.h"

// x, y, dx, dy and an optional max, starting at `arg`.
static inline Ray check_ray(lua_State *L, int arg) {
    Vec2 origin = check_vec2(L, arg, "x", "y");
    Vec2 direction = check_vec2(L, arg + 2, "dx", "dy");
    if (direction.x == 0 && direction.y == 0) {
        el_argument_error(L, arg + 2, "the direction dx, dy must not be zero");
    }
    double max = lua_isnoneornil(L, arg + 4) ? HUGE_VAL : el_read_limit(L, arg + 4, arg + 4, "max");
    return (Ray){origin, vec2_unit(direction), max};
}

static inline int push_impact(lua_State *L, const Impact *impact) {
    push_number(L, impact->at);
    push_vec2(L, impact->normal);
    push_vec2(L, impact->point);
    return 5;
}

#endif
