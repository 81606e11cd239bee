// Solids as Lua values.
#ifndef ELLIPSA_BINDING_SPACE_SOLID_OBJECT_H
#define ELLIPSA_BINDING_SPACE_SOLID_OBJECT_H

#include "binding/space/rotation_object.h"

#include "space/ground.h"

EL_INLINE Solid *check_solid(lua_State *L, int arg) {
    return check_object(L, arg, TYPE_SOLID);
}

// Gives the new object on top of the stack the data of the first argument, and returns it.
static inline int share_data(lua_State *L) {
    el_push_user_value(L, 1);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
    } else {
        el_set_user_value(L, -2);
    }
    return 1;
}

// "y" or "z"; nil is "y".
static inline UpAxis read_up_axis(lua_State *L, int index, int arg) {
    static const char *const NAMES[] = {"y", "z", NULL};
    return lua_isnoneornil(L, index) || el_read_choice(L, index, arg, "up", NAMES) == 0 ? UP_Y
                                                                                        : UP_Z;
}

#endif
