// The way out of two barriers, where it leads to a place at which their boundaries cross.
#ifndef ELLIPSA_PLANE_ESCAPE_NOOK_H
#define ELLIPSA_PLANE_ESCAPE_NOOK_H

#include "plane/escape/barrier.h"

typedef struct Nook {
    Vec2 position;
    bool is_nearest; // proven: every position nearer to the start is in one of the two barriers
} Nook;

// Looks, from `guess`, for a crossing that is nearer to `start` than the free positions round it.
bool el_find_nook(const Barrier *a, const Barrier *b, Vec2 start, Vec2 guess, Nook *nook);

#endif
