// Signed distance between two hulls, leaving their radii out.
#ifndef ELLIPSA_PLANE_CONVEX_HULL_DISTANCE_H
#define ELLIPSA_PLANE_CONVEX_HULL_DISTANCE_H

#include "plane/convex/distance.h"

Separation el_hull_distance(const Convex *a, const Convex *b);

#endif
