// The files of this folder that add functions or methods to the library.
#ifndef ELLIPSA_BINDING_SPACE_OPENERS_H
#define ELLIPSA_BINDING_SPACE_OPENERS_H

#include "binding/objects.h"

#define EL_SPACE_OPENERS(X)

EL_SPACE_OPENERS(EL_DECLARE_OPENER)

#endif
