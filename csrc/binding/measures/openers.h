// The files of this folder that add functions or methods to the library.
#ifndef ELLIPSA_BINDING_MEASURES_OPENERS_H
#define ELLIPSA_BINDING_MEASURES_OPENERS_H

#include "binding/objects.h"

#define EL_MEASURES_OPENERS(X) X(el_open_arcs) X(el_open_contacts) X(el_open_sweep)

EL_MEASURES_OPENERS(EL_DECLARE_OPENER)

#endif
