// Moves along the wall that a shape rests on. Each changes nothing unless the shape would still
// touch that wall, or one flush with it, and overlap none.
#ifndef ELLIPSA_WORLD_SNAP_SLIDE_H
#define ELLIPSA_WORLD_SNAP_SLIDE_H

#include "world/snap_walls.h"

// To the nearest place within the radius where a second wall bars the way.
void el_slide_to_corner(Course *course, double radius, Rest *rest);

// To a multiple of the step, measured along the wall from the origin. A shape stays if it is in a
// corner, or touches only corner to corner. Returns whether it moved.
bool el_slide_to_grid(Course *course, double step, Rest *rest);

#endif
