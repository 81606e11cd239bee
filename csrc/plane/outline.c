#include "plane/outline.h"

#include "plane/path.h"

#define DEFAULT_TOLERANCE 1e-3

typedef struct Pen {
    double tolerance;
    PointVisitor *visit;
    void *context;
} Pen;

// The chords to a quarter turn. One that spans an angle t strays by 2 r sin²(t / 4).
static int quarter_steps(double radius, double tolerance) {
    double ratio = tolerance > 0 ? lesser(tolerance / radius, 1) : DEFAULT_TOLERANCE;
    double steps = ceil(EL_PI / 8 / asin(sqrt(ratio / 2)));
    return (int)clamp(steps, 2, EL_MAX_CURVE_POINTS / 4.0 - 1);
}

// Exact at each quarter turn, so that the outline reaches the ends of the axes.
static Vec2 direction_at(int step, int steps) {
    Vec2 direction = vec2_from_angle(EL_PI / 2 * (step % steps) / steps);
    for (int quarter = 0; quarter < step / steps; quarter++) {
        direction = vec2_perp(direction);
    }
    return direction;
}

// An ellipse is a squeezed circle, and squeezing brings no chord farther from its arc.
static void trace_ellipse(const Convex *ellipse, const Pen *pen) {
    int steps = quarter_steps(vec2_max_abs(ellipse->half), pen->tolerance);
    for (int step = 0; step < 4 * steps; step++) {
        Vec2 unit = direction_at(step, steps);
        Vec2 own = vec2(ellipse->half.x * unit.x, ellipse->half.y * unit.y);
        pen->visit(pen->context, convex_to_world(ellipse, own));
    }
}

static void trace_capsule(const Convex *capsule, const Pen *pen) {
    int steps = quarter_steps(capsule->radius, pen->tolerance);
    for (int end = 0; end < 2; end++) {
        for (int step = 0; step <= 2 * steps; step++) {
            Vec2 normal = vec2_rotate(direction_at(step, steps), capsule->normals[1 - end]);
            Vec2 own = vec2_along(capsule->vertices[end], normal, capsule->radius);
            pen->visit(pen->context, convex_to_world(capsule, own));
        }
    }
}

static void trace_points(const Shape *shape, const Pen *pen) {
    const ShapeClass *class = el_shape_class(shape->kind);
    int count = class->point_count(shape);
    bool reversed = shape->kind == KIND_POLYGON && ((const PathShape *)shape)->reversed;
    for (int i = 0; i < count; i++) {
        pen->visit(pen->context, class->point(shape, reversed ? (count - i) % count : i));
    }
}

void el_shape_outline(const Shape *shape, double tolerance, PointVisitor *visit, void *context) {
    Pen pen = {tolerance, visit, context};
    if (convex_is_elliptic(&shape->convex)) {
        trace_ellipse(&shape->convex, &pen);
    } else if (shape->convex.radius > 0) {
        trace_capsule(&shape->convex, &pen);
    } else {
        trace_points(shape, &pen);
    }
}
