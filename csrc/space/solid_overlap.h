// Whether two solids overlap.
#ifndef ELLIPSA_SPACE_SOLID_OVERLAP_H
#define ELLIPSA_SPACE_SOLID_OVERLAP_H

#include "space/solid.h"

// True if no translation of about EL_TOUCH times their scale would part them.
bool el_solids_overlap(const Solid *a, const Solid *b);

#endif
