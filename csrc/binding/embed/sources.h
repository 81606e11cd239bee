// The Lua half of the library, which .make/embed-lua turns into C at build time.
#ifndef ELLIPSA_BINDING_EMBED_SOURCES_H
#define ELLIPSA_BINDING_EMBED_SOURCES_H

#include "base/compiler.h"

typedef struct LuaSource {
    const char *module;
    const char *chunk_name;
    const unsigned char *text;
    size_t length;
} LuaSource;

extern const LuaSource el_lua_sources[];
extern const int el_lua_source_count;

#endif
