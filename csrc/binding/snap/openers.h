// The files of this folder that add functions or methods to the library.
#ifndef ELLIPSA_BINDING_SNAP_OPENERS_H
#define ELLIPSA_BINDING_SNAP_OPENERS_H

#include "binding/objects.h"

#define EL_SNAP_OPENERS(X)                                                                         \
    X(el_open_snap_walls)                                                                          \
    X(el_open_snap_features) X(el_open_snap_grid) X(el_open_snap_guides) X(el_open_snap_anchors)

EL_SNAP_OPENERS(EL_DECLARE_OPENER)

#endif
