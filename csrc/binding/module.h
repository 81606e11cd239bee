// The entry point of ellipsa.core.
#ifndef ELLIPSA_BINDING_MODULE_H
#define ELLIPSA_BINDING_MODULE_H

#include "binding/lua_compat.h"

EL_EXPORT int luaopen_ellipsa_core(lua_State *L);

#endif
