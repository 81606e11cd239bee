// A line of text in the binary that says what it was built for. lua/ellipsa/loader/binary.lua
// reads it before loading, because running a build for another Lua can crash the process.
#include "binding/lua_compat.h"

#if LUA_VERSION_NUM == 501
#define BUILT_FOR_LUA "5.1"
#else
#define BUILT_FOR_LUA LUA_VERSION_MAJOR "." LUA_VERSION_MINOR
#endif

EL_EXPORT extern const char ellipsa_label[];
const char ellipsa_label[] = "ellipsa core for Lua " BUILT_FOR_LUA;
