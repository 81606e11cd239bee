// The parts of the library: each adds its functions and methods. To add one, list it here.
#ifndef ELLIPSA_BINDING_OPENERS_H
#define ELLIPSA_BINDING_OPENERS_H

#include "binding/lua_compat.h"

// clang-format off
#define EL_OPENERS(X) \
    /* shapes */ \
    X(el_open_constructors) \
    X(el_open_shape_methods) \
    X(el_open_ellipse_methods) \
    /* pairs */ \
    /* rotations and solids */ \
    /* worlds */ \
    /* snapping */ \
    /* LuaJIT */
// clang-format on

#define EL_DECLARE_OPENER(name) void name(lua_State *L);
EL_OPENERS(EL_DECLARE_OPENER)

EL_EXPORT int luaopen_ellipsa_core(lua_State *L);

#endif
