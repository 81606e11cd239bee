#include "plane/composite/composite.h"

#include "plane/composite/cracks.h"
#include "plane/composite/piece_search.h"
#include "plane/composite/pieces.h"
#include "plane/composite/wedges.h"

Bounds el_composite_bounds(const Shape *shape) {
    if (vec2_equal(shape->convex.axis, vec2(1, 0))) {
        return bounds_shift(shape->pieces->bounds, shape->convex.position);
    }
    return (Bounds){{-el_shape_extent(shape, vec2(-1, 0)), -el_shape_extent(shape, vec2(0, -1))},
                    {el_shape_extent(shape, vec2(1, 0)), el_shape_extent(shape, vec2(0, 1))}};
}

static bool misses_point(void *context, const Convex *dot, const Convex *piece) {
    (void)context;
    return !el_convex_contains(piece, dot->position);
}

bool el_composite_contains(const Shape *shape, Vec2 point) {
    Shape dot = shape_of_point(point);
    return !el_shape_visit_piece_pairs(&dot, vec2(0, 0), shape, 0, misses_point, NULL);
}

static bool stays_clear(void *context, const Convex *of_a, const Convex *of_b) {
    const Shape *const *shapes = context;
    OwnedPiece a = {of_a, shapes[0]};
    OwnedPiece b = {of_b, shapes[1]};
    return !el_convex_overlap(of_a, of_b) && !el_is_in_crack(a, b) && !el_is_in_crack(b, a);
}

bool el_composite_overlaps(const Shape *a, const Shape *b) {
    const Shape *shapes[] = {a, b};
    return !el_shape_visit_piece_pairs(a, vec2(0, 0), b, 0, stays_clear, (void *)shapes);
}

Vec2 el_seamless_normal(const Shape *shape, const Convex *piece, const Convex *visitor,
                        Impact contact, Vec2 approach, double touch) {
    if (shape->pieces == NULL || !el_is_at_corner(piece, contact.point, contact.normal, touch)) {
        return contact.normal;
    }
    Surroundings around;
    el_look_around(shape, contact.point, touch, &around);
    // A convex set in the plane holds the centre of its bounds.
    Vec2 body = vec2_sub(bounds_centre(el_convex_bounds(visitor)), contact.point);
    Side side = {approach, vec2_max_abs(body) > 16 * touch ? vec2_unit(body) : approach};
    return el_outer_normal(&around, contact.normal, side);
}
