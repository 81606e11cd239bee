// The files of this folder that add functions or methods to the library.
#ifndef ELLIPSA_BINDING_SHAPES_OPENERS_H
#define ELLIPSA_BINDING_SHAPES_OPENERS_H

#include "binding/objects.h"

#define EL_SHAPES_OPENERS(X)                                                                       \
    X(el_open_constructors)                                                                        \
    X(el_open_shape_methods)                                                                       \
    X(el_open_ellipse_methods) X(el_open_paths) X(el_open_compounds) X(el_open_definitions)

EL_SHAPES_OPENERS(EL_DECLARE_OPENER)

#endif
