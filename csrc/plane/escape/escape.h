// The shortest translation that frees a shape from several walls at once.
#ifndef ELLIPSA_PLANE_ESCAPE_ESCAPE_H
#define ELLIPSA_PLANE_ESCAPE_ESCAPE_H

#include "plane/escape/course.h"

typedef struct Escape {
    Vec2 translation;
    Vec2 position; // where that leads; near the origin, finer than the sum can be
    Vec2 normal;   // out of `wall`
    int wall;      // the first in the list that the shape then touches, or -1 if it was free
} Escape;

// Finds the shortest translation from `start`, no longer than `limit`, after which the mover keeps
// the course's gap from every wall; false if there is none. Shapes may be of any kind. With an
// infinite limit it always succeeds. At the new position, el_shape_overlaps is false for every
// wall, and the mover is within 1e-12 of the scale there of touching one. Allocates nothing.
//
// The work is bounded: deep inside thousands of pieces, the way out may not be the shortest. What
// the course has done already counts, as does its earlier work, so escapes can share one budget.
bool el_escape(Course *course, Vec2 start, double limit, Escape *escape);

#endif
