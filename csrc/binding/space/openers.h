// The files of this folder that add functions or methods to the library.
#ifndef ELLIPSA_BINDING_SPACE_OPENERS_H
#define ELLIPSA_BINDING_SPACE_OPENERS_H

#include "binding/objects.h"

#define EL_SPACE_OPENERS(X)                                                                        \
    X(el_open_rotation_forms)                                                                      \
    X(el_open_rotation_matrices)                                                                   \
    X(el_open_rotation_methods) X(el_open_solid_methods) X(el_open_solid_queries)

EL_SPACE_OPENERS(EL_DECLARE_OPENER)

#endif
