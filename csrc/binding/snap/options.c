#include "binding/snap/options.h"

double el_read_snap_radius(lua_State *L, int index, int arg) {
    if (lua_isnil(L, index)) {
        el_argument_error(L, arg, "the option 'radius' is required: how far to look");
    }
    return el_read_limit(L, index, arg, "radius");
}

bool el_read_point_option(lua_State *L, int index, int arg, const char *name, Vec2 *point) {
    if (!el_read_optional(L, index, arg, name, LUA_TTABLE)) {
        return false;
    }
    if (lua_rawlen(L, index) != 2) {
        el_argument_error(L, arg, "%s must be a list of two numbers, { x, y }", name);
    }
    point->x = el_read_flat_number(L, index, arg, name, 1);
    point->y = el_read_flat_number(L, index, arg, name, 2);
    return true;
}

unsigned el_read_kinds(lua_State *L, int index, int arg, const char *const names[]) {
    if (!el_read_optional(L, index, arg, "kinds", LUA_TTABLE)) {
        return UINT_MAX;
    }
    unsigned kinds = 0;
    lua_pushnil(L);
    while (lua_next(L, index)) {
        if (lua_type(L, -2) != LUA_TNUMBER) {
            el_argument_error(L, arg, "kinds must be a list of names, such as { '%s' }", names[0]);
        }
        kinds |= 1U << el_read_choice(L, lua_gettop(L), arg, "a kind", names);
        lua_pop(L, 1);
    }
    return kinds;
}
