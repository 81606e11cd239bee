// Scratch memory that belongs to the collector, so that an error leaks nothing.
#ifndef ELLIPSA_BINDING_SHAPES_SCRATCH_H
#define ELLIPSA_BINDING_SHAPES_SCRATCH_H

#include "binding/lua_compat.h"

#include "plane/kinds/storage.h"

// Small shapes are built in `room`. Larger arrays are userdata, left on the stack.
typedef struct StackScratch {
    Scratch scratch;
    lua_State *L;
    int top;
    size_t used;
    _Alignas(double) char room[4096];
} StackScratch;

Scratch *el_scratch_begin(StackScratch *scratch, lua_State *L);

// Leaves the stack as it began, plus the value at index `result`.
void el_scratch_end(StackScratch *scratch, int result);

#endif
