// The files of this folder that add functions or methods to the library.
#ifndef ELLIPSA_BINDING_BULK_OPENERS_H
#define ELLIPSA_BINDING_BULK_OPENERS_H

#include "binding/objects.h"

#define EL_BULK_OPENERS(X) X(el_open_buffer) X(el_open_bulk_calls)

EL_BULK_OPENERS(EL_DECLARE_OPENER)

#endif
