// The first touch of a shape that spins as it moves. Nothing here allocates.
#ifndef ELLIPSA_PLANE_TURNING_SWEEP_H
#define ELLIPSA_PLANE_TURNING_SWEEP_H

#include "plane/cast.h"
#include "plane/shape.h"

// In radians. The work grows with the turn, and so does the rounding of the angle.
enum { MOST_TURN = 100 };

// As el_shape_sweep, while a also turns steadily about its position, by at most MOST_TURN.
bool el_shape_sweep_turning(const Shape *a, Vec2 motion, double turn, const Shape *b,
                            Impact *impact);

#endif
