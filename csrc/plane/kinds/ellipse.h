// Ellipses and circles, and their polar form.
#ifndef ELLIPSA_PLANE_KINDS_ELLIPSE_H
#define ELLIPSA_PLANE_KINDS_ELLIPSE_H

#include "plane/shape.h"

extern const ShapeClass el_ellipse_class;
extern const ShapeClass el_circle_class;

typedef struct PolarPoint {
    double radius;
    Vec2 point;
    Vec2 normal;
    double curvature;
} PolarPoint;

// The boundary in a unit world direction from the centre of an ellipse or a disc.
PolarPoint el_ellipse_polar(const Convex *ellipse, Vec2 direction);

// From the centre to the focus on the positive side of the major axis.
Vec2 el_ellipse_focus(const Convex *ellipse);

#endif
