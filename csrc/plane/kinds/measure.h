// Area, perimeter and inertia.
#ifndef ELLIPSA_PLANE_KINDS_MEASURE_H
#define ELLIPSA_PLANE_KINDS_MEASURE_H

#include "plane/shape.h"

// A hull with a radius has at most two vertices, with its position midway between them.
// A segment's perimeter is its length.
Measures el_convex_measure(const Convex *convex);

// Of a simple closed polygon of positive winding, about the origin of its vertices.
Measures el_polygon_measure(const Vec2 *vertices, int count);

#endif
