// The files of this folder that add functions or methods to the library.
#ifndef ELLIPSA_BINDING_LOADER_OPENERS_H
#define ELLIPSA_BINDING_LOADER_OPENERS_H

#include "binding/objects.h"

#define EL_LOADER_OPENERS(X) X(el_open_traversal)

EL_LOADER_OPENERS(EL_DECLARE_OPENER)

#endif
