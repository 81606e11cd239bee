// What a polygon or a chain derives from its points and its stretch.
#ifndef ELLIPSA_PLANE_KINDS_PATH_GEOMETRY_H
#define ELLIPSA_PLANE_KINDS_PATH_GEOMETRY_H

#include "plane/kinds/path.h"

// Finds the centroid, the extent and the winding of the points given.
void el_path_survey(PathShape *path);

// Makes the hull, the edges, the cells and the measures, in the own frame. Leaves the trees alone.
void el_path_derive(PathShape *path);

EL_INLINE Vec2 path_to_own(const PathShape *path, Vec2 given) {
    Vec2 offset = vec2_sub(given, path->centroid);
    return vec2(offset.x * path->stretch.x, offset.y * path->stretch.y);
}

#endif
