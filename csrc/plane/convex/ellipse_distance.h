// Signed distance from any convex to an ellipse, leaving a hull's radius out.
#ifndef ELLIPSA_PLANE_CONVEX_ELLIPSE_DISTANCE_H
#define ELLIPSA_PLANE_CONVEX_ELLIPSE_DISTANCE_H

#include "plane/convex/distance.h"

Separation el_ellipse_distance(const Convex *a, const Convex *ellipse);

#endif
