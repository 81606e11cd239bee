// The search for the free position nearest to one that is blocked.
//
// That position is on the boundary of some barrier. Each boundary is halved into arcs; an arc is
// dropped when it is farther than the best so far or inside another barrier, and is clipped exactly
// once it is straight to within rounding. Arcs that the patches cover are dropped at once.
#ifndef ELLIPSA_PLANE_ESCAPE_OPENING_H
#define ELLIPSA_PLANE_ESCAPE_OPENING_H

#include "plane/escape/course.h"
#include "plane/escape/patches.h"

typedef struct Opening {
    Vec2 position;
    double distance; // from the start; until one is found, how far to look
    bool found;
} Opening;

// Improves on `opening`. No opening is nearer than `least`. Gives up, with the best so far, when
// the course is spent.
void el_find_opening(Course *course, Patches *patches, Vec2 start, double least, Opening *opening);

#endif
