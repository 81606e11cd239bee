// Rays against solids, under the same rules as in the plane.
#ifndef ELLIPSA_SPACE_SOLID_RAYCAST_H
#define ELLIPSA_SPACE_SOLID_RAYCAST_H

#include "space/solid.h"

typedef struct Ray3 {
    Vec3 origin;
    Vec3 direction; // a unit vector
    double max;
} Ray3;

typedef struct Impact3 {
    double at;
    Vec3 normal; // out of the solid
    Vec3 point;
} Impact3;

// The boundary counts. From inside, the impact is at 0 with the normal against the ray; from the
// boundary, heading out or along it, there is none.
bool el_solid_raycast(const Solid *solid, Ray3 ray, Impact3 *impact);

#endif
