// The files of this folder that add functions or methods to the library.
#ifndef ELLIPSA_BINDING_WORLD_OPENERS_H
#define ELLIPSA_BINDING_WORLD_OPENERS_H

#include "binding/objects.h"

#define EL_WORLD_OPENERS(X)                                                                        \
    X(el_open_membership)                                                                          \
    X(el_open_list_queries) X(el_open_ranked_queries) X(el_open_movement) X(el_open_push_out)

EL_WORLD_OPENERS(EL_DECLARE_OPENER)

#endif
