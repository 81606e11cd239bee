// Axis-aligned rectangles, edges included.
#ifndef ELLIPSA_BASE_BOUNDS_H
#define ELLIPSA_BASE_BOUNDS_H

#include "base/vec2.h"

typedef struct Bounds {
    Vec2 min, max;
} Bounds;

// Meets nothing, and changes nothing in a union.
EL_INLINE Bounds bounds_empty(void) {
    return (Bounds){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
}
EL_INLINE Bounds bounds_of_point(Vec2 point) {
    return (Bounds){point, point};
}
EL_INLINE Bounds bounds_around(Vec2 centre, Vec2 half) {
    return (Bounds){vec2_sub(centre, half), vec2_add(centre, half)};
}
EL_INLINE Bounds bounds_union(Bounds a, Bounds b) {
    return (Bounds){{lesser(a.min.x, b.min.x), lesser(a.min.y, b.min.y)},
                    {greater(a.max.x, b.max.x), greater(a.max.y, b.max.y)}};
}
EL_INLINE Bounds bounds_grow(Bounds b, double margin) {
    return (Bounds){{b.min.x - margin, b.min.y - margin}, {b.max.x + margin, b.max.y + margin}};
}
EL_INLINE Bounds bounds_shift(Bounds b, Vec2 shift) {
    return (Bounds){vec2_add(b.min, shift), vec2_add(b.max, shift)};
}

// All that b covers on its way along the motion.
EL_INLINE Bounds bounds_swept(Bounds b, Vec2 motion) {
    return bounds_union(b, bounds_shift(b, motion));
}
EL_INLINE Vec2 bounds_centre(Bounds b) {
    return vec2_scale(vec2_add(b.min, b.max), 0.5);
}
EL_INLINE Vec2 bounds_size(Bounds b) {
    return vec2_sub(b.max, b.min);
}
EL_INLINE double bounds_magnitude(Bounds b) {
    return greater(vec2_max_abs(b.min), vec2_max_abs(b.max));
}
EL_INLINE bool bounds_meet(Bounds a, Bounds b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}
EL_INLINE bool bounds_hold(Bounds outer, Bounds inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && inner.max.x <= outer.max.x &&
           inner.max.y <= outer.max.y;
}

// The distance between two rectangles; 0 if they meet.
EL_INLINE double bounds_gap(Bounds a, Bounds b) {
    return vec2_length(vec2(greater(0, greater(a.min.x - b.max.x, b.min.x - a.max.x)),
                            greater(0, greater(a.min.y - b.max.y, b.min.y - a.max.y))));
}

#endif
