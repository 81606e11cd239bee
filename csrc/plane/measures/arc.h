// Lengths along an ellipse or a disc, and its tangents. An angle is a direction in the world, seen
// from the centre.
#ifndef ELLIPSA_PLANE_MEASURES_ARC_H
#define ELLIPSA_PLANE_MEASURES_ARC_H

#include "plane/convex/convex.h"

// Negative if `to` is less than `from`. Each whole turn between them adds a perimeter.
double el_ellipse_arc_length(const Convex *ellipse, double from, double to);

// The angle at which the arc that starts at `from` has a signed length. It is not wrapped.
double el_ellipse_advance(const Convex *ellipse, double from, double length);

// Where the two tangents through a point touch; the arc facing the point runs from the first to the
// second as the angle grows. False from inside. From the boundary, both are the point itself.
bool el_ellipse_tangents(const Convex *ellipse, Vec2 point, Vec2 touches[2]);

#endif
