// The files of this folder that add functions or methods to the library.
#ifndef ELLIPSA_BINDING_PAIRS_OPENERS_H
#define ELLIPSA_BINDING_PAIRS_OPENERS_H

#include "binding/objects.h"

#define EL_PAIRS_OPENERS(X) X(el_open_queries) X(el_open_ffi_table)

EL_PAIRS_OPENERS(EL_DECLARE_OPENER)

#endif
