// The files of this folder that add functions or methods to the library.
#ifndef ELLIPSA_BINDING_WORLD_OPENERS_H
#define ELLIPSA_BINDING_WORLD_OPENERS_H

#include "binding/objects.h"

#define EL_WORLD_OPENERS(X)

EL_WORLD_OPENERS(EL_DECLARE_OPENER)

#endif
