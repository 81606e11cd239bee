#include "plane/measures/sampled.h"

#include "plane/kinds/ellipse.h"
#include "plane/query.h"

bool el_overlaps_sampled(const Shape *ellipse, const Shape *other, int samples) {
    if (el_shape_contains(other, ellipse->convex.position) ||
        el_shape_contains(ellipse, other->convex.position)) {
        return true;
    }
    for (int i = 0; i < samples; i++) {
        Vec2 direction = vec2_from_angle(2 * EL_PI * i / samples);
        if (el_shape_contains(other, el_ellipse_polar(&ellipse->convex, direction).point)) {
            return true;
        }
    }
    return false;
}
