// The shortest translation that frees a shape from several obstacles at once.
#ifndef ELLIPSA_PLANE_ESCAPE_ESCAPE_H
#define ELLIPSA_PLANE_ESCAPE_ESCAPE_H

#include "plane/query.h"

typedef struct Escape {
    Vec2 translation;
    Vec2 position; // where that leads; near the origin, finer than the sum can be
    Vec2 normal;   // out of `obstacle`
    int obstacle;  // the first in the list that the shape then touches, or -1 if it was free
    int64_t work;  // that the search took, in the units of a Course
} Escape;

// Finds the shortest translation, no longer than `limit`, after which the mover is at least `gap`
// from every obstacle; false if there is none. Shapes may be of any kind. With an infinite limit
// it always succeeds. At the new position, el_shape_overlaps is false for every obstacle, and the
// mover is within 1e-12 of the scale there of touching one. Allocates nothing.
//
// The work is bounded: deep inside thousands of pieces, the way out may not be the shortest.
bool el_escape(const Shape *mover, const Shape *const *obstacles, int count, double gap,
               double limit, Escape *escape);

#endif
