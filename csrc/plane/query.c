#include "plane/query.h"

Bounds el_shape_bounds(const Shape *shape) {
    return el_convex_bounds(&shape->convex);
}

bool el_shape_contains(const Shape *shape, Vec2 point) {
    return el_convex_contains(&shape->convex, point);
}

static Separation rounded_to_touch(Separation separation, double scale) {
    if (separation.distance < 0 && separation.distance >= -EL_TOUCH * scale) {
        separation.distance = 0;
    }
    return separation;
}

Separation el_shape_closest(const Shape *shape, Vec2 point) {
    Convex dot = el_convex_disc(point, 0);
    return rounded_to_touch(el_convex_distance(&dot, &shape->convex),
                            pair_scale(&dot, &shape->convex));
}

bool el_shape_raycast(const Shape *shape, Ray ray, Impact *impact) {
    return el_convex_raycast(&shape->convex, ray, impact);
}

bool el_shape_overlaps(const Shape *a, const Shape *b) {
    return el_convex_overlap(&a->convex, &b->convex);
}

Separation el_shape_distance(const Shape *a, const Shape *b) {
    return rounded_to_touch(el_convex_distance(&a->convex, &b->convex),
                            pair_scale(&a->convex, &b->convex));
}

bool el_shape_sweep(const Shape *a, Vec2 motion, const Shape *b, Impact *impact) {
    if (el_shape_overlaps(a, b)) {
        Separation separation = el_shape_distance(a, b);
        *impact = (Impact){0, separation.normal, separation.on_b};
        return true;
    }
    return el_convex_sweep(&a->convex, motion, &b->convex, sweep_graze(&a->convex, &b->convex),
                           impact);
}

bool el_shape_visit_pieces(const Shape *shape, Bounds region, PieceVisitor *visit, void *context) {
    (void)region;
    return visit(context, &shape->convex);
}

bool el_shape_visit_piece_pairs(const Shape *a, Vec2 motion, const Shape *b, double margin,
                                PiecePairVisitor *visit, void *context) {
    (void)motion;
    (void)margin;
    return visit(context, &a->convex, &b->convex);
}
